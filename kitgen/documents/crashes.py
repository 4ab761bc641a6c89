"""Pre-rolled crashes and look-up tables, as pages and as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from kitgen.crash.lookup import Lookup
from kitgen.crash.rolls import Crash, pre_roll
from kitgen.documents.game import Game
from kitgen.documents.press import Press
from kitgen.typeset.templates import Page


def pre_rolls(game: Game, secret: str, count: int) -> list[Crash]:
    """No crashes, in a scenario where nothing falls."""
    return [pre_roll(game.scenario, game.odds, secret, n) for n in range(1, count + 1)] if game.odds else []


def sealed_pages(press: Press, game: Game, secret: str, crashes: Sequence[Crash]) -> list[Page]:
    """The slips come first, so that the referee's list is not what opens on the host's screen."""
    slips = press.pages("slips", game, crashes=crashes)
    return slips + press.pages("crash-list", game, crashes=crashes, secret=secret)


def crashes_csv(crashes: Sequence[Crash], secret: str) -> str:
    columns = ("number", "edge_roll", "edge", "dice", "distance", "x", "y", "blast_rolls", "extra_turn_rolls")
    return _csv((*columns, "secret"), ([*(getattr(crash, name) for name in columns), secret] for crash in crashes))


def lookup_csv(lookup: Lookup) -> str:
    rows = ((roll, e.edge, e.distance, e.x, e.y) for e in lookup.entries for roll in e.rolls)
    return _csv(("roll", "edge", "distance", "x", "y"), rows)


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def cell(value: object) -> object:
        if isinstance(value, tuple):
            return " ".join(map(str, value))
        if isinstance(value, str):
            text = "".join(char if char.isprintable() else " " for char in value)
            # A spreadsheet would run these as formulas.
            return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
        return f"{value:g}" if isinstance(value, float) else value

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *(map(cell, row) for row in rows)])
    return text.getvalue()
