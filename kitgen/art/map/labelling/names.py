"""Each side's name, written in its zones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon

from kitgen.art.canvas.pen import WHITE, Pen
from kitgen.art.canvas.strokes import box
from kitgen.art.map.labelling.room import Room
from kitgen.art.sides import draw_emblem
from kitgen.art.theme import Theme
from kitgen.geometry.curves import Array, Point, polygons_in
from kitgen.layout.model import Layout
from kitgen.typeset.text import Paragraph, Setter, number

LONGEST = 24  # letters


@dataclass(frozen=True)
class Names:
    theme: Theme
    setter: Setter
    sides: Sequence[str] = ()

    def draw(self, table: Pen, layout: Layout, room: Room) -> None:
        """A name lies level if it can, and else upright. A zone too small for either has the side's emblem alone."""
        size = float(np.clip(round(room.size[0] / 20), 6.5, 9))
        for side, own in enumerate(layout.sides[: len(self.sides)]):
            for home in polygons_in(own.home):
                zone = shapely.transform(home, table.mm)
                for name, upright in self._forms(side, size, layout):
                    badge = size * 0.3 if name is None or layout.deployment.is_drawn else 0
                    half = ((name.width + badge + 0.6 * bool(badge) if name else badge) / 2 + 0.6, size * 0.15 + 0.45)
                    if (centre := _place(room, zone, (half[1], half[0]) if upright else half)) is not None:
                        turn = " rotate(-90)" * upright
                        pen = table.paper.layer(transform=f"translate({number(centre[0])} {number(centre[1])}){turn}")
                        pen.areas([box(-half[0], -half[1], *half)], WHITE, opacity=0.88)
                        if badge:
                            draw_emblem(pen, side, (badge / 2 + 0.6 - half[0], 0), badge * 0.9, self.theme)
                        pen.group.parts += [str(name.mid(half[0] - 0.6, 0, "end"))] if name else []
                        break

    def _forms(self, side: int, size: float, layout: Layout) -> Iterator[tuple[Paragraph | None, bool]]:
        whole = self.sides[side].upper()
        words = whole if len(whole) <= LONGEST else whole[: LONGEST - 1].rstrip() + "…"
        for points in dict.fromkeys((size, 6.5)):
            name = self.setter.text(words, points, 900, self.theme.sides[side])
            yield from ((name, False), (name, True))
        yield from [(None, False)] * layout.deployment.is_drawn


def _place(room: Room, zone: Polygon, half: Point) -> Array | None:
    """On open ground, as deep in the zone as may be."""
    low, high = np.reshape(zone.bounds, (2, 2))
    counts = np.clip((high - low) // 3, 1, 12).astype(int) * 2 + 1
    xs, ys = (np.linspace(low[n] + half[n] + 0.4, high[n] - half[n] - 0.4, counts[n]) for n in (0, 1))
    centres = np.reshape(np.stack(np.meshgrid(xs, ys), axis=-1), (-1, 2))
    boxes, rim = np.asarray(shapely.box(*(centres - half).T, *(centres + half).T)), zone.boundary
    shapely.prepare(zone)
    if not (inside := shapely.contains(zone, boxes)).any():
        return None
    depths, centres = shapely.distance(rim, boxes[inside]), centres[inside]
    astray = np.hypot(*(centres - zone.centroid.coords[0]).T) / np.hypot(*(high - low))
    return room.among(centres, half, 3 * astray + 1.5 * (1 - depths / max(depths.max(), 0.1)))
