"""Draws shapes with svgwrite. This is the border: a pen takes its own units and writes millimetres."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from markupsafe import Markup
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry
from svgwrite.container import Group
from svgwrite.masking import ClipPath
from svgwrite.path import Path
from svgwrite.text import Text

from kitgen.layout.curves import Array, polygons_in
from kitgen.typeset.fonts import CAP_HEIGHT
from kitgen.typeset.text import number
from kitgen.units import MM_PER_POINT

Shapes = BaseGeometry | Iterable[ArrayLike]
WHITE = "#ffffff"

_K = 0.5523
_QUARTER = np.array([(1, _K), (_K, 1), (0, 1)])
_CIRCLE = np.concatenate([[(1, 0)], _QUARTER, _QUARTER[:, ::-1] * (-1, 1), -_QUARTER, _QUARTER[:, ::-1] * (1, -1)])


@dataclass(frozen=True)
class Figure:
    """A finished drawing, with its top left corner at the origin."""

    svg: Markup
    width: float
    height: float

    def at(self, x: float, y: float) -> Markup:
        return Markup(f'<g transform="translate({number(x)} {number(y)})">{self.svg}</g>')


class _Path(Path):  # type: ignore[misc]
    def get_xml(self) -> Any:
        # The data is already one string; svgwrite would take it apart and join it again.
        return super(Path, self).get_xml()


@dataclass(frozen=True)
class Pen:
    """Positions are in the pen's own units. Line widths and dashes are in millimetres, times `weight`."""

    group: Any
    matrix: Array
    origin: Array
    weight: float = 1

    @classmethod
    def on_paper(cls) -> "Pen":
        """Millimetres, with y downwards."""
        group = Group(debug=False, fill="none", stroke_linejoin="round", stroke_linecap="round")
        return cls(group, np.eye(2), np.zeros(2))

    @classmethod
    def on_table(cls, scale: float, depth: float) -> "Pen":
        """Inches at `scale` millimetres each, with y upwards from the bottom of a table `depth` deep."""
        weight = (scale / 2.5) ** 0.5
        return replace(cls.on_paper().moved((0, depth * scale), scale=scale, flip=True), weight=weight)

    @property
    def scale(self) -> float:
        return math.hypot(*self.matrix[0])

    @property
    def paper(self) -> "Pen":
        """A pen in plain millimetres on the same figure."""
        return Pen(self.group, np.eye(2), np.zeros(2))

    def moved(self, origin: ArrayLike, angle: float = 0, scale: float = 1, flip: bool = False) -> "Pen":
        """A pen on the same figure with its own origin and axes."""
        cos, sin, up = math.cos(angle) * scale, math.sin(angle) * scale, -1 if flip else 1
        matrix = np.array([(cos, sin), (-sin * up, cos * up)]) @ self.matrix
        return replace(self, matrix=matrix, origin=self.mm(origin))

    def mm(self, points: ArrayLike) -> Array:
        return np.asarray(np.asarray(points, float) @ self.matrix + self.origin)

    @property
    def away_from_light(self) -> Array:
        """A unit vector to the page's lower right, so that all shadows fall one way."""
        return np.asarray(np.array([0.66, 0.75]) @ np.linalg.inv(self.matrix) * self.scale)

    def layer(self, **attributes: object) -> "Pen":
        return replace(self, group=self.group.add(Group(debug=False, **attributes)))

    def clipped(self, shape: Shapes, name: str) -> "Pen":
        """A pen that draws only inside a shape. The name must be unique on its page."""
        clip = self.group.add(ClipPath(debug=False, id=name))
        clip.add(_path(self._data(_rings(shape), "L%.2f %.2f", "Z")))
        return self.layer(clip_path=f"url(#{name})")

    def areas(self, shapes: Shapes, fill: str = "none", line: str = "none", width: float = 0.2, **more: Any) -> None:
        self._add(self._data(_rings(shapes), "L%.2f %.2f", "Z"), fill, line, width, **more)

    def lines(self, shapes: Shapes, line: str, width: float = 0.2, **more: Any) -> None:
        if isinstance(shapes, BaseGeometry):
            shapes = [shapely.get_coordinates(part) for part in shapely.get_parts(shapes)]
        self._add(self._data(shapes, "L%.2f %.2f", ""), "none", line, width, **more)

    def curves(
        self, shapes: Iterable[ArrayLike], fill: str = "none", line: str = "none", width: float = 0.2, **more: Any
    ) -> None:
        """Cubic curves: a first point, then three for each segment."""
        self._add(self._data(shapes, "C%.2f %.2f %.2f %.2f %.2f %.2f", ""), fill, line, width, **more)

    def discs(
        self,
        centres: ArrayLike,
        radii: ArrayLike,
        fill: str = "none",
        line: str = "none",
        width: float = 0.2,
        **more: Any,
    ) -> None:
        circles = np.reshape(centres, (-1, 1, 2)) + _CIRCLE * np.reshape(radii, (-1, 1, 1))
        self.curves(circles, fill, line, width, **more)

    def text(self, text: str, at: ArrayLike, size: float, fill: str, weight: int = 400, anchor: str = "middle") -> None:
        """Level text with the middle of its capitals at a point. It must already be clean."""
        (x, y), em = self.mm(at), size * MM_PER_POINT
        insert = (number(x), number(y + em * CAP_HEIGHT / 2))
        self.group.add(
            Text(text, insert, debug=False, font_size=number(em), font_weight=weight, fill=fill, text_anchor=anchor)
        )

    def figure(self, width: float, height: float) -> Figure:
        return Figure(Markup(self.group.tostring()), width, height)

    def _data(self, shapes: Iterable[ArrayLike], segment: str, end: str) -> str:
        per_segment = segment.count("%") // 2
        arrays = [shape for shape in map(np.asarray, shapes) if len(shape) > 1]
        form = "".join(f"M%.2f %.2f{segment * ((len(shape) - 1) // per_segment)}{end}" for shape in arrays)
        return form % tuple(self.mm(np.concatenate(arrays)).ravel().tolist()) if arrays else ""

    def _add(
        self,
        data: str,
        fill: str,
        line: str,
        width: float,
        dash: tuple[float, ...] = (),
        opacity: float = 1,
        cap: str = "",
    ) -> None:
        if not data or fill == line == "none":
            return
        look: dict[str, object] = {"fill": fill} if fill != "none" else {}
        if line != "none":
            look |= {"stroke": line, "stroke_width": number(width * self.weight)}
        if dash:
            look["stroke_dasharray"] = " ".join(number(length * self.weight) for length in dash)
        if cap:
            look["stroke_linecap"] = cap
        if opacity < 1:
            look["opacity"] = number(opacity)
        self.group.add(_path(data, **look))


def _path(data: str, **look: object) -> Any:
    path = _Path(debug=False, **look)
    path["d"] = data
    return path


def _rings(shapes: Shapes) -> Iterable[ArrayLike]:
    if not isinstance(shapes, BaseGeometry):
        return shapes
    # Holes wind the other way from outlines, so they stay empty under either fill rule.
    rings = shapely.get_rings(shapely.orient_polygons(np.array(polygons_in(shapes), object)))
    return [shapely.get_coordinates(ring)[:-1] for ring in rings]
