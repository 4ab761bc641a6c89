"""Swaps x and y, so that a river across the table is made and checked by the same code as one along it."""

from dataclasses import replace

import shapely
from shapely import Polygon

from kitgen.geometry.curves import Point
from kitgen.layout.model import Layout, River, Section
from kitgen.scenario.features import Homes
from kitgen.units import Size

_HOMES: dict[Homes, Homes] = {"long edges": "short edges", "short edges": "long edges", "corners": "corners"}


def swapped(line: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple((y, x) for x, y in line)


def swapped_shape(shape: Polygon) -> Polygon:
    return shapely.transform(shape, lambda points: points[:, ::-1])


def swapped_river(river: River) -> River:
    sections = tuple(Section(one.name, 0.0 - one.turn, swapped(one.line)) for one in river.sections)
    return River(swapped_shape(river.water), river.width, swapped(river.line), sections, not river.across)


def mirrored(layout: Layout) -> Layout:
    """The table without its roads and terrain. Its "long edges" are the bottom and the top, whatever their length."""
    return replace(
        layout,
        table=Size(*layout.table[::-1]),
        homes=_HOMES[layout.homes],
        drop_lines=tuple(((a[1], a[0]), (b[1], b[0])) for a, b in layout.drop_lines),
        objectives=tuple(replace(one, point=one.point[::-1]) for one in layout.objectives),
        river=layout.river and swapped_river(layout.river),
        crossings=tuple(replace(one, outline=swapped_shape(one.outline)) for one in layout.crossings),
        roads=(),
        pieces=(),
    )
