"""What the results so far mean for the pairing of a round."""

from collections.abc import Sequence
from fractions import Fraction

from kitgen.event.loading import Event
from kitgen.event.pairing.refusals import ResultsOut, RoundSkipped
from kitgen.event.pairing.terms import Form
from kitgen.event.results.games import Results, results_file
from kitgen.event.results.standings import standings
from kitgen.event.roster import Entrant


def form_before(number: int, event: Event, players: Sequence[Entrant], results: Results) -> Form:
    table = standings(event.file.points, players, results.rounds, results.games, number - 1)
    so_far, down = dict.fromkeys((row.entrant.id for row in table), Fraction()), set[int]()
    for earlier in range(1, number):
        outcomes = {row.entrant.id: row.outcomes[earlier] for row in table if earlier in row.outcomes}
        down |= {id_ for id_, one in outcomes.items() if one.opponent and so_far[id_] > so_far[one.opponent.id]}
        so_far |= {id_: so_far[id_] + one.points for id_, one in outcomes.items()}
    points = {row.entrant.id: float(row.points) for row in table}
    return Form(points, {row.entrant.id: row.rank for row in table}, down)


def check_ready(number: int, event: Event, players: Sequence[Entrant], results: Results) -> None:
    """Refuses a Swiss round until every earlier one has been paired and scored."""
    out = {}
    for plan in event.rounds[: number - 1]:
        if plan.number not in results.rounds and (plan.swiss or plan.source):
            raise RoundSkipped(number, plan.number, plan.source)
        every = list(range(1, len(players) // 2 + 1))
        if tables := results.out(plan.number) if plan.number in results.rounds else every:
            out[plan.number] = tables
    if out:
        raise ResultsOut(number, out, results_file(event), any(results.unheard.values()))


def scored(results: Results) -> dict[int, list[int]]:
    """The tables that have a result, by round."""
    tables: dict[int, list[int]] = {}
    for game in results.games:
        tables.setdefault(game.round, []).append(game.table)
    return {number: sorted(tables[number]) for number in sorted(tables)}


def is_over(number: int, results: Results) -> bool:
    return not results.out(number) or any(game.round > number for game in results.games)
