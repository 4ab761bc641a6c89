"""Checks a layout against the table rules, T1 to T10, which docs/tables.md lists."""

from collections.abc import Iterator
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import shapely

from kitgen.errors import listed
from kitgen.layout.curves import polygons_in
from kitgen.layout.fairness import Fairness
from kitgen.layout.measures import bridge_measures, piece_measures
from kitgen.layout.model import Layout
from kitgen.units import distance

SLACK = 0.01  # inches, for rounded coordinates
LANDING = 3  # square inches of a bridge that must rest on each bank


class Breach(NamedTuple):
    """A rule that a layout does not hold, and how."""

    rule: str
    text: str

    def __str__(self) -> str:
        return f"{self.text} (rule {self.rule})"


def breaches(layout: Layout, fairness: Fairness) -> list[Breach]:
    found = [
        *crossing_breaches(layout),
        *_spacing(layout),
        *_cover(layout, fairness),
        *_lanes(layout),
        *_sight(layout, fairness),
        *_tape(layout),
        *_crash_site(layout),
    ]
    return sorted(dict.fromkeys(found), key=lambda breach: int(breach.rule[1:]))


def crossing_breaches(layout: Layout) -> Iterator[Breach]:
    """The rules that the river and its bridges decide alone."""
    if layout.river:
        yield from _river(layout)
    if layout.bridges:
        yield from _bridges(layout)


def _river(layout: Layout) -> Iterator[Breach]:
    rules, (left, bottom, right, top) = layout.rules, layout.water.bounds
    ends = left <= SLACK and right >= layout.table.length - SLACK
    if not ends or bottom < SLACK or top > layout.table.depth - SLACK or len(layout.land) != 2:
        yield Breach("T1", "The river does not cut the table into two banks, from short edge to short edge")
        return
    shares = [100 * bank.area / sum(side.area for side in layout.sides) for bank in layout.sides]
    if min(shares) < rules.bank_share[0] or max(shares) > rules.bank_share[1]:
        yield Breach("T1", f"One bank has {max(shares):.0f}% of the land")
    if any(layout.water.distance(zone) < rules.zone_clearance - SLACK for zone in layout.zones):
        yield Breach("T1", f"The river comes within {distance(rules.zone_clearance)} of a deployment zone")


def _bridges(layout: Layout) -> Iterator[Breach]:
    rules, (length, depth) = layout.rules, layout.table
    for bridge in layout.bridges:
        name, x = f"Bridge {bridge.label}", bridge.frame.centre[0]
        dry = bridge.outline.difference(layout.water)
        if any(dry.intersection(bank).area < LANDING for bank in layout.sides):
            yield Breach("T2", f"{name} does not land on both banks")
        if min(x, length - x) < rules.bridge_margin - SLACK:
            yield Breach("T2", f"{name} is within {distance(rules.bridge_margin)} of a short edge")
        if any(bridge.outline.intersection(zone).area > SLACK for zone in layout.zones):
            yield Breach("T2", f"{name} reaches into a deployment zone")
        if not all(one.whole for one in bridge_measures(bridge, layout.table)):
            yield Breach("T9", f"{name} is not on a whole inch from its nearer edge")
    least = length / (2 * len(layout.bridges))
    for one, other in combinations(layout.bridges, 2):
        if one.outline.intersection(other.outline).area > SLACK:
            yield Breach("T2", f"Bridges {one.label} and {other.label} overlap")
        elif one.outline.centroid.distance(other.outline.centroid) < least - SLACK:
            yield Breach("T2", f"Bridges {one.label} and {other.label} are under {distance(least)} apart")
    nearer = abs(2 * fmean(bridge.frame.centre[1] for bridge in layout.bridges) - depth)
    if nearer > rules.walk_difference + SLACK:
        yield Breach("T7", f"The bridges are {distance(nearer)} nearer to one long edge than to the other")


def _spacing(layout: Layout) -> Iterator[Breach]:
    pieces, gap = layout.pieces, layout.rules.piece_gap
    table = layout.top.buffer(SLACK)
    fixed = [("the river", layout.water)]
    fixed += [(f"bridge {bridge.label}", bridge.outline) for bridge in layout.bridges]
    fixed += [("a road", road.outline) for road in layout.roads]
    cores = [piece.outline.buffer(-SLACK, quad_segs=1) for piece in pieces]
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


def _cover(layout: Layout, fairness: Fairness) -> Iterator[Breach]:
    rules, (low, high) = layout.rules, layout.rules.cover
    if not low <= fairness.total_cover <= high:
        yield Breach("T4", f"Terrain covers {fairness.total_cover:.1f}% of the table, not {low:g}–{high:g}%")
    taken = shapely.union_all([layout.water, *(piece.outline for piece in layout.pieces)])
    if not layout.top.difference(taken).buffer(-rules.empty_circle / 2 - SLACK).is_empty:
        yield Breach("T4", f"There is an empty patch {distance(rules.empty_circle)} across")
    for what, (bottom, top), limit in (
        ("Cover", fairness.cover, rules.cover_difference),
        ("Sight-blocking terrain", fairness.blocking, rules.blocking_difference),
    ):
        if abs(bottom - top) > limit:
            yield Breach("T6", f"{what} is {bottom:.1f}% of the bottom side and {top:.1f}% of the top")


def _lanes(layout: Layout) -> Iterator[Breach]:
    if not layout.bridges:
        return
    (length, depth), width = layout.table, layout.rules.vehicle_width
    radius = width / 2 - SLACK
    obstacles = [layout.water, *(piece.outline for piece in layout.pieces if piece.blocks_vehicles)]
    blocked = shapely.GeometryCollection(obstacles).buffer(radius, quad_segs=8)
    room = polygons_in(shapely.box(radius, 0, length - radius, depth).difference(blocked))
    for edge, y in (("bottom", 0), ("top", depth)):
        reached = [part for part in room if part.distance(shapely.LineString([(0, y), (length, y)])) < SLACK]
        for bridge in layout.bridges:
            if not any(part.distance(bridge.outline) <= radius - 0.05 for part in reached):
                way = f"from the {edge} edge to bridge {bridge.label}"
                yield Breach("T5", f"A vehicle {distance(width)} wide cannot drive {way}")


def _sight(layout: Layout, fairness: Fairness) -> Iterator[Breach]:
    (low, high), (bottom, top) = layout.rules.clear_lines, fairness.hidden
    if not low <= fairness.clear_lines <= high:
        yield Breach("T8", f"{fairness.clear_lines:.1f}% of sight lines are clear, not {low:g}–{high:g}%")
    if abs(bottom - top) > layout.rules.hidden_difference:
        yield Breach("T8", f"{bottom:.0f}% of the bottom strip is hidden, and {top:.0f}% of the top one")


def _tape(layout: Layout) -> Iterator[Breach]:
    for piece in layout.pieces:
        if piece.shape == "rect" and piece.outline.area < 0.97 * piece.frame.length * piece.frame.width:
            yield Breach("T9", f"Piece {piece.label} is not a rectangle, so its distances may not fix it")
        if not all(one.whole for one in piece_measures(piece, layout.table)[:2]):
            yield Breach("T9", f"Piece {piece.label} is not on whole inches, so its distances are rounded")


def _crash_site(layout: Layout) -> Iterator[Breach]:
    clearance = layout.rules.crash_clearance
    for piece in layout.pieces if layout.crash_stretches else ():
        if piece.kind == "building" and piece.outline.distance(layout.crash_track) < clearance - SLACK:
            yield Breach("T10", f"Building {piece.label} is within {distance(clearance)} of the likely crash")
