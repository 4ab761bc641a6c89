"""Where the sides start, on a map: their zones, and their stretches of the table's edge."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kitgen.art.canvas.pen import Pen
from kitgen.art.canvas.strokes import hatch
from kitgen.art.theme import Theme
from kitgen.geometry.curves import along, left_of, points_of
from kitgen.layout.model import Layout


def _fronts(layout: Layout) -> dict[int, BaseGeometry]:
    """The edge of each deployment zone that faces the enemy."""
    inland = layout.top.buffer(-0.01)
    return {n: shapely.line_merge(side.zone.boundary & inland) for n, side in enumerate(layout.sides) if side.zones}


def draw_zones(pen: Pen, layout: Layout, theme: Theme) -> None:
    for side, front in _fronts(layout).items():
        zone = layout.sides[side].zone
        if theme.mono:
            band = zone & front.buffer(1.2)
            pen.lines(hatch(band, 1.3 / pen.scale, math.pi / 4 * (-1 if side else 1)), theme.ink, 0.12)
        else:
            pen.areas(zone, theme.sides[side], opacity=0.085)


def draw_frame(pen: Pen, layout: Layout, theme: Theme) -> None:
    """The table's edge. Where the sides come on instead of deploying, arrows show it."""
    pen.areas(layout.top, line=theme.ink, width=0.55)
    for side, own in enumerate(layout.sides):
        edge = own.edge
        pen.lines(edge, theme.sides[side], 0.9, cap="square")
        if not own.zones:
            aside = left_of(own.inward) * 0.8
            arrow = np.array([aside, -aside, own.inward]) * 2.3 * pen.weight / pen.scale
            shares = (np.arange(count := max(round(edge.length * pen.scale / 15), 3)) + 0.5) / count
            fill = "#ffffff" if theme.mono and side else theme.sides[side]
            pen.areas(along(points_of(edge), shares * edge.length)[:, None] + arrow, fill, theme.sides[side], 0.25)


def draw_fronts(pen: Pen, layout: Layout, theme: Theme) -> None:
    for side, front in _fronts(layout).items():
        dash = (2.4, 1.2, 0.5, 1.2) if side and theme.mono else (2.4, 1.3)
        pen.lines(front, theme.sides[side], 0.42, dash=dash, cap="butt")
