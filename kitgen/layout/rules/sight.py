"""Sight lines: between the strips at the two sides' ends, and from each side's home to the prizes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from kitgen.geometry.curves import Array, left_of, points_of
from kitgen.layout.sides import Side
from kitgen.scenario.deployments import Recipe
from kitgen.units import Size

Mask = NDArray[np.bool_]
SPACING = 3
HIDDEN_BELOW = 0.25  # a place is hidden if it sees less than this share of the other strip


class Shadow(NamedTuple):
    """The lines that some terrain blocks, and the places in each strip that it stands on."""

    blocked: Mask
    covered: Mask

    def plus(self, other: "Shadow") -> "Shadow":
        return Shadow(self.blocked | other.blocked, self.covered | other.covered)

    def view(self) -> tuple[float, tuple[float, float]]:
        """The percentage of lines that are clear, and of each strip that is hidden."""
        clear = (~self.blocked[~self.covered[0]][:, ~self.covered[1]]).astype(np.float32)
        if not clear.size:
            return 0, (100, 100)
        sees, seen = clear @ np.ones(clear.shape[1], np.float32), np.ones(len(clear), np.float32) @ clear
        near, far = (
            100 * np.count_nonzero(own < HIDDEN_BELOW * len(other)) / len(own)
            for own, other in ((sees, seen), (seen, sees))
        )
        return 100 * float(sees.sum()) / clear.size, (float(near), float(far))


@dataclass(frozen=True, eq=False)
class SightLines:
    """Every line from a grid of places in one strip to its mirror image in the other."""

    places: Array
    upright: Array
    """Turns the table so that side 0 looks straight up it, as the bearings are taken."""
    bearings: Array
    mean_length: float

    @property
    def unblocked(self) -> Shadow:
        return Shadow(np.zeros(self.bearings.shape, bool), np.zeros(self.places.shape[:2], bool))

    def shadow(self, *convex: Polygon) -> Shadow:
        return reduce(Shadow.plus, map(self._shadow, convex)) if convex else self.unblocked

    def _shadow(self, outline: Polygon) -> Shadow:
        covered = shapely.intersects_xy(outline, self.places[..., 0], self.places[..., 1])
        # A line meets a convex shape exactly when each of its ends looks at the shape along it.
        corners, (near, far) = points_of(outline) @ self.upright, self.places @ self.upright
        up_from, up_to = _cone(corners[:, :1] - near[:, 0], corners[:, 1:] - near[:, 1])
        down_from, down_to = _cone(far[:, 0] - corners[:, :1], far[:, 1] - corners[:, 1:])
        from_below = (self.bearings >= up_from[:, None]) & (self.bearings <= up_to[:, None])
        return Shadow(from_below & (self.bearings >= down_from) & (self.bearings <= down_to), covered)


def _cone(across: Array, up: Array) -> tuple[Array, Array]:
    """The least and the greatest angle in each column of rays, kept in one piece around straight up."""
    angles = np.arctan2(up, across)
    first = (angles[0] + math.pi / 2) % math.tau - math.pi / 2
    spread = angles - first
    spread -= math.tau * np.rint(spread / math.tau)
    low, high = first + spread.min(axis=0), first + spread.max(axis=0)
    turn = np.where(high > math.tau, -math.tau, 0) + np.where(low < -math.pi, math.tau, 0)
    return low + turn - 1e-9, high + turn + 1e-9


@lru_cache(maxsize=8)
def sight_lines(deployment: Recipe, table: Size) -> SightLines:
    first, second = sides = [Side(seat, table) for seat in deployment.seats]
    inches, share = deployment.strip
    reach = min(inches, first.base.distance(second.base) * share)
    grid = _grid(table)
    grids = (np.abs(np.multiply(side.seat.corner, table) - grid) for side in sides)
    places = np.stack([own[side.walks(own) < reach] for side, own in zip(sides, grids, strict=True)])
    upright = np.stack([-left_of(first.inward), first.inward], axis=1)
    turned = places @ upright
    across, up = np.moveaxis(turned[1][None] - turned[0][:, None], 2, 0)
    return SightLines(places, upright, np.arctan2(up, across), float(np.hypot(across, up).mean()))


def _grid(table: Size) -> Array:
    xs, ys = (np.arange(SPACING / 2, side, SPACING) for side in table)
    return np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1).reshape(-1, 2)


class PrizeLines:
    """Every line from a grid of places in each home to each prize."""

    def __init__(self, homes: Sequence[BaseGeometry], prizes: Array, table: Size) -> None:
        grid = _grid(table)
        eyes = [grid[shapely.intersects_xy(home, *grid.T)] for home in homes]
        self.ends = np.stack(np.broadcast_arrays(np.concatenate(eyes)[:, None], prizes[None]), axis=2).reshape(-1, 2, 2)
        self.sides = np.repeat(range(len(homes)), [len(own) * len(prizes) for own in eyes])
        self.clear = np.zeros(len(self.ends), int)
        self._lines, self._counts = np.asarray(shapely.linestrings(self.ends)), np.bincount(self.sides).clip(1)
        runs = self.ends[:, 1] - self.ends[:, 0]
        self._normals = left_of(runs) / np.hypot(*runs.T).clip(1e-9)[:, None]
        self._offsets = (self._normals * self.ends[:, 0]).sum(axis=1)

    def blocked(self, outline: Polygon) -> Mask:
        """A piece does not block a line that starts or ends inside it."""
        left, bottom, right, top = outline.bounds
        aside = self._normals @ ((left + right) / 2, (bottom + top) / 2) - self._offsets
        hit: Mask = np.abs(aside) <= np.abs(self._normals) @ ((right - left) / 2, (top - bottom) / 2)
        shapely.prepare(outline)
        hit[hit] = shapely.intersects(outline, self._lines[hit])
        hit[hit] = ~shapely.intersects_xy(outline, self.ends[hit, :, 0], self.ends[hit, :, 1]).any(axis=1)
        return hit

    def view(self, blockers: ArrayLike) -> tuple[float, ...]:
        """The percentage of each side's lines that are clear, given how many pieces block each."""
        return tuple(100 * np.bincount(self.sides, np.equal(blockers, 0)) / self._counts)
