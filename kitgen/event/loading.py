"""Reads an event file and every file that it names, and reports all of their faults at once."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from kitgen.club.logo import Logo, read_logo
from kitgen.club.look import Club, load_club
from kitgen.errors import KitgenError, listed, nearest, quoted
from kitgen.event.model import FORMAT, EventFile, OwnTable, Round
from kitgen.event.schedule import doubts, schedule
from kitgen.files.faults import Fault, check_format, report, validated
from kitgen.files.text import read_text
from kitgen.files.toml import Place, parse_toml
from kitgen.layout.brief.model import Brief, Wishes
from kitgen.layout.model import Layout
from kitgen.layout.saved.read import read_layout
from kitgen.layout.scenery import brief_for
from kitgen.readers.people.pairings import MOST_TABLES, Listed, read_pairings
from kitgen.readers.people.players import Player, read_players
from kitgen.refusals import Refusal, Remedy, Wording
from kitgen.scenario.loading import load_collection, load_scenario, played_from
from kitgen.scenario.model import Scenario

T = TypeVar("T")
AS_KEYS: Wording = {
    Remedy.LARGER_TABLE: "Choose a larger table size.",
    Remedy.SMALLER_TABLE: "Choose a smaller table size.",
    Remedy.TABLE_OF: "Try the table size {figure}.",
    Remedy.LONGER_TABLE: "Use a table size at least {figure} inches long.",
    Remedy.DEEPER_TABLE: "Use a table size at least {figure} inches deep.",
    Remedy.RIVER_SHAPE_OF: "Set river_shape to {figure}.",
    Remedy.OTHER_LANDSCAPE: "Set landscape to {figure}.",
}
"""The cures for a refused table that an event file has keys for."""


@dataclass(frozen=True)
class RoundPlan:
    number: int
    scenario: Scenario
    drawn: bool = False
    source: Path | None = None
    listed: tuple[Listed, ...] = ()

    @property
    def sided(self) -> bool:
        """Whether the two players have different roles."""
        return any(score.side for score in self.scenario.scores)


@dataclass(frozen=True)
class TableOrder:
    """What one table is to be made from."""

    number: int
    name: str
    seed: str
    wishes: Wishes
    saved: Layout | None = None
    source: Path | None = None


@dataclass(frozen=True)
class Event:
    file: EventFile
    path: Path
    seed: str
    rounds: tuple[RoundPlan, ...]
    players: list[Player]
    logo: Logo | None
    usual: Wishes
    own_tables: dict[int, TableOrder]
    warnings: list[str]
    club: Club | None = None

    @property
    def folder(self) -> Path:
        """Where its pack goes, unless another folder is given."""
        return Path("output", re.sub(r"[\W_]+", "-", self.file.name.casefold()).strip("-")[:60].strip("-") or "event")

    def table(self, number: int) -> TableOrder:
        return self.own_tables.get(number) or TableOrder(number, "", _seed(self.file, self.seed, number), self.usual)

    def is_usual(self, number: int) -> bool:
        """Whether a table is laid like any other, though it may have a name or be kept for someone."""
        own = (table for table in self.file.tables if table.number == number)
        return not any(table.model_fields_set - {"number", "name", "kept_for"} for table in own)


def _seed(file: EventFile, seed: str, number: int) -> str:
    return seed if file.same_tables else f"{seed}-table-{number}"


class _Reader:
    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        self.faults: list[Fault] = []
        self.warnings: list[str] = []
        self.scenario = cache(lambda name: load_scenario(name, self.folder).for_event())
        self.collection = cache(lambda name: load_collection(name, self.folder))

    def beside(self, name: str) -> Path:
        return self.folder / name.replace("\\", "/")

    def tried(self, place: Place, name: str, read: Callable[[str], T]) -> T | None:
        """What a key names, or None if it names nothing or is at fault."""
        try:
            return read(name) if name else None
        except KitgenError as error:
            self.faults.append((place, str(error)))
            return None

    def round(self, index: int, entry: Round, file: EventFile, only: int | None) -> RoundPlan | None:
        place, word = ("round", index, "pairings"), entry.pairings.lower() or ("draw" if file.players else "blank")
        source, games = None, None
        if word == "draw" and not file.players:
            self.faults.append((place, 'a draw needs names. Add players = "FILE", or use "blank".'))
        elif word not in ("draw", "blank"):
            source = self.beside(entry.pairings)
            if "." not in word and not source.is_file():
                meant = nearest(word, ("draw", "blank"))
                cure = f'Did you mean "{meant}"?' if meant else 'Use "draw", "blank" or the name of a file.'
                self.faults.append((place, f"{quoted(entry.pairings)} is unknown. {cure}"))
            elif only == index + 1 or source.is_file():
                games = self.tried(place, word, lambda _: self.games(source, index + 1, entry.sheet, file))
                if games is None and only not in (None, index + 1):
                    self.warnings.append(passed_over(index + 1, self.faults.pop()[1]))
            else:
                self.warnings.append(f"There is no {source} yet, so round {index + 1}'s names are left blank.")
        scenario = self.tried(("round", index, "scenario"), entry.scenario, self.scenario)
        if scenario and scenario.sides[2:]:
            problem = f"{scenario.title} has {len(scenario.sides)} sides, and an event pairs two players to a table."
            cure = "Choose a scenario for two, or print each table's game with `kitgen kit`."
            self.faults.append((("round", index, "scenario"), f"{problem} {cure}"))
            return None
        if scenario and entry.deployment:
            scenario = self.tried(("round", index, "deployment"), entry.deployment, partial(played_from, scenario))
            scenario = scenario and scenario.model_copy(
                update={"title": f"{scenario.title} ({scenario.deployment.style or entry.deployment})"}
            )
        return RoundPlan(index + 1, scenario, word == "draw", source, tuple(games or ())) if scenario else None

    def games(self, source: Path, number: int, sheet: str, file: EventFile) -> list[Listed]:
        listing = read_pairings(source, number, sheet, file.columns.encoding)
        self.warnings += [f"{source}: {note}" for note in listing.notes + listing.warnings]
        entries = enumerate(file.rounds, 1)
        taken = {n for n, entry in entries if (self.beside(entry.pairings), entry.sheet) == (source, sheet)}
        for other, lines in listing.others.items():
            if other not in taken:
                where = f"line{'s' * (len(lines) > 1)} {listed(map(str, lines))}"
                self.warnings.append(f"{source}: Left out {where}, since round {other} is not paired from this file.")
        return listing.games

    def table(self, index: int, own: OwnTable, usual: Wishes, seed: str) -> TableOrder:
        collection = self.tried(("table", index, "terrain"), own.terrain, self.collection)
        saved = self.tried(("table", index, "layout"), own.layout, lambda name: read_layout(self.beside(name)))
        if saved and own.size not in (None, saved.table):
            self.faults.append((("table", index, "size"), f"its layout is {saved.table.label()}. Remove the size."))
        for key in (key for key in ("landscape", "river_shape") if saved and getattr(own, key)):
            self.faults.append((("table", index, key), "its layout already settles that. Remove one or the other."))
        wishes = Wishes(
            saved.table if saved else own.size or usual.table,
            collection or usual.collection,
            landscape=own.landscape or usual.landscape,
            river_shape=own.river_shape or usual.river_shape,
        )
        return TableOrder(own.number, own.name, own.seed or seed, wishes, saved, self.beside(own.layout))

    def check_buildable(self, place: Place, wishes: Wishes, rounds: list[RoundPlan]) -> None:
        for scenario in {plan.scenario.title: plan.scenario for plan in rounds}.values():
            try:
                self.warnings += round_brief(scenario, wishes).notes
            except Refusal as refusal:
                at = (*place[: 2 * (place[0] == "table")], "landscape") if _of_landscape(refusal) else place
                self.faults.append((at, f"for {scenario.title}: {refusal.worded(AS_KEYS)}"))
                return


def _of_landscape(refusal: Refusal) -> bool:
    return any(cure.remedy is Remedy.OTHER_LANDSCAPE for cure in refusal.cures)


def round_brief(scenario: Scenario, wishes: Wishes) -> Brief:
    """An event's river shape is for those of its rounds that have a river."""
    return brief_for(scenario, wishes if scenario.river else replace(wishes, river_shape=None))


