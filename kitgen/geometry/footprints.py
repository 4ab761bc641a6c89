"""The ground that something stands on. This is the one place that tells one shape of outline from another."""

import math
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import ClassVar, Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import Polygon

from kitgen.geometry.curves import Array, Point, as_points, direction, left_of, paired, points_of, polygons_in, steady
from kitgen.units import Size

Shape = Literal["rect", "oval"]
Grid = NDArray[np.float32]
SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class Pose(NamedTuple):
    """An outline's centre, its size, and the angle of its long side."""

    centre: Point
    length: float
    width: float
    angle: float

    @property
    def angled(self) -> bool:
        """Whether it is visibly out of square with the axes."""
        return abs(math.sin(2 * self.angle)) > 0.01


@dataclass(frozen=True)
class Footprint:
    """Any outline. What is quick to work out is worked out for the box round it."""

    outline: Polygon
    pose: Pose = field(compare=False)

    shape: ClassVar[Shape] = "rect"
    has_front: ClassVar[bool] = True
    """Whether it has a straight side to line up with something."""
    roughness: ClassVar[float] = 0
    """How far an outline grown from it can fall short of the true distance."""
    _unit: ClassVar[Array] = SQUARE
    _probes: ClassVar[Array] = np.array([(x, y) for x in (-0.5, 0, 0.5) for y in (-0.5, 0, 0.5)])

    def __hash__(self) -> int:
        return hash(self.pose)  # hashing an outline writes the whole of it out, every time

    @cached_property
    def points(self) -> Array:
        return points_of(self.outline)

    @cached_property
    def anchors(self) -> Array:
        """The points that a tape can be run to."""
        return self.points

    @cached_property
    def tips(self) -> Array:
        """The points that show which way it is turned."""
        return self.points

    @cached_property
    def parts(self) -> tuple[Polygon, ...]:
        """Convex shapes that make it up."""
        if _is_convex(self.outline):
            return (self.outline,)
        parts: list[Polygon] = []
        for triangle in polygons_in(shapely.constrained_delaunay_triangles(self.outline)):
            host = next((part for part in parts if _is_convex(part | triangle)), None)
            parts = [part for part in parts if part is not host] + polygons_in(triangle | host if host else triangle)
        return tuple(parts)

    @cached_property
    def probes(self) -> Array:
        """A few points spread over it, about its centre and before it is turned."""
        return np.asarray(self._probes * (self.pose.length, self.pose.width))

    @cached_property
    def area(self) -> float:
        return self.outline.area

    @cached_property
    def breadth(self) -> float:
        """How wide it looks on average, from all round."""
        return self.outline.convex_hull.length / math.pi

    @property
    def is_true(self) -> bool:
        """Whether its outline still has its shape."""
        return self.outline.area >= 0.97 * self.pose.length * self.pose.width

    def looks_turned(self, by: float) -> bool:
        """Whether a turn would show, if the length must be over `by` times the width for that."""
        return True

    def distances(self, along: Grid, across: Grid) -> Grid:
        """From it to points that are so far from its centre, each way. For a curve, a little more rather than less."""
        beyond, aside = np.maximum(along - self.pose.length / 2, 0), np.maximum(across - self.pose.width / 2, 0)
        return np.asarray(np.sqrt(beyond**2 + aside**2))

    def snapped(self, centres: Array, angles: Array, within: Size) -> Array:
        """Centres for it, nudged to put its outermost anchor a whole number of inches from the nearer edges."""
        anchors = placed(self.anchors, centres, angles)
        outermost = anchors[np.arange(len(anchors)), steady(to_nearer_edge(anchors, within).sum(axis=2)).argmin(axis=1)]
        return steady(centres + whole_inch(outermost, within) - outermost)

    @staticmethod
    def _axis(outline: Polygon) -> Array:
        corners = points_of(outline if len(points_of(outline)) == 4 else outline.oriented_envelope)
        first, second = corners[1] - corners[0], corners[2] - corners[1]
        return np.asarray(first if np.hypot(*first) > np.hypot(*second) - 0.01 else second)


