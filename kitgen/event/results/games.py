"""Holds an event's results file against its pairings."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kitgen.errors import KitgenError, listed, quoted
from kitgen.event.loading import Event
from kitgen.event.results.byes import unheard, unwritten_byes
from kitgen.event.results.scoring import own_tie_breaks
from kitgen.event.roster import Directory, Entrant, Match
from kitgen.readers.people.notes import left_out
from kitgen.readers.people.results import Figures, Scored, ScoreList, Source, read_results
from kitgen.readers.sheets.grid import folded

MOST_FAULTS = 30


class Result(NamedTuple):
    """A game that has been played. Everything is in the pairing's order, with player A first."""

    round: int
    table: int
    players: tuple[Entrant, ...]
    scores: Figures
    figures: Mapping[str, Figures] = {}
    """For each of the organiser's own tie-breaks."""
    source: Source | None = None
    swapped: bool = False
    """Whether the file has player B's name and figures in A's columns."""


@dataclass(frozen=True)
class Results:
    games: list[Result]
    rounds: dict[int, list[Match]]
    """The pairings that were given, with the games and byes that only the results show."""
    warnings: list[str]
    unheard: Mapping[int, list[int]] = field(default_factory=dict)
    """Tables that must be in play, in a round that has no pairings but the results."""

    def out(self, number: int) -> list[int]:
        """The tables of a round that have no result yet."""
        done = {game.table for game in self.games if game.round == number}
        tables = [match.table for match in self.rounds.get(number, ()) if match.table and match.table not in done]
        return sorted([*tables, *self.unheard.get(number, ())])


def results_file(event: Event) -> Path | None:
    return event.path.parent / event.file.results.replace("\\", "/") if event.file.results else None


def score_list(event: Event) -> ScoreList:
    """A file that does not exist yet has no results."""
    path = results_file(event)
    if not path or not path.exists():
        return ScoreList([], [])
    return read_results(path, own_tie_breaks(event.file.points), event.file.columns.encoding)


def results_for(
    event: Event,
    rounds: Mapping[int, Sequence[Match]],
    entrants: Sequence[Entrant],
    unpaired: Collection[int] | None = None,
) -> Results:
    """Rows for other rounds are passed over, but for the `unpaired` ones, whose games are taken from the results.

    Those are the "blank" rounds, unless given. `entrants` are today's list; the rest are found in the `rounds`.
    """
    if unpaired is None:
        words = (entry.pairings.lower() or "blank" * (not event.file.players) for entry in event.file.rounds)
        unpaired = [number for number, word in enumerate(words, 1) if word == "blank"]
    seated = [one for matches in rounds.values() for match in matches for one in match.players]
    directory, path, listing = Directory([*seated, *entrants]), results_file(event), score_list(event)
    desks = {number: _Desk(number, list(matches), directory) for number, matches in rounds.items()}
    desks |= {number: _Desk(number, [], directory, open=True) for number in unpaired if number not in rounds}
    faults, notes = dict[str, list[Source]](), list(listing.notes)
    for row in listing.rows:
        own = list[str]()
        try:
            if desk := desks.get(_round_of(row, event)):
                own += row.faults
                notes += desk.take(row)
        except KitgenError as error:
            own.append(str(error))
        for fault in own:
            faults.setdefault(fault, []).append(row.source)
    if faults:
        raise all_at_once(path, faults)
    games = [game for _, desk in sorted(desks.items()) for game in desk.results]
    known = {number: desk.matches for number, desk in sorted(desks.items()) if desk.matches}
    filed, played = {plan.number for plan in event.rounds if plan.source}, {game.round for game in games}
    opened, last = {number for number in played if desks[number].open}, max(played, default=0)
    notes += unwritten_byes(known, played & filed | opened, entrants)
    waiting = {last: unheard(known, last, entrants)} if event.players and last in opened - filed else {}
    return Results(games, known, [f"{path}: {note}" for note in notes], waiting)


def all_at_once(path: Path | None, faults: Mapping[str, Sequence[Source]]) -> KitgenError:
    """A fault that many rows share, such as a missing column, is told once."""
    lines = []
    for fault, sources in faults.items():
        places = [f"{sources[0]} and {len(sources) - 1} more"] if sources[3:] else sources
        lines += [f"{path}, {place}: {fault}" for place in places]
    more = [f"And {len(lines) - MOST_FAULTS} more."] * (len(lines) > MOST_FAULTS)
    return KitgenError("\n".join(lines[:MOST_FAULTS] + more))


def _round_of(row: Scored, event: Event) -> int:
    """A sheet that gives no round may be one round's pairings, and so be known by that."""
    count, path = len(event.rounds), results_file(event)
    if row.round is not None:
        if not 1 <= row.round <= count:
            raise KitgenError(f"the event has no round {row.round}. Give 1 to {count}, or add a [[round]] to it.")
        return row.round
    plans = [plan for plan in event.rounds if plan.source == path or count == 1]
    if sheet := folded(row.source.sheet):
        plans = [plan for plan in plans if folded(event.file.rounds[plan.number - 1].sheet) in ("", sheet)]
    if len(plans) != 1:
        raise KitgenError("no round is given. Add a Round column, and fill it in.")
    return plans[0].number


