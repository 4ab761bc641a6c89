"""A table layout. Everything that is printed about one is worked out from these shapes."""

from dataclasses import dataclass, field
from functools import cached_property

import shapely
from shapely import Polygon

from kitgen.geometry.curves import Point, polygons_in
from kitgen.geometry.footprints import Frame, Shape, frame_of
from kitgen.layout.sides import Home
from kitgen.scenario.features import Homes, TableRules
from kitgen.scenario.terrain import Ground, Kind
from kitgen.units import Size

MARKER_ROOM = 1  # inches round an objective's centre: enough for a 40 mm marker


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

    def __hash__(self) -> int:
        return hash(self.frame)  # hashing an outline writes the whole of it out, every time


@dataclass(frozen=True)
class Crossing:
    """A bridge or a ford."""

    label: str
    outline: Polygon
    ford: bool = False

    @property
    def name(self) -> str:
        return f"{'Ford' if self.ford else 'Bridge'} {self.label}"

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
    """The water on the table. Its centre line runs to the edges or past them: left to right, or up if `across`."""

    water: Polygon
    width: float
    line: tuple[Point, ...]
    sections: tuple[Section, ...] = ()
    across: bool = False


@dataclass(frozen=True)
class Marker:
    """An objective. One that is neither `fixed` nor one `side`'s own was placed at random, and so must be fair."""

    label: str
    name: str
    point: Point
    hold: float
    fixed: bool
    side: int | None = None


@dataclass(frozen=True)
class Road:
    outline: Polygon
    width: float
    line: tuple[Point, ...]


@dataclass(frozen=True)
class Layout:
    """One table. Side 0 has the bottom or the left, and side 1 the top or the right."""

    scenario: str
    seed: str
    table: Size
    rules: TableRules
    collection: str = ""
    ground: Ground = "grass"
    symmetric: bool = False
    homes: Homes = "long edges"
    zone_depths: tuple[float, float] = (0, 0)
    drop_lines: tuple[tuple[Point, Point], ...] = ()
    """The ends of each stretch on which a drop is likely, and that buildings keep off."""
    objectives: tuple[Marker, ...] = ()
    kept_clear: tuple[Point, ...] = field(default=(), compare=False)
    """Where later games on the same terrain will have their fixed objectives."""
    river: River | None = None
    crossings: tuple[Crossing, ...] = ()
    roads: tuple[Road, ...] = ()
    pieces: tuple[Piece, ...] = ()

    @cached_property
    def top(self) -> Polygon:
        return shapely.box(0, 0, *self.table)

    @property
    def crowded(self) -> bool:
        """Whether room is so short that big pieces must pack snugly, with few roads between."""
        return self.rules.cover[0] > (27 if self.river else 33) or 17 * len(self.crossings) > self.table[self.across]

    @property
    def water(self) -> Polygon:
        return self.river.water if self.river else Polygon()

    @property
    def across(self) -> bool:
        return bool(self.river and self.river.across)

    @property
    def bridges(self) -> tuple[Crossing, ...]:
        return tuple(one for one in self.crossings if not one.ford)

    @property
    def fords(self) -> tuple[Crossing, ...]:
        return tuple(one for one in self.crossings if one.ford)

    @cached_property
    def home(self) -> Home:
        return Home(self.homes, self.zone_depths, self.table)

    @property
    def zones(self) -> tuple[Polygon, ...]:
        return tuple(self.home.zones.values())

    @property
    def zone_depth(self) -> float:
        """Of the deeper zone."""
        return max(self.zone_depths)

    @property
    def banked(self) -> bool:
        """Whether a river runs between the sides, and not from one to the other."""
        return bool(self.river) and self.homes != ("long edges" if self.across else "short edges")

    @cached_property
    def land(self) -> list[Polygon]:
        """The stretches of dry land, from the bottom up or from the left."""
        dry = polygons_in(self.top.difference(self.water.buffer(0.05, quad_segs=1)))
        return sorted(dry, key=lambda part: part.centroid.x if self.across else part.centroid.y)

    @cached_property
    def sides(self) -> tuple[Polygon | shapely.MultiPolygon, ...]:
        """Each side's own ground: its bank, or the land in its half of the table."""
        if self.banked and len(self.land) == 2:
            return tuple(self.land)
        if self.river:
            return tuple(shapely.MultiPolygon(polygons_in(half - self.water)) for half in self.home.halves)
        return self.home.halves

    @cached_property
    def drop_track(self) -> shapely.MultiLineString:
        return shapely.MultiLineString(self.drop_lines)
