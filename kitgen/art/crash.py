"""Small diagrams of a crash, for cards, slips and lists."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from kitgen.art.marks import box
from kitgen.art.pen import WHITE, Figure, Pen
from kitgen.art.table import table_pen
from kitgen.art.theme import Theme
from kitgen.art.wreck import draw_aircraft
from kitgen.crash.lookup import Lookup
from kitgen.crash.odds import Odds
from kitgen.crash.rolls import Crash
from kitgen.scenario.model import Drop
from kitgen.units import MM_PER_INCH, Size, distance

FAINT = "#6e6e6e"  # for sealed results: light enough to be lost behind a mask, dark enough to read


@dataclass(frozen=True)
class CrashDiagrams:
    theme: Theme

    def _rings(self, pen: Pen, drop: Drop, at: tuple[float, float], table: Size | None, faint: bool = False) -> None:
        theme, c = self.theme, self.theme.palette()
        circle = shapely.Point(at).buffer(drop.blast, quad_segs=16)
        blast = circle & shapely.box(0, 0, *table) if table else circle
        fill = "none" if theme.mono or faint else "#fbe9da"
        pen.areas(
            blast, fill, FAINT if faint else theme.danger, 0.25 / pen.weight, dash=(1 / pen.weight, 0.8 / pen.weight)
        )
        pen.discs(at, drop.hold, WHITE, FAINT if faint else theme.goal, (0.2 if faint else 0.35) / pen.weight)
        pen.discs(at, drop.crater / 2, "#b4b4b4" if faint else c["earth_dark"])
        pen.discs(at, min(0.35 / pen.scale, drop.crater / 5), FAINT if faint else WHITE)

    def rings(self, drop: Drop, width: float, height: float) -> Figure:
        """The crater and both rings, to scale, each with its size."""
        theme, radius = self.theme, max(drop.blast, drop.hold, drop.crater / 2)
        scale = min(width, height) / 2 / radius
        pen = Pen.on_table(scale, height / scale).moved((width / scale / 2, height / scale / 2))
        self._rings(pen, drop, (0, 0), None)
        mm = 1 / scale
        pen.text(f"{distance(drop.blast)}: blast", (0, radius - 5 * mm), 7.5, theme.danger, 700)
        pen.text(f"{distance(drop.hold)}: hold", (0, -drop.hold - 2.3 * mm), 7.5, theme.goal, 700)
        pen.text(f"{drop.crater * MM_PER_INCH:.0f} mm crater", (0, drop.hold + 2.3 * mm), 7, theme.ink)
        return pen.figure(width, height)

    def flight(self, odds: Odds, width: float, height: float) -> Figure:
        """How to measure to the impact point."""
        theme, (length, depth) = self.theme, odds.table
        pen = table_pen(odds.table, width, height)
        x, y, mm = float(max(odds.distances, key=odds.distances.__getitem__)), depth / 2, 1 / pen.scale
        pen.areas([box(0, 0, length, depth)], theme.palette()["ground"], theme.ink, 0.35 / pen.weight)
        for start, end in (((0, y), (x, y)), ((x, 0), (x, y)), ((x, depth), (x, y))):
            _arrow(pen.paper, pen.mm(start), pen.mm(end), theme.danger if start[0] == 0 else theme.muted)
        pen.discs((x, y), 1.1 * mm, theme.ink)
        pen.text(f"{odds.drop.dice}″", (max(x / 2, 5 * mm), y + 2.4 * mm), 8.5, theme.danger, 700)
        for label_y in (y / 2, y * 1.5) if depth * pen.scale > 14 else ():
            pen.text(distance(y), (x + 1.2 * mm, label_y), 8, theme.muted, 700, anchor="start")
        if odds.drop.art == "aircraft" and x * pen.scale > 14 and depth * pen.scale > 22:
            draw_aircraft(pen.moved((x * 0.42, y - 5.5 * mm), -math.pi / 2, 9 * mm), theme, silhouette=True)
        return pen.figure(length * pen.scale, depth * pen.scale)

    def slip_map(self, odds: Odds, crash: Crash, width: float, height: float) -> Figure:
        pen, (length, depth) = table_pen(odds.table, width, height), odds.table
        self._rings(pen, odds.drop, (crash.x, crash.y), odds.table, faint=True)
        _arrow(pen.paper, pen.mm((0 if crash.edge == "left" else length, crash.y)), pen.mm((crash.x, crash.y)), FAINT)
        pen.areas([box(0, 0, length, depth)], line=FAINT, width=0.25 / pen.weight)
        for label, y in (("A", 1.8 / pen.scale), ("B", depth - 1.8 / pen.scale)) if depth * pen.scale > 8 else ():
            pen.text(label, (1.8 / pen.scale, y), 6.5, FAINT, 700)
        return pen.figure(length * pen.scale, depth * pen.scale)

    def comparison(self, lookup: Lookup, width: float, height: float) -> Figure:
        """A look-up table's chances as bars, against the dice's own as a line."""
        pen, theme = Pen.on_paper(), self.theme
        true = {far: chance for far, chance in lookup.odds.distances.items() if chance > 0.0005 or lookup.shares[far]}
        most = float(max(*true.values(), *map(lookup.chance, true)))
        pitch, base = width / len(true), height - 4.2
        xs = (np.arange(len(true)) + 0.5) * pitch
        tops = [base - float(lookup.chance(far)) / most * (base - 1) for far in true]
        bars = [
            box(x - pitch * 0.38, top, x + pitch * 0.38, base) for x, top in zip(xs, tops, strict=True) if top < base
        ]
        pen.areas(bars, WHITE if theme.mono else "#f0c9a8", theme.danger, 0.15)
        line = np.stack([xs, [base - float(chance) / most * (base - 1) for chance in true.values()]], axis=1)
        pen.lines([line, [(0, base), (width, base)]], theme.ink, 0.25)
        pen.discs(line, 0.6, theme.ink)
        every = math.ceil(4.6 / pitch)
        for x, far in list(zip(xs, true, strict=True))[::every]:
            pen.text(str(far), (x, base + 2.3), 7, theme.muted)
        return pen.figure(width, height)

    def overview(self, odds: Odds, crashes: Sequence[Crash], width: float, height: float) -> Figure:
        """Where a list's crashes fall: each one's number, stacked over its place on the centre line."""
        pen, theme, (length, depth) = table_pen(odds.table, width, height), self.theme, odds.table
        pen.areas([box(0, 0, length, depth)], theme.palette()["ground"], theme.ink, 0.4)
        pen.lines([[(0, depth / 2), (length, depth / 2)]], theme.muted, 0.15, dash=(1.5, 1))
        pen.discs([(crash.x, crash.y) for crash in crashes], 0.7 / pen.scale, theme.danger)
        placed: list[tuple[float, float]] = []
        for crash in crashes:
            x, middle = pen.mm((crash.x, crash.y)).tolist()
            rows = (middle + side * (4.5 + 4.8 * row) for row in range(int((middle - 7) / 4.8) + 1) for side in (-1, 1))
            y = next((y for y in rows if all(math.dist((x, y), other) > 4.6 for other in placed)), None)
            if y is not None:
                placed.append((x, y))
                pen.paper.lines([[(x, middle), (x, y)]], theme.danger, 0.15)
        for (x, y), crash in zip(placed, crashes, strict=True) if len(placed) == len(crashes) else ():
            pen.paper.discs((x, y), 2.1, WHITE, theme.danger, 0.25)
            pen.paper.text(str(crash.number), (x, y), 7.5, theme.ink, 700)
        return pen.figure(length * pen.scale, depth * pen.scale)


def _arrow(pen: Pen, start: np.typing.NDArray[np.float64], end: np.typing.NDArray[np.float64], colour: str) -> None:
    """In millimetres. It stops a little short of its end."""
    if (length := math.dist(start, end)) > 3:
        own = pen.moved(start, math.atan2(*(end - start)[::-1]))
        own.lines([[(0, 0), (length - 2.4, 0)]], colour, 0.25, cap="butt")
        own.areas([[(length - 1.2, 0), (length - 2.8, 0.65), (length - 2.8, -0.65)]], colour)
