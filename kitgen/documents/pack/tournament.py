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
from kitgen.layout.bare import bare_layout
from kitgen.layout.model import Crossing
from kitgen.typeset.templates import Page


def rounds_named(numbers: list[int]) -> str:
    return f"Round{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"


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

    def games(self, plan: RoundPlan) -> list[Match]:
        """A round's games. Where names are to be written in, there is one with no players for each table."""
        blank = [Match(number, ()) for number in range(1, self.table_count + 1)]
        return [match for match in self.pairings.rounds.get(plan.number, blank) if match.table]

    def outline(self, plan: RoundPlan, table: int) -> Game:
        """A game on a table of the right size, for pages that show no terrain. It is quick: none is laid."""
        size = self.event.table(table).wishes.table or plan.scenario.table
        return Game(plan.scenario, replace(bare_layout(plan.scenario, size), seed=self.event.seed))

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
        order = TableOrder(0, "", f"{self.event.seed}-example", self.event.usual)
        return Game(plan.scenario, plan_table(order, [plan])[0].layout)

    def pages(self, press: Press, template: str, **context: Any) -> list[Page]:
        file = self.event.file
        days = sorted({0, max(slot.day for slot in schedule(file)) - 1})
        date = " to ".join(long_date(file.date + timedelta(day)) for day in days) if file.date else ""
        return press.titled_pages(f"pack/{template}", file.name, self.event.seed, event=file, date=date, **context)
