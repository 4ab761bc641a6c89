"""Where the two sides start: their edges or corners, their zones and their halves of the table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import LineString, Polygon

from kitgen.geometry.curves import Array, as_points, direction, polygons_in
from kitgen.scenario.features import Homes
from kitgen.units import Size

_NAMES: dict[Homes, tuple[str, str]] = {
    "long edges": ("bottom", "top"),
    "short edges": ("left", "right"),
    "corners": ("bottom left", "top right"),
}


@dataclass(frozen=True)
class Home:
    """Side 1's ground is worked out as side 0's is, then turned half way round."""

    style: Homes
    depths: tuple[float, float]
    table: Size

    @property
    def names(self) -> tuple[str, str]:
        """Where each side is on the map."""
        return _NAMES[self.style]

    @property
    def noun(self) -> str:
        return "corner" if self.style == "corners" else "edge"

    @property
    def apart(self) -> float:
        """From one side's edge or corner to the other's."""
        return float(self.distances([self.table])[0, 0])

    def _for(self, side: int, points: ArrayLike) -> Array:
        return np.array(as_points(np.subtract(self.table, points) if side else np.asarray(points, float)))

    @cached_property
    def zones(self) -> dict[int, Polygon]:
        """For each side that has one."""
        return {side: self._zone(side, reach) for side, reach in enumerate(self.depths) if reach}

    def _zone(self, side: int, reach: float) -> Polygon:
        length, depth = self.table
        if self.style == "corners":
            quarter = Polygon(self._for(side, [(0, 0), *direction(np.linspace(0, np.pi / 2, 33)) * reach]))
            return polygons_in(quarter & shapely.box(0, 0, length, depth))[0]
        ends = self._for(side, [(0, 0), (length, reach) if self.style == "long edges" else (reach, depth)])
        return Polygon(shapely.box(*ends.min(axis=0), *ends.max(axis=0)))

    @cached_property
    def edges(self) -> list[LineString]:
        """The stretch of the table's edge that is each side's own."""
        length, depth = self.table
        corners = [[(0, min(reach, depth)), (0, 0), (min(reach, length), 0)] for reach in self.depths]
        edge = [(0, 0), (length, 0) if self.style == "long edges" else (0, depth)]
        return [LineString(self._for(side, corners[side] if self.style == "corners" else edge)) for side in (0, 1)]

    @property
    def divide(self) -> tuple[int, Array]:
        """The line between the halves, and the axis along which it runs."""
        length, depth = self.table
        if self.style == "short edges":
            return 1, np.array([(length / 2, 0), (length / 2, depth)])
        rise = depth / 2 * (self.style == "corners")
        return 0, np.array([(0, depth / 2 + rise), (length, depth / 2 - rise)])

    @cached_property
    def halves(self) -> tuple[Polygon, Polygon]:
        (length, depth), (axis, line) = self.table, self.divide
        own = [(0, 0)] if self.style == "corners" else [(0, depth) if axis else (length, 0), (0, 0)]
        return Polygon(self._for(0, [*line, *own])), Polygon(self._for(1, [*line, *own]))

    def distances(self, points: ArrayLike) -> Array:
        """For each point, how far it is from each side's edge or corner."""
        near = np.reshape(np.asarray(points, float), (-1, 2))
        both = np.stack([near, self.table - near], axis=1)
        if self.style == "corners":
            return np.asarray(np.hypot(both[..., 0], both[..., 1]))
        return both[..., int(self.style == "long edges")]
