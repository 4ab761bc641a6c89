"""What `kitgen check` says about each kind of file."""

import os
import re
from pathlib import Path

from kitgen.cli.event_findings import examine_event, examine_list, examine_pairings, examine_players, examine_results
from kitgen.cli.own_findings import examine_club, examine_scenario, examine_templates
from kitgen.cli.report import Findings
from kitgen.errors import KitgenError, counted, listed
from kitgen.files.text import read_bytes, read_text
from kitgen.files.toml import parse_toml
from kitgen.jobs.cures import as_options
from kitgen.layout.brief.drafting import make_brief
from kitgen.layout.brief.model import Wishes
from kitgen.layout.generate import generate
from kitgen.layout.rules.book import breaches
from kitgen.layout.rules.fairness import Fairness
from kitgen.layout.saved.read import read_layout
from kitgen.readers.armies.reading import looks_like_army, read_army
from kitgen.readers.people.kinds import headed_as_people
from kitgen.refusals import Refusal
from kitgen.scenario import builtin
from kitgen.scenario.loading import load_collection, load_scenario
from kitgen.scenario.model import Scenario
from kitgen.scenario.terrain import Collection
from kitgen.units import Size


def examine(name: str, table: Size | None) -> Findings:
    """Goes by a file's content, not its ending."""
    path = Path(name)
    if builtin.find(name, builtin.COLLECTIONS):
        return _collection(load_collection(name), table)
    if builtin.find(name, builtin.SCENARIOS):
        return examine_scenario(name, table)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir() raises for a name that is too long)
        return examine_templates(path)
    if os.path.isfile(path) and looks_like_army(path):  # noqa: PTH113
        return examine_list(path) if headed_as_people(path) else _army(path)
    if not _is_toml_or_json(path):
        return examine_list(path)
    text = read_text(path)
    if text.lstrip().startswith("{") or (text.strip() and path.suffix.lower() == ".json"):
        return _layout(path)
    keys = {key.lower() for key in parse_toml(text, name)}
    if not keys:
        raise KitgenError(f"{path} is empty. `kitgen new` writes a file to start from.")
    if keys & {"round", "rounds", "players", "table_count", "points", "section"} and "title" not in keys:
        return examine_event(path)
    # A file that shares a built-in's name is still the file.
    name = name if path.suffix else str(path.absolute())
    if keys & {"title", "sides", "deployment", "score", "card", "objective", "drop", "chart", "story"}:
        return examine_scenario(name, table)
    if keys & {"logo", "colours", "colors"} or ("name" in keys and keys <= {"name", "format"}):
        return examine_club(path)
    return _collection(load_collection(name), table)


def examine_as(kind: str, path: Path) -> Findings:
    readers = {"players": examine_players, "pairings": examine_pairings, "results": examine_results, "army": _army}
    return readers[kind](path)


