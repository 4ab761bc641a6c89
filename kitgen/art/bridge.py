"""A bridge, on a map or at true size, standing or wrecked."""

import math
from collections.abc import Mapping
from random import Random

import numpy as np
import shapely
from shapely import Polygon

from kitgen.art.marks import box, chips, hatch, randoms, rings, scatter, shade
from kitgen.art.pen import Pen

PARAPET = 0.42


def draw_bridge(pen: Pen, length: float, width: float, c: Mapping[str, str], mono: bool, timber: bool, rng: Random) -> None:
    """Centred on the pen's origin, and crossing along x."""
    x, y = length / 2, width / 2
    deck, line = box(-x, -y, x, y), c["timber_line" if timber else "stone_line"]
    close_up = pen.scale > 10
    if not close_up:
        pen.areas([deck + pen.away_from_light * 0.4], c["shadow"], opacity=0.22)
    pen.areas([deck], shade(c["timber" if timber else "deck"], 0.45 * close_up), line, 0.2)
    if timber:
        _planks(pen, x, y, line, close_up, rng)
    else:
        _setts(pen, x, y - PARAPET, c["stone_dark"], 0.45 if close_up else 0.75, rng)
    for side in (-1, 1):
        edge = np.linspace(-x, x, max(round(length / (2.2 if timber else 0.9)), 2) + 1)
        blocks = [box(a, side * (y - PARAPET), b, side * y) for a, b in zip(edge, edge[1:], strict=False)]
        pen.areas(blocks, c["earth_dark" if timber else "stone_dark"] if not close_up or not mono else c["stone"], line, 0.18)
        posts = np.stack([np.linspace(-x + 0.4, x - 0.4, 4), np.full(4, side * (y - 0.4))], axis=1)
        pen.areas(posts[:, None] + box(-0.4, -0.4, 0.4, 0.4), c["stone" if close_up else "masonry"], line, 0.18)


def _planks(pen: Pen, x: float, y: float, line: str, close_up: bool, rng: Random) -> None:
    joints = np.linspace(-x, x, round(x * (5 if close_up else 3.4)) + 1)
    pen.lines([[(at, -y), (at, y)] for at in joints[1:-1]], line, 0.11)
    if close_up:
        middles = (joints[1:] + joints[:-1]) / 2
        pen.discs([(at, y * share) for at in middles for share in (-0.7, 0, 0.7)], 0.018, line)
        grain = [(at + rng.uniform(-0.12, 0.12), rng.uniform(-y, y - 1.6)) for at in np.repeat(middles, 4)]
        pen.lines([[(at, start), (at, start + rng.uniform(0.5, 1.6))] for at, start in grain], line, 0.035)


def _setts(pen: Pen, x: float, y: float, line: str, size: float, rng: Random) -> None:
    courses = np.linspace(-x, x, max(round(2 * x / size), 2) + 1)
    joints = [[(at, -y), (at, y)] for at in courses[1:-1]]
    for number, (start, end) in enumerate(zip(courses, courses[1:], strict=False)):
        for at in np.arange(-y + size * (0.8 + 0.75 * (number % 2)), y - size / 3, size * 1.5):
            at += rng.uniform(-0.15, 0.15) * size
            joints.append([(start, at), (end, at)])
    pen.lines(joints, line, 0.09)


def draw_wreckage(pen: Pen, length: float, width: float, c: Mapping[str, str], mono: bool, timber: bool, rng: Random) -> None:
    """Drawn over a bridge: its middle span gone, and its remains in the water."""
    x, y = length / 2, width / 2
    ys = np.linspace(-y, y, 15)
    left, right = (side * x * (0.4 + 0.1 * np.sin(ys + rng.uniform(0, 6))) + randoms(rng, -0.28, 0.28, 15) for side in (-1, 1))
    gap = Polygon(np.concatenate([np.stack([left, ys], axis=1), np.stack([right, ys], axis=1)[::-1]])).buffer(0)
    line, whole = c["timber_line" if timber else "stone_line"], shapely.box(-x, -y, x, y)
    pen.areas(gap.buffer(0.45) & whole, c["shadow"], opacity=0.1)
    pen.areas(gap, c["water"], line, 0.3)
    pen.lines(hatch(gap.buffer(-0.2), 0.3, math.pi / 2), c["ripple" if mono else "water_deep"], 0.1, dash=(4, 2, 1, 3))
    for edge in (left, right):
        for start in np.stack([edge, ys], axis=1)[2:-2:3]:
            steps = randoms(rng, 0.1, 0.4, 4, 2) * (math.copysign(1, start[0]), 1) - (0, 0.25)
            pen.lines([np.concatenate([[start], start + np.cumsum(steps, axis=0)])], line, 0.18)
    inside = gap.buffer(0.7) & whole.buffer(-0.75)
    pen.areas(rings(rng, scatter(rng, inside, 0.3, 0.35), 0.07, 5, 0.4), c["stone_dark"])
    for point in scatter(rng, inside, 0.62, 1.1):
        piece = chips(rng, point[None], 1.4, 0.3) if timber else rings(rng, point, rng.uniform(0.2, 0.55), 5, 0.35)
        pen.areas(piece + pen.away_from_light * 0.05, c["shadow"], opacity=0.2)
        pen.areas(piece, c["timber" if timber else rng.choice(("stone", "stone_light"))], line, 0.12)
