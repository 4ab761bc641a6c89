"""Layouts as GeoJSON files. The shapes are the truth: distances are written for other programs, never read."""

import json
import re
from typing import Any

from shapely import Polygon

from kitgen.layout.curves import as_points, points_of
from kitgen.layout.measures import Measure, bridge_measures, piece_measures
from kitgen.layout.model import Layout, River

FORMAT = 1


def layout_json(layout: Layout) -> str:
    rules = {key: "{:g}-{:g}".format(*v) if isinstance(v, tuple) else float(v) for key, v in layout.rules}
    head = {
        "type": "FeatureCollection",
        "format": FORMAT,
        "scenario": layout.scenario,
        "seed": layout.seed,
        "table": {"length": layout.table.length, "depth": layout.table.depth},
        "collection": layout.collection,
        "ground": layout.ground,
        "symmetric": layout.symmetric,
        "crash_stretches": layout.crash_stretches,
        "table_rules": rules,
    }
    lines = [f" {_dump(key)}: {_dump(value)}," for key, value in head.items()]
    features = ",\n".join(
        f'  {{"type": "Feature",\n   "properties": {_dump(properties)},\n   "geometry": {_dump(_geometry(shape))}}}'
        for properties, shape in _features(layout)
    )
    return "\n".join(["{", *lines, ' "features": [', features, " ]", "}", ""])


def _dump(value: Any) -> str:
    # A lone surrogate, from a file name in another encoding, can only be written as an escape.
    text = json.dumps(_plain(value), ensure_ascii=False)
    return re.sub("[\ud800-\udfff]", lambda found: f"\\u{ord(found[0]):04x}", text)


def _plain(value: Any) -> Any:
    """Whole numbers without their ".0", as someone editing the file would write them."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _geometry(shape: Polygon) -> dict[str, Any]:
    ring = as_points(points_of(shape))
    return {"type": "Polygon", "coordinates": [[*ring, ring[0]]]}


def _measures(measures: tuple[Measure, ...]) -> list[dict[str, Any]]:
    return [{"point": one.point, "edge": one.edge, "distance": one.distance} for one in measures]


def _river(river: River) -> dict[str, Any]:
    properties: dict[str, Any] = {"role": "river", "width": river.width}
    if river.sections:
        properties["sections"] = [section.name for section in river.sections]
        properties["section_turns"] = [section.turn for section in river.sections]
        properties["section_lines"] = [section.line for section in river.sections]
    return properties | {"centre_line": river.line}


def _features(layout: Layout) -> list[tuple[dict[str, Any], Polygon]]:
    features: list[tuple[dict[str, Any], Polygon]] = []
    for piece in layout.pieces:
        keys = ("label", "name", "kind", "shape", "look", "blocks_sight", "blocks_vehicles", "linear")
        traits = {key: getattr(piece, key) for key in keys}
        measures = _measures(piece_measures(piece, layout.table))
        features.append(({"role": "terrain", **traits, "measures": measures}, piece.outline))
    for bridge in layout.bridges:
        measures = _measures(bridge_measures(bridge, layout.table))
        features.append(({"role": "bridge", "label": bridge.label, "measures": measures}, bridge.outline))
    if layout.river:
        features.append((_river(layout.river), layout.river.water))
    for road in layout.roads:
        features.append(({"role": "road", "width": road.width, "centre_line": road.line}, road.outline))
    return features + [({"role": "zone", "side": side}, zone) for side, zone in enumerate(layout.zones)]
