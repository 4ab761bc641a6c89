"""What a layout is to be."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from kitgen.geometry.curves import Array, Point
from kitgen.layout.brief.bare import Wanted
from kitgen.layout.lines.mirroring import mirrored
from kitgen.layout.model import Layout
from kitgen.scenario.terrain import Collection, RiverSection, Stock
from kitgen.units import Size


@dataclass(frozen=True)
class Wishes:
    """What the user asked for. None leaves a choice to the scenario."""

    table: Size | None = None
    collection: Collection | None = None
    cover: tuple[float, float] | None = None
    bridges: int | None = None
    bridge_at: tuple[float, ...] = ()
    river_width: float | None = None
    roads: bool = True
    symmetric: bool = False

    @property
    def shape_the_river(self) -> bool:
        return bool(self.bridge_at or self.symmetric) or self.river_width is not None or self.bridges is not None

    @property
    def outright(self) -> bool:
        """Whether any wish outranks the table rules: what it puts out of reach is then only a warning."""
        return self.shape_the_river or self.cover is not None


@dataclass(frozen=True)
class Brief:
    """All that the generator needs, but for a seed."""

    bare: Layout
    wishes: Wishes
    stock: tuple[Stock, ...] = ()
    road_width: float = 0
    river_width: float = 0
    sections: tuple[RiverSection, ...] = ()
    across: bool = False
    bridges: int = 0
    deck_width: float = 0
    deck_length: float = 0
    fords: int = 0
    ford_width: float = 0
    objectives: tuple[Wanted, ...] = ()
    notes: tuple[str, ...] = ()
    also_dry: bool = False
    """Whether the table must still be fair once its river is lifted."""
    dry_drops: frozenset[tuple[Point, Point]] = frozenset()
    """The drop lines that are in play only then. Buildings keep off them, but the river need not mind them."""

    @cached_property
    def riverwise(self) -> Layout:
        """The bare table, as it is seen with the river running from left to right."""
        return mirrored(self.bare) if self.across else self.bare

    @property
    def crossings(self) -> int:
        return self.bridges + self.fords

    @property
    def widest_crossing(self) -> float:
        return max(self.deck_width * bool(self.bridges), self.ford_width * bool(self.fords))

    @property
    def _clear(self) -> float:
        """How far the river's centre line must keep from the edges that it runs beside, or from the corners."""
        bare = self.riverwise
        between = bare.zone_depth and bare.homes != "short edges"
        return (
            bare.zone_depth + bare.rules.zone_clearance if between else bare.table.depth / 4
        ) + self.river_width * 0.55

    @property
    def slant(self) -> float:
        """How far above the middle the river starts, and below it ends, to pass between two corner zones."""
        half = self.riverwise.table.depth / 2
        return max(min(self._clear + (6 if self.crossings else 4) - half, half - self.river_width - 3), 0) * (
            self.bare.homes == "corners"
        )

    @cached_property
    def neutral(self) -> list[Point]:
        """Fixed objectives that are as near to one side as to the other, and so belong on a crossing between them."""
        bare = self.riverwise
        points = [marker.point for marker in bare.objectives] if self.crossings and bare.homes != "short edges" else []
        return [point for point in points if np.ptp(bare.home.distances(point)) < 1]

    @cached_property
    def landings(self) -> Array:
        """A sample of the places where drops along the middle of the river's valley are likely."""
        bare = self.riverwise
        lines = [
            line
            for line, given in zip(bare.drop_lines, self.bare.drop_lines, strict=True)
            if line[0][1] == line[1][1] == bare.table.depth / 2 and given not in self.dry_drops
        ]
        # Each line holds 95% of a sum of dice, which is two deviations either way on a bell curve.
        shares = [NormalDist(0.5, 0.25).inv_cdf((n + 0.5) / 40) for n in range(40)]
        points = [np.add(start, np.outer(shares, np.subtract(end, start))) for start, end in lines]
        return np.concatenate([np.empty((0, 2)), *points * (bare.homes != "short edges")])

    def middle(self, x: float) -> float:
        """The line that the river wanders about."""
        length, depth = self.riverwise.table
        return depth / 2 + self.slant * (1 - 2 * x / length)

    @property
    def river_room(self) -> float:
        """How far the river's centre line may stray from that."""
        depth = self.riverwise.table.depth
        room = max(depth / 2 + self.slant - self._clear, 0)
        return min(room, depth / 5) if self.across or self.bare.homes == "corners" else room
