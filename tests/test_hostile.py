"""Seeded mutations of every kind of input. Each is read or refused, and none gives a traceback."""

import copy
import json
import tomllib
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kitgen.club.look import load_club
from kitgen.dice import Dice
from kitgen.errors import KitgenError
from kitgen.event.clock import parse_date, parse_minutes, parse_time
from kitgen.event.loading import load_event
from kitgen.files.toml import key_lines, parse_toml
from kitgen.jobs import values
from kitgen.layout.saved.read import parse_layout
from kitgen.readers.people.pairings import read_pairings
from kitgen.readers.people.players import read_players
from kitgen.scenario import builtin
from kitgen.scenario.loading import load_collection, load_scenario
from kitgen.typeset.markup import passages
from kitgen.units import parse_length, parse_percent_range, parse_piece, parse_table
from tests.support.paper import print_faults, text_of

STORED = Path(__file__).parent / "stored"
ODD = [
    0,
    -1,
    13,
    10**30,
    0.5,
    1e308,
    True,
    "",
    "centre",
    "30D100",
    "<&{{ }}",
    "../x",
    "\0",
    [],
    [1],
    [["a"]],
    {},
    {"a": 1},
]
TYPED = st.text("0123456789²٣xXdD×+-–.,:;/'\" \n\t\0%#*|=[]{}cmftpa", max_size=30) | st.text(max_size=10)
IN_ONE_FOLDER = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def written(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {written(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(written, value))}]" if isinstance(value, list) else json.dumps(value, default=str)


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list) and key not in ("coordinates", "centre_line", "measures"):
            yield from places(value)


def mutated(data, draw):
    data = copy.deepcopy(data)
    for _ in range(draw(st.integers(1, 3))):
        spots = list(places(data))
        holder, key = spots[draw(st.integers(0, len(spots) - 1))]
        holder[key] = copy.deepcopy(draw(st.sampled_from(ODD)))
    return data


def read_or_refused(read, source):
    try:
        return read(source) is not None
    except KitgenError as error:
        return len(str(error)) > 10


@given(TYPED)
@pytest.mark.parametrize(
    "parse",
    [
        Dice.parse,
        Dice().span,
        parse_table,
        parse_piece,
        parse_length,
        parse_percent_range,
        values.positions,
        parse_date,
        parse_time,
        parse_minutes,
        passages,
        key_lines,
        lambda text: parse_toml(text, "typed"),
    ],
)
def test_anything_typed(parse, text):
    assert read_or_refused(parse, text)


@IN_ONE_FOLDER
@given(st.data())
@pytest.mark.parametrize(
    ("path", "read"),
    [
        (builtin.SCENARIOS / "supply-drop.toml", lambda path: load_scenario(str(path))),
        (builtin.SCENARIOS / "ditched.toml", lambda path: load_scenario(str(path))),
        (builtin.COLLECTIONS / "river-sections.toml", lambda path: load_collection(str(path))),
        (builtin.STARTERS / "event.toml", load_event),
        (STORED / "club-1.toml", load_club),
    ],
)
def test_any_value_in_a_file(tmp_path, path, read, data):
    changed = mutated(tomllib.loads(path.read_text("utf-8")), data.draw)
    (tmp_path / "own.toml").write_text("".join(f"{key} = {written(value)}\n" for key, value in changed.items()))
    assert read_or_refused(read, tmp_path / "own.toml")


@given(st.data())
def test_any_value_in_a_saved_layout(data):
    saved = json.loads((STORED / "bridgehead-layout-1.json").read_text("utf-8"))
    assert read_or_refused(lambda text: parse_layout(text, "saved"), json.dumps(mutated(saved, data.draw)))


@IN_ONE_FOLDER
@given(st.integers(0, 400), st.binary(max_size=6), st.sampled_from([read_players, lambda path: read_pairings(path, 1)]))
def test_any_bytes_in_a_list(tmp_path, at, junk, read):
    whole = (STORED / "event-1" / "players.csv").read_bytes()
    (tmp_path / "list.csv").write_bytes(whole[:at] + junk + whole[at + 3 :])
    assert read_or_refused(read, tmp_path / "list.csv")


def test_a_stray_cell_far_out_in_a_spreadsheet_is_refused_before_it_fills_memory(refusal, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Name"])
    book.active["CV200000"] = "stray"
    book.save(tmp_path / "far.xlsx")
    assert "row 200,000 and column CV" in refusal("check far.xlsx")


def test_hostile_text_stays_text_in_every_new_place(kitgen, tmp_path):
    odd = "<b>&{{ 7*7 }}../\\u0007"
    long = "W" * 300
    (tmp_path / "own.toml").write_text(
        f'title = "{odd}"\nstatus = "{long}"\nsides = ["{odd}", "{long}"]\n[[objective]]\nname = "{odd}"\n'
        f'[[objective]]\nname = "{long}"\n[[drop]]\nname = "{odd}"\nturn = 1\ndice = "4D6"\n'
        f'[[drop]]\nname = "{long}"\nturn = 2\ndice = "4D6"\n[[score]]\nper = "drop"\ntext = "{odd}"'
    )
    (tmp_path / "club.toml").write_text(f'name = "{odd}{long}"')
    result = kitgen("kit own.toml --club club.toml --format pdf,svg,csv --seed", "../{{ 7*7 }}<")
    assert all(path.is_relative_to(tmp_path / "output") and ".." not in path.parts for path in result.paths())
    text = text_of(result.path("kit.pdf"))
    assert "<b>&{{ 7*7 }}../" in text and "&amp" not in text and "&lt" not in text
    assert [fault for path in result.paths(".pdf") for fault in print_faults(path)] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".".join("a" * 5000) + " = 1", "nests over 20 deep"),
        ("story = " + "[" * 50 + "]" * 50, "nests over 20 deep"),
        ("setup = [" + '"a",' * 30_000 + "]", "over 20,000 keys and values"),
        ("#" * 300_000, "over 200,000 characters"),
        ("".join(f"key{n} = 1\n" for n in range(5000)), "and more faults"),
    ],
    ids=lambda value: value[:12],
)
def test_a_scenario_past_a_limit_is_refused(refusal, tmp_path, text, message):
    (tmp_path / "big.toml").write_text(f'title = "Big"\n{text}')
    assert message in refusal("kit big.toml")


def test_terrain_too_small_to_fill_a_table_is_refused(refusal, tmp_path):
    (tmp_path / "grit.toml").write_text('[[piece]]\nname = "Grit"\nkind = "rocks"\nsize = "1x1"\ncount = 1000\n' * 2)
    assert "would need over 144" in refusal("map ditched --terrain grit.toml")
