"""What the studio shows first."""

from pathlib import Path

from kitgen.studio.context import Studio
from kitgen.studio.tables import fresh
from kitgen.studio.workspace import Choices, Workspace


def opened(subject: str | None, out: Path | None) -> Studio:
    studio = Studio(Workspace(out or Path("output", "studio")))
    if not studio.workspace.state().steps:
        choices = Choices(scenario=subject or "bridgehead")
        studio.workspace.add("the first table", choices, fresh(studio, choices).saved)
    return studio
