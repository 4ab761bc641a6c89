"""Ranks the players by their points, and then by each tie-break in turn."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from kitgen.event.model import Points
from kitgen.event.results.games import Result
from kitgen.event.results.scoring import Computed, bye_points, bye_scores, computed, earned
from kitgen.event.roster import Entrant, Match
from kitgen.readers.people.results import Figures
from kitgen.readers.sheets.grid import folded, unaccented

Verdict = Literal["won", "drawn", "lost", "bye"]


class Outcome(NamedTuple):
    """How one round went for one player."""

    verdict: Verdict
    points: Fraction
    scores: Figures
    """Their own, then their opponent's."""
    opponent: Entrant | None = None
    figures: Mapping[str, Fraction] = {}


class Standing(NamedTuple):
    rank: int
    """True ties share one: 1, 2, 2, 4."""
    entrant: Entrant
    points: Fraction
    tie_breaks: tuple[Fraction, ...]
    outcomes: dict[int, Outcome]
    """By round. One that they missed, or whose result is still out, is not there."""

    def times(self, *verdicts: Verdict) -> int:
        return sum(outcome.verdict in verdicts for outcome in self.outcomes.values())

    @property
    def won(self) -> int:
        """A bye is among them."""
        return self.times("won", "bye")

    @property
    def drawn(self) -> int:
        return self.times("drawn")

    @property
    def lost(self) -> int:
        return self.times("lost")


def standings(
    points: Points,
    entrants: Sequence[Entrant],
    rounds: Mapping[int, Sequence[Match]],
    results: Sequence[Result],
    after: int,
) -> list[Standing]:
    """The `entrants` and anyone else who has played, best first. A bye counts once its round has a result."""
    outcomes: dict[int, dict[int, Outcome]] = {one.id: {} for one in entrants}
    people = {one.id: one for one in entrants}

    def record(number: int, one: Entrant, outcome: Outcome) -> None:
        people.setdefault(one.id, one)
        outcomes.setdefault(one.id, {})[number] = outcome

    played = [game for game in results if game.round <= after]
    for game in played:
        worth = earned(points, game.scores)
        for own, other in ((0, 1), (1, 0)):
            scores = game.scores[own], game.scores[other]
            level = worth[0] == worth[1] if points.bands else scores[0] == scores[1]
            verdict: Verdict = "drawn" if level else "won" if scores[0] > scores[1] else "lost"
            figures = {name: pair[own] for name, pair in game.figures.items()}
            record(game.round, game.players[own], Outcome(verdict, worth[own], scores, game.players[other], figures))
    for number in {game.round for game in played}:
        for match in (match for match in rounds.get(number, ()) if not match.table):
            record(number, match.players[0], Outcome("bye", bye_points(points), bye_scores(points)))
    totals = {id_: sum((one.points for one in own.values()), Fraction()) for id_, own in outcomes.items()}
    kinds = [computed(name) or name for name in points.tie_breaks]
    marks = {
        id_: (totals[id_], *(sum((_share(kind, one, totals) for one in own.values()), Fraction()) for kind in kinds))
        for id_, own in outcomes.items()
    }
    by_name = sorted(people, key=lambda id_: (unaccented(folded(people[id_].label)), id_))
    ranks: dict[tuple[Fraction, ...], int] = {}
    return [
        Standing(
            ranks.setdefault(marks[n], place), people[n], totals[n], marks[n][1:], dict(sorted(outcomes[n].items()))
        )
        for place, n in enumerate(sorted(by_name, key=marks.__getitem__, reverse=True), 1)
    ]


def _share(kind: Computed | str, outcome: Outcome, totals: Mapping[int, Fraction]) -> Fraction:
    """What one round adds to a tie-break."""
    match kind:
        case Computed.SCENARIO_POINTS:
            return outcome.scores[0]
        case Computed.MARGIN:
            return outcome.scores[0] - outcome.scores[1]
        case Computed.OPPONENTS_POINTS:
            return totals[outcome.opponent.id] if outcome.opponent else Fraction()
        case _:
            return outcome.figures.get(kind, Fraction())
