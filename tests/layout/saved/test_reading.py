import json
from pathlib import Path

import pytest

from tests.support.paper import print_faults, text_of
from tests.support.referee import broken_rules, features, load

STORED = Path(__file__).parents[2] / "stored"


def moved(saved, role, label, dx, dy):
    for feature in saved["features"]:
        if feature["properties"]["role"] == role and feature["properties"].get("label") == label:
            feature["geometry"]["coordinates"] = [[[x + dx, y + dy] for x, y in feature["geometry"]["coordinates"][0]]]
    return saved


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("kit bridgehead", "--terrain river-sections --table 180x120cm --symmetric"),
        ("map bridgehead", "--cover 12 --bridge-at 5,40 --terrain winter"),
        ("overlay kittyhawk", "--terrain desert"),
    ],
)
def test_a_saved_layout_prints_again_exactly(kitgen, command, options):
    first = kitgen(f"{command} {options} --seed 5 --format pdf,svg,json --out first")
    again = kitgen(f"{command} --format pdf,svg,json --out again --layout", first.path(".json"))
    assert [path.read_bytes() for path in again.paths()] == [path.read_bytes() for path in first.paths()]


def test_the_cutouts_of_a_saved_layout_are_those_of_its_seed(kitgen):
    path = kitgen("map bridgehead --seed 5 --format json").path(".json")
    by_seed = kitgen("cutouts bridgehead --river --seed 5 --format pdf --out a").path(".pdf")
    by_file = kitgen("cutouts bridgehead --river --format pdf --out b --layout", path).path(".pdf")
    assert by_file.read_bytes() == by_seed.read_bytes()


@pytest.mark.parametrize(
    ("scenario", "role", "kind", "to", "rule"),
    [
        ("bridgehead", "terrain", "building", (0.3, 0.3), "T9"),
        ("bridgehead", "terrain", "wood", (200, 0), "T3"),
        ("bridgehead", "bridge", None, (0, 9), "T7"),
        ("bridgehead", "bridge", None, (0, 9), "T2"),
        ("bridgehead", "river", None, (0, 7), "T1"),
        ("kittyhawk-down", "terrain", "building", None, "T10"),
    ],
)
def test_a_moved_piece_is_measured_afresh_and_warned_of(kitgen, tmp_path, scenario, role, kind, to, rule):
    saved = load(STORED / f"{scenario}-layout-1.json")
    thing = next(one for one in features(saved, role) if one.get("kind") == kind)
    dx, dy = to or (round(36 - thing["at"].centroid.x), round(24 - thing["at"].centroid.y))
    path = tmp_path / "edited.json"
    path.write_text(json.dumps(moved(saved, role, thing.get("label"), dx, dy)))
    result = kitgen(f"map {scenario} --format pdf,json --layout", path)
    assert f"(rule {rule})" in result.err
    assert f"(rule {rule})" in text_of(result.path(".pdf"))
    assert rule in broken_rules(load(result.path(".json")))
    assert print_faults(result.path(".pdf")) == []


@pytest.mark.parametrize(("keep", "rules"), [(lambda y: False, {"T4", "T8"}), (lambda y: y < 24, {"T4", "T6", "T8"})])
def test_removed_pieces_are_warned_of(kitgen, tmp_path, keep, rules):
    saved = load(STORED / "kittyhawk-down-layout-1.json")
    saved["features"] = [f for f in saved["features"] if keep(f["geometry"]["coordinates"][0][0][1])]
    (tmp_path / "edited.json").write_text(json.dumps(saved))
    assert {w["rule"] for w in json.loads(kitgen("check edited.json --json").out)["warnings"]} >= rules - {"T8"}


def test_a_blocked_lane_is_warned_of(kitgen, tmp_path):
    saved = load(STORED / "bridgehead-layout-1.json")
    cliff = {"type": "Polygon", "coordinates": [[[1, 2], [71, 2], [71, 3], [1, 3], [1, 2]]]}
    saved["features"].append({"geometry": cliff, "properties": {"role": "terrain", "kind": "rocks"}})
    (tmp_path / "edited.json").write_text(json.dumps(saved))
    assert "cannot drive from the bottom edge to bridge A (rule T5)" in kitgen("check edited.json").out


def test_the_new_distances_are_printed(kitgen, tmp_path):
    square = {"type": "Polygon", "coordinates": [[[3, 15], [11, 15], [11, 21], [3, 21], [3, 15]]]}
    piece = {"geometry": square, "properties": {"role": "terrain", "label": "8", "name": "Chapel", "kind": "ruin"}}
    saved = {
        "format": 1,
        "scenario": "kittyhawk-down",
        "seed": "1",
        "table": {"length": 72, "depth": 48},
        "features": [piece],
    }
    (tmp_path / "edited.json").write_text(json.dumps(moved(saved, "terrain", "8", 55, 20)))
    assert "8 Chapel 6 R 7 T" in text_of(kitgen("map kittyhawk --layout edited.json").path(".pdf"))


def test_the_layout_being_printed_is_never_written_over(kitgen):
    path = kitgen("kit bridgehead --seed 1 --format json --out here").path(".json")
    path.write_text(edited := json.dumps(load(path) | {"note": "mine"}))
    assert kitgen("kit bridgehead --format json --out here --layout", path).status == 0
    assert path.read_text() == edited


def test_damaged_layouts_are_refused_with_the_place(refusal, tmp_path):
    text = (STORED / "bridgehead-layout-1.json").read_text("utf-8")
    for damaged, message in [
        (text.replace('"seed":', '"seed"'), "line 5, column"),
        (text.replace('"wood"', '"forrest"', 1), "properties kind"),
        (text.replace('"format": 1', '"format": 9'), "newer kitgen"),
        (text.replace("[[[", "[[[1", 1), "first and last points of the"),
        (text.replace("[[[", "[[[50,", 1), "no decimal comma"),
        ("[1, 2]", "not a saved layout"),
    ]:
        (tmp_path / "bad.json").write_text(damaged, "utf-8")
        assert message in refusal("map bridgehead --layout bad.json")
    assert "has a river" in refusal("map kittyhawk --layout", STORED / "bridgehead-layout-1.json")
    assert "--cover cannot change it" in refusal(
        "map bridgehead --cover 9 --layout", STORED / "bridgehead-layout-1.json"
    )


@pytest.mark.parametrize("scenario", ["bridgehead", "kittyhawk-down", "every-feature"])
def test_files_in_format_1_still_open_whole(kitgen, scenario):
    """The files in tests/stored were written by earlier releases. They are never to be changed."""
    path = STORED / f"{scenario}-layout-1.json"
    options = ["--layout", path, "--format", "pdf,json"]
    result = kitgen("kit", STORED / f"{scenario}.toml", *options)
    assert "Warning" not in result.err
    assert load(result.path(".json")) == load(path)
    assert json.loads(kitgen("check --json", STORED / "terrain-1.toml").out)["problems"] == {}
