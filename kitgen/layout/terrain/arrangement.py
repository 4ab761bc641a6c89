"""Terrain on a site, with the running sums that say how near it is to holding the rules."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from kitgen.geometry.curves import Array
from kitgen.geometry.footprints import UNIT_OUTLINE, placed
from kitgen.layout.rules.sight import Shadow
from kitgen.layout.terrain.site import FAR, Grid, Site
from kitgen.scenario.terrain import Stock

Window = tuple[slice, slice]

GRID_ERROR = 0.75  # the furthest that a point can be from the grid, rounded up
SIDE_BY_SIDE = 2.5
MARGIN = 0.85  # of each allowed difference between the sides: aim inside it


@dataclass(frozen=True, eq=False)
class Spot:
    """A piece in its place. On a symmetric table it is a pair, with two outlines."""

    site: Site
    stock: Stock
    centre: Array
    angle: float
    outlines: tuple[Polygon, ...]

    @cached_property
    def side(self) -> int:
        return int(self.site.side_of(self.centre[None])[0])

    @cached_property
    def areas(self) -> Array:
        """Square inches on each side, for each of the site's splits."""
        areas = np.zeros(self.site.side_areas.shape)
        for row, (bottom, _) in zip(areas, self.site.splits, strict=True):
            for outline in self.outlines:
                whole = bottom.contains(outline)
                below = outline.area if whole else (bottom & outline).area if bottom.intersects(outline) else 0
                row += (below, outline.area - below)
        return areas

    @cached_property
    def shadow(self) -> Shadow:
        return reduce(Shadow.plus, map(self.site.sight.shadow, self.outlines))

    @cached_property
    def distances(self) -> list[tuple[Window, Grid]]:
        """How far nearby grid points are from the piece; for an oval, a little more rather than less."""
        reach = self.stock.length / 2 + max(self.site.rules.empty_circle / 2 + 4, self.site.rules.piece_gap + 1)
        patches = []
        for x, y in np.array([self.centre, self.site.table - self.centre][: len(self.outlines)]).tolist():
            across, up = (slice(max(int(at - reach), 0), int(at + reach) + 2) for at in (x, y))
            patches.append(((across, up), self._distances(self.site.xs[across, None] - x, self.site.ys[None, up] - y)))
        return patches

    def _distances(self, dx: Grid, dy: Grid) -> Grid:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        u, v = np.abs(dx * cos + dy * sin), np.abs(dy * cos - dx * sin)
        a, b = self.stock.length / 2, self.stock.width / 2
        if self.stock.shape == "rect":
            return np.asarray(np.sqrt(np.maximum(u - a, 0) ** 2 + np.maximum(v - b, 0) ** 2))
        radii = np.maximum(np.sqrt((u / a) ** 2 + (v / b) ** 2), 1)
        return np.asarray(np.sqrt(u * u + v * v) * (1 - 1 / radii))

    @cached_property
    def cores(self) -> list[Polygon]:
        """What a piece of the other sort, linear or not, may touch but not enter."""
        return self._grown(-0.002)

    @cached_property
    def halos(self) -> list[Polygon]:
        """What a piece of the same sort must stay out of. Walls may meet, but not run side by side."""
        if self.stock.linear:
            lane = UNIT_OUTLINE["rect"] * (self.stock.length * 0.6, self.stock.width + 2 * SIDE_BY_SIDE)
            points = placed(lane, self.centre[None], np.array([self.angle]))[0]
            return self.cores + [Polygon(copy) for copy in (points, self.site.table - points)[: len(self.outlines)]]
        return self._grown(self.site.rules.piece_gap + (-0.002 if self.stock.shape == "rect" else 0.01))

    def _grown(self, inches: float) -> list[Polygon]:
        grown = [outline.buffer(inches, join_style="mitre") for outline in self.outlines]
        shapely.prepare(grown)
        return grown


class Sums(NamedTuple):
    """Square inches on each side, of all terrain and of that which blocks sight."""

    cover: Array
    blocking: Array


@dataclass(frozen=True, eq=False)
class Arrangement:
    site: Site
    spots: tuple[Spot, ...]
    sums: Sums
    shadow: Shadow
    to_piece: Grid
    to_solid: Grid
    """As `to_piece`, but ignoring walls and hedges."""

    @classmethod
    def empty(cls, site: Site) -> "Arrangement":
        far = np.full(site.room.shape, FAR)
        return cls(site, (), Sums(site.side_areas * 0, site.side_areas * 0), site.sight.unblocked, far, far)

    def plus(self, *spots: Spot) -> "Arrangement":
        to_piece, to_solid = self.to_piece.copy(), self.to_solid.copy()
        for spot in spots:
            for window, distances in spot.distances:
                for grid in (to_piece,) if spot.stock.linear else (to_piece, to_solid):
                    np.minimum(grid[window], distances, out=grid[window])
        blockers = [spot for spot in spots if spot.stock.blocks_sight]
        sums = Sums(
            *(so_far + sum(s.areas for s in new) for so_far, new in zip(self.sums, (spots, blockers), strict=True))
        )
        shadow = reduce(Shadow.plus, (spot.shadow for spot in blockers), self.shadow)
        return Arrangement(self.site, self.spots + spots, sums, shadow, to_piece, to_solid)

    def without(self, spot: Spot) -> "Arrangement":
        return Arrangement.empty(self.site).plus(*(other for other in self.spots if other is not spot))

    def spare(self, stock: Stock) -> int:
        return stock.count - sum(len(spot.outlines) for spot in self.spots if spot.stock is stock)

    @cached_property
    def openness(self) -> Grid:
        """The radius of the empty circle at each grid point."""
        return np.minimum(self.site.openness, self.to_piece)

    @cached_property
    def view(self) -> tuple[float, tuple[float, float]]:
        return self.shadow.view()

    @cached_property
    def emptiness(self) -> float:
        """Above zero while some empty circle may be too big."""
        excess = np.minimum(self.openness - (self.site.rules.empty_circle / 2 - GRID_ERROR), 4)
        return math.sqrt(float(excess[excess > 0].sum())) / 2

    @cached_property
    def fault(self) -> float:
        """How far the arrangement is from holding the rules, roughly in percentage points. Zero if it does."""
        clear, (near, far) = self.view
        hidden = max(abs(near - far) - self.site.rules.hidden_difference * MARGIN, 0)
        return float(area_fault(self.site, self.sums) + sight_fault(self.site, clear)) + hidden / 6 + self.emptiness


def area_fault(site: Site, sums: Sums) -> Array:
    """The part of the fault that sums of areas decide. It takes many sets of sums at once."""
    rules, total = site.rules, 100 * sums.cover[..., 0, :].sum(axis=-1) / site.table.area
    cover, blocking = (np.abs(np.diff(100 * areas / site.side_areas))[..., 0] for areas in sums)
    return np.asarray(
        3 * _outside(total, rules.cover, 0.05)
        + np.maximum(cover - rules.cover_difference * MARGIN, 0).sum(axis=-1)
        + np.maximum(blocking - rules.blocking_difference * MARGIN, 0).sum(axis=-1)
    )


def sight_fault(site: Site, clear: Array | float) -> Array:
    return _outside(clear, site.rules.clear_lines, 0.5) / 3


def _outside(value: Array | float, limits: tuple[float, float], inset: float) -> Array:
    low, high = limits[0] + inset * (limits[0] > 0), limits[1] - inset * (limits[1] < 100)
    return np.asarray(np.maximum(np.maximum(low - value, value - high), 0))
