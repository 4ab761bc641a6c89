"""The numbers, dots and tape lines on a set-up map. Each label claims its ground, so none collide."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, tee

import numpy as np
import shapely
from shapely import LineString, Polygon

from kitgen.art.canvas.pen import WHITE, Pen
from kitgen.art.canvas.strokes import box
from kitgen.art.map import markers
from kitgen.art.theme import Theme
from kitgen.geometry.curves import Array, Point, along, direction, left_of, points_of, run
from kitgen.layout.model import Layout, Piece, River
from kitgen.layout.tape import Measure, crossing_measures, fixes, river_marks
from kitgen.typeset.text import Setter, Style
from kitgen.units import Units, figure

BADGE = 2.15  # radius
DOT = 0.75
LONGEST_TAPE = 36  # millimetres; a longer line would clutter more than it helps


class Labels:
    """Works in millimetres on the figure."""

    def __init__(self, pen: Pen, layout: Layout, theme: Theme, setter: Setter, units: Units) -> None:
        self.table, self.layout, self.theme, self.setter, self.units = pen, layout, theme, setter, units
        self.under, self.pen = pen.paper.layer(), pen.paper.layer()
        self.size = np.multiply(layout.table, pen.scale)
        self.claimed: list[tuple[float, float, float, float]] = []
        """The middle of each label, and half its width and height."""
        outlines = [piece.outline for piece in layout.pieces] + [one.outline for one in layout.crossings]
        self.outlines = shapely.STRtree([Polygon(pen.mm(points_of(outline))) for outline in outlines])
        self.tapes: list[LineString] = []

    def draw(self) -> None:
        layout, ink = self.layout, self.theme.ink
        measures = [fixes(layout)[piece.id].measures for piece in layout.pieces]
        decks = [crossing_measures(crossing, layout) for crossing in layout.crossings]
        dots = self.table.mm(np.reshape([own[0].point for own in measures + decks], (-1, 2)))
        ends = self.table.mm(np.reshape([own[2].point for own in measures if len(own) > 2], (-1, 2)))
        for point in (*dots, *ends):
            self._claim(point, DOT, DOT)
        for marker in layout.objectives:
            self._claim(self.table.mm(marker.point), markers.BADGE + 0.4, markers.BADGE)
        if layout.river:
            self._river(layout.river)
        for crossing in layout.crossings:
            centre = self.table.mm(crossing.pose.centre)
            self._badge(crossing.label, _around(centre, 3.3), centre, self.theme.accent, square=True)
        for index, piece in sorted(enumerate(layout.pieces), key=lambda pair: pair[1].stock.linear):
            self._badge(piece.label, self._places(piece, index, dots[index]), dots[index], ink)
        tapes = [(one, index) for index, own in enumerate(measures) for one in own[:2]]
        for one, index in sorted(tapes, key=lambda pair: pair[0].exact):
            self._tape(one, index)
        self.pen.discs(dots, DOT, ink, WHITE, 0.3)
        self.pen.discs(ends, DOT - 0.12, WHITE, ink, 0.3)
        for marker in layout.objectives:
            markers.draw_objective(self.pen, self.setter.clean(marker.label), self.table.mm(marker.point), self.theme)

    def _free(self, centre: Array, x: float, y: float) -> bool:
        (cx, cy), (width, height) = centre.tolist(), self.size.tolist()
        inside = x <= cx <= width - x and y <= cy <= height - y
        return inside and all(
            abs(ox - cx) - ow - x > 0.15 or abs(oy - cy) - oh - y > 0.15 for ox, oy, ow, oh in self.claimed
        )

    def _claim(self, centre: Array, x: float, y: float) -> None:
        self.claimed.append((float(centre[0]), float(centre[1]), x, y))

    def _places(self, piece: Piece, index: int, dot: Array) -> Iterator[Array]:
        """Near the piece's dot: on a piece that is big enough to show round its number, and otherwise beside it."""
        pose, scale = piece.pose, self.table.scale
        centre, ahead = self.table.mm(pose.centre), direction(-pose.angle)
        if not piece.stock.linear and pose.width * scale > 2.6 * BADGE:
            if math.dist(dot, centre) > DOT:
                inward = sum(axis * np.sign((centre - dot) @ axis) for axis in (ahead, left_of(ahead)))
                yield from (dot + inward * step for step in (3.1, 3.6))
            yield from (centre + ahead * step for step in (0, 3.6, -3.6))
        aside = left_of(ahead) * (pose.width * scale / 2 + BADGE + 0.3)
        past = ahead * pose.length * scale * np.sign((dot - centre) @ ahead)
        beside = [centre + aside * side + past * step for step in (0.36, 0.2, 0, -0.25) for side in (-1, 1)]
        if piece.stock.linear:
            hits = (set(self.outlines.query(shapely.Point(p), "dwithin", BADGE).tolist()) - {index} for p in beside)
            yield from (place for place, hit in zip(beside, hits, strict=True) if not hit)
            yield from (centre + past * step for step in (0.2, 0, -0.2))
        yield from _around(centre, 0)

    def _badge(self, label: str, places: Iterable[Array], dot: Array, colour: str, square: bool = False) -> None:
        """A number, tied by a line to the dot that it is measured at."""
        label = self.setter.clean(label)
        x = max(BADGE, Style(7, 700).width(label) / 2 + 0.7)
        centre = next((place for place in places if self._free(place, x, BADGE)), dot)
        self._claim(centre, x, BADGE)
        self.under.lines([(dot, centre)], WHITE, 0.75)
        self.under.lines([(dot, centre)], colour, 0.35)
        self.pen.areas([_pill(x, BADGE, 0.6 if square else BADGE - 0.01) + centre], colour, WHITE, 0.35)
        self.pen.text(label, centre, 7, WHITE, 700)

    def _river(self, river: River) -> None:
        colour = self.theme.palette()["water_line"] if self.theme.mono else self.theme.accent
        if river.sections:
            lines = [self.table.mm(section.line) for section in river.sections]
            shares = np.array([0.5, 0.3, 0.7, 0.15, 0.85])
            spots = [np.clip(along(line, run(line)[-1] * shares), 0, self.size) for line in lines]
        else:
            spots = [point[None] for point in self.table.mm(river_marks(river))]
            for (point,) in spots:
                self.pen.areas([point + direction(np.arange(4) * math.pi / 2) * 1.15], colour, WHITE, 0.25)
                self._claim(point, 1, 1)
        decks = self.outlines.geometries[len(self.layout.pieces) :]
        for number, own in enumerate(spots, 1):
            text = f"{'S' if river.sections else 'P'}{number}"
            x = Style(7, 700).width(text) / 2 + 0.6
            free, any_free = tee(p for p in chain(own, _around(own[0], 3, rings=8)) if self._free(p, x, 1.6))
            clear = (place for place in free if not shapely.dwithin(decks, shapely.Point(place), x).any())
            centre = next(chain(clear, any_free), own[0])
            self._claim(centre, x, 1.6)
            if math.dist(centre, own[0]) > 5:
                self.under.lines([(own[0], centre)], colour, 0.25)
            self.pen.areas([_pill(x, 1.6, 1) + centre], WHITE, colour, 0.2)
            self.pen.text(text, centre, 7, colour, 700)

    def _tape(self, one: Measure, index: int) -> None:
        """A dimension line, if it can run to its edge without crossing anything."""
        (x, y), (length, depth) = one.point, self.layout.table
        edge: Point = {"left": (0, y), "right": (length, y), "bottom": (x, 0), "top": (x, depth)}[one.edge]
        start, end = self.table.mm([one.point, edge])
        if not 5 < math.dist(start, end) < LONGEST_TAPE:
            return
        step = (end - start) / math.dist(start, end)
        past_dot = [(start + step * 1.2).tolist(), end.tolist()]
        (left, right), (top, bottom) = map(sorted, zip(*past_dot, strict=True))  # it is level or upright
        if any(
            left <= ox + ow and ox - ow <= right and top <= oy + oh and oy - oh <= bottom
            for ox, oy, ow, oh in self.claimed
        ):
            return
        line, text = LineString([start, end]), figure(one.distance, self.units)
        if set(self.outlines.query(line, "dwithin", 0.5).tolist()) - {index}:
            return
        if any(zone.boundary.covers(LineString([one.point, edge])) for zone in self.layout.zones):
            return  # it would run along a deployment line
        if shapely.dwithin(self.tapes, LineString(past_dot), 0.7).any():
            return
        half = Style(6.5).width(text) / 2 + 0.35
        own = self.outlines.geometries[index]
        outside = (line - own).length
        centre = end - step * outside / 2
        if outside < 2 * (half if step[0] else 1.2) + 1.5 or not self._free(centre, half, 1.2):
            return
        self._claim(centre, half, 1.2)
        self.tapes.append(line)
        self.under.lines([(start, end)], self.theme.ink, 0.13)
        self.pen.areas([_pill(half, 1.15, 0.6) + centre], WHITE)
        self.pen.text(text, centre, 6.5, self.theme.ink)


@lru_cache(maxsize=256)
def _pill(x: float, y: float, radius: float) -> Array:
    """A box with round corners, reaching x and y from the origin."""
    core = Polygon(box(radius - x, radius - y, x - radius, y - radius))
    return points_of(core.buffer(radius, quad_segs=5 if radius > 1 else 2))


def _around(centre: Array, radius: float, rings: int = 30) -> Iterator[Array]:
    """Places ever further from a point, starting above it."""
    for ring in range(rings):
        reach = radius + ring * 1.3
        count = 1 if not reach else 8 + 4 * ring
        yield from centre + direction(np.arange(count) * math.tau / count - math.pi / 2) * reach
