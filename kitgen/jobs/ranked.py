"""What a run for the standings gives back. Light enough for `--help` to import."""

from dataclasses import dataclass
from typing import NamedTuple

from kitgen.jobs.request import Made


class Placing(NamedTuple):
    """One row of the standings. Its tie-breaks are in the event's order."""

    rank: int
    name: str
    points: float
    tie_breaks: tuple[float, ...]
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True, kw_only=True)
class Ranked(Made):
    standings: tuple[Placing, ...]
    tie_breaks: tuple[str, ...]
    round: int
    """The last that counts."""
    final: bool
