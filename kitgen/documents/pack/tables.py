"""Each table's papers: its fold-over number, what changes between rounds, and its set-up sheets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from kitgen.documents.game import Game
from kitgen.documents.pack.tournament import Tournament, rounds_named
from kitgen.documents.press import Press
from kitgen.documents.setup import setup_pages
from kitgen.event.pairing import Pairings
from kitgen.event.tables import Setting, plan_table
from kitgen.typeset.templates import Page
from kitgen.workers import on_all_cores


class TablePapers(NamedTuple):
    number: int
    name: str
    settings: list[Setting]
    """One for every round of the event."""
    pages: list[Page]
    warnings: list[str]


def all_tables(press: Press, tournament: Tournament, with_pages: bool) -> Iterator[TablePapers]:
    # The job is sent to another process with each table, so it carries no more than it needs.
    light = replace(
        tournament, event=replace(tournament.event, logo=None, players=[]), pairings=Pairings([], {}, [], [], {})
    )
    job = partial(_table, replace(press), light, with_pages)
    return on_all_cores(job, range(1, tournament.table_count + 1), worth_a_worker=4 if with_pages else 10)


@lru_cache(maxsize=1)
def _warmed(press: Press) -> Press:
    """The process's own copy of a press, with its templates already loaded."""
    return press


def _table(press: Press, tournament: Tournament, with_pages: bool, number: int) -> TablePapers:
    press, event = _warmed(press), tournament.event
    press.setter.unprintable.clear()
    order = event.table(number)
    settings = plan_table(order, event.rounds)
    shown = [(plan, settings[plan.number - 1]) for plan in tournament.rounds]
    pages, warnings = [], []
    if with_pages and not tournament.only_round:
        pages += tournament.pages(press, "table-number", number=number, name=order.name, rounds=shown)
    for plan, setting in shown:
        numbers = [
            other.number for other, its in shown if (other.scenario, its.layout) == (plan.scenario, setting.layout)
        ]
        if plan.number != numbers[0]:
            continue
        game = Game(plan.scenario, setting.layout)
        if order.saved and setting.layout.pieces == order.saved.pieces:
            warnings += [f"{order.source}: {breach}." for breach in game.breaches]
        elif order.saved:
            warnings.append(
                f"{plan.scenario.title} cannot be played on {order.source}, so table {number} is reset for it."
            )
        if with_pages:
            change = setting.change if tournament.only_round else ""
            pages += setup_pages(press, game, occasion=f"Table {number} · {rounds_named(numbers)}", change=change)
    return TablePapers(number, order.name, settings, pages, warnings + press.setter.warnings)
