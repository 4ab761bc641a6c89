"""Cuts a river into stretches that each fit on paper at true size."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon

from kitgen.geometry.curves import Array, Point, along, direction, left_of, polygons_in, resampled, run
from kitgen.layout.model import River

OVERLAP = 0.4  # inches of each tile that the next one covers
STEP = 0.1
_TURNS = np.radians(np.arange(-30, 30.1, 1.5))


@dataclass(frozen=True)
class Tile:
    """A stretch of water, and the tab past its end. Turned back by `angle`, it fits in `size` from `corner`."""

    number: int
    body: Polygon
    tab: Polygon
    shape: Polygon
    middle: Point
    joins: tuple[tuple[Array, Array], ...]
    """Where it meets its neighbours: the middle of the river there, and the direction of flow."""
    angle: float
    corner: Point
    size: Point


class _Course:
    """The river with its centre line run on past both ends, so that the end tiles take in every corner."""

    def __init__(self, river: River) -> None:
        line = np.array(river.line)
        ends = [(end - near) / math.dist(end, near) * 2 * river.width + end for end, near in (line[:2], line[:-3:-1])]
        self.line = resampled(np.array([ends[0], *line, ends[1]]), STEP)
        self.water = river.outline
        coarse = resampled(self.line, 1)
        self.ahead = np.stack(
            [np.interp(run(self.line), run(coarse), part) for part in np.gradient(coarse, axis=0).T], axis=1
        )
        self.ahead /= np.hypot(*self.ahead.T)[:, None]
        bank = shapely.points(shapely.get_coordinates(self.water.segmentize(0.5)))
        self.reach = float(shapely.distance(shapely.LineString(coarse), bank).max()) + 0.1
        wet = np.flatnonzero(shapely.intersects(self.water, shapely.linestrings(np.stack(self._banks(), axis=1))))
        self.first, self.last = max(int(wet[0]) - 1, 0), min(int(wet[-1]) + 1, len(self.line) - 1)

    def _banks(self) -> tuple[Array, Array]:
        aside = left_of(self.ahead) * self.reach
        return self.line + aside, self.line - aside

    def stretch(self, start: int, end: int) -> Polygon:
        at = [*range(start, min(end, self.last), 4), min(end, self.last)]
        left, right = self._banks()
        band = shapely.make_valid(Polygon([*left[at], *right[at[::-1]]])) if len(at) > 1 else Polygon()
        return max(polygons_in(band & self.water), key=lambda part: part.area, default=Polygon())

    def fit(self, start: int, end: int, window: Point) -> tuple[float, Point, Point] | None:
        """The angle at which a stretch fits the window most narrowly, with its corner and size."""
        points = shapely.get_coordinates(self.stretch(start, end))
        if not len(points):
            return 0, (0, 0), (0, 0)
        angles = math.atan2(*(self.line[min(end, self.last)] - self.line[start])[::-1]) + _TURNS
        turned = np.stack([points @ direction(angles).T, points @ left_of(direction(angles)).T], axis=2)
        corners, sizes = turned.min(axis=0), np.ptp(turned, axis=0)
        best = int(np.argmin(np.where((sizes <= window).all(axis=1), sizes[:, 1], np.inf)))
        fits = (sizes[best] <= window).all()
        return (float(angles[best]), tuple(corners[best].tolist()), tuple(sizes[best].tolist())) if fits else None


def cut_tiles(river: River, window: Point) -> list[Tile] | None:
    """The fewest tiles that each fit a window (inches along the flow, then across), or None if none can."""
    course, lap = _Course(river), round(OVERLAP / STEP)
    cuts = [course.first]
    while cuts[-1] < course.last:
        low, high = cuts[-1], course.last
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if course.fit(cuts[-1], middle + lap, window) else (low, middle - 1)
        if low - cuts[-1] < 2 * lap and low < course.last:
            return None
        cuts.append(low)
    # Share the slack out, so that the last tile is no sliver.
    for _ in range(3):
        for n in range(len(cuts) - 2, 0, -1):
            even = (cuts[n - 1] + cuts[n + 1]) // 2
            while even < cuts[n] and not course.fit(even, cuts[n + 1] + lap, window):
                even += 2
            cuts[n] = min(even, cuts[n])
    return [_tile(course, number, cuts, lap, window) for number in range(1, len(cuts))]


def _tile(course: _Course, number: int, cuts: list[int], lap: int, window: Point) -> Tile:
    start, end = cuts[number - 1], cuts[number]
    body = course.stretch(start, end)
    middle = along(course.line[start : end + 1], (end - start) * STEP / 2)
    inner = shapely.Point(middle) if body.buffer(-0.45).contains(shapely.Point(middle)) else body.point_on_surface()
    joins = tuple((course.line[at], course.ahead[at]) for at in (start, end) if at in cuts[1:-1])
    fit = course.fit(start, end + lap, window) or course.fit(start, end + lap, (math.inf, math.inf))
    assert fit
    tab, shape = course.stretch(end, end + lap), course.stretch(start, end + lap)
    return Tile(number, body, tab, shape, (inner.x, inner.y), joins, *fit)
