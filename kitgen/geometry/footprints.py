"""The ground that a piece stands on: a rectangle or an oval, placed so that a tape can find it."""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from shapely import Polygon

from kitgen.geometry.curves import Array, Point, direction, left_of, paired, points_of
from kitgen.units import Size

Shape = Literal["rect", "oval"]
UNIT_OUTLINE: dict[Shape, Array] = {
    "rect": np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]),
    "oval": direction(np.linspace(0, math.tau, 40, endpoint=False)) / 2,
}


class Frame(NamedTuple):
    """A piece's centre, its size, and the angle of its long side."""

    centre: Point
    length: float
    width: float
    angle: float

    @property
    def angled(self) -> bool:
        """Whether it is visibly out of square with the table."""
        return abs(math.sin(2 * self.angle)) > 0.01


def placed(shape: Array, centres: Array, angles: Array) -> Array:
    """One copy of a shape's points for each centre and angle."""
    cos, sin, (along, across) = np.cos(angles)[:, None], np.sin(angles)[:, None], shape.T
    return paired(centres[:, :1] + along * cos - across * sin, centres[:, 1:] + along * sin + across * cos)


def frame_of(outline: Polygon, shape: Shape) -> Frame:
    """Reads the frame back from an outline, which someone may have moved, turned or redrawn."""
    points = points_of(outline)
    if shape == "oval":
        across, up = (np.subtract.outer(values, values).ravel() for values in points.T)
        longest = (across**2 + up**2).round(2).argmax()
        axis = np.array([across[longest], up[longest]])
    else:
        corners = points if len(points) == 4 else points_of(outline.oriented_envelope)
        first, second = corners[1] - corners[0], corners[2] - corners[1]
        axis = first if np.hypot(*first) > np.hypot(*second) - 0.01 else second
    angle = math.atan2(axis[1], axis[0])
    ahead = direction(angle)
    lengthwise, crosswise = points @ ahead, points @ left_of(ahead)
    middle = ahead * _middle(lengthwise) + left_of(ahead) * _middle(crosswise)
    return Frame(
        (round(float(middle[0]), 3), round(float(middle[1]), 3)),
        round(float(np.ptp(lengthwise)), 2),
        round(float(np.ptp(crosswise)), 2),
        angle,
    )


def _middle(values: Array) -> float:
    return float(values.min() + values.max()) / 2


def to_nearer_edge(positions: ArrayLike, span: ArrayLike) -> Array:
    return np.asarray(np.minimum(positions, np.subtract(span, positions)), float)


def whole_inch(positions: ArrayLike, span: ArrayLike) -> Array:
    """The nearest positions that are a whole number of inches from their nearer edge."""
    half = np.divide(span, 2)
    whole = np.minimum(np.round(to_nearer_edge(positions, span)), np.floor(half))
    return np.where(np.less_equal(positions, half), whole, np.subtract(span, whole))


def snapped(shape: Shape, size: Point, centres: Array, angles: Array, table: Size) -> Array:
    """Centres nudged to put an oval's centre, or a rectangle's outermost corner, on whole inches."""
    if shape == "oval":
        return whole_inch(centres, table)
    corners = placed(UNIT_OUTLINE["rect"] * size, centres, angles)
    outermost = corners[np.arange(len(corners)), to_nearer_edge(corners, table).sum(axis=2).argmin(axis=1)]
    return np.asarray(centres + whole_inch(outermost, table) - outermost)
