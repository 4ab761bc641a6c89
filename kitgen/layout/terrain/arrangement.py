"""Terrain on a site, with the running sums that say how near it is to holding the rules."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import Polygon

from kitgen.geometry.curves import PLACES, Array, points_of, saved_outline
from kitgen.geometry.footprints import SQUARE, Grid, placed, traced
from kitgen.layout.model import Layout, Piece
from kitgen.layout.rules.book import BINDING_LIMITS as LIMITS
from kitgen.layout.rules.book import NO_EMPTY_PATCH
from kitgen.layout.rules.sight import Shadow
from kitgen.layout.rules.survey import any_terrain, blocks_sight
from kitgen.layout.terrain.site import FAR, Site
from kitgen.scenario.terrain import Stock, StockLine

Window = tuple[slice, slice]

GRID_ERROR = 0.75  # the furthest that a point can be from the grid, rounded up
SIDE_BY_SIDE = 2.5
SORTS = (any_terrain, blocks_sight)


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
        """Square inches on each side: for each of the `SORTS`, and each of the site's splits."""
        areas = sum(
            np.array([[(on & one).area for on in split] for split in self.site.splits]) for one in self.outlines
        )
        return sorted_as(self.stock.line)[:, None, None] * areas

    @cached_property
    def shadow(self) -> Shadow:
        parts = (
            placed(points_of(part), self.centre[None], np.array([self.angle]))[0] for part in self.stock.footprint.parts
        )
        return self.site.sight.shadow(*(Polygon(copy.round(PLACES)) for part in parts for copy in self._copies(part)))

    def _copies(self, points: Array) -> tuple[Array, ...]:
        return (points, self.site.table - points)[: len(self.outlines)]

    @cached_property
    def distances(self) -> list[tuple[Window, Grid]]:
        """How far nearby grid points are from the piece."""
        reach = self.stock.length / 2 + max(self.site.rules.empty_circle / 2 + 4, self.site.rules.piece_gap + 1)
        patches = []
        for x, y in np.array(self._copies(self.centre)).tolist():
            across, up = (slice(max(int(at - reach), 0), int(at + reach) + 2) for at in (x, y))
            patches.append(((across, up), self._distances(self.site.xs[across, None] - x, self.site.ys[None, up] - y)))
        return patches

    def _distances(self, dx: Grid, dy: Grid) -> Grid:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.stock.footprint.distances(np.abs(dx * cos + dy * sin), np.abs(dy * cos - dx * sin))

    @cached_property
    def cores(self) -> list[Polygon]:
        """What a piece of the other sort, linear or not, may touch but not enter."""
        return self._grown(-0.002)

    @cached_property
    def halos(self) -> list[Polygon]:
        """What a piece of the same sort must stay out of. Walls may meet, but not run side by side."""
        if self.stock.linear:
            lane = SQUARE * (self.stock.length * 0.6, self.stock.width + 2 * SIDE_BY_SIDE)
            points = placed(lane, self.centre[None], np.array([self.angle]))[0]
            return self.cores + [Polygon(copy) for copy in self._copies(points)]
        return self._grown(self.site.rules.piece_gap + self.stock.footprint.roughness - 0.002)

    def _grown(self, inches: float) -> list[Polygon]:
        grown = [outline.buffer(inches, join_style="mitre") for outline in self.outlines]
        shapely.prepare(grown)
        return grown


@lru_cache(maxsize=512)
def sorted_as(stock: StockLine) -> Array:
    """1 for each of the `SORTS` that it is of."""
    return np.array([sort(stock) for sort in SORTS], float)


class Estimate(NamedTuple):
    """The `Figures` of one arrangement, or of many, from running sums."""

    total_cover: Array
    cover: Array
    blocking: Array
    clear_lines: ArrayLike
    hidden: ArrayLike
    clearings: Grid


@dataclass(frozen=True, eq=False)
class Arrangement:
    site: Site
    spots: tuple[Spot, ...]
    areas: Array
    shadow: Shadow
    to_piece: Grid
    to_solid: Grid
    """As `to_piece`, but ignoring walls and hedges."""

    @classmethod
    def empty(cls, site: Site) -> "Arrangement":
        far = np.full(site.room.shape, FAR)
        return cls(site, (), np.zeros((len(SORTS), *site.side_areas.shape)), site.sight.unblocked, far, far)

    def plus(self, *spots: Spot) -> "Arrangement":
        to_piece, to_solid = self.to_piece.copy(), self.to_solid.copy()
        for spot in spots:
            for window, distances in spot.distances:
                for grid in (to_piece,) if spot.stock.linear else (to_piece, to_solid):
                    np.minimum(grid[window], distances, out=grid[window])
        blockers = [spot for spot in spots if spot.stock.blocks_sight]
        areas = self.areas + sum(spot.areas for spot in spots)
        shadow = reduce(Shadow.plus, (spot.shadow for spot in blockers), self.shadow)
        return Arrangement(self.site, self.spots + spots, areas, shadow, to_piece, to_solid)

    def without(self, spot: Spot) -> "Arrangement":
        return Arrangement.empty(self.site).plus(*(other for other in self.spots if other is not spot))

    def spare(self, stock: Stock) -> int:
        return stock.count - sum(len(spot.outlines) for spot in self.spots if spot.stock is stock)

    @cached_property
    def openness(self) -> Grid:
        """The radius of the empty circle at each grid point."""
        return np.minimum(self.site.openness, self.to_piece)

    def estimate(self, areas: Array) -> Estimate:
        """Its figures, if it had these areas. Earlier axes may hold many sets of them."""
        cover, blocking = np.moveaxis(100 * areas / self.site.side_areas, -3, 0)
        total = 100 * areas[..., 0, 0, :].sum(axis=-1) / self.site.table.area
        return Estimate(total, cover, blocking, *self._view, self.openness + np.float32(GRID_ERROR))

    @cached_property
    def _view(self) -> tuple[float, tuple[float, ...]]:
        return self.shadow.view()

    @cached_property
    def figures(self) -> Estimate:
        return self.estimate(self.areas)

    @cached_property
    def emptiness(self) -> float:
        """Above zero while some empty circle may be too big."""
        return NO_EMPTY_PATCH.off(named(self.figures), self.site.rules)

    @cached_property
    def fault(self) -> float:
        """How far it is from holding the rules on figures. Zero if it does."""
        return float(fault_of(self.figures, self.site))

    @cached_property
    def layout(self) -> Layout:
        return replace(self.site.layout, pieces=tuple(self.pieces))

    @cached_property
    def pieces(self) -> dict[Piece, Spot]:
        """Numbered as someone would set them out: the top half, then the bottom, from left to right."""
        middle = self.site.table.depth / 2
        laid = [(spot, outline) for spot in self.spots for outline in spot.outlines]
        laid.sort(key=lambda one: (one[1].centroid.y < middle, round(one[1].centroid.x, 2)))
        return {
            Piece(str(number), str(number), spot.stock.line, traced(saved_outline(outline), spot.stock.shape)): spot
            for number, (spot, outline) in enumerate(laid, 1)
        }


def fault_of(figures: Estimate, site: Site) -> Array:
    return np.asarray(sum(np.asarray(rule.off(named(figures), site.rules)) for rule in LIMITS))


def named(f: Estimate) -> dict[str, ArrayLike]:
    return f._asdict() | {
        "total_cover": f.total_cover[..., None],
        "clear_lines": np.asarray(f.clear_lines)[..., None],
        "cover": f.cover[..., 0, :],
        "blocking": f.blocking[..., 0, :],
    }
