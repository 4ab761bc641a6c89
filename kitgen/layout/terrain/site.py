"""A table before its terrain goes on: what is in the way, and what draws pieces to it."""

import math
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from kitgen.geometry.curves import Array, headings, resampled
from kitgen.layout.model import MARKER_ROOM, Layout
from kitgen.layout.rules.sight import sight_lines
from kitgen.scenario.terrain import Stock

Grid = NDArray[np.float32]

EDGE_GAP = 0.4
FAR = np.float32(99)


class Stations(NamedTuple):
    """Points along some lines, and the lines' angles there."""

    points: Array
    angles: Array

    @classmethod
    def on(cls, lines: list[Array]) -> "Stations":
        even = [resampled(line, 1.5) for line in lines]
        return cls(np.concatenate([np.empty((0, 2)), *even]), np.concatenate([[], *map(headings, even)]))


class Site:
    """Distances are also kept on a one-inch grid, which makes "is there room here?" a look-up."""

    def __init__(self, layout: Layout, ways: list[Array], rng: Random, also_dry: bool = False) -> None:
        self.layout, self.table, self.rules = layout, layout.table, layout.rules
        self.sight = sight_lines(layout.home)
        # Each way of dividing the table between the sides, all of which must be fair.
        self.splits = [layout.sides, *[layout.home.halves] * also_dry]
        self.side_areas = np.array([[side.area for side in split] for split in self.splits])
        self.road_width = layout.roads[0].width if layout.roads else 0
        self.ways = Stations.on(ways)
        self.river = Stations.on([np.array(layout.river.line)] if layout.river else [])
        self.xs, self.ys = (np.arange(int(side) + 1, dtype=np.float32) for side in layout.table)

        length, depth = layout.table
        to_edge = np.minimum.outer(np.minimum(self.xs, length - self.xs), np.minimum(self.ys, depth - self.ys))
        to_water = self._distance(self.river) - (layout.river.width * 0.45 if layout.river else 0)
        self.to_way = self._distance(self.ways)
        self.openness: Grid = to_edge if also_dry else np.minimum(to_edge, to_water)
        self.room: Grid = np.minimum(
            np.minimum(to_edge, to_water), self.to_way - self.road_width / 2 if layout.roads else FAR
        )
        self._axis, divide = (int(layout.across), self.river.points) if layout.banked else layout.home.divide
        self._stations = (self.xs, self.ys)[self._axis]
        self._divide = np.interp(self._stations, divide[:, self._axis], divide[:, 1 - self._axis])
        self.side_grid = self.xs[:, None] > self._divide if self._axis else self.ys[None] > self._divide[:, None]

        decks = [bridge.outline.buffer(0.8, quad_segs=1) for bridge in layout.crossings]
        paved = [road.outline.buffer(0.05, quad_segs=1) for road in layout.roads]
        self._fixed = [layout.water.buffer(0.25, quad_segs=1), *decks, *paved]
        lanes = shapely.MultiLineString(ways if layout.crossings else None)
        self._lanes = lanes.buffer(self.rules.vehicle_width / 2 + 0.1, quad_segs=3)
        self._crash = layout.drop_track.buffer(self.rules.crash_clearance + 0.05)
        self._markers = shapely.MultiPoint([*(one.point for one in layout.objectives), *layout.kept_clear]).buffer(
            MARKER_ROOM + 0.05
        )
        shapely.prepare([*self._fixed, self._lanes, self._crash, self._markers, *layout.sides])
        # Long hills and woods lie one way, as they do in real country.
        self.grain = rng.uniform(0, math.pi) * (layout.ground != "city")
        # The ground that will be fought over should not be bare.
        self.prizes = np.reshape(layout.drop_lines, (-1, 2, 2)).mean(axis=1)
        self.villages = [self._village(side, rng) for side in (0, 1)]

    def _distance(self, stations: Stations) -> Grid:
        squares = np.full((len(self.xs), len(self.ys)), FAR**2, np.float32)
        for x, y in stations.points.astype(np.float32):
            np.minimum(squares, np.add.outer((self.xs - x) ** 2, (self.ys - y) ** 2), out=squares)
        return np.sqrt(squares)

    def _village(self, side: int, rng: Random) -> Array:
        """Where this side's houses gather: by a bridge end or a junction, or else anywhere on a road."""
        points = self.ways.points[self.side_of(self.ways.points) == side]
        if not len(points):
            return np.multiply(self.table, (rng.uniform(0.2, 0.8), 0.2 + 0.6 * side)[:: -1 if self._axis else 1])
        neighbours = (np.hypot(*(points[:, None] - points[None]).T) < 4).sum(axis=0)
        inland = np.minimum(self.look_up(self.openness, points), 8)
        inland *= ~shapely.dwithin(self._crash, shapely.points(points), 2)
        return np.asarray(points[rng.choices(range(len(points)), (neighbours**3 * inland**2 + 1).tolist())[0]])

    def side_of(self, points: Array) -> NDArray[np.int_]:
        return (points[:, 1 - self._axis] > np.interp(points[:, self._axis], self._stations, self._divide)).astype(int)

    def look_up(self, grid: Grid, points: Array) -> Grid:
        """A grid's values at the nearest inches to some points."""
        cells = (points + 0.5).astype(int)
        return np.asarray(grid.take(cells[..., 0] * grid.shape[1] + cells[..., 1], mode="clip"))

    def obstacles(self, stock: Stock) -> list[shapely.Polygon]:
        """What a piece must not touch, besides other pieces."""
        covers_marker = (stock.blocks_vehicles or stock.linear) and not self._markers.is_empty
        keep_off = [self._lanes] * stock.blocks_vehicles + [self._crash] * (stock.kind == "building")
        return self._fixed + keep_off + [self._markers] * covers_marker
