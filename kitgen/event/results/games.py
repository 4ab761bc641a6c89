"""Holds an event's results file against its pairings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kitgen.errors import KitgenError
from kitgen.event.loading import Event
from kitgen.event.results.byes import leavers, unheard, unwritten_byes
from kitgen.event.results.desk import Desk
from kitgen.event.results.desk import Result as Result
from kitgen.event.results.scoring import bye_scores, own_tie_breaks
from kitgen.event.roster import Directory, Entrant, Match
from kitgen.readers.people.results import Scored, ScoreList, Source, read_results
from kitgen.readers.people.slips import some
from kitgen.readers.sheets.grid import folded

MOST_FAULTS = 30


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


def blank_rounds(event: Event) -> list[int]:
    words = (entry.pairings.lower() or "blank" * (not event.file.players) for entry in event.file.rounds)
    return [number for number, word in enumerate(words, 1) if word == "blank"]


def results_for(
    event: Event,
    rounds: Mapping[int, Sequence[Match]],
    entrants: Sequence[Entrant],
    unpaired: Collection[int] | None = None,
    gone: Sequence[Entrant] = (),
) -> Results:
    """Rows for other rounds are passed over, but for the `unpaired` ones, whose games are taken from the results.

    Those are the "blank" rounds, unless given. `entrants` are today's list; the rest are in the `rounds`, or `gone`.
    """
    unpaired = blank_rounds(event) if unpaired is None else unpaired
    seated = [one for matches in rounds.values() for match in matches for one in match.players]
    path, listing, everyone = results_file(event), score_list(event), [*seated, *entrants, *gone]
    left = leavers(listing.rows, set(unpaired) - rounds.keys(), entrants, everyone)
    directory = Directory([*everyone, *left])
    bye = bye_scores(event.file.points)
    desks = {number: Desk(number, list(matches), directory, bye) for number, matches in rounds.items()}
    desks |= {number: Desk(number, [], directory, bye, open=True) for number in unpaired if number not in rounds}
    faults, notes = dict[str, list[Source]](), list(listing.notes)
    notes += [f"Took {some(one.label for one in left)}, not on the player list, to have gone home."] * bool(left)
    for row in listing.rows:
        own = list[str]()
        try:
            if desk := desks.get(round_of(row, event)):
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


def round_of(row: Scored, event: Event) -> int:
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
