"""Finds room on a map for its labels. Each claims its ground, so none collide. All is in millimetres."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import Polygon

from kitgen.geometry.curves import Array, steady

NEAR = (1.5, 3, 5, 7.5, 10.5)
FAR = (1.5, 2.5, 3.5, *range(5, 60, 2))
_AIR = 0.3
_PROBES = np.array([(x, y) for x in (-0.95, -0.5, 0, 0.5, 0.95) for y in (-0.9, 0, 0.9)])
_STEPS = np.array([0.3, 0.6, 0.9])[:, None]


class Room:
    def __init__(self, size: ArrayLike, things: Sequence[Polygon]) -> None:
        """Labels keep off the `things` where they can."""
        self.size, self.things = np.asarray(size, float), things
        self.claimed = np.empty((0, 4))
        """The middle of each label, and half its width and height."""
        self._owners = np.full(self.size.astype(int) + 1, -1)
        for index, thing in enumerate(things):
            (left, top), (right, bottom) = self._cells(np.reshape(thing.bounds, (2, 2)))
            xs, ys = np.ogrid[left : right + 1, top : bottom + 1]
            self._owners[left : right + 1, top : bottom + 1][shapely.contains_xy(thing, xs + 0.5, ys + 0.5)] = index

    def claim(self, centres: ArrayLike, half: ArrayLike) -> None:
        centres = np.reshape(centres, (-1, 2))
        self.claimed = np.concatenate([self.claimed, np.hstack([centres, np.zeros_like(centres) + half])])

    def among(self, centres: Array, half: tuple[float, float], costs: ArrayLike = 0, own: int = -1) -> Array | None:
        """Claims the free place that costs least, with what it would hide counted in."""
        inside = ((centres >= half) & (centres <= self.size - half)).all(axis=1)
        free = inside & ~self._taken(centres, np.add(half, _AIR))
        if not free.any():
            return None
        under = self._owners[*self._cells(centres[:, None] + _PROBES * half).T]
        costs = costs + 12 * ((under >= 0) & (under != own)).mean(axis=0)
        if own >= 0:
            costs = costs + (2 + 50 * half[0] * half[1] / self.things[own].area) * (under == own).mean(axis=0)
        best = centres[np.where(free, steady(costs), np.inf).argmin()]
        self.claim(best, half)
        return np.asarray(best)

    def beside(self, dot: Array, half: tuple[float, float], gaps: tuple[float, ...], own: int = -1) -> Array | None:
        """Claims a place for the label of a dot on the thing `own`, and the line between them."""
        offsets, ties, lengths = _ring(half, gaps)
        centres, costs = dot + offsets, 0.55 * lengths
        crossed = self._taken((dot + ties[:, None] * _STEPS).reshape(-1, 2), 0, apart_from=dot)
        costs = costs + 8 * crossed.reshape(len(ties), -1).any(axis=1)
        if own >= 0:
            # The number is at the left end, and reads as belonging to whatever is nearest.
            numbers = centres - (half[0] - half[1], 0)
            middle = np.reshape(self.things[own].bounds, (2, 2)).mean(axis=0)
            costs = costs + 0.5 * shapely.distance(self.things[own], shapely.points(numbers))
            costs = costs + 0.12 * np.hypot(*(centres - middle).T)
        centre = self.among(centres, half, costs, own)
        if centre is not None:
            self.claim(dot + (np.clip(dot, centre - half, centre + half) - dot) * _STEPS[:2], 0)
        return centre

    def _cells(self, points: Array) -> np.typing.NDArray[np.int_]:
        return np.asarray(np.minimum(np.maximum(steady(points), 0), self.size).astype(int))

    def _taken(self, centres: Array, half: ArrayLike, apart_from: Array | None = None) -> np.typing.NDArray[np.bool_]:
        middles, reaches = self.claimed[:, :2], self.claimed[:, 2:] + half
        near = ((middles + reaches > centres.min(axis=0)) & (middles - reaches < centres.max(axis=0))).all(axis=1)
        if apart_from is not None:
            near &= (middles != apart_from).any(axis=1)
        (x, y), (wide, tall) = middles[near].T, reaches[near].T
        return np.asarray(((abs(centres[:, :1] - x) < wide) & (abs(centres[:, 1:] - y) < tall)).any(axis=1))


@lru_cache(maxsize=256)
def _ring(half: tuple[float, float], gaps: tuple[float, ...]) -> tuple[Array, Array, Array]:
    """Places for a box at each gap from the origin, with the nearest point of each and how far off that is."""
    (x, y), places = half, []
    for gap in gaps:
        along = (0, (x - 1.5) / 2, x - 1.5, x + gap * 0.4)
        places += [(a * way, (y + gap) * side) for side in (-1, 1) for a in along for way in (1, -1)]
        places += [((x + gap) * side, up) for side in (1, -1) for up in (0, -y - gap * 0.2, y + gap * 0.2)]
    offsets = np.array(places)
    ties = np.clip(0, offsets - half, offsets + half)
    return offsets, ties, np.hypot(*ties.T)
