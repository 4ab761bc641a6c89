"""The strokes that drawings share: scattered points, rough rings, hatching, tufts."""

import math
from random import Random

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from kitgen.layout.curves import Array, direction, left_of


def randoms(rng: Random, low: float, high: float, *shape: int) -> Array:
    return np.asarray(low + (high - low) * np.reshape([rng.random() for _ in range(math.prod(shape))], shape))


def box(left: float, bottom: float, right: float, top: float) -> Array:
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)], float)


def scatter(rng: Random, inside: BaseGeometry, apart: float, effort: float = 5) -> Array:
    """Random points in a shape, no two nearer than `apart`. More effort packs them closer."""
    if inside.is_empty:
        return np.empty((0, 2))
    left, bottom, right, top = inside.bounds
    count = min(math.ceil(effort * (right - left) * (top - bottom) / apart**2) + 2, 1500)
    darts = randoms(rng, 0, 1, count, 2) * (right - left, top - bottom) + (left, bottom)
    kept: list[list[float]] = []
    for dart in darts[shapely.contains_xy(inside, darts[:, 0], darts[:, 1])].tolist():
        if all(math.dist(dart, other) >= apart for other in reversed(kept)):
            kept.append(dart)
    return np.reshape(kept, (-1, 2))


def wobble(rng: Random, count: int, depth: float) -> Array:
    """Factors from 1 - depth to 1 that vary smoothly round a ring of `count` points."""
    turn = np.linspace(0, math.tau, count, endpoint=False)
    waves = sum(rng.uniform(0.4, 1) / n**0.6 * np.sin(n * turn + rng.uniform(0, math.tau)) for n in (2, 3, 4, 5))
    return np.asarray(1 - depth * (waves - np.min(waves)) / np.ptp(waves))


def rings(rng: Random, centres: ArrayLike, radii: ArrayLike, points: int, rough: float = 0, inner: float = 1) -> Array:
    """A ring of points round each centre. Every other point is drawn in to `inner`, which makes a star."""
    centres = np.reshape(centres, (-1, 1, 2))
    steps = np.arange(points) + randoms(rng, -rough, rough, len(centres), points)
    angles = steps * math.tau / points + randoms(rng, 0, math.tau, len(centres), 1)
    reach = np.reshape(radii, (-1, 1)) * randoms(rng, 1 - rough, 1, len(centres), points)
    reach[:, 1::2] *= inner
    return np.asarray(centres + direction(angles) * reach[..., None])


def scallops(corners: Array, bulge: float = 0.42) -> Array:
    """Closed curves that billow out between the corners of anticlockwise rings, like a tree's crown."""
    after = np.roll(corners, -1, axis=1)
    out = -left_of(after - corners) * bulge
    segments = np.stack([corners + out, after + out, after], axis=2).reshape(len(corners), 3 * corners.shape[1], 2)
    return np.concatenate([corners[:, :1], segments], axis=1)


def smooth(ring: Array) -> Array:
    """A closed curve through a ring's points."""
    after = np.roll(ring, -1, axis=0)
    handle = (after - np.roll(ring, 1, axis=0)) / 6
    segments = np.stack([ring + handle, after - np.roll(handle, -1, axis=0), after], axis=1)
    return np.concatenate([ring[:1], segments.reshape(-1, 2)])


def hatch(shape: BaseGeometry, apart: float, angle: float = 0) -> list[Array]:
    """Parallel lines that fill a shape."""
    if shape.is_empty:
        return []
    ahead, corners = direction(angle), shapely.get_coordinates(shape)
    lengthwise, crosswise = corners @ ahead, corners @ left_of(ahead)
    count = max(round(np.ptp(crosswise) / apart), 1)
    levels = crosswise.min() + (np.arange(count) + 0.5) * np.ptp(crosswise) / count
    ends = np.outer((lengthwise.min(), lengthwise.max()), ahead) + np.outer(levels, left_of(ahead))[:, None]
    parts = shapely.get_parts(shapely.intersection(shapely.linestrings(ends), shape))
    return [shapely.get_coordinates(part) for part in parts]


def tufts(points: Array, size: float, up: ArrayLike = (0, 1)) -> Array:
    """Three blades fanning out from each point."""
    blades = np.array([[(-0.2, 0), (-0.55, 0.7)], [(0, 0), (0, 1)], [(0.2, 0), (0.55, 0.7)]]) * size
    upward = np.asarray(up, float)
    return np.asarray(points[:, None, None] + blades @ np.stack([-left_of(upward), upward])).reshape(-1, 2, 2)


def chips(rng: Random, points: Array, length: float, width: float) -> Array:
    """A small, randomly turned block at each point."""
    ahead = direction(randoms(rng, 0, math.pi, len(points)))[:, None] * randoms(rng, 0.55, 1, len(points), 1, 1)
    corners = box(-length / 2, -width / 2, length / 2, width / 2)
    return np.asarray(points[:, None] + corners[:, :1] * ahead + corners[:, 1:] * left_of(ahead))


def shade(colour: str, amount: float) -> str:
    """A colour made darker (below zero) or lighter."""
    towards = 255 if amount > 0 else 0
    return "#" + bytes(round(part + (towards - part) * abs(amount)) for part in bytes.fromhex(colour[1:])).hex()
