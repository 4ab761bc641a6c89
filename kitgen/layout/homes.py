"""Where the two sides start: their edges or corners, their zones and their halves of the table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import LineString, Polygon

from kitgen.layout.curves import Array, as_points, direction
from kitgen.scenario.features import Homes
from kitgen.units import Size

_NAMES: dict[Homes, tuple[str, str]] = {
    "long edges": ("bottom", "top"),
    "short edges": ("left", "right"),
    "corners": ("bottom left", "top right"),
}


@dataclass(frozen=True)
class Home:
    """Everything about side 1 is that of side 0, turned half way round."""

    style: Homes
    depth: float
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

    def _both(self, points: ArrayLike) -> tuple[Array, Array]:
        return np.array(as_points(np.asarray(points, float))), np.array(as_points(np.subtract(self.table, points)))

    @cached_property
    def zones(self) -> tuple[Polygon, ...]:
        (length, depth), reach = self.table, self.depth
        if not reach:
            return ()
        if self.style == "corners":
            quarter = [(0, 0), *direction(np.linspace(0, np.pi / 2, 33)) * reach]
            return tuple(Polygon(ring) & shapely.box(0, 0, length, depth) for ring in self._both(quarter))  # type: ignore[misc]
        far = (length, reach) if self.style == "long edges" else (reach, depth)
        return tuple(shapely.box(*ends.min(axis=0), *ends.max(axis=0)) for ends in self._both([(0, 0), far]))

    @cached_property
    def edges(self) -> tuple[LineString, ...]:
        """The stretch of the table's edge that is each side's own."""
        length, depth = self.table
        corner = [(0, min(self.depth, depth)), (0, 0), (min(self.depth, length), 0)]
        edge = [(0, 0), (length, 0) if self.style == "long edges" else (0, depth)]
        return tuple(map(LineString, self._both(corner if self.style == "corners" else edge)))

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
        first, second = self._both([*line, *own])
        return Polygon(first), Polygon(second)

    def distances(self, points: ArrayLike) -> Array:
        """For each point, how far it is from each side's edge or corner."""
        near = np.reshape(np.asarray(points, float), (-1, 2))
        both = np.stack([near, self.table - near], axis=1)
        if self.style == "corners":
            return np.asarray(np.hypot(both[..., 0], both[..., 1]))
        return both[..., int(self.style == "long edges")]
