"""Each table's papers: its fold-over number, what changes between rounds, and its set-up sheets."""

from collections import Counter
from typing import NamedTuple

from kitgen.documents.cards import card_pages
from kitgen.documents.game import Game
from kitgen.documents.pack.needs import Item, needs
from kitgen.documents.pack.tournament import Tournament, rounds_named
from kitgen.documents.press import Press
from kitgen.documents.setup import setup_pages
from kitgen.event.tables import Change, plan_table
from kitgen.layout.saved.write import layout_json
from kitgen.typeset.templates import Page
from kitgen.units import Size


class TableNotes(NamedTuple):
    """What the rest of a pack needs to know about a table. It is small, since it passes between processes."""

    number: int
    name: str
    size: Size
    changes: list[Change]
    """One for every round of the event."""
    needs: Counter[Item]
    layouts: dict[int, str]
    """Each different layout's file, by the first of the printed rounds that uses it."""
    warnings: list[str]


def table_papers(
    press: Press, tournament: Tournament, number: int, with_pages: bool, with_layouts: bool
) -> tuple[list[Page], TableNotes]:
    event = tournament.event
    order = event.table(number)
    settings = plan_table(order, event.rounds)
    shown = [(plan, settings[plan.number - 1]) for plan in tournament.rounds]
    pages, warnings = [], []
    own_rules = [
        plan.number for plan, _ in shown if number in event.own_tables and tournament.has_own_rules(plan, number)
    ]
    if with_pages and not tournament.only_round:
        pages += tournament.pages(
            press, "table-number", number=number, name=order.name, rounds=shown, own_rules=own_rules
        )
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
            occasion = f"Table {number} · {rounds_named(numbers)}"
            pages += setup_pages(press, game, occasion=occasion, change=change)
            if plan.number in own_rules:
                pages += press.pages("briefing", game, occasion=occasion) + card_pages(press, game, occasion=occasion)
    layouts = {
        plan.number: layout_json(setting.layout)
        for index, (plan, setting) in enumerate(shown)
        if with_layouts and all(setting.layout != earlier.layout for _, earlier in shown[:index])
    }
    changes, needed = [setting.change for setting in settings], needs(setting.layout for setting in settings)
    return pages, TableNotes(number, order.name, settings[0].layout.table, changes, needed, layouts, warnings)
