"""The table screen, and its history."""

from typing import Any

from flask import Blueprint, render_template

from kitgen.studio.asking import Change, sent
from kitgen.studio.context import studio
from kitgen.studio.scene import scene
from kitgen.studio.tables import current

views = Blueprint("table", __name__)


@views.get("/")
def page() -> str:
    return render_template("table.html")


@views.get("/api/table")
def shown() -> dict[str, Any]:
    return scene(studio())


@views.post("/api/table/<any(undo, redo):way>")
def go(way: str) -> dict[str, Any]:
    current(studio(), sent(Change).revision)
    studio().workspace.go(-1 if way == "undo" else 1)
    return scene(studio())
