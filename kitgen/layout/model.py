"""A table layout. Everything that is printed about one is worked out from these shapes."""

from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely import Polygon

from kitgen.layout.curves import Point, polygons_in
from kitgen.layout.footprint import Frame, frame_of
from kitgen.scenario.model import TableRules
from kitgen.scenario.terrain import Ground, Kind, Shape
from kitgen.units import Size


@dataclass(frozen=True)
class Piece:
    label: str
    name: str
    kind: Kind
    shape: Shape
    look: str
    blocks_sight: bool
    blocks_vehicles: bool
    linear: bool
    outline: Polygon

    @cached_property
    def frame(self) -> Frame:
        return frame_of(self.outline, self.shape)


@dataclass(frozen=True)
class Bridge:
    label: str
    outline: Polygon

    @cached_property
    def frame(self) -> Frame:
        return frame_of(self.outline, "rect")


@dataclass(frozen=True)
class Section:
    """A length of river that a club owns, as it is laid. `turn` is in degrees, anticlockwise."""

    name: str
    turn: float
    line: tuple[Point, ...]


@dataclass(frozen=True)
class River:
    """The water on the table. Its centre line runs from left to right, to the edges or past them."""

    water: Polygon
    width: float
    line: tuple[Point, ...]
    sections: tuple[Section, ...] = ()


@dataclass(frozen=True)
class Road:
    outline: Polygon
    width: float
    line: tuple[Point, ...]


@dataclass(frozen=True)
class Layout:
    """One table. Side 0 has the bottom edge, and side 1 the top."""

    scenario: str
    seed: str
    table: Size
    rules: TableRules
    collection: str = ""
    ground: Ground = "grass"
    symmetric: bool = False
    zone_depth: float = 0
    crash_stretches: tuple[Point, ...] = ()
    """From and to, in inches from the left edge: the parts of the centre line that buildings keep off."""
    river: River | None = None
    bridges: tuple[Bridge, ...] = ()
    roads: tuple[Road, ...] = ()
    pieces: tuple[Piece, ...] = ()

    @cached_property
    def top(self) -> Polygon:
        return shapely.box(0, 0, *self.table)

    @property
    def crowded(self) -> bool:
        """Whether room is so short that big pieces must pack snugly, with few roads between."""
        return self.rules.cover[0] > (27 if self.river else 33) or 17 * len(self.bridges) > self.table.length

    @property
    def water(self) -> Polygon:
        return self.river.water if self.river else Polygon()

    @cached_property
    def zones(self) -> tuple[Polygon, ...]:
        length, depth = self.table
        starts = (0, round(depth - self.zone_depth, 3)) if self.zone_depth else ()
        return tuple(shapely.box(0, y, length, round(y + self.zone_depth, 3)) for y in starts)

    @cached_property
    def halves(self) -> tuple[Polygon, Polygon]:
        length, depth = self.table
        return shapely.box(0, 0, length, depth / 2), shapely.box(0, depth / 2, length, depth)

    @cached_property
    def land(self) -> list[Polygon]:
        """The stretches of dry land, from the bottom up."""
        dry = polygons_in(self.top.difference(self.water.buffer(0.05, quad_segs=1)))
        return sorted(dry, key=lambda part: part.centroid.y)

    @property
    def sides(self) -> tuple[Polygon, Polygon]:
        """Each side's own ground: its bank, or its half of the table."""
        return (self.land[0], self.land[1]) if len(self.land) == 2 else self.halves

    @cached_property
    def crash_track(self) -> shapely.MultiLineString:
        y = self.table.depth / 2
        return shapely.MultiLineString([[(start, y), (end, y)] for start, end in self.crash_stretches])
