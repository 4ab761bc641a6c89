"""The river."""

from collections.abc import Mapping
from random import Random

import numpy as np
import shapely
from shapely import Polygon

from kitgen.art.canvas.pen import Pen
from kitgen.art.canvas.strokes import tufts
from kitgen.geometry.curves import Array, along, offset, resampled, run
from kitgen.layout.model import Layout, River


def draw_river(
    pen: Pen, layout: Layout, river: River, c: Mapping[str, str], mono: bool, rng: Random, part: Polygon | None = None
) -> None:
    """With `part`, only what lies near it is drawn, and it matches the rest of the river exactly."""
    top, line = layout.top, resampled(np.array(river.line), 0.6)
    water = river.outline & part.buffer(0.3) if part else river.outline
    if mono:
        # Rows of waves, so that water is never mistaken for a road.
        pen.areas(water, "none" if part else c["water_mid"])
        fine, size = resampled(line, 0.04 if part else 0.15), max(1, 2 / pen.scale)
        rows = np.linspace(-0.3, 0.3, max(round(river.width * 0.9 / size), 2)) * river.width
        waves = [offset(fine, row + 0.11 * size * np.sin(run(fine) * 5 / size + row * 4)) for row in rows]
        pen.lines(shapely.MultiLineString(waves) & water, c["ripple"], 0.13, dash=(7, 2.5, 3.5, 2.5))
    else:
        pen.areas(water.buffer(0.45, quad_segs=2) & top, c["bank"])
        pen.areas(water, c["water"])
        for share, tone in ((0.37, "water_mid"), (0.2, "water_deep")):
            swell = river.width * share * (1 + 0.15 * np.sin(run(line) / 2.3 + rng.uniform(0, 6)))
            band = Polygon(np.concatenate([offset(line, swell), offset(line, -swell)[::-1]]))
            pen.areas(band.buffer(0) & water, c[tone])
        pen.lines(
            shapely.MultiLineString(_ripples(line, river.width, rng, bool(part))) & water,
            c["ripple"],
            0.14 if part else 0.22,
        )
    pen.lines(water.boundary.difference(top.exterior.buffer(0.01)), c["water_line"], 0.36)
    if not mono and not part and layout.ground != "city":
        at = [rng.randrange(len(line)) for _ in range(len(line) // 9)]
        banks = [offset(line, (river.width / 2 + 0.25) * side) for side in (-1, 1)]
        clumps = np.array([rng.choice(banks)[n] for n in at])
        clumps = clumps.reshape(-1, 2)
        clumps = clumps[shapely.contains_xy(top.buffer(-1), clumps[:, 0], clumps[:, 1])]
        pen.lines(tufts(clumps - (0, 0.2), 0.5), c["reed"], 0.15)


def _ripples(line: Array, width: float, rng: Random, close_up: bool) -> list[Array]:
    ripples: list[Array] = []
    for share in np.linspace(-0.4, 0.4, 13) if close_up else (-0.27, -0.08, 0.1, 0.28):
        lane, at = offset(line, width * share), rng.uniform(0, 3)
        length, spans = run(lane)[-1], []
        while at < length - 3:
            spans.append((at, at + rng.uniform(1, 2.8) / (1 + close_up)))
            at += rng.uniform(5, 11) / (1 + 2 * close_up)
        starts, ends = np.reshape(spans, (-1, 2)).T
        places = np.linspace(starts, ends, 13 if close_up else 5, axis=1)
        ripples += list(along(lane, places) + np.sin(places * 11)[..., None] * 0.022 * close_up)
    return ripples


def draw_joints(pen: Pen, layout: Layout, river: River, colour: str) -> None:
    """A line across the water wherever two sections meet."""
    joints = [
        [offset(np.array(section.line), side * river.width)[0] for side in (-1, 1)] for section in river.sections[1:]
    ]
    pen.lines(shapely.MultiLineString(joints) & river.outline & layout.top, colour, 0.4, cap="butt")
