"""Open tables on which one roll stands in for the edge die and the distance dice."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, product
from typing import NamedTuple

from kitgen.crash.odds import Odds
from kitgen.geometry.frames import Edge

ROLLS = {
    "d66": tuple("".join(faces) for faces in product("123456", repeat=2)),
    "d100": tuple(str(number) for number in range(1, 101)),
    "d666": tuple("".join(faces) for faces in product("123456", repeat=3)),
}


class Entry(NamedTuple):
    """The rolls that give one result."""

    rolls: tuple[str, ...]
    edge: Edge
    distance: int
    x: float
    y: float


@dataclass(frozen=True)
class Lookup:
    """A look-up table. The low half of its rolls come from one edge, and the high half mirror them."""

    die: str
    odds: Odds
    shares: dict[int, int]
    """How many of one edge's rolls give each distance."""

    @property
    def entries(self) -> list[Entry]:
        results = [(edge, far) for edge in self.odds.edges for far, rows in self.shares.items() for _ in range(rows)]
        return [
            Entry(tuple(roll for roll, _ in rows), edge, far, *self.odds.point(self.odds.position(edge, far)))
            for (edge, far), rows in groupby(zip(ROLLS[self.die], results, strict=True), key=lambda row: row[1])
        ]

    def chance(self, distance: int) -> Fraction:
        """This table's chance of a distance, from either edge."""
        return Fraction(2 * self.shares[distance], len(ROLLS[self.die]))

    def within(self, radius: float, x: Fraction) -> Fraction:
        """This table's chance of an impact within `radius` of a position."""
        near = (entry for entry in self.entries if abs(self.odds.position(entry.edge, entry.distance) - x) <= radius)
        return Fraction(sum(len(entry.rolls) for entry in near), len(ROLLS[self.die]))

    @property
    def largest_error(self) -> Fraction:
        """The most by which the chance of one result (an edge and a distance) differs from the dice's."""
        return max(abs(self.chance(distance) - true) for distance, true in self.odds.distances.items()) / 2

    @property
    def left_out(self) -> Fraction:
        """The true chance of the distances that are too rare to get a row."""
        return sum((true for far, true in self.odds.distances.items() if not self.shares[far]), Fraction())


def look_up(odds: Odds, die: str) -> Lookup:
    """Shares the rolls out by largest remainder, which makes the largest error as small as it can be."""
    rows = len(ROLLS[die]) // 2
    due = {distance: chance * rows for distance, chance in odds.distances.items()}
    shares = {distance: int(share) for distance, share in due.items()}
    # Of two equal claims, the one nearer the table's centre wins.
    claims = sorted(due, key=lambda distance: (-(due[distance] % 1), abs(distance - odds.centre)))
    for distance in claims[: rows - sum(shares.values())]:
        shares[distance] += 1
    return Lookup(die, odds, shares)
