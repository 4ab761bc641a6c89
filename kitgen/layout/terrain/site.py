"""A table before its terrain goes on: what is in the way, and what draws pieces to it."""

import math
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kitgen.geometry.curves import Array, headings, resampled, steady
from kitgen.geometry.footprints import Grid
from kitgen.layout.model import Layout
from kitgen.layout.rules.pieces import CLEARANCES, OFF_CRASH, open_lanes
from kitgen.layout.rules.sight import sight_lines
from kitgen.scenario.terrain import Stock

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
        self.sight = sight_lines(layout.deployment, layout.table)
        halves = tuple(side.half for side in layout.sides)
        # Each way of dividing the table between the sides, all of which must be fair.
        self.splits = [layout.grounds, *[halves] * also_dry]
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
        # A bank is grown to the middle of the water, so that every place is one side's.
        overlap = layout.river.width / 2 if layout.river else 0
        self._territories = [bank.buffer(overlap, quad_segs=1) for bank in layout.grounds] if layout.banked else halves
        self._forbidden = {rule: rule.forbidden(layout) for rule in CLEARANCES}
        self._lanes = open_lanes(layout, ways)
        shapely.prepare([*chain(*self._forbidden.values(), self._lanes, self._territories, *self.splits)])
        cells = np.stack(np.meshgrid(self.xs, self.ys, indexing="ij"), axis=-1)
        self.side_grid = self.side_of(cells.reshape(-1, 2).astype(float)).reshape(cells.shape[:2])
        # Long hills and woods lie one way, as they do in real country.
        self.grain = rng.uniform(0, math.pi) * (layout.ground != "city")
        # The ground that will be fought over should not be bare.
        self.prizes = np.reshape(layout.drop_lines, (-1, 2, 2)).mean(axis=1)
        self.villages = [self._village(side, rng) for side in range(len(layout.sides))]

    def _distance(self, stations: Stations) -> Grid:
        squares = np.full((len(self.xs), len(self.ys)), FAR**2, np.float32)
        for x, y in stations.points.astype(np.float32):
            np.minimum(squares, np.add.outer((self.xs - x) ** 2, (self.ys - y) ** 2), out=squares)
        return np.sqrt(squares)

    def _village(self, side: int, rng: Random) -> Array:
        """Where this side's houses gather: by a bridge end or a junction, or else anywhere on a road."""
        points = self.ways.points[self.side_of(self.ways.points) == side]
        if not len(points):
            cells = np.argwhere(self.side_grid == side).astype(float)
            return np.asarray(rng.choices(cells, (self.look_up(self.room, cells).clip(0, 8) + 0.01).tolist())[0], float)
        neighbours = (np.hypot(*(points[:, None] - points[None]).T) < 4).sum(axis=0)
        inland = np.minimum(self.look_up(self.openness, points), 8)
        for crash in self._forbidden[OFF_CRASH]:
            inland *= ~shapely.dwithin(crash, shapely.points(points), 2)
        return np.asarray(points[rng.choices(range(len(points)), (neighbours**3 * inland**2 + 1).tolist())[0]])

    def side_of(self, points: Array) -> NDArray[np.int_]:
        x, y = steady(points).clip(0, self.table).T
        sides = np.full(len(points), len(self._territories) - 1)
        for side in reversed(range(len(self._territories) - 1)):
            sides[shapely.intersects_xy(self._territories[side], x, y)] = side
        return sides

    def look_up(self, grid: Grid, points: Array) -> Grid:
        """A grid's values at the nearest inches to some points. A half always goes up, whatever its last bits."""
        cells = (points + 0.500001).astype(int)
        return np.asarray(grid.take(cells[..., 0] * grid.shape[1] + cells[..., 1], mode="clip"))

    def obstacles(self, stock: Stock) -> list[BaseGeometry]:
        """What a piece must not touch, besides other pieces."""
        ruled = (shape for rule, shapes in self._forbidden.items() if rule.applies(stock.line) for shape in shapes)
        return [*ruled, *self._lanes * stock.blocks_vehicles]