def _game(match: Match) -> str:
    return " against ".join(quoted(one.label) for one in match.players)


@dataclass
class _Desk:
    """Takes in one round's rows."""

    number: int
    matches: list[Match]
    directory: Directory
    open: bool = False
    """Whether the rows say who plays whom."""
    results: list[Result] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.at = {match.table: match for match in self.matches if match.table}
        self.of = {one.id: match for match in self.matches for one in match.players}
        self.scored: dict[int, Source] = {}

    def take(self, row: Scored) -> Iterator[str]:
        """Yields what is worth a note."""
        if row.faults and not row.table:
            return
        if row.is_bye or (row.names.count("") == 1 and row.table not in self.at):
            yield from self._bye(row)
            return
        if not (row.scores or row.faults or any(row.names)):
            return
        match = self._match(row)
        swapped, table = self._is_swapped(row, match), match.table or 0
        if (row.scores or row.faults) and (first := self.scored.setdefault(table, row.source)) is not row.source:
            raise KitgenError(
                f"round {self.number}, table {table} is given twice: it is also on {first}. "
                "Delete one, or correct its round or table."
            )
        if row.scores:
            scores, *own = ((b, a) if swapped else (a, b) for a, b in (row.scores, *row.figures.values()))
            figures = dict(zip(row.figures, own, strict=True))
            self.results.append(Result(self.number, table, match.players, scores, figures, row.source, swapped))
            if swapped:
                yield f"The names on {row.source} are the other way round from the pairing. Each keeps their own score."

    def _named(self, row: Scored) -> tuple[Entrant, ...]:
        return tuple(self.directory.find(name, id_) for name, id_ in zip(row.names, row.ids, strict=True) if name)

    def _seat(self, match: Match) -> Match:
        self.matches.append(match)
        self.of |= dict.fromkeys((one.id for one in match.players), match)
        self.at |= {match.table: match} if match.table else {}
        return match

    def _bye(self, row: Scored) -> Iterator[str]:
        for one in self._named(row):
            match = self.of.get(one.id)
            if match and match.table:
                raise KitgenError(
                    f"this is a bye, but in round {self.number}, table {match.table} is {_game(match)}. Give that "
                    "game's table and scores, even if it was conceded, or correct the name."
                )
            if not match and self.open:
                self._seat(Match(None, (one,)))
            elif not match:
                yield left_out(row.source.row, f"gives a bye to someone who is not in round {self.number}'s pairings")

    def _match(self, row: Scored) -> Match:
        if row.table in self.at:
            return self.at[row.table]
        if row.table and not self.open:
            tables = sorted(self.at)
            has = f"1 to {len(tables)}" if tables[1:] and tables[-1] == len(tables) else listed(map(str, tables))
            raise KitgenError(
                f"round {self.number} has no game at table {row.table}, only at {has}. Correct the table or the round."
            )
        if not (players := self._named(row)):
            raise KitgenError(
                f"round {self.number} has no pairings to say who played. Give the names, under Player A and Player B, "
                "or the folder of the pack that paired it."
                if self.open
                else "no table is given. Fill it in."
            )
        taken = next((self.of[one.id] for one in players if one.id in self.of), None)
        if taken and taken.table and not row.table:
            return taken
        if taken or players[0] == players[1]:
            twice = next((one for one in players if one.id in self.of), players[0])
            raise KitgenError(f"{quoted(twice.label)} is in round {self.number} twice. Give each player one game.")
        if not self.open:
            raise KitgenError(f"round {self.number} has no game for {quoted(players[0].label)}. Correct the name.")
        return self._seat(Match(row.table or max(self.at, default=0) + 1, players))

    def _is_swapped(self, row: Scored, match: Match) -> bool:
        """Whether the row names the players the other way round. Any other name is an error."""
        pair, orders = Directory(match.players), set[bool]()
        for seat, (name, id_) in enumerate(zip(row.names, row.ids, strict=True)):
            try:
                orders |= {pair.find(name, id_) != match.players[seat]} if name else set()
            except KitgenError:
                raise KitgenError(self._stranger(name, id_, match)) from None
        if len(orders) > 1:
            raise KitgenError(
                f"it names one player twice, but table {match.table} is {_game(match)}. Correct the name."
            )
        return True in orders

    def _stranger(self, name: str, id_: str, match: Match) -> str:
        problem = (
            f"{quoted(name)} differs from the pairing: round {self.number}, table {match.table} is {_game(match)}."
        )
        with suppress(KitgenError):
            other = self.of.get(self.directory.find(name, id_).id)
            if other and other.table and other != match:
                return f"{problem} They are paired at table {other.table}. Correct the table or the name."
        return f"{problem} Correct the name; or if someone else did play, correct the pairings."
