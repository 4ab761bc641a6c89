"""The steps that every run shares: setting up its press, and writing its files."""

from collections.abc import Collection, Iterable
from pathlib import Path

from kitgen.art.theme import THEMES
from kitgen.club.look import NO_CLUB, Club, load_club
from kitgen.documents.press import Press
from kitgen.export.bundle import Bundle
from kitgen.jobs import values
from kitgen.jobs.request import Progress, Request, silent
from kitgen.typeset.fallback import own_font
from kitgen.typeset.paper import PAPERS, local_paper
from kitgen.typeset.sources import load_templates
from kitgen.units import Units

QUICK_PAGES = 40
_UNITS: dict[str, Units] = {"in": "in", "cm": "cm"}


def press_for(request: Request, club: Club | None = None) -> Press:
    """A club in the request replaces the one given here."""
    return Press(
        values.chosen("--paper", request.paper or local_paper(), PAPERS),
        values.chosen("--theme", request.theme, THEMES),
        values.chosen("--units", request.units, _UNITS),
        tuple(own_font(Path(path)) for path in request.font),
        club or NO_CLUB if request.club is None else load_club(Path(request.club)),
        None if request.templates is None else load_templates(Path(request.templates)),
    )


def written(
    bundle: Bundle, folder: Path, formats: Collection[str], outlines: bool, sources: list[Path], progress: Progress
) -> tuple[Path, ...]:
    """`sources` are layouts being printed, which may be someone's edited copies."""
    with (progress if bundle.unfinished > QUICK_PAGES else silent)(bundle.unfinished, "Writing pages") as tick:
        return tuple(bundle.write(folder, formats, outlines, tick, sources))


def all_warnings(press: Press, warnings: Iterable[str]) -> tuple[str, ...]:
    unused = press.templates.warnings if press.templates else ()
    return tuple(dict.fromkeys([*warnings, *unused, *press.setter.warnings]))
