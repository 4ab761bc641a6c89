"""An event with its pairings: what every paper in a pack is made from."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from shapely import Polygon

from kitgen.documents.game import Game
from kitgen.documents.press import Press
from kitgen.errors import listed
from kitgen.event.clock import long_date
from kitgen.event.loading import Event, RoundPlan, TableOrder
from kitgen.event.pairing import Pairings
from kitgen.event.roster import Match
from kitgen.event.schedule import schedule
from kitgen.event.tables import plan_table
from kitgen.layout.brief.bare import bare_layout
from kitgen.layout.model import Crossing
from kitgen.typeset.templates import Page


def rounds_named(numbers: list[int]) -> str:
    return f"Round{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"


def _sayings(game: Game) -> tuple[str, list[tuple[str, float]]]:
    """The rules as they are worded for a table, less the bare mention of its size, and its drops' lines."""
    text = repr(game.scenario).replace(game.layout.table.label(), "")
    return text, [(odds.course, odds.span) for odds in game.drops]


@dataclass(frozen=True)
class Tournament:
    event: Event
    pairings: Pairings
    only_round: int | None = None

    @property
    def rounds(self) -> list[RoundPlan]:
        """The rounds being printed."""
        return [plan for plan in self.event.rounds if self.only_round in (None, plan.number)]

    @cached_property
    def table_count(self) -> int:
        used = (match.table or 0 for matches in self.pairings.rounds.values() for match in matches)
        return max(self.event.file.table_count or 0, len(self.pairings.players) // 2, *used)

    @property
    def warnings(self) -> list[str]:
        event, count = self.event, self.table_count
        unused = [
            f"{event.path} describes table {n}, but there are only {count}." for n in event.own_tables if n > count
        ]
        return event.warnings + self.pairings.warnings + unused

    def games(self, plan: RoundPlan) -> list[Match]:
        """A round's games. Where names are to be written in, there is one with no players for each table."""
        blank = [Match(number, ()) for number in range(1, self.table_count + 1)]
        return [match for match in self.pairings.rounds.get(plan.number, blank) if match.table]

    def outline(self, plan: RoundPlan, table: int) -> Game:
        """A game on a table of the right size, for pages that show no terrain. It is quick: none is laid."""
        size = self.event.table(table).wishes.table or plan.scenario.table
        return Game(plan.scenario, replace(bare_layout(plan.scenario, size), seed=self.event.seed))

    def has_own_rules(self, plan: RoundPlan, table: int) -> bool:
        """Whether a table's size changes what the players' pack says of a scenario."""
        own, usual = self.outline(plan, table), self.outline(plan, 0)
        return own.layout.table != usual.layout.table and _sayings(own) != _sayings(usual)

    def with_crossings(self, plan: RoundPlan, table: int) -> Game:
        """As `outline`, but with the table's own bridges and fords. The table is laid only if their order needs it."""
        game, order, (bridges, fords) = (
            self.outline(plan, table),
            self.event.table(table),
            plan.scenario.crossing_counts,
        )
        if plan.scenario.river and (order.saved or (bridges and fords)):
            crossings = plan_table(order, self.event.rounds)[plan.number - 1].layout.crossings
        else:
            crossings = tuple(Crossing(letter, Polygon(), bool(fords)) for letter in ascii_uppercase[: bridges + fords])
        return Game(plan.scenario, replace(game.layout, crossings=crossings))

    def example(self, plan: RoundPlan) -> Game:
        """A game on a table like those of the event, but none of them."""
        seed = f"{self.event.seed}-example" + f"-{plan.number}" * (plan.number > 1)
        order = TableOrder(0, "", seed, self.event.usual)
        return Game(plan.scenario, plan_table(order, self.event.rounds[: plan.number])[-1].layout)

    def pages(self, press: Press, template: str, **context: Any) -> list[Page]:
        file = self.event.file
        days = sorted({0, max(slot.day for slot in schedule(file)) - 1})
        date = " to ".join(long_date(file.date + timedelta(day)) for day in days) if file.date else ""
        return press.titled_pages(f"pack/{template}", file.name, self.event.seed, event=file, date=date, **context)
