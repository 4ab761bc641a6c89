"""Pre-rolled crashes and look-up tables, as pages and as CSV."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kitgen.crash.lookup import Lookup
from kitgen.crash.odds import Odds
from kitgen.crash.rolls import Crash, pre_roll
from kitgen.documents.csvtext import csv_text
from kitgen.documents.game import Game
from kitgen.documents.press import Press
from kitgen.typeset.templates import Page


class Slip(NamedTuple):
    """A crash with the odds of its own table. In a pack, its outside says whose it is."""

    crash: Crash
    odds: Odds
    label: str = ""


def pre_rolls(game: Game, secret: str, count: int) -> list[Slip]:
    """No crashes, in a scenario where nothing falls."""
    return (
        [Slip(pre_roll(game.scenario, game.odds, secret, n), game.odds) for n in range(1, count + 1)]
        if game.odds
        else []
    )


def sealed_pages(press: Press, game: Game, secret: str, slips: Sequence[Slip], **context: Any) -> list[Page]:
    """The slips come first, so that the referee's list is not what opens on the host's screen."""
    pages = press.pages("slips", game, slips=slips, **context)
    return pages + press.pages("crash-list", game, slips=slips, secret=secret, **context)


def crashes_csv(slips: Sequence[Slip], secret: str) -> str:
    columns = ("number", "edge_roll", "edge", "dice", "distance", "x", "y", "blast_rolls", "extra_turn_rolls")
    return csv_text(
        (*columns, "secret"), ([*(getattr(slip.crash, name) for name in columns), secret] for slip in slips)
    )


def lookup_csv(lookup: Lookup) -> str:
    rows = ((roll, e.edge, e.distance, e.x, e.y) for e in lookup.entries for roll in e.rolls)
    return csv_text(("roll", "edge", "distance", "x", "y"), rows)
