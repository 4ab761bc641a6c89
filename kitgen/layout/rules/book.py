"""Checks a layout against the table rules, T1 to T12, which docs/tables.md lists."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kitgen.errors import listed
from kitgen.geometry.curves import Point, polygons_in
from kitgen.layout.model import MARKER_ROOM, Layout, Piece
from kitgen.layout.rules.fairness import Fairness, measure_fairness, merged, walks
from kitgen.layout.tape import crossing_measures, piece_measures
from kitgen.units import distance

SLACK = 0.01  # inches, for rounded coordinates
LANDING = 3  # square inches of a bridge that must rest on each bank


class Breach(NamedTuple):
    """A rule that a layout does not hold, and how. A `fatal` one makes the table impossible to build."""

    rule: str
    text: str
    fatal: bool = False

    def __str__(self) -> str:
        return f"{self.text} (rule {self.rule})"


@lru_cache(maxsize=8)
def breaches(layout: Layout) -> tuple[Breach, ...]:
    fairness = measure_fairness(layout)
    found = [
        *crossing_breaches(layout),
        *_spacing(layout),
        *_cover(layout, fairness),
        *_lanes(layout),
        *_sight(layout, fairness),
        *_tape(layout),
        *_crash_site(layout),
        *_objectives(layout),
    ]
    return tuple(sorted(dict.fromkeys(found), key=lambda breach: int(breach.rule[1:])))


def crossing_breaches(layout: Layout) -> Iterator[Breach]:
    """The rules that the river and its crossings decide alone."""
    if layout.river:
        yield from _river(layout)
    if layout.crossings:
        yield from _crossings(layout)
    for marker in layout.objectives if layout.river else ():
        point = shapely.Point(marker.point)
        if layout.water.distance(point) < MARKER_ROOM and not any(c.outline.covers(point) for c in layout.crossings):
            yield Breach("T11", f"Objective {marker.label} is in the river")


def _ends(layout: Layout) -> str:
    return "long edge" if layout.across else "short edge"


def _river(layout: Layout) -> Iterator[Breach]:
    rules, along, bounds = layout.rules, int(layout.across), np.reshape(layout.water.bounds, (2, 2))
    short_of = np.array([bounds[0], layout.table - bounds[1]])
    if short_of[:, along].max() > SLACK or short_of[:, 1 - along].min() < SLACK or len(layout.land) != 2:
        ends = _ends(layout)
        yield Breach("T1", f"The river does not cut the table into two banks, from {ends} to {ends}", fatal=True)
        return
    shares = [100 * bank.area / sum(side.area for side in layout.land) for bank in layout.land]
    if min(shares) < rules.bank_share[0] or max(shares) > rules.bank_share[1]:
        yield Breach("T1", f"One bank has {max(shares):.0f}% of the land")
    if layout.banked and any(layout.water.distance(zone) < rules.zone_clearance - SLACK for zone in layout.zones):
        yield Breach("T1", f"The river comes within {distance(rules.zone_clearance)} of a deployment zone")


def _crossings(layout: Layout) -> Iterator[Breach]:
    rules, length = layout.rules, layout.table[layout.across]
    for crossing in layout.crossings:
        name, (measure,) = crossing.name, crossing_measures(crossing, layout)
        dry = crossing.outline.difference(layout.water)
        least = min(LANDING, crossing.frame.width / 2) if crossing.ford else LANDING
        if len(layout.land) != 2 or any(dry.intersection(bank).area < least for bank in layout.land):
            yield Breach("T2", f"{name} does not land on both banks", fatal=True)
        if measure.exact < rules.bridge_margin - SLACK:
            yield Breach("T2", f"{name} is within {distance(rules.bridge_margin)} of a {_ends(layout)}")
        if layout.banked and any(crossing.outline.intersection(zone).area > SLACK for zone in layout.zones):
            yield Breach("T2", f"{name} reaches into a deployment zone")
        if not measure.whole:
            yield Breach("T9", f"{name} is not on a whole inch from its nearer edge")
    # The rules for spacing and for the walk hold for the bridges alone, as well as with the fords.
    for what, group in {"bridges": layout.bridges, **({"crossings": layout.crossings} if layout.fords else {})}.items():
        for one, other in combinations(group, 2):
            pair, least = f"{what.title()} {one.label} and {other.label}", length / (2 * len(group))
            if one.outline.intersection(other.outline).area > SLACK:
                yield Breach("T2", f"{pair} overlap", fatal=True)
            elif one.outline.centroid.distance(other.outline.centroid) < least - SLACK:
                yield Breach("T2", f"{pair} are under {distance(least)} apart")
        # One odd bridge and one odd ford cannot both be in the middle, so there only the two together are even.
        if (
            layout.homes == ("short edges" if layout.across else "long edges")
            or group is layout.crossings
            or not layout.fords
        ):
            yield from _uneven("T7", what, layout, [one.frame.centre for one in group])


def _uneven(rule: str, what: str, layout: Layout, points: list[Point]) -> Iterator[Breach]:
    first, second = walks(layout.home, points) or (0, 0)
    if abs(first - second) > layout.rules.walk_difference + SLACK:
        home = layout.homes.removesuffix("s")
        yield Breach(rule, f"The {what} are {distance(abs(first - second))} nearer to one {home} than to the other")


def _objectives(layout: Layout) -> Iterator[Breach]:
    for marker in layout.objectives:
        point = shapely.Point(marker.point)
        if not layout.top.covers(point):
            yield Breach("T11", f"Objective {marker.label} is not on the table")
        for piece in layout.pieces:
            if (piece.blocks_vehicles or piece.linear) and piece.outline.distance(point) < MARKER_ROOM - SLACK:
                yield Breach("T11", f"Piece {piece.label} is in the way of objective {marker.label}")
    yield from _uneven(
        "T12", "objectives", layout, [one.point for one in layout.objectives if not one.fixed and one.side is None]
    )


@lru_cache(maxsize=256)
def _core(outline: BaseGeometry) -> BaseGeometry:
    return outline.buffer(-SLACK, quad_segs=1)


def _spacing(layout: Layout) -> Iterator[Breach]:
    pieces, gap = layout.pieces, layout.rules.piece_gap
    table = layout.top.buffer(SLACK)
    fixed = [("the river", layout.water)]
    fixed += [(one.name[0].lower() + one.name[1:], one.outline) for one in layout.crossings]
    fixed += [("a road", road.outline) for road in layout.roads]
    cores = [_core(piece.outline) for piece in pieces]
    for piece, core in zip(pieces, cores, strict=True):
        if not table.contains(piece.outline):
            yield Breach("T3", f"Piece {piece.label} is not wholly on the table")
        if under := dict.fromkeys(name for name, shape in fixed if core.intersects(shape)):
            yield Breach("T3", f"Piece {piece.label} lies on {listed(under)}")
    if not pieces:
        return
    outlines = [piece.outline for piece in pieces]
    near = shapely.STRtree(outlines).query(outlines, "dwithin", max(gap - SLACK, SLACK))
    for first, second in sorted(pair for pair in zip(*near.tolist(), strict=True) if pair[0] < pair[1]):
        one, other = pieces[first], pieces[second]
        if cores[first].intersects(other.outline):
            yield Breach("T3", f"Pieces {one.label} and {other.label} overlap")
        elif gap and not (one.linear or other.linear):
            yield Breach("T3", f"Pieces {one.label} and {other.label} are under {distance(gap)} apart")


@lru_cache(maxsize=8)
def _has_empty_patch(ground: BaseGeometry, pieces: tuple[Piece, ...], across: float) -> bool:
    return not ground.difference(merged(pieces)[0]).buffer(-across / 2 - SLACK).is_empty


def _cover(layout: Layout, fairness: Fairness) -> Iterator[Breach]:
    rules, (low, high) = layout.rules, layout.rules.cover
    if not low <= fairness.total_cover <= high:
        yield Breach("T4", f"Terrain covers {fairness.total_cover:.1f}% of the table, not {low:g}–{high:g}%")
    # Water cannot make an empty patch, so it matters only if there is one without it.
    dry = (layout.top, layout.pieces, rules.empty_circle)
    if _has_empty_patch(*dry) and _has_empty_patch(layout.top.difference(layout.water), *dry[1:]):
        yield Breach("T4", f"There is an empty patch {distance(rules.empty_circle)} across")
    names = layout.home.names
    for what, (first, second), limit in (
        ("Cover", fairness.cover, rules.cover_difference),
        ("Sight-blocking terrain", fairness.blocking, rules.blocking_difference),
    ):
        if abs(first - second) > limit:
            yield Breach("T6", f"{what} is {first:.1f}% of the {names[0]} side and {second:.1f}% of the {names[1]}")


def _lanes(layout: Layout) -> Iterator[Breach]:
    if not layout.crossings:
        return
    (length, depth), width = layout.table, layout.rules.vehicle_width
    radius = width / 2 - SLACK
    obstacles = [layout.water, *(piece.outline for piece in layout.pieces if piece.blocks_vehicles)]
    blocked = shapely.GeometryCollection(obstacles).buffer(radius, quad_segs=8)
    x, y = radius * (layout.homes == "long edges"), radius * (layout.homes == "short edges")
    room = polygons_in(shapely.box(x, y, length - x, depth - y).difference(blocked))
    for name, edge in zip(layout.home.names, layout.home.edges, strict=True):
        reached = [part for part in room if part.distance(edge) < SLACK]
        for crossing in layout.crossings:
            # A ford's landing is short, so a vehicle need only come up to it.
            if not any(part.distance(crossing.outline) <= radius - 0.05 + crossing.ford for part in reached):
                way = f"from the {name} {layout.home.noun} to {crossing.name[0].lower()}{crossing.name[1:]}"
                yield Breach("T5", f"A vehicle {distance(width)} wide cannot drive {way}")


def _sight(layout: Layout, fairness: Fairness) -> Iterator[Breach]:
    (low, high), (first, second) = layout.rules.clear_lines, fairness.hidden
    if not low <= fairness.clear_lines <= high:
        yield Breach("T8", f"{fairness.clear_lines:.1f}% of sight lines are clear, not {low:g}–{high:g}%")
    if abs(first - second) > layout.rules.hidden_difference:
        near, far = layout.home.names
        yield Breach("T8", f"{first:.0f}% of the {near} strip is hidden, and {second:.0f}% of the {far} one")


def _tape(layout: Layout) -> Iterator[Breach]:
    for piece in layout.pieces:
        if piece.shape == "rect" and piece.outline.area < 0.97 * piece.frame.length * piece.frame.width:
            yield Breach("T9", f"Piece {piece.label} is not a rectangle, so its distances may not fix it")
        if not all(one.whole for one in piece_measures(piece, layout.table)[:2]):
            yield Breach("T9", f"Piece {piece.label} is not on whole inches, so its distances are rounded")


def _crash_site(layout: Layout) -> Iterator[Breach]:
    clearance = layout.rules.crash_clearance
    for piece in layout.pieces if layout.drop_lines else ():
        if piece.kind == "building" and piece.outline.distance(layout.drop_track) < clearance - SLACK:
            yield Breach("T10", f"Building {piece.label} is within {distance(clearance)} of the likely crash")
