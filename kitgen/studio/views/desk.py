"""The event desk."""

import os
from io import BytesIO
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, send_file

from kitgen.art.theme import THEMES
from kitgen.files.records import Record
from kitgen.storage.identity import digest
from kitgen.studio.asking import Change, sent
from kitgen.studio.context import Hosted, studio
from kitgen.studio.desk import projector
from kitgen.studio.desk.day import Day
from kitgen.studio.desk.notebook import Notebook, Typing, keep_notebook, read_notebook
from kitgen.studio.desk.papers import Printer
from kitgen.studio.desk.scorebook import name_results
from kitgen.studio.desk.scoring import take
from kitgen.studio.desk.showing import shown
from kitgen.studio.workspace import Behind
from kitgen.typeset.paper import PAPERS, local_paper

views = Blueprint("desk", __name__)


class _Typed(Record):
    row: Typing
    continued: bool = False


class _Round(Record):
    round: int


class _File(Record):
    file: str


class _Look(Record):
    paper: str
    theme: str


def _hosted() -> Hosted:
    return studio().event or abort(404)


def _notebook() -> Notebook:
    return read_notebook(studio().workspace, _hosted()) or Notebook()


def _keep(notebook: Notebook) -> None:
    keep_notebook(studio().workspace, _hosted(), notebook)


def _printer() -> Printer:
    return Printer(_hosted(), _notebook(), studio().progress)


@views.get("/desk")
def page() -> str:
    notebook = _notebook()
    look = {"papers": PAPERS, "paper": notebook.paper or local_paper(), "themes": THEMES, "theme": notebook.theme}
    key = digest(os.fsencode(_hosted().path.resolve()))[:16]  # for what the browser keeps, which all events share
    return render_template("desk.html", key=key, **look)


@views.get("/api/desk")
def desk() -> dict[str, Any]:
    """The event is left out if it is as the page has it."""
    day, kept = Day.of(_hosted()), read_notebook(studio().workspace, _hosted())
    notebook = kept or Notebook()
    undo, redo = (steps[-1].place if steps else None for steps in (notebook.done, notebook.undone))
    history = {"revision": notebook.revision, "undo": undo, "redo": redo, "lost": kept is None}
    return {"stamp": day.stamp, "history": history, "event": None if _is_seen(day) else shown(day)}


def _is_seen(day: Day) -> bool:
    return request.args.get("stamp") == day.stamp


@views.get("/api/desk/unsaved")
def unsaved() -> dict[str, Any]:
    return {"rows": [row.model_dump() for row in _notebook().unsaved]}


@views.post("/api/desk/row")
def row() -> dict[str, Any]:
    typed = sent(_Typed)
    notebook, step, answer = take(_hosted(), _notebook(), typed.row)
    _keep(notebook.after(step, typed.continued) if step else notebook)
    return answer


@views.post("/api/desk/<any(undo, redo):way>")
def go(way: str) -> dict[str, Any]:
    """A step that cannot be taken becomes a row that is not saved, to be settled like any other."""
    notebook, by = _notebook(), 1 if way == "undo" else -1
    source, target = (notebook.done, notebook.undone)[::by]
    if sent(Change).revision != notebook.revision or not source:
        raise Behind("Scores were typed in another tab meanwhile, so that was not done.")
    typing = source[-1].backwards if way == "undo" else source[-1]
    notebook, _, answer = take(_hosted(), notebook, typing)
    _keep(notebook.with_history(*(source[:-1], (*target, source[-1]))[::by]))
    return answer | {"row": typing.model_dump()}


@views.post("/api/desk/results")
def results() -> dict[str, Any]:
    name_results(Day.of(_hosted()))
    return {}


@views.post("/api/desk/look")
def look() -> dict[str, Any]:
    chosen = sent(_Look)
    if chosen.paper not in PAPERS or chosen.theme not in THEMES:
        abort(400, "The studio has no such paper or theme.")
    _keep(_notebook().model_copy(update=chosen.model_dump()))
    return {}


@views.post("/api/desk/<any(pair, mend):job>")
def pairing(job: str) -> dict[str, Any]:
    day, number = Day.of(_hosted()), sent(_Round).round
    if not 1 <= number <= len(day.event.rounds):
        raise Behind("The event no longer has that round.")
    return (Printer.pair if job == "pair" else Printer.mend)(_printer(), day, day.event.rounds[number - 1])._asdict()


@views.post("/api/desk/paper")
def paper() -> Response:
    path = _printer().made(Day.of(_hosted()), sent(_File).file)
    return send_file(BytesIO(path.read_bytes()), as_attachment=True, download_name=path.name)


def _screen(day: Day, which: str) -> str:
    return projector.screen(day, which, request.args.get("round", type=int))


@views.get("/desk/<any(pairings, standings):which>")
def projected(which: str) -> Response:
    day = Day.of(_hosted())
    html = projector.following(_screen(day, which), day.stamp)
    return Response(html, headers={"Content-Security-Policy": projector.policy(html)})


@views.get("/api/desk/<any(pairings, standings):which>")
def followed(which: str) -> dict[str, Any]:
    day = Day.of(_hosted())
    return {"stamp": day.stamp, "page": None if _is_seen(day) else projector.bare(_screen(day, which))}
