"""Maps of a layout, as figures. A figure's size is the table's own; rulers stand outside it."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from kitgen.art.labels import Labels
from kitgen.art.pen import WHITE, Figure, Pen
from kitgen.art.table import draw_frame, draw_rulers, draw_table, table_pen
from kitgen.art.terrain.pieces import swatch
from kitgen.art.theme import Theme
from kitgen.layout.curves import left_of, run
from kitgen.layout.model import Layout, Piece
from kitgen.typeset.text import Setter
from kitgen.units import Units


@dataclass(frozen=True)
class Maps:
    theme: Theme
    setter: Setter
    units: Units

    def _ruled(self, layout: Layout, width: float, height: float) -> Pen:
        pen = table_pen(layout.table, width, height)
        draw_table(pen, layout, self.theme, self.units)
        draw_frame(pen, layout, self.theme)
        draw_rulers(pen, layout.table, self.theme, self.units)
        return pen

    def river(self, layout: Layout, width: float, height: float) -> Figure:
        """The river alone, with rulers."""
        return _finished(self._ruled(replace(layout, pieces=(), roads=(), bridges=()), width, height), layout)

    def setup(self, layout: Layout, width: float, height: float) -> Figure:
        """With rulers, numbers, and the dots that distances are measured to."""
        pen = self._ruled(layout, width, height)
        Labels(pen, layout, self.theme, self.setter, self.units).draw()
        return _finished(pen, layout)

    def small(self, layout: Layout, width: float, height: float, letters: bool = False) -> Figure:
        """The picture alone, or with its bridges' letters."""
        pen = table_pen(layout.table, width, height)
        draw_table(pen, layout, self.theme)
        draw_frame(pen, layout, self.theme)
        for bridge in layout.bridges if letters and pen.scale > 0.7 else ():
            centre = pen.mm(bridge.frame.centre)
            pen.paper.areas(shapely.Point(centre).buffer(1.9, cap_style="square"), self.theme.accent, WHITE, 0.3)
            pen.paper.text(self.setter.clean(bridge.label), centre, 7, WHITE, 700)
        return _finished(pen, layout)

    def zones(self, layout: Layout, width: float, height: float) -> Figure:
        """The table with no terrain on it."""
        return self.small(replace(layout, pieces=(), roads=()), width, height)

    def swatch(self, piece: Piece, layout: Layout, width: float, height: float) -> Figure:
        return swatch(piece, layout.ground, self.theme, width, height)

    def sample(self, what: str, layout: Layout, width: float, height: float) -> Figure:
        """A legend's sample of the "river", a "road" or a "bridge"."""
        pen, c = Pen.on_paper(), self.theme.palette(layout.ground)
        xs = np.linspace(0, width, 12)
        line = np.stack([xs, height / 2 + np.sin(xs / width * 6) * 0.5 * (what == "river")], axis=1)
        aside = left_of(np.array([1.0, 0])) * height * 0.3
        fill, edge, mark = {
            "river": ("water_mid", "water_line", "ripple"),
            "road": ("road", "road_line", "rut"),
            "bridge": ("deck", "masonry", "stone_dark"),
        }[what]
        pen.areas([np.concatenate([line + aside, (line - aside)[::-1]])], c[fill])
        if what == "bridge":
            pen.lines(np.stack([line + aside, line - aside], axis=1), c[mark], 0.1)
        else:
            pen.lines([line], c[mark], 0.18, dash=(run(line)[-1] / 4, 0.8))
        pen.lines([line + aside, line - aside], c[edge], 0.6 if what == "bridge" else 0.25, cap="butt")
        return pen.figure(width, height)


def _finished(pen: Pen, layout: Layout) -> Figure:
    return pen.figure(layout.table.length * pen.scale, layout.table.depth * pen.scale)
