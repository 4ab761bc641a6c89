"""The tape distances that put each thing in its place, all taken from the geometry."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, pairwise
from typing import Literal, NamedTuple

import numpy as np
import shapely

from kitgen.geometry.curves import Array, Point, as_points, direction, headings, points_of, steady
from kitgen.geometry.frames import EDGES, Edge
from kitgen.layout.model import Crossing, Layout, Line, Piece, River
from kitgen.layout.sides import Side
from kitgen.scenario.terrain import TRAITS
from kitgen.units import Size

Guide = Literal["road", "railway", "river"]
_BESIDE = 3.5  # inches within which a piece can be lined up by eye
_WHOLE = 0.02
_LEAST_BEND = 0.4
_MOST_ASTRAY = 1.25  # inches from a river's middle to the straight lines between its points
_LONGEST_STRETCH = 36
_NECK = 0.82  # of a river's usual width, at most


class Measure(NamedTuple):
    """How far a point is from its nearer edge, in one direction."""

    point: Point
    edge: Edge
    exact: float

    @property
    def distance(self) -> float:
        """To the half inch."""
        return _halves(self.exact)

    @property
    def whole(self) -> bool:
        return abs(self.exact - round(self.exact)) <= _WHOLE


def measure(point: Point, axis: int, table: Size) -> Measure:
    far = table[axis] - point[axis]
    return Measure(point, EDGES[axis][far < point[axis]], min(point[axis], far))


def locate(point: Point, table: Size) -> tuple[Measure, Measure]:
    return measure(point, 0, table), measure(point, 1, table)


@lru_cache(maxsize=512)
def piece_measures(piece: Piece, table: Size) -> tuple[Measure, ...]:
    """Two distances to one of its anchors, and for an angled piece a third, to its other end."""
    footprint, pose = piece.footprint, piece.pose
    dot = min(as_points(footprint.anchors), key=lambda anchor: _awkwardness(locate(anchor, table)))
    if not (pose.angled and footprint.looks_turned(1.015)):
        return locate(dot, table)
    ahead = direction(pose.angle)
    crosswise = int(abs(ahead[0]) > abs(ahead[1]))  # the direction in which turning moves its end most
    reach = (np.outer((1, -1), ahead * pose.length) + dot).tolist()
    thirds = (measure(tip, crosswise, table) for tip in as_points(footprint.tips))
    third = min(thirds, key=lambda one: (round(min(math.dist(end, one.point) for end in reach), 1), one.exact))
    return (*locate(dot, table), third)


class Fix(NamedTuple):
    """How a piece is put in its place. An angled one has a third distance, unless something else shows its angle."""

    measures: tuple[Measure, ...]
    along: Guide | None = None
    beside: Piece | None = None
    """A neighbour that it is square with, and that can be placed without it."""


@lru_cache(maxsize=8)
def fixes(layout: Layout) -> dict[str, Fix]:
    """For each piece, by its id."""
    found = {piece.id: Fix(piece_measures(piece, layout.table)) for piece in layout.pieces}
    angled = [piece for piece in layout.pieces if found[piece.id].measures[2:] and layout.edition > 1]
    guided = [(piece, _line_beside(piece, layout)) for piece in angled]
    fixed: list[Piece] = []
    for piece, along in sorted(guided, key=lambda pair: not pair[1]):
        beside = None if along else next((one for one in fixed if _in_step(piece, one)), None)
        if along or beside or TRAITS[piece.stock.kind].shapeless:
            found[piece.id] = Fix(found[piece.id].measures[:2], along, beside)
        fixed += [piece] * bool(along or beside or not TRAITS[piece.stock.kind].shapeless)
    return found


def _square_with(angle: float, other: float, degrees: float) -> bool:
    return abs(math.sin(2 * (angle - other))) <= math.sin(math.radians(2 * degrees))


def _in_step(piece: Piece, other: Piece) -> bool:
    return _square_with(piece.pose.angle, other.pose.angle, 2) and piece.outline.dwithin(other.outline, _BESIDE)


def _line_beside(piece: Piece, layout: Layout) -> Guide | None:
    guides: dict[Guide, Sequence[Line]] = {"road": layout.roads, "railway": layout.rails}
    guides["river"] = [layout.river] if layout.river else []
    for what, lines in guides.items():
        for line in (np.array(one.line) for one in lines if one.line and one.outline.dwithin(piece.outline, _BESIDE)):
            nearest = np.hypot(*(line - piece.pose.centre).T).round(6).argmin()
            if _square_with(piece.pose.angle, headings(line)[nearest], 10):
                return what
    return None


def _awkwardness(measures: tuple[Measure, Measure]) -> tuple[int, float]:
    return sum(not one.whole for one in measures), round(sum(one.exact for one in measures), 2)


def crossing_measures(crossing: Crossing, layout: Layout) -> tuple[Measure, ...]:
    """One distance to its centre. The river gives the other."""
    return (measure(crossing.pose.centre, layout.flow.axis, layout.table),)


class RiverPoint(NamedTuple):
    """A place that a tape finds in the middle of a free river, and what is there. Sizes are to the half inch."""

    kind: Literal["start", "end", "bend", "reach", "neck", "pool", "island"]
    point: Point
    width: float
    """From bank to bank."""
    size: tuple[float, float] | None = None
    """Of a pool or an island, which is centred on the point: along the river, and then across it."""


@lru_cache(maxsize=8)
def river_points(river: River) -> tuple[RiverPoint, ...]:
    """In order along it, and enough of them to lay it by."""
    line, length = river.frame.into(river.line), river.frame.size.length
    bed, broads = river.frame.shape_into(river.bed), [river.frame.shape_into(one) for one in river.broads]

    def on_line(x: float) -> Point:
        return x, float(np.interp(x, *line.T))

    def width_at(x: float) -> float:
        slope = float(np.interp(x, line[:, 0], headings(line)))
        return _halves((bed & shapely.LineString([(x, 0), (x, river.frame.size.depth)])).length * math.cos(slope))

    points = [RiverPoint("start", on_line(0.0), river.width), RiverPoint("end", on_line(length), river.width)]
    features: dict[Literal["pool", "island"], list[shapely.Polygon]] = {"pool": river.pools, "island": river.islands}
    for kind, shapes in features.items():
        for left, bottom, right, top in (river.frame.shape_into(shape).bounds for shape in shapes):
            middle, size = ((left + right) / 2, (bottom + top) / 2), (_halves(right - left), _halves(top - bottom))
            points.append(RiverPoint(kind, middle, size[1] if kind == "pool" else width_at(middle[0]), size))
    points += [RiverPoint("neck", on_line(x), width_at(x)) for x in _necks(river, line, bed)]
    taken = [(one.bounds[0] - 1, one.bounds[2] + 1) for one in broads]
    taken += [(one.point[0] - 5, one.point[0] + 5) for one in points if one.kind == "neck"]

    def is_free(x: float) -> bool:
        return 3 < x < length - 3 and not any(start < x < end for start, end in taken)

    rising, last = np.diff(line[:, 1]) > 0, math.inf
    for x, y in line[1:-1][rising[1:] != rising[:-1]].tolist() if not broads else ():
        if is_free(x) and abs(y - last) > _LEAST_BEND:
            points.append(RiverPoint("bend", (x, last := y), river.width))
    # A river that slants has few apexes, so it gets a point wherever it strays far from those that it has.
    free = line[[is_free(x) for x in line[:, 0].tolist()]]
    while len(free):
        strays = shapely.distance(shapely.linestrings(sorted([one.point for one in points])), shapely.points(free))
        if strays.max() < _MOST_ASTRAY:
            break
        points.append(RiverPoint("bend", on_line(float(free[steady(strays).argmax(), 0])), river.width))
    for start, end in pairwise(sorted(one.point[0] for one in points)):
        if end - start > _LONGEST_STRETCH * max(1, length / 72):
            points.append(RiverPoint("reach", on_line(float(round((start + end) / 2))), river.width))
    points.sort(key=lambda one: one.point)
    return tuple(one._replace(point=tuple(river.frame.out_of(one.point).tolist())) for one in points)


def _halves(inches: float) -> float:
    return math.floor(inches * 2 + 0.5) / 2


def _necks(river: River, line: Array, bed: shapely.Polygon) -> list[float]:
    """How far along the table a river with pools is at its narrowest."""
    inner = line[(line[:, 0] > river.width) & (line[:, 0] < river.frame.size.length - river.width)]
    narrow = shapely.distance(bed.exterior, shapely.points(inner)) < _NECK * river.width / 2
    runs = np.split(inner[narrow, 0], np.flatnonzero(np.diff(inner[narrow, 0]) > 3) + 1)
    return [float(round(xs.mean())) for xs in runs if len(xs) and river.pools]


def river_marks(river: River) -> list[Point]:
    return [one.point for one in river_points(river)]


def zone_corners(side: Side) -> list[list[tuple[Measure, Measure]]]:
    """For each ring of a zone that its depth does not describe, the places that mark it out to within half an inch."""
    rings = shapely.get_rings(shapely.simplify(side.zones, 0.4)) if side.is_drawn else ()
    return [[locate(corner, side.table) for corner in as_points(points_of(ring)[:-1])] for ring in rings]


def road_exits(layout: Layout) -> dict[Edge, list[Measure]]:
    """For each edge that roads meet, how far along it their middles are."""
    ends = sorted({end for road in layout.roads for end in road.line[:1] + road.line[-1:]})
    exits: dict[Edge, list[Measure]] = {edge: [] for edge in ("top", "bottom", "left", "right")}
    for end in ends:
        across, up = locate(end, layout.table)
        if min(across.exact, up.exact) < _WHOLE:
            on, along = sorted((across, up), key=lambda one: one.exact)
            exits[on.edge].append(along)
    return {edge: found for edge, found in exits.items() if found}


def road_junctions(layout: Layout) -> list[tuple[Measure, Measure]]:
    """Where a road ends on the side of another."""
    lines = [road.line for road in layout.roads if road.line]
    all_ends, found = {end for line in lines for end in (line[0], line[-1])}, set[Point]()
    for line in lines:
        # A road's own ends, and those that meet them, are no junctions.
        own, whole = (line[0], line[-1]), shapely.LineString(line)
        ends = [end for end in all_ends if min(math.dist(end, one) for one in own) > 0.3]
        if ends and (near := list(compress(ends, shapely.dwithin(whole, shapely.points(ends), 0.6)))):
            middle = whole - shapely.multipoints(own).buffer(1)
            found |= {end for end in near if middle.dwithin(shapely.Point(end), 0.6)}
    return [locate(end, layout.table) for end in sorted(found)]
