"""The exact chance of every impact point on one table."""

import math
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from kitgen.dice import percent
from kitgen.errors import KitgenError
from kitgen.scenario.model import Chart, Drop
from kitgen.units import Size

Edge = Literal["left", "right"]
EDGES: tuple[Edge, Edge] = ("left", "right")


def _exact(inches: float) -> Fraction:
    return Fraction(str(inches))


class Stand(NamedTuple):
    """The places on the centre line, as distances from the left edge, that share the best chance."""

    xs: tuple[Fraction, ...]
    chance: Fraction


class Fate(NamedTuple):
    """What can happen to a model at one place. The chances add up to 1."""

    under_crater: Fraction
    chart_rows: tuple[Fraction, ...]
    untouched: Fraction


@dataclass(frozen=True)
class Odds:
    """A drop on a table. Either short edge is as likely, and a roll that misses the table is made again."""

    drop: Drop
    table: Size

    def __post_init__(self) -> None:
        if self.miss > Fraction(1, 2):
            dice = self.drop.dice
            enough = [n for n in dice.totals if dice.chance(range(n + 1)) >= Fraction(1, 2)]
            cure = f"Use a --table at least {enough[0]} inches long." if enough else "Change the drop's dice."
            raise KitgenError(
                f"On a table {self.table.length:g} inches long, {percent(self.miss, 0)} of the {dice} rolls "
                f"for the {self.drop.name} would miss it. {cure}"
            )

    @property
    def on_table(self) -> range:
        return range(math.floor(self.table.length) + 1)

    @cached_property
    def miss(self) -> Fraction:
        """The chance that the first roll has to be made again."""
        return 1 - self.drop.dice.chance(self.on_table)

    @cached_property
    def distances(self) -> dict[int, Fraction]:
        """The chance of each distance from the edge that the drop comes from."""
        weights = {total: ways for total, ways in self.drop.dice.weights().items() if total in self.on_table}
        whole = sum(weights.values())
        return {total: Fraction(ways, whole) for total, ways in weights.items()}

    def x(self, edge: Edge, distance: int) -> Fraction:
        """Inches from the left edge."""
        return Fraction(distance) if edge == "left" else _exact(self.table.length) - distance

    @cached_property
    def points(self) -> dict[Fraction, Fraction]:
        """The chance of each impact point, from left to right."""
        chances: dict[Fraction, Fraction] = defaultdict(Fraction)
        for edge in EDGES:
            for distance, chance in self.distances.items():
                chances[self.x(edge, distance)] += chance / 2
        return dict(sorted(chances.items()))

    @property
    def centre(self) -> Fraction:
        return _exact(self.table.length) / 2

    def within(self, radius: float, x: Fraction) -> Fraction:
        """The chance that the impact is within `radius` of a place on the centre line."""
        low, high = x - _exact(radius), x + _exact(radius)
        return sum((chance for point, chance in self.points.items() if low <= point <= high), Fraction())

    def best_stand(self, radius: float) -> Stand:
        """Where a model is likeliest to be within `radius` of the impact."""
        across = 2 * _exact(radius)
        caught = {}
        for first in self.points:
            points = [point for point in self.points if first <= point <= first + across]
            caught[(first + points[-1]) / 2] = sum((self.points[point] for point in points), Fraction())
        best = max(caught.values())
        return Stand(tuple(x for x, chance in caught.items() if chance == best), best)

    def fate(self, x: Fraction, chart: Chart) -> Fate:
        """What the crater and the chart do to a model at a place on the centre line."""
        crater = self.within(self.drop.crater / 2, x)
        rolls = max(self.within(self.drop.blast, x) - crater, Fraction())
        rows = tuple(rolls * chart.dice.chance(chart.dice.span(row.roll)) for row in chart.rows)
        return Fate(crater, rows, 1 - crater - rolls)

    def reach(self, radius: float, level: Fraction) -> list[tuple[float, float]]:
        """Stretches of the centre line that each hold `level` of the impacts, and fit in one circle.

        A place has at least that chance of being within `radius` exactly when it is within `radius`
        of both ends of one of these stretches.
        """
        points = list(self.points)
        below = [Fraction(), *accumulate(self.points.values())]
        stretches, last = [], 0
        for first in range(len(points)):
            while last < len(points) and below[last + 1] - below[first] < level:
                last += 1
            if last < len(points) and points[last] - points[first] <= 2 * _exact(radius):
                stretches.append((float(points[first]), float(points[last])))
        return stretches

    def likely_stretches(self, share: Fraction = Fraction(95, 100)) -> list[tuple[float, float]]:
        """From each edge, a stretch that holds at least `share` of its crashes, re-rolled or not."""
        tail = (1 - share) / 2
        dice = self.drop.dice
        below = zip(self.distances, accumulate(self.distances.values()), strict=True)
        near = next(total for total, chance in below if chance > tail)
        far = next(total for total in dice.totals if dice.chance(range(total + 1, dice.totals.stop)) <= tail)
        return [(near, far), (round(self.table.length - far, 3), round(self.table.length - near, 3))]
