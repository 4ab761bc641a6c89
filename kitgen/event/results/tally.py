"""Where an event stands, from the pairings that were printed and the results that are in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from kitgen.errors import KitgenError, named, nearest, quoted
from kitgen.event.loading import Event, RoundPlan
from kitgen.event.pairing.rounds import Pairings, pair
from kitgen.event.results.byes import Rounds
from kitgen.event.results.games import Results, results_file, results_for, score_list
from kitgen.event.results.standings import Standing, standings
from kitgen.event.roster import Entrant
from kitgen.event.stored import StoredDraw
from kitgen.readers.sheets.grid import folded, unaccented


@dataclass(frozen=True)
class Tally:
    event: Event
    pairings: Pairings
    results: Results
    after: int
    """The last round that counts, or 0 before any result."""
    standings: list[Standing]

    @property
    def awaited(self) -> list[str]:
        """A sentence for each round that has tables still out."""
        return [
            f"Round {n} has no result yet from {named('table', out)}." if out else f"Round {n} has no results yet."
            for n in range(1, self.after + 1)
            if (out := self.results.out(n)) or n not in self.results.rounds
        ]

    @property
    def is_final(self) -> bool:
        return self.after == len(self.event.rounds) and not self.awaited


def tally(event: Event, stored: StoredDraw, through: int | None = None) -> Tally:
    """It draws no round: one that was never paired takes its games from the names in the results."""
    last, path = through or len(event.rounds), results_file(event)
    rows = [row for row in score_list(event).rows if (row.round or 1) <= last]
    named = {row.round for row in rows if any(row.names)}

    def is_paired(plan: RoundPlan) -> bool:
        # Where one file is both, it is read as results, so that all of its faults are told at once.
        in_results = plan.source == path and plan.number in named
        return plan.number <= last and (not in_results if plan.source else plan.number in stored.rounds)

    plans = tuple(plan if is_paired(plan) else RoundPlan(plan.number, plan.scenario) for plan in event.rounds)
    pairings = pair(replace(event, rounds=plans), stored)
    players = pairings.players
    if not event.players:
        players = with_names(players, [name for row in rows if row.round not in pairings.rounds for name in row.names])
    results = results_for(event, pairings.rounds, players, range(1, last + 1), pairings.gone)
    if not event.players:
        results.warnings.extend(f"{path}: {doubt}" for doubt in _respelt(results.rounds))
    after = max((game.round for game in results.games), default=0)
    if through and after < through:
        latest = f" The last round with any is {after}." * bool(after)
        raise KitgenError(f"{path} has no scores for round {through} yet.{latest}")
    table = standings(event.file.points, players, results.rounds, results.games, after)
    return Tally(event, pairings, results, after, table)


def with_names(players: list[Entrant], names: list[str]) -> list[Entrant]:
    """With no player list, whoever is named is a player."""
    known = {unaccented(folded(one.name)) for one in players}
    new = {key: name for name in reversed(names) if name and (key := unaccented(folded(name))) not in known}
    first = max((one.id for one in players), default=0) + 1
    return players + [Entrant(id_, name, label=name) for id_, name in enumerate(sorted(new.values()), first)]


def _respelt(rounds: Rounds) -> Iterator[str]:
    """With no player list, a slip of the pen makes a new player, who arrives just as a like name leaves."""
    names = [{one.label for match in matches for one in match.players if match.table} for matches in rounds.values()]
    seen = set[str]()
    for before, now in pairwise(names):
        seen |= before
        for name in sorted(now - seen):
            if meant := nearest(name, sorted(before - now), 0.8):
                yield f"{quoted(name)} and {quoted(meant)} count as two players. If they are one, spell them alike."
