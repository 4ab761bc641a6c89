"""Opens a saved layout, which may have been edited by hand or written by another program."""

import json
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon

from kitgen.errors import KitgenError
from kitgen.files.faults import check_format, report, validated
from kitgen.files.text import read_text
from kitgen.geometry.curves import Point, as_points, points_of
from kitgen.layout.brief.adopting import adopted, river_suits
from kitgen.layout.brief.bare import NUMERALS
from kitgen.layout.lines.mirroring import swapped, swapped_river, swapped_shape
from kitgen.layout.model import Crossing, Layout, Marker, Piece, River, Road, Section
from kitgen.layout.saved.schema import Properties, SavedFile
from kitgen.layout.saved.write import FORMAT
from kitgen.layout.sides import Home
from kitgen.scenario.features import MOST_CROSSINGS, MOST_OBJECTIVES
from kitgen.scenario.model import Scenario
from kitgen.scenario.terrain import TRAITS
from kitgen.units import Size


def read_layout(path: Path) -> Layout:
    return parse_layout(read_text(path), str(path))


def parse_layout(text: str, path: str) -> Layout:
    data = _json(text, path)
    check_format(data, FORMAT, path)
    saved = validated(SavedFile, data, path)
    table, rivers, zones = (Size(saved.table.length, saved.table.depth), saved.having("river"), saved.having("zone"))
    crossings, markers = saved.having("bridge", "ford"), saved.having("objective")
    if len(rivers) > 1 or len(crossings) > MOST_CROSSINGS or len(markers) > MOST_OBJECTIVES:
        limit = (
            f"a table has at most one river, {MOST_CROSSINGS} crossings and {MOST_OBJECTIVES} objectives. Remove some."
        )
        raise report([(("features",), limit)], path)
    layout = Layout(
        scenario=saved.scenario,
        seed=saved.seed,
        table=table,
        rules=saved.table_rules,
        collection=saved.collection,
        ground=saved.ground,
        homes=saved.deployment,
        zone_depths=_zone_depths([zone for _, zone in zones], Home(saved.deployment, (0, 0), table)),
        drop_lines=tuple((line[0], line[1]) for line in saved.drop_lines)
        or tuple(((start, table.depth / 2), (end, table.depth / 2)) for start, end in saved.crash_stretches),
        objectives=tuple(
            Marker(
                about.label or NUMERALS[n],
                about.name or "Objective",
                spot.bounds[:2],
                about.hold,
                about.fixed,
                about.side if about.side in (0, 1) else None,
            )
            for n, (about, spot) in enumerate(markers)
        ),
        river=_river(*rivers[0], table, path) if rivers else None,
        crossings=tuple(
            Crossing(about.label or ascii_uppercase[n], deck, about.role == "ford")
            for n, (about, deck) in enumerate(crossings)
        ),
        roads=tuple(
            Road(shape, about.width, _inside(about.centre_line, shape)) for about, shape in saved.having("road")
        ),
        pieces=tuple(_piece(about, shape, n) for n, (about, shape) in enumerate(saved.having("terrain"), 1)),
    )
    return replace(layout, symmetric=saved.symmetric and _still_paired(layout))


def for_scenario(layout: Layout, scenario: Scenario, path: str) -> Layout:
    """The saved table, with the zones, drops and objectives of the scenario that is to be played on it."""
    if not river_suits(layout, scenario):
        has, needs = (
            ("a", "one that runs the other way" if scenario.river else "none") if layout.river else ("no", "one")
        )
        raise KitgenError(
            f"{path} was made for {layout.scenario} and has {has} river, but {scenario.title} has {needs}. "
            f"Print it with that scenario, or leave out --layout."
        )
    return adopted(layout, scenario)


def _zone_depths(zones: list[Polygon], home: Home) -> tuple[float, float]:
    depths = [0.0, 0.0]
    for zone in zones:
        reaches = home.distances(points_of(zone)).max(axis=0).round(2)
        depths[int(reaches.argmin())] = float(reaches.min())
    return depths[0], depths[1]


def _json(text: str, path: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith("{") and isinstance(error, json.JSONDecodeError):
            raise KitgenError(
                f"{path}, line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}). "
                "Look for a missing or extra comma, quote or bracket there."
            ) from None
        data = None
    if not isinstance(data, dict) or "features" not in data:
        raise KitgenError(f"{path} is not a saved layout. `kitgen map SCENARIO --format json` makes one.")
    return data


def _piece(about: Properties, outline: Polygon, number: int) -> Piece:
    kind = about.kind or "wood"
    usual = TRAITS[kind]
    return Piece(
        label=about.label or str(number),
        name=about.name or kind.title(),
        kind=kind,
        shape=about.shape or ("oval" if len(points_of(outline)) > 8 else "rect"),
        look=about.look if about.look in usual.looks else "",
        blocks_sight=usual.blocks_sight if about.blocks_sight is None else about.blocks_sight,
        blocks_vehicles=usual.blocks_vehicles if about.blocks_vehicles is None else about.blocks_vehicles,
        linear=usual.linear if about.linear is None else about.linear,
        outline=outline,
    )


def _inside(line: tuple[Point, ...], shape: Polygon) -> tuple[Point, ...]:
    """A saved centre line, unless its shape has been moved away from it."""
    left, _, right, _ = shape.bounds
    points = np.array([point for point in line if left <= point[0] <= right]).reshape(-1, 2)
    if len(points) < 2 or not shapely.dwithin(shape, shapely.points(points), 0.05).all():
        return ()
    banks = shapely.distance(shape.exterior, shapely.points(points))
    return line if np.median(banks) > 0.8 * shape.area / shape.length else ()


def _river(about: Properties, water: Polygon, table: Size, path: str) -> River:
    """Its shape says which way it runs."""
    long, deep = np.ptp(points_of(water), axis=0) / table
    if deep <= long:
        return _river_along(about, water, path)
    turned = {
        "centre_line": swapped(about.centre_line),
        "section_lines": tuple(map(swapped, about.section_lines)),
        "section_turns": tuple(0.0 - turn for turn in about.section_turns),
    }
    return swapped_river(_river_along(about.model_copy(update=turned), swapped_shape(water), path))


def _river_along(about: Properties, water: Polygon, path: str) -> River:
    line = _inside(about.centre_line, water)
    if line and about.width and len(about.sections) == len(about.section_turns) == len(about.section_lines):
        sections = zip(about.sections, about.section_turns, about.section_lines, strict=True)
        return River(water, about.width, line, tuple(Section(*section) for section in sections))
    left, bottom, right, top = water.bounds
    if right - left < 6:
        raise KitgenError(f"{path}, features: the river must run from one edge to the opposite one. Redraw it.")
    xs = np.linspace(left + 0.001, right - 0.001, round(right - left) + 1)
    middles = [(water & LineString([(x, bottom), (x, top)])).centroid.y for x in xs]
    line = as_points(np.stack([xs, middles], axis=1))
    return River(water, round(water.area / LineString(line).length, 1), line)


def _still_paired(layout: Layout) -> bool:
    centres = np.array([piece.frame.centre for piece in layout.pieces]).reshape(-1, 2)
    return all(np.abs(centres - twin).sum(axis=1).min() < 0.05 for twin in layout.table - centres)
