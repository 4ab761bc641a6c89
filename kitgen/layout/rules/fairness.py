"""The figures that a table is judged by, measured exactly."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kitgen.geometry.curves import Array, Point, polygons_in
from kitgen.layout.model import Layout, Piece
from kitgen.layout.rules.sight import SightLines
from kitgen.layout.rules.survey import Sort, Survey, Tally, any_terrain, blocks_sight, survey_of

Each = tuple[float, ...]
"""A figure for each side, or each region."""
Figures = Mapping[str, Any]
"""By name, each on the last axis of an array. Repair estimates them for many tables at once, on the earlier axes."""


class Fairness(dict[str, Each]):
    """A layout's `Figures`, each measured when it is first wanted. Walks and radii are in inches."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    @cached_property
    def _survey(self) -> Survey:
        return survey_of(self.layout)

    def __missing__(self, name: str) -> Each:
        measure = getattr(self, f"_{name}", None)
        self[name] = tuple(map(float, measure() if measure else self._tallied(self._survey.tallies[name])))
        return self[name]

    # Names that templates get. Jinja finds the rest as keys.
    @property
    def total_cover(self) -> float:
        return self["total_cover"][0]

    @property
    def clear_lines(self) -> float:
        return self["clear_lines"][0]

    # A template gets these even where their rules are waived.
    @property
    def cover(self) -> Each:
        return self["cover"] or self._tallied(Tally(any_terrain, self.layout.grounds, "percent"))

    @property
    def blocking(self) -> Each:
        return self["blocking"] or self._tallied(Tally(blocks_sight, self.layout.grounds, "percent"))

    @property
    def hidden(self) -> Each:
        return self["hidden"] or _view(self.layout.pieces, replace(self._survey.sight, alike=True))[1]

    def _tallied(self, tally: Tally) -> Each:
        sort, regions, unit = tally
        outlines = np.array([piece.outline for piece in self.layout.pieces if sort(piece.stock)], object)
        if unit == "pieces":
            return tuple(np.sum(_areas_in(on, outlines) / shapely.area(outlines)) for on in regions)
        parts = shapely.get_parts(_merged(self.layout.pieces, sort))
        areas = (float(_areas_in(on, parts).sum()) for on in regions)
        return tuple(
            area * (100 / max(on.area, 1) if unit == "percent" else 1) for area, on in zip(areas, regions, strict=True)
        )

    @cached_property
    def _strips(self) -> tuple[float, Each]:
        return _view(self.layout.pieces, self._survey.sight)

    def _clear_lines(self) -> Each:
        return self._strips[:1]

    def _hidden(self) -> Each:
        return self._strips[1]

    def _prize_view(self) -> Each:
        lines = self._survey.prize_lines
        blocked = [lines.blocked(one.outline) for one in self.layout.pieces if blocks_sight(one.stock)]
        return lines.view(np.sum([lines.clear, *blocked], axis=0))

    def _clearings(self) -> Each:
        """The radius of the largest empty circle."""
        return (_clearing(self.layout.pieces, self.layout.top - self.layout.water),)

    def _walk(self) -> Each:
        return self._walks([one.pose.centre for one in self.layout.crossings])

    def _bridge_walk(self) -> Each:
        """Of the bridges alone, beside fords. Where the river is not level with the sides, one odd bridge and one odd
        ford cannot both be in the middle, so only the two together can be even.
        """
        layout = self.layout
        apart = layout.fords and layout.deployment.level_with(layout.flow)
        return self._walks([one.pose.centre for one in layout.bridges if apart])

    def _objective_walk(self) -> Each:
        return self._walks([one.point for one in self.layout.objectives])

    def _random_walk(self) -> Each:
        """To the objectives that were placed at random, for neither side."""
        return self._walks([one.point for one in self.layout.objectives if not one.fixed and one.side is None])

    def _walks(self, points: list[Point]) -> Each:
        return tuple(self.layout.walks(points).mean(axis=0)) if points and self.layout.evenly_seated else ()


fairness_of = lru_cache(maxsize=24)(Fairness)
"""A table is measured for its check, and the same figures go on its sheet."""


def _areas_in(region: BaseGeometry, shapes: NDArray[np.object_]) -> Array:
    """How much of each shape is in a region. Few lie across its border, and only those need cutting."""
    shapely.prepare(region)
    whole = shapely.contains(region, shapes)
    areas, cut = shapely.area(shapes) * whole, shapely.intersects(region, shapes) & ~whole
    areas[cut] = shapely.area(shapely.intersection(region, shapes[cut]))
    return np.asarray(areas)


# These are kept, since the same terrain is measured for each round played on it.


@lru_cache(maxsize=12)
def _merged(pieces: tuple[Piece, ...], sort: Sort) -> BaseGeometry:
    return shapely.disjoint_subset_union_all([piece.outline for piece in pieces if sort(piece.stock)])


@lru_cache(maxsize=8)
def _view(pieces: tuple[Piece, ...], lines: SightLines) -> tuple[float, Each]:
    parts = (part for piece in pieces if blocks_sight(piece.stock) for part in piece.footprint.parts)
    return lines.view(lines.shadow(*parts))


@lru_cache(maxsize=4)
def _clearing(pieces: tuple[Piece, ...], land: BaseGeometry) -> float:
    empty = shapely.MultiPolygon(polygons_in(land - _merged(pieces, any_terrain)))
    return shapely.maximum_inscribed_circle(empty, 0.02).length if empty.area else 0
