"""What a terrain drawing starts from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from kitgen.art.canvas.pen import Pen, Shapes
from kitgen.art.canvas.strokes import wobble
from kitgen.geometry.curves import Array, along, points_of, polygons_in, run

FINE = 1.7  # millimetres to an inch; on smaller maps, textures are coarser
JOINT = 1  # inches of gap, across which two lengths of trench are still one line


@dataclass(frozen=True)
class Plot:
    """A piece's footprint in its own frame: inches from its centre, with x along its length."""

    pen: Pen
    outline: Polygon
    look: str
    rng: Random
    colours: Mapping[str, str]
    mono: bool
    joined: tuple[Polygon, ...] = ()
    """The walls, hedges or trenches of its own kind that it meets."""

    @cached_property
    def half(self) -> tuple[float, float]:
        _, _, x, y = self.outline.bounds
        return x, y

    @cached_property
    def girth(self) -> float:
        """The width of the largest circle that fits in it."""
        return round(2 * shapely.maximum_inscribed_circle(self.outline, 0.02).length, 2)

    @cached_property
    def square(self) -> bool:
        return self.outline.area > 0.97 * self.outline.envelope.area

    @cached_property
    def up(self) -> Array:
        """Towards the top of the page."""
        return self.pen.heading(0, -1)

    @cached_property
    def grain(self) -> float:
        """How much coarser than usual a texture must be, to stay clear on a small map or a huge piece."""
        return float(max(1, (FINE / self.pen.scale) ** 0.4, (self.outline.area / 250) ** 0.5))

    def inset(self, inches: float) -> BaseGeometry:
        return self.outline.buffer(-min(inches, 0.7 * min(self.half)), quad_segs=2, join_style="mitre")

    def ring(self, count: int = 24) -> Array:
        """Evenly spaced points round the footprint, with its corners rounded off."""
        radius = 0.4 * min(self.half)
        rounded = polygons_in(self.outline.buffer(-radius).buffer(radius, quad_segs=4)) or [self.outline]
        points = points_of(rounded[0])
        loop = np.concatenate([points, points[:1]])
        return along(loop, np.linspace(0, run(loop)[-1], count, endpoint=False))

    @cached_property
    def blob(self) -> Array:
        """The footprint with a natural edge."""
        return self.ring() * (wobble(self.rng, 24, 0.04 if self.square else 0.14)[:, None] + 0.03)

    def cast(self, shapes: Shapes) -> None:
        """Draws shapes as shadow."""
        self.pen.areas(shapes, self.colours["shadow"], opacity=0.2)
