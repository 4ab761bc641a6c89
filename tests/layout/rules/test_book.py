import json
from dataclasses import replace
from pathlib import Path

import pytest
import shapely

from kitgen.layout.brief.drafting import make_brief
from kitgen.layout.brief.model import Wishes
from kitgen.layout.generate import generate
from kitgen.layout.rules import book
from kitgen.layout.rules.fairness import Fairness
from kitgen.layout.rules.kinds import Breach, Check
from kitgen.layout.saved.read import parse_layout
from kitgen.scenario.loading import load_scenario
from tests.support.referee import sight


def table_with(**rings):
    """Each piece is a ruin, with its name for an id."""
    features = [
        {"properties": {"role": "terrain", "kind": "ruin", "id": name}, "geometry": shape.__geo_interface__}
        for name, shape in rings.items()
    ]
    return {"scenario": "any", "table": {"length": 72, "depth": 48}, "features": features}


def test_a_breach_names_its_pieces(kitgen, tmp_path):
    boxes = {"one": (2, 2, 20, 12), "near": (21, 2, 30, 8), "askew": (50.5, 40, 56.5, 43), "off": (68, 20, 74, 23)}
    (tmp_path / "own.json").write_text(json.dumps(table_with(**{k: shapely.box(*box) for k, box in boxes.items()})))
    named = [(one["rule"], *one["pieces"]) for one in json.loads(kitgen("check own.json --json").out)["warnings"]]
    assert {("T3", "one", "near"), ("T3", "off"), ("T9", "askew"), ("T6", "one", "near", "off")} <= set(named)


def test_a_blocked_lane_names_only_what_is_in_the_way():
    saved = json.loads((Path(__file__).parents[2] / "stored" / "bridgehead-layout-1.json").read_text("utf-8"))
    saved["features"] = [f for f in saved["features"] if f["properties"]["role"] != "terrain"]
    saved["features"] += table_with(cliff=shapely.box(1, 2, 71, 3), aside=shapely.box(1, 44, 4, 47))["features"]
    lanes = [one for one in book.breaches(parse_layout(json.dumps(saved), "own")) if one.rule == "T5"]
    assert [one.pieces for one in lanes] == [("cliff",)] * 2


def test_sight_passes_through_the_notch_of_a_concave_piece():
    saved = table_with(u=shapely.box(20.213, 3.107, 50.319, 30.071) - shapely.box(24.137, 8.243, 46.411, 31))
    saved["features"][0]["properties"]["blocks_sight"] = True
    fairness = Fairness(parse_layout(json.dumps(saved), "own"))
    assert (fairness.clear_lines, *fairness.hidden) == pytest.approx(sight(saved), abs=0.01)


def test_repair_mends_a_rule_that_placing_knows_nothing_of(monkeypatch):
    def first_try_only(brief, seed, attempt):
        assert attempt == 0
        return brief.bare

    brief = make_brief(load_scenario("kittyhawk"), Wishes())
    unwanted = generate(brief, "1").pieces[0]

    def extra(layout):
        return [Breach("T99", "Not there", (one.id,)) for one in layout.pieces if one.outline == unwanted.outline]

    monkeypatch.setattr(book, "RULES", (*book.RULES, Check(extra)))
    monkeypatch.setattr("kitgen.layout.generate._crossing", first_try_only)
    book.breaches.cache_clear()
    assert unwanted.outline not in [piece.outline for piece in generate(brief, "1").pieces]
    book.breaches.cache_clear()


def test_the_fairness_box_is_judged_by_the_limits_that_the_check_uses():
    layout = generate(make_brief(load_scenario("kittyhawk"), Wishes()), "1")
    strict = replace(layout, rules=layout.rules.model_copy(update={"blocking_difference": 0}))
    assert [name for name, one in book.readings(Fairness(strict)).items() if not one.holds] == ["blocking"]
    assert [one.rule for one in book.breaches(strict)] == ["T6"]
