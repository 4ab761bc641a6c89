"""Dice faces."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from kitgen.art.pen import Figure, Pen
from kitgen.layout.curves import points_of
from kitgen.typeset.text import SMALLEST, Style

_CORNERS = [(-1, 1), (1, -1), (-1, -1), (1, 1)]
_PIPS = {n: _CORNERS[: min(n - n % 2, 4)] + [(0, 0)] * (n % 2) + [(-1, 0), (1, 0)] * (n == 6) for n in range(1, 7)}
_FACE = points_of(shapely.box(-0.31, -0.31, 0.31, 0.31).buffer(0.17, quad_segs=4))


def dice_row(faces: Sequence[int], size: float, colour: str, pips: bool = True, gap: float = 0.12) -> Figure:
    """Dice side by side, each `size` across. Without `pips`, they show numerals."""
    return _dice_row(tuple(faces), size, colour, pips, gap)


@lru_cache(maxsize=1024)
def _dice_row(faces: tuple[int, ...], size: float, colour: str, pips: bool, gap: float) -> Figure:
    pen = Pen.on_paper()
    centres = np.array([(size * (0.5 + n * (1 + gap)), size / 2) for n in range(len(faces))]).reshape(-1, 2)
    pen.areas(centres[:, None] + _FACE * size, "#ffffff", colour, size * 0.05)
    spots = []
    for centre, face in zip(centres, faces, strict=True):
        if pips and face in _PIPS:
            spots += [centre + np.multiply(pip, size * 0.245) for pip in _PIPS[face]]
        else:
            points = max(min(size * 1.7, size * 0.8 / Style(1, 700).width(str(face))), SMALLEST)
            pen.text(str(face), centre, points, colour, 700)
    pen.discs(spots, size * 0.088, colour)
    return pen.figure(size * (len(faces) * (1 + gap) - gap), size)