def _is_toml_or_json(path: Path) -> bool:
    start = read_bytes(path)[:20_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    keyed = re.match(rb"(?:\s|#.*\n)*(?:\{|\[\[?\w+\]|(?!sep=)\w+ *=)", start)
    return bool(keyed) or path.suffix.lower() in (".toml", ".json")


def _collection(collection: Collection, table: Size | None) -> Findings:
    table = table or Scenario(title="any").table
    share, river = 100 * collection.area / table.area, collection.river
    count = sum(stock.count for stock in collection.pieces)
    blocking = sum(stock.area * stock.count for stock in collection.pieces if stock.blocks_sight)
    widest = max((len(stock.name) for stock in collection.pieces), default=0)
    lines = [f"{collection.name}: a terrain collection of {counted(count, 'piece')}", ""]
    for stock in collection.pieces:
        blocks = ["sight"] * stock.blocks_sight + ["vehicles"] * stock.blocks_vehicles
        size = f"{stock.length:.4g} x {stock.width:.4g} in"
        row = f"{stock.count:>4} x {stock.name:<{widest}}  {stock.kind:<9}{size:<17}{stock.shape:<6}"
        lines.append((row + f"blocks {listed(blocks)}" * bool(blocks)).rstrip())
    sections = [
        f"{s.count} x {s.name} ({s.length:.4g} in{f', {s.turn:g} degrees' * bool(s.turn)})" for s in river.sections
    ]
    wide = f", {river.width:.4g} in wide" if river.width else ""
    bridge, road = collection.bridge, collection.road
    owned = "as many as needed" if not bridge or bridge.count is None else str(bridge.count)
    lines += [
        "",
        f"River: {listed(sections) or 'a free curve'}{wide}",
        f"Bridges: {owned}" + (f", {bridge.size[0]:.4g} x {bridge.size[1]:.4g} in" if bridge else ""),
        f"Roads: {f'{road.width:.4g} in wide' if road else 'none'}",
        "",
        f"Together the pieces cover {share:.1f}% of a {table.label()} table, and those that block sight "
        f"{100 * blocking / table.area:.1f}%.",
    ]
    problems = {name: _trial(name, collection, table) for name in builtin.names(builtin.SCENARIOS)}
    lines += [f"{name}: {problem or 'enough for a fair table.'}" for name, problem in problems.items()]
    traits = ("name", "kind", "count", "length", "width", "shape", "blocks_sight", "blocks_vehicles")
    data = {
        "kind": "terrain",
        "name": collection.name,
        "pieces": [{trait: getattr(stock, trait) for trait in traits} for stock in collection.pieces],
        "river": river.model_dump(),
        "bridge": bridge and {"width": bridge.size[0], "length": bridge.size[1], "count": bridge.count},
        "road": road and road.model_dump(),
        "table": table._asdict(),
        "cover": round(share, 1),
        "problems": {name: problem for name, problem in problems.items() if problem},
    }
    return Findings(lines, data)


def _trial(scenario: str, collection: Collection, table: Size) -> str:
    """Why the collection cannot make a table for a scenario, found by making one."""
    try:
        generate(make_brief(load_scenario(scenario), Wishes(table, collection)), "check")
    except Refusal as refusal:
        return refusal.worded(as_options())
    return ""


def _layout(path: Path) -> Findings:
    layout = read_layout(path)
    fairness = Fairness(layout)
    broken = breaches(layout)
    lines = [
        f"A saved layout for {layout.scenario}, seed {layout.seed}, on a {layout.table.label()} table",
        f"{counted(len(layout.pieces), 'piece')} and {counted(len(layout.bridges), 'bridge')}. Terrain covers "
        f"{fairness.total_cover:.1f}%, and {fairness.clear_lines:.0f}% of sight lines are clear.",
        *([f"Warning: {breach}." for breach in broken] or ["It holds every table rule."]),
    ]
    data = {
        "kind": "layout",
        "scenario": layout.scenario,
        "seed": layout.seed,
        "table": layout.table._asdict(),
        "pieces": len(layout.pieces),
        "bridges": len(layout.bridges),
        "fords": len(layout.fords),
        "objectives": len(layout.objectives),
        "cover": round(fairness.total_cover, 1),
        "warnings": [{"rule": breach.rule, "text": breach.text, "pieces": breach.pieces} for breach in broken],
    }
    return Findings(lines, data)


def _army(path: Path) -> Findings:
    army = read_army(path)
    worth = f", {counted(army.points, 'point')}" if army.points is not None else ""
    names = [f"{unit.custom_name} ({unit.name})" if unit.custom_name else unit.name for unit in army.units]
    widest = min(max(map(len, names)), 60)
    lines = [f"{army.name or path.name}: an army list of {counted(len(names), 'unit')}{worth}", ""]
    for number, (name, unit) in enumerate(zip(names, army.units, strict=True), 1):
        points = "" if unit.points is None else f"{unit.points:g}"
        lines.append(f"{number:>4}  {name:<{widest}}  {points:>6}  {unit.type or 'type unknown'}")
    units = [
        {"name": unit.name, "points": unit.points, "type": unit.type, "custom_name": unit.custom_name or None}
        for unit in army.units
    ]
    data = {"kind": "army", "name": army.name or None, "points": army.points, "units": units, "notes": army.notes}
    return Findings(lines + [f"Note: {note}" for note in army.notes], data)
