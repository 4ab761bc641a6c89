"""Each table's result as the desk shows it, even from a file that has faults."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from kitgen.errors import KitgenError
from kitgen.event.loading import Event
from kitgen.event.pairing.rounds import Pairings
from kitgen.event.results.byes import leavers
from kitgen.event.results.desk import Desk, Result
from kitgen.event.results.games import results_file, round_of
from kitgen.event.results.scoring import bye_scores, own_tie_breaks
from kitgen.event.results.tally import with_names
from kitgen.event.roster import Directory, Entrant
from kitgen.readers.people.results import Scored
from kitgen.readers.people.score_columns import Pair, both, figure

Boxes = tuple[str, ...]
"""In pairs, with player A first: the names, the scores, and each of the organiser's own tie-breaks."""
Place = tuple[int, int]
"""A round and a table."""


class Slip(NamedTuple):
    boxes: Boxes
    players: tuple[Entrant, ...] = ()
    """There are none where the names are written in."""
    row: Scored | None = None
    swapped: bool = False
    """Whether its row has player B first."""
    faults: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def plain_figure(typed: str) -> str:
    value = figure(typed)
    return f"{Decimal(value.numerator) / value.denominator:f}"


def blank_slip(tie_breaks: Sequence[str], players: tuple[Entrant, ...] = ()) -> Slip:
    names = tuple(one.label for one in players) or ("", "")
    return Slip(names + ("", "") * (1 + len(tie_breaks)), players)


def takes_names(event: Event, number: int) -> bool:
    """Whether a round's games are made by writing them into the results."""
    plan = event.rounds[number - 1]
    return plan.source == results_file(event) if plan.source else not (plan.drawn or plan.swiss)


def slips_of(event: Event, pairings: Pairings, rows: Sequence[Scored]) -> dict[Place, Slip]:
    """One for each game that is paired, and for each other that the `rows` have."""
    rounds = {number: games for number, games in pairings.rounds.items() if not takes_names(event, number)}
    tie_breaks = own_tie_breaks(event.file.points)
    slips = {(n, table): blank_slip(tie_breaks, players) for n in rounds for table, players in rounds[n] if table}
    if not rows:  # a file that is also the pairings has no rows of results until it has columns for scores
        written = ((n, game) for n, games in pairings.rounds.items() if n not in rounds for game in games)
        slips |= {(n, table): Slip(blank_slip(tie_breaks, players).boxes) for n, (table, players) in written if table}
    numbers, people = [plan.number for plan in event.rounds], [*pairings.players, *pairings.gone]
    if event.players:
        people += leavers(rows, {*numbers} - rounds.keys(), pairings.players, people)
    else:
        people = with_names(people, [name for row in rows for name in row.names])
    directory, bye = Directory(people), bye_scores(event.file.points)
    desks = {n: Desk(n, list(rounds.get(n, ())), directory, bye, open=n not in rounds) for n in numbers}
    for row in (row for row in rows if not row.is_bye):
        with suppress(KitgenError):
            _file(row, desks[round_of(row, event)], tie_breaks, slips)
    return slips


def _file(row: Scored, desk: Desk, tie_breaks: Sequence[str], slips: dict[Place, Slip]) -> None:
    faults, game = list(row.faults), None
    try:
        game = _game(row, desk)
    except KitgenError as error:
        faults += [str(error)] * bool(row.scores or any(row.names))
    place = desk.number, game.table if game else row.table or 0
    if place not in slips and not (desk.open and place[1]):
        return
    slip = slips.get(place) or blank_slip(tie_breaks)
    if slip.row and any(slip.boxes[2:4]):
        if row.scores or row.faults:
            slips[place] = slip._replace(faults=(*slip.faults, f"this game is also on {row.source}. Delete one."))
        return
    header, turn = row.source.header, -1 if game and game.swapped else 1
    columns = [header.scores, *map(header.figures.get, tie_breaks)]
    names = slip.boxes[:2] if slip.players else tuple(one.label for one in game.players) if game else row.names
    figures = (box for pair in columns for box in _figures(row, pair)[::turn])
    slips[place] = Slip((*names, *figures), slip.players, row, turn < 0, tuple(faults))


def _game(row: Scored, desk: Desk) -> Result | None:
    """The game that a row is for, whether or not it has scores yet."""
    desk.scored.clear()
    desk.results.clear()
    list(desk.take(row._replace(scores=row.scores or desk.bye[:1] * 2, faults=())))
    return next(iter(desk.results), None)


def _figures(row: Scored, pair: Pair | None) -> list[str]:
    """What cannot be read is shown as it was written."""
    cells = [row.source.row.cell(column) for column in pair or (None, None)]
    if pair and pair[0] == pair[1]:
        cells[1] = ""
        with suppress(KitgenError):
            cells = list(both(cells[0]))
    for seat, cell in enumerate(cells):
        with suppress(KitgenError):
            cells[seat] = cell and plain_figure(cell)
    return cells
