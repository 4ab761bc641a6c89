"""A free river. Its heading swings as a sine of the distance along it, as a real river's does."""

import math
from random import Random

import numpy as np
from shapely import Polygon

from kitgen.geometry.curves import Array, direction, offset, run
from kitgen.layout.lines.valley import Valley
from kitgen.layout.model import River

SWING = (math.radians(25), math.radians(45))
TIGHTEST_BEND = 2.1  # radius, in river widths
WIDTH_WOBBLE = 0.05  # each of two waves, so about a tenth in all
STEP = 0.75


def free_river(valley: Valley, rng: Random, vigour: float) -> River | None:
    """A river, or None if it strayed too far. `vigour` below 1 flattens its bends."""
    (length, depth), width = valley.size, valley.brief.river_width
    overrun = width + 2
    if valley.brief.bare.symmetric:
        half = _course(valley, rng, vigour, length / 2 + overrun, start=0, phase=0.5)
        line = np.concatenate([-half[:0:-1], half]) + np.array([length / 2, depth / 2])
        so_far = np.abs(run(line) - run(line)[-1] / 2)
    else:
        start = rng.uniform(-1, 1) * valley.room * vigour
        line = _course(valley, rng, vigour, length + 2 * overrun, start, phase=rng.random()) - (overrun, 0)
        line[:, 1] += depth / 2 - line[:, 1].mean() + rng.uniform(-1.2, 1.2) * vigour
        so_far = run(line)
    line[:, 1] += (line[:, 0] / length - 0.5) * rng.uniform(-1.5, 1.5) * valley.room * vigour
    wanted = valley.neutral or [(length / 2, depth / 2)] * bool(len(valley.landings))
    if wanted and not valley.brief.bare.symmetric and rng.random() < 0.7:
        x, y = rng.choice(wanted)
        line[:, 1] += y - valley.middle(x) + depth / 2 - np.interp(x, *line.T)
    on_table = (line[:, 0] > -1) & (line[:, 0] < length + 1)
    if np.abs(line[on_table, 1] - depth / 2).max() > max(valley.room, 0.5):
        return None
    line[:, 1] += valley.slant * (1 - 2 * line[:, 0] / length)
    waves = sum(np.sin(so_far / rng.uniform(*span) + rng.uniform(0, math.tau)) for span in ((2, 3), (5, 8)))
    half_width = width / 2 * (1 + WIDTH_WOBBLE * waves)
    water = Polygon(np.concatenate([offset(line, half_width), offset(line, -half_width)[::-1]]))
    return valley.river(line, water)


def _course(valley: Valley, rng: Random, vigour: float, reach: float, start: float, phase: float) -> Array:
    """Swings from bend to bend until x passes `reach`. The first swing begins part-way, at `phase`."""
    line = np.array([[0.0, start]])
    sign = -math.copysign(1, start) if start else rng.choice((-1, 1))
    scale = max(1.0, valley.size.depth / 48) ** 0.6 * rng.uniform(0.9, 1.3)
    while line[-1, 0] < reach:
        swing = rng.uniform(*SWING) * vigour
        span = max(rng.uniform(13, 27) * scale, swing * math.pi * TIGHTEST_BEND * valley.brief.river_width)
        rise = span * swing / math.pi * (1 + math.cos(phase * math.pi))
        room = max(valley.room - sign * line[-1, 1], 0.2)
        swing *= min(1, room / max(rise, 0.01))
        at = np.arange(phase * span + STEP / 2, span + STEP / 2, STEP)
        steps = direction(sign * swing * np.sin(at / span * math.pi)) * STEP
        line = np.concatenate([line, line[-1] + np.cumsum(steps, axis=0)])
        sign, phase = -sign, 0
    return line[: int(np.searchsorted(line[:, 0], reach)) + 1]
