"""The ways across a table. They are roads if the club has any, and open lanes for vehicles if not."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import shapely
from shapely import LineString

from kitgen.geometry.curves import Array, as_points, direction, headings, resampled, saved_outline, sweep
from kitgen.geometry.footprints import whole_inch
from kitgen.layout.model import Crossing, Layout, Line

UP, RIGHT = np.array([0.0, 1.0]), np.array([1.0, 0.0])
APART = 9  # between the middles of two roads that do not meet


def plan_ways(layout: Layout, rng: Random) -> list[Array]:
    """Centre lines. Each ends at a crossing, at another way, or on a whole inch of the table's edge."""
    if layout.river:
        near = _bank_ways(layout, -UP, rng)
        return near + (_turned(near, layout) if layout.symmetric else _bank_ways(layout, UP, rng))
    if layout.symmetric:
        half = _spokes(layout, rng)
        return half + _turned(half, layout)
    return _streets(layout, rng) if layout.ground == "city" else _network(layout, rng)


def worth_paving(layout: Layout, ways: list[Array]) -> list[Array]:
    """A river with many crossings would leave a table all road, so there the ways to its fords stay open lanes."""
    fords = shapely.union_all([ford.outline for ford in layout.fords if layout.crowded and layout.bridges])
    return [way for way in ways if not fords.intersects(shapely.Point(way[0]))]


def paved(layout: Layout, ways: list[Array], width: float) -> tuple[Line, ...]:
    """Roads along the ways, run on past the table's edge so that they meet it cleanly."""
    roads = []
    for way in ways:
        before, after = direction(headings(way)[[0, -1]]) * width * 2 * _on_edge(way[[0, -1]], layout)[:, None]
        line = LineString([way[0] - before, *way, way[-1] + after])
        outline = line.buffer(width / 2, quad_segs=4, cap_style="flat") & layout.top
        roads.append(Line(saved_outline(outline), width, as_points(way)))
    return tuple(roads)


def without_river(layout: Layout) -> Layout:
    """The table with its river lifted, and its roads carried on where the crossings were."""
    width = layout.roads[0].width if layout.roads else 0
    roads = shapely.union_all([road.outline for road in layout.roads])
    poses = (bridge.pose for bridge in layout.crossings if width and bridge.outline.intersects(roads))
    gaps = [np.outer((-1, 1), direction(pose.angle) * (pose.length / 2 - 0.4)) + pose.centre for pose in poses]
    return replace(layout, river=None, crossings=(), roads=layout.roads + paved(layout, gaps, width))


def _on_edge(points: Array, layout: Layout) -> Array:
    return np.asarray((np.minimum(points, np.subtract(layout.table, points)) < 0.01).any(axis=1), float)


def _turned(ways: list[Array], layout: Layout) -> list[Array]:
    return [np.subtract(layout.table, way) for way in ways]


def _exit(layout: Layout, edge: Array, position: float) -> Array:
    """A whole-inch place on the edge that `edge` points at, clear of the corners."""
    runs = int(edge[0] != 0)
    span = layout.flow.size[runs]
    point = np.maximum(edge, 0) * layout.flow.size
    point[runs] = whole_inch(min(max(position, 4), span - 4), span)
    return np.asarray(point)


def _to_edge(layout: Layout, start: Array, leaving: Array, edge: Array, position: float, rng: Random) -> Array:
    end = _exit(layout, edge, position)
    chord = (end - start) / max(float(np.hypot(*(end - start))), 0.01)
    arriving = chord * rng.uniform(0, 1) + edge * rng.uniform(0.3, 1)
    return sweep(start, leaving, end, arriving / np.hypot(*arriving), rng.uniform(0.25, 0.42))


def _bank_ways(layout: Layout, edge: Array, rng: Random) -> list[Array]:
    """A way from each crossing to an edge, and sometimes a lane that links or leaves them. Both are planned in the
    river's frame.
    """
    ways: list[Array] = []
    for bridge in layout.crossings:
        for daring in (0,) if layout.ground == "city" else (1, 1, 1, 0.6, 0.3, 0):
            way = _from_bridge(layout, bridge, edge, rng, daring)
            if all(LineString(way).distance(LineString(other)) > APART for other in ways):
                break
        ways.append(way)
    for _ in range(4) if ways and rng.random() < 0.6 + (layout.ground == "city") and not layout.crowded else ():
        if (lane := _side_lane(layout, ways, rng)) is not None:
            ways.append(lane)
            break
    return [layout.flow.out_of(way) for way in ways]


def _from_bridge(layout: Layout, bridge: Crossing, edge: Array, rng: Random, daring: float) -> Array:
    pose, flow = bridge.pose, layout.flow
    leaving = flow.turn(direction(pose.angle))
    leaving *= math.copysign(1, leaving @ edge)
    start = flow.into(bridge.outline.centroid.coords[0]) + leaving * (pose.length / 2 - 0.5)
    to_go = abs(start[1] - layout.flow.size.depth * (edge[1] > 0))
    if layout.ground == "city" and to_go > 8:
        end = _exit(layout, edge, start[0] + leaving[0] * 3)
        corner = np.array([end[0], start[1] + edge[1] * 5])
        return np.concatenate([sweep(start, leaving, corner, edge)[:-1], sweep(corner, edge, end, edge)])
    drift = daring * (0.5 * leaving[0] / max(abs(leaving[1]), 0.5) + rng.uniform(-0.45, 0.45))
    return _to_edge(layout, start, leaving, edge, start[0] + drift * to_go + leaving[0] * 3, rng)


