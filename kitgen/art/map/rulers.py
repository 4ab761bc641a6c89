"""What a map is measured by: its grid, and the scales round its edges."""

import numpy as np

from kitgen.art.canvas.pen import Pen
from kitgen.art.theme import Theme
from kitgen.geometry.frames import Frame
from kitgen.units import MM_PER_INCH, Size, Units


def draw_grid(pen: Pen, table: Size, colour: str, units: Units) -> None:
    step = 12 if units == "in" else 300 / MM_PER_INCH
    lines = [[(x, 0), (x, table.depth)] for x in np.arange(step, table.length - 1, step)]
    lines += [[(0, y), (table.length, y)] for y in np.arange(step, table.depth - 1, step)]
    pen.lines(lines, colour, 0.16, dash=(0.01, 0.8))


def ruler_marks(span: float, step: float, letters: str) -> list[tuple[float, float, str]]:
    """Places along a side that are whole steps from its nearer end: each with that distance and the end's letter."""
    near = np.arange(0, span / 2 + 0.001, step).tolist()
    return [(at, at, letters[0]) for at in near] + [(span - at, at, letters[1]) for at in near if at < span / 2 - 0.001]


def draw_rulers(pen: Pen, table: Size, theme: Theme, units: Units) -> None:
    """Scales that count in from both ends, as the tape does. They stand up to 8 mm outside the table."""
    unit = 1 if units == "in" else 10 / MM_PER_INCH
    steps = ((1, 6), (2, 12), (6, 24)) if units == "in" else ((2, 10), (5, 20), (10, 50), (20, 100))
    minor, major = next((step for step in steps if step[1] * unit * pen.scale > 9), steps[-1])
    mm, ticks = 1 / pen.scale, []
    for frame in (Frame(table), Frame(table, 90)):
        (length, depth), axis, letters = frame.size, frame.axis, "".join(end[0].upper() for end in frame.ends)
        for at, far, letter in ruler_marks(length, minor * unit, letters):
            value = round(far / unit)
            # Near the middle, the two scales' figures would meet.
            named = not value % major and (letter == letters[0] or (length - 2 * far) * pen.scale > 7)
            for edge, outward in ((0, -mm), (depth, mm)):
                reaches = (0.3, 1.7 if named else 1, 3.3 - axis * 1.1)
                start, end, label = (frame.taped(at, edge + outward * reach) for reach in reaches)
                ticks.append((start, end))
                if named:
                    anchor = "middle" if axis == 0 else "start" if edge else "end"
                    pen.text(f"{value} {letter}" if value else "0", label, 6.5, theme.muted, anchor=anchor)
    pen.lines(ticks, theme.muted, 0.16 / pen.weight, cap="butt")
