"""The figures that a table is judged by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol

import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from kitgen.geometry.curves import Point, polygons_in
from kitgen.layout.model import Layout, Piece
from kitgen.layout.rules.sight import sight_lines
from kitgen.scenario.deployments import Recipe
from kitgen.scenario.terrain import StockLine
from kitgen.units import Size

Sort = Callable[[StockLine], bool]
Each = tuple[float, ...]
"""A figure for each side."""


def any_terrain(stock: StockLine) -> bool:
    return True


def blocks_sight(stock: StockLine) -> bool:
    return stock.blocks_sight


class Figures(Protocol):
    """What the terrain decides, as percentages. Repair estimates them for many tables at once, on earlier axes."""

    @property
    def total_cover(self) -> ArrayLike: ...
    @property
    def clear_lines(self) -> ArrayLike: ...
    @property
    def cover(self) -> ArrayLike: ...
    @property
    def blocking(self) -> ArrayLike: ...
    @property
    def hidden(self) -> ArrayLike: ...
    @property
    def clearings(self) -> ArrayLike:
        """The radii of some empty circles, in inches. The largest of all is no larger."""


def areas_on(grounds: Sequence[BaseGeometry], shape: BaseGeometry) -> list[float]:
    return [shape.area if on.contains(shape) else (on & shape).area if on.intersects(shape) else 0 for on in grounds]


@dataclass(frozen=True)
class Fairness:
    """A layout's exact figures, each measured when it is first wanted. Walks are in inches."""

    layout: Layout

    @cached_property
    def total_cover(self) -> float:
        return 100 * _merged(self.layout.pieces, any_terrain).area / self.layout.table.area

    @cached_property
    def cover(self) -> Each:
        return _shares(self.layout.pieces, any_terrain, self.layout.grounds)

    @cached_property
    def blocking(self) -> Each:
        return _shares(self.layout.pieces, blocks_sight, self.layout.grounds)

    @cached_property
    def _view(self) -> tuple[float, Each]:
        return _view(self.layout.pieces, self.layout.deployment, self.layout.table)

    @property
    def clear_lines(self) -> float:
        return self._view[0]

    @property
    def hidden(self) -> Each:
        return self._view[1]

    @cached_property
    def clearings(self) -> tuple[float]:
        return (_clearing(self.layout.pieces, self.layout.top - self.layout.water),)

    @cached_property
    def walk(self) -> Each:
        return self._walks([one.pose.centre for one in self.layout.crossings])

    @cached_property
    def bridge_walk(self) -> Each:
        """Of the bridges alone, beside fords. Where the river is not level with the sides, one odd bridge and one odd
        ford cannot both be in the middle, so only the two together can be even.
        """
        layout = self.layout
        apart = layout.fords and layout.deployment.level_with(layout.flow)
        return self._walks([one.pose.centre for one in layout.bridges if apart])

    @cached_property
    def objective_walk(self) -> Each:
        return self._walks([one.point for one in self.layout.objectives])

    @cached_property
    def random_walk(self) -> Each:
        """To the objectives that were placed at random, for neither side."""
        return self._walks([one.point for one in self.layout.objectives if not one.fixed and one.side is None])

    def _walks(self, points: list[Point]) -> Each:
        return tuple(self.layout.walks(points).mean(axis=0).tolist()) if points else ()


# These are kept, since the same terrain is measured for each round played on it.


@lru_cache(maxsize=8)
def _merged(pieces: tuple[Piece, ...], sort: Sort) -> BaseGeometry:
    return shapely.union_all([piece.outline for piece in pieces if sort(piece.stock)])


@lru_cache(maxsize=8)
def _shares(pieces: tuple[Piece, ...], sort: Sort, grounds: tuple[BaseGeometry, ...]) -> Each:
    areas = areas_on(grounds, _merged(pieces, sort))
    return tuple(100 * area / ground.area if area else 0 for area, ground in zip(areas, grounds, strict=True))


@lru_cache(maxsize=4)
def _view(pieces: tuple[Piece, ...], deployment: Recipe, table: Size) -> tuple[float, Each]:
    parts = (part for piece in pieces if blocks_sight(piece.stock) for part in piece.footprint.parts)
    return sight_lines(deployment, table).shadow(*parts).view()


@lru_cache(maxsize=4)
def _clearing(pieces: tuple[Piece, ...], land: BaseGeometry) -> float:
    empty = shapely.MultiPolygon(polygons_in(land - _merged(pieces, any_terrain)))
    return shapely.maximum_inscribed_circle(empty, 0.02).length if empty.area else 0