def _side_lane(layout: Layout, ways: list[Array], rng: Random) -> Array | None:
    gap = rng.randrange(len(ways) + 1)
    ends = [way[int(len(way) * rng.uniform(0.35, 0.65))] for way in ways[max(gap - 1, 0) : gap + 1]]
    outward = -RIGHT if gap == 0 else RIGHT
    leaving = direction(rng.uniform(-0.3, 0.3)) * outward[0]
    if layout.ground == "city":
        start = np.array([ends[0][0], whole_inch(ends[0][1], layout.flow.size.depth)])
        end = np.array([ends[1][0], start[1]]) if len(ends) == 2 else _exit(layout, outward, start[1])
        lane = resampled(np.array([start, end]), 1)
    elif len(ends) == 2:
        lane = sweep(ends[0], leaving, ends[1], direction(rng.uniform(-0.3, 0.3)))
    else:
        lane = _to_edge(layout, ends[0], leaving, outward, ends[0][1] + rng.uniform(-4, 4), rng)
    line = LineString(lane)
    inland = min(lane[:, 1].min(), layout.flow.size.depth - lane[:, 1].max()) > 6
    crossing = shapely.union_all([layout.water, *(bridge.outline for bridge in layout.crossings)])
    return lane if inland and 13 < line.length < 40 and layout.flow.shape_out_of(line).distance(crossing) > 4 else None


def _through(layout: Layout, hub: Array, heading: float, edge: Array, rng: Random) -> Array:
    """From a junction to an edge, leaving at `heading` and drifting a little."""
    runs = int(edge[0] != 0)
    leaving = direction(heading)
    to_go = abs(hub[1 - runs] - layout.table[1 - runs] * (edge.sum() > 0))
    slope = leaving[runs] / max(abs(leaving[1 - runs]), 0.6) * rng.uniform(-0.1, 0.9) + rng.uniform(-0.12, 0.12)
    return _to_edge(layout, hub, leaving, edge, hub[runs] + slope * to_go, rng)


def _highway(layout: Layout, hub: Array, heading: float, edge: Array, rng: Random) -> Array:
    """Right across the table, through the hub."""
    back, on = _through(layout, hub, heading + math.pi, -edge, rng), _through(layout, hub, heading, edge, rng)
    return np.concatenate([back[:0:-1], on])


def _network(layout: Layout, rng: Random) -> list[Array]:
    """One main road, along or across the table, and the roads that join it."""
    tilt = rng.uniform(-0.45, 0.45)
    lengthwise = rng.random() < 0.5
    # A road along the very middle would leave no room for cover there.
    off_centre = rng.uniform(0.1 if lengthwise else 0, 0.22) * rng.choice((-1, 1))
    hub = np.multiply(layout.table, (rng.uniform(0.25, 0.75), 0.5 + off_centre))
    main_edge, branch_edge = (RIGHT, UP) if lengthwise else (UP, RIGHT)
    main = _highway(layout, hub, tilt + (0 if lengthwise else math.pi / 2), main_edge, rng)
    pattern = rng.choice(("crossroads", "staggered", "staggered", "fork"))
    shares = [rng.uniform(0.25, 0.4), rng.uniform(0.6, 0.75)]
    rng.shuffle(shares)
    ways = [main]
    for sign in rng.sample((1, -1), 1 if pattern == "fork" or layout.table.area < 2000 or layout.crowded else 2):
        at = int(len(main) * shares[0 if pattern == "crossroads" else sign > 0])
        heading = headings(main)[at] + sign * (1 if lengthwise else -1) * math.pi / 2
        heading += rng.uniform(-1, 1) * (0.6 if pattern == "fork" else 0.2)
        ways.append(_through(layout, main[at], heading, branch_edge * sign, rng))
    return ways


def _streets(layout: Layout, rng: Random) -> list[Array]:
    """A straight avenue, and side streets off it that make blocks."""
    length, depth = layout.table
    y = float(whole_inch(depth * rng.choice((rng.uniform(0.27, 0.36), rng.uniform(0.64, 0.73))), depth))
    streets = [[(0.0, y), (length, y)]]
    blocks = max(round(length / 34), 1)
    for block in range(blocks):
        x = float(whole_inch(length * (block + rng.uniform(0.35, 0.65)) / blocks, length))
        streets += [[(x, y), (x, edge)] for edge in rng.choice(((0, depth), (0, depth), (0,), (depth,)))]
    return [resampled(np.array(street), 1) for street in streets]


def _spokes(layout: Layout, rng: Random) -> list[Array]:
    """Half of a network that is the same when turned round: one road from the centre, and a branch."""
    lengthwise = rng.random() < 0.5
    heading = rng.uniform(-0.6, 0.6) + (0 if lengthwise else math.pi / 2)
    main = _through(layout, np.divide(layout.table, 2), heading, RIGHT if lengthwise else UP, rng)
    at, sign = int(len(main) * rng.choice((0, 0.4, 0.55))), rng.choice((1, -1))
    turn = sign * (1 if lengthwise else -1) * math.pi / 2
    return [main, _through(layout, main[at], headings(main)[at] + turn, (UP if lengthwise else RIGHT) * sign, rng)]