def passed_over(number: int, fault: str) -> str:
    """On the day, a fault in one round's pairings must not hold up another round."""
    return f"Round {number}'s pairings were passed over. {fault}"


def load_event(path: Path, seed: str | None = None, round_: int | None = None) -> Event:
    """A pairings file need not exist yet, unless it is for the `round_` being printed."""
    text = read_text(path)
    if path.suffix.lower() in (".csv", ".tsv", ".json"):
        raise KitgenError(f"{path} is not an event file. `kitgen new event` writes one to start from.")
    data = parse_toml(text, str(path))
    check_format(data, FORMAT, str(path))
    file = validated(EventFile, data, str(path), text)
    reader, seed = _Reader(path), " ".join((seed or file.seed or file.name).split())
    listing = reader.tried(
        ("players",), file.players, lambda name: read_players(reader.beside(name), dict(file.columns))
    )
    players = listing.players if listing else []
    reader.warnings += [f"{reader.beside(file.players)}: {note}" for note in (listing.notes if listing else ())]
    plans = [reader.round(n, entry, file, round_) for n, entry in enumerate(file.rounds)]
    rounds = [plan for plan in plans if plan]
    _check_numbers(reader, file, len(players), rounds)
    if not file.points.win >= file.points.draw >= file.points.loss:
        reader.faults.append((("points",), "a win must be worth at least a draw, and a draw at least a loss."))
    collection = reader.tried(("terrain",), file.terrain, reader.collection)
    usual = Wishes(file.table_size, collection, landscape=file.landscape, river_shape=file.river_shape)
    if all(plan and not plan.scenario.river for plan in plans):
        shaped = [("table", n) for n, own in enumerate(file.tables) if own.river_shape] + [()] * bool(file.river_shape)
        reader.faults += [((*place, "river_shape"), "no round's scenario has a river. Remove it.") for place in shaped]
    reader.check_buildable(("terrain" if file.terrain else "table_size",), usual, rounds)
    own_tables: dict[int, TableOrder] = {}
    for index, own in enumerate(file.tables):
        if own.number in own_tables:
            reader.faults.append((("table", index, "number"), f"table {own.number} is given twice. Merge the two."))
        order = own_tables[own.number] = reader.table(index, own, usual, _seed(file, seed, own.number))
        if order.wishes != usual and not order.saved:
            reader.check_buildable(("table", index), order.wishes, rounds)
    logo = reader.tried(("logo",), file.logo, lambda name: read_logo(reader.beside(name)))
    club = reader.tried(("club",), file.club, lambda name: load_club(reader.beside(name)))
    sizes = dict.fromkeys(plan.scenario.table.label() for plan in rounds)
    if len(sizes) > 1 and not file.table_size:
        reader.warnings.append(f"The rounds' scenarios use tables of {listed(sizes)}. Set table_size to use one size.")
    if reader.faults:
        raise report(reader.faults, str(path), text)
    warnings = list(dict.fromkeys(reader.warnings + doubts(schedule(file))))
    return Event(file, path, seed, tuple(rounds), players, logo, usual, own_tables, warnings, club)


def _check_numbers(reader: _Reader, file: EventFile, players: int, rounds: list[RoundPlan]) -> None:
    if not file.players and not file.table_count and not any(plan.listed for plan in rounds):
        reader.faults.append(((), 'it needs players = "FILE", or table_count = 16 for papers with blank names.'))
    elif players == 1 or players > 2 * MOST_TABLES:
        reader.faults.append((("players",), f"there must be 2 to {2 * MOST_TABLES:,} players, not {players:,}."))
    elif file.table_count and file.table_count < players // 2:
        cure = f"{players} players need {players // 2} tables. Raise it, or remove it."
        reader.faults.append((("table_count",), cure))
