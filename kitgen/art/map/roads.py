"""Roads and railways."""

from collections.abc import Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kitgen.art.canvas.pen import Pen
from kitgen.geometry.curves import offset
from kitgen.layout.model import Layout


def draw_roads(pen: Pen, layout: Layout, c: Mapping[str, str], mono: bool) -> None:
    marked = mono or layout.ground == "city"
    paved = shapely.GeometryCollection([road.outline for road in layout.roads]).buffer(0.02, quad_segs=1) & layout.top
    pen.areas(paved, c["road"], c["road_line"], 0.22)
    for index, road in enumerate(layout.roads):
        if road.line:
            shares = (0,) if marked else (-0.17, 0.17)
            ruts: BaseGeometry = shapely.MultiLineString(
                [offset(np.array(road.line), road.width * share) for share in shares]
            )
            dash = (2, 2) if marked else (5, 0.9, 1.6, 0.9)
            for earlier in layout.roads[:index]:
                ruts = ruts - earlier.outline if ruts.intersects(earlier.outline) else ruts
            pen.lines(ruts & layout.top, c["rut"], 0.25 if marked else 0.16, dash=dash)
