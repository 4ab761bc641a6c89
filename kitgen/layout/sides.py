"""Where each side starts: its zones, the edge that it comes on along, and the part of the table that is nearest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from kitgen.geometry.curves import Array, Point, as_points, points_of, saved_outline
from kitgen.scenario.deployments import RECIPES, Recipe, Seat
from kitgen.units import Size

HOME_STRIP = 12  # inches inside its edge, for a side with no zone
_ARC = 32  # segments in a quarter circle


@dataclass(frozen=True)
class Side:
    seat: Seat
    table: Size
    zones: tuple[Polygon, ...] = ()

    def _scaled(self, shares: tuple[Point, ...]) -> tuple[Point, ...]:
        return as_points(np.multiply(shares, self.table))

    @cached_property
    def base(self) -> LineString | shapely.Point:
        """The edge or the corner that its walks are measured from."""
        points = self._scaled(self.seat.base)
        return LineString(points) if points[1:] else shapely.Point(points[0])

    @cached_property
    def half(self) -> Polygon:
        """Its ground, where no river divides the table."""
        return Polygon(self._scaled(self.seat.half))

    @cached_property
    def inward(self) -> Array:
        """A unit vector towards the enemy."""
        towards = np.multiply(self.seat.inward, self.table)
        return np.asarray(towards / np.hypot(*towards))

    @cached_property
    def zone(self) -> BaseGeometry:
        """All of its zones as one shape, which may be empty."""
        return self.zones[0] if len(self.zones) == 1 else shapely.union_all(self.zones)

    @cached_property
    def depth(self) -> float:
        """How far its zones reach from its base."""
        return round(float(self.walks(shapely.get_coordinates(self.zone)).max(initial=0)), 2)

    @cached_property
    def is_drawn(self) -> bool:
        """Whether its zones have a shape of their own, which their depth does not describe."""
        return bool(self.zones) and (self.zone ^ self.within(self.depth)).area > 0.002 * self.zone.area

    @cached_property
    def home(self) -> BaseGeometry:
        return self.zone if self.zones else self.within(HOME_STRIP)

    @cached_property
    def edge(self) -> BaseGeometry:
        """The stretch of the table's edge that is its own."""
        if self.base.length:
            return self.base
        return shapely.line_merge(shapely.box(0, 0, *self.table).exterior & self.within(self.depth or HOME_STRIP))

    def within(self, reach: float) -> Polygon:
        """All that is so near its base. The ring runs anticlockwise from its lowest point on the right."""
        near = self.base.buffer(reach, quad_segs=_ARC) & shapely.box(0, 0, *self.table)
        ring = points_of(saved_outline(near.simplify(1e-6)))
        return Polygon(np.roll(ring, -np.lexsort((ring[:, 1], -ring[:, 0]))[0], axis=0))

    def walks(self, points: ArrayLike) -> Array:
        """How far each point is from its base."""
        return np.asarray(shapely.distance(self.base, shapely.points(np.reshape(points, (-1, 2)))).round(9))


@lru_cache(maxsize=64)
def seated(recipe: Recipe, table: Size, depths: tuple[float, ...]) -> tuple[Side, ...]:
    """The sides of a named deployment."""
    sides = (Side(seat, table) for seat in recipe.seats)
    return tuple(
        Side(side.seat, table, (side.within(depth),) if depth else ())
        for side, depth in zip(sides, depths, strict=True)
    )


@lru_cache(maxsize=16)
def nearest_grounds(sides: tuple[Side, ...]) -> tuple[BaseGeometry, ...]:
    """For each side, all that is nearer to its home than to any other."""
    if all(side.base.length and not side.is_drawn and side.home.area == sides[0].home.area for side in sides):
        return tuple(side.half for side in sides)
    rims = [
        np.unique(shapely.get_coordinates(side.home.buffer(-0.01).segmentize(1)).round(2), axis=0) for side in sides
    ]
    points, top = np.concatenate(rims), shapely.box(0, 0, *sides[0].table)
    points += np.sin(np.arange(points.size)).reshape(-1, 2) / 500  # GEOS errs on points in exact rows
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(points), extend_to=top, ordered=True))
    owned = np.split(cells, np.cumsum([len(rim) for rim in rims])[:-1])
    return tuple(shapely.union_all(own).simplify(0.05) & top for own in owned)


def seating_for(zones: Sequence[Sequence[Polygon]], stated: Recipe, table: Size) -> Recipe:
    """The seats that some zones are at, with a list of zones for each side. Those that were stated come first."""

    def fit(recipe: Recipe) -> float:
        """The share of the zones that lies in their own halves. Over two thirds is as good as all."""
        halves = (Side(seat, table).half for seat in recipe.seats)
        shares = [(zone & half).area / zone.area for own, half in zip(zones, halves, strict=True) for zone in own]
        return min(sum(shares) / max(len(shares), 1), 2 / 3)

    return max((one for recipe in (stated, *RECIPES.values()) for one in (recipe, recipe.swapped)), key=fit)