class _Oval(Footprint):
    shape = "oval"
    has_front = False
    roughness = 0.012
    _unit = direction(np.linspace(0, math.tau, 40, endpoint=False)) / 2
    _probes = np.concatenate([[(0, 0)], direction(np.arange(8) * np.pi / 4) / 2])

    @cached_property
    def anchors(self) -> Array:
        return np.array([self.pose.centre])

    @cached_property
    def tips(self) -> Array:
        centre, length, _, angle = self.pose
        return np.array(as_points(np.add(centre, np.outer((1, -1), direction(angle) * length / 2))))

    @cached_property
    def area(self) -> float:
        return self.pose.length * self.pose.width * math.pi / 4

    @cached_property
    def breadth(self) -> float:
        return (self.pose.length + self.pose.width) / 2

    @property
    def is_true(self) -> bool:
        return True

    def looks_turned(self, by: float) -> bool:
        return self.pose.length >= by * self.pose.width

    def distances(self, along: Grid, across: Grid) -> Grid:
        radii = np.maximum(np.sqrt((along / (self.pose.length / 2)) ** 2 + (across / (self.pose.width / 2)) ** 2), 1)
        return np.asarray(np.sqrt(along * along + across * across) * (1 - 1 / radii))

    @staticmethod
    def _axis(outline: Polygon) -> Array:
        across, up = (np.subtract.outer(values, values).ravel() for values in points_of(outline).T)
        longest = (across**2 + up**2).round(2).argmax()
        return np.array([across[longest], up[longest]])


_MAKERS: dict[Shape, type[Footprint]] = {"rect": Footprint, "oval": _Oval}


@lru_cache(maxsize=1024)
def shaped(shape: Shape, length: float, width: float) -> Footprint:
    """A footprint about the origin, with its length along x."""
    maker = _MAKERS[shape]
    return maker(Polygon(maker._unit * (length, width)), Pose((0, 0), length, width, 0))


def traced(outline: Polygon, shape: Shape | None = "rect") -> Footprint:
    """The footprint of an outline that someone may have moved, turned or redrawn. With no shape, its corners tell."""
    points = points_of(outline)
    maker = _MAKERS[shape or ("oval" if len(points) > 8 else "rect")]
    across, up = maker._axis(outline)
    ahead = direction(angle := math.atan2(up, across))
    lengthwise, crosswise = points @ ahead, points @ left_of(ahead)
    x, y = (ahead * _middle(lengthwise) + left_of(ahead) * _middle(crosswise)).tolist()
    length, width = (round(float(np.ptp(values)), 2) for values in (lengthwise, crosswise))
    return maker(outline, Pose((round(x, 3), round(y, 3)), length, width, angle))


def _middle(values: Array) -> float:
    return float(values.min() + values.max()) / 2


def _is_convex(shape: shapely.Geometry) -> bool:
    return isinstance(shape, Polygon) and shape.convex_hull.area <= shape.area * 1.001


def placed(shape: Array, centres: Array, angles: Array) -> Array:
    """One copy of a shape's points for each centre and angle."""
    cos, sin, (along, across) = np.cos(angles)[:, None], np.sin(angles)[:, None], shape.T
    return paired(centres[:, :1] + along * cos - across * sin, centres[:, 1:] + along * sin + across * cos)


def to_nearer_edge(positions: ArrayLike, span: ArrayLike) -> Array:
    return np.asarray(np.minimum(positions, np.subtract(span, positions)), float)


def whole_inch(positions: ArrayLike, span: ArrayLike) -> Array:
    """The nearest positions that are a whole number of inches from their nearer edge."""
    half, positions = np.divide(span, 2), steady(positions)
    whole = np.minimum(np.round(to_nearer_edge(positions, span)), np.floor(half))
    return np.where(np.less_equal(positions, half), whole, np.subtract(span, whole))
