"""A scenario on one table: what every page is made from."""

from dataclasses import dataclass
from functools import cached_property

from kitgen.crash.odds import Odds
from kitgen.export.names import words
from kitgen.layout.fairness import Fairness, measure_fairness
from kitgen.layout.model import Layout
from kitgen.layout.rules import Breach, breaches
from kitgen.scenario.model import Scenario
from kitgen.scenario.wording import for_table


@dataclass(frozen=True)
class Game:
    written: Scenario
    layout: Layout

    @cached_property
    def scenario(self) -> Scenario:
        """The scenario with this table's figures in its text."""
        layout = self.layout
        return for_table(self.written, layout.table, len(layout.bridges), layout.river.width if layout.river else 0)

    @property
    def id(self) -> str:
        """How its file names start."""
        return words(self.written.id) or "scenario"

    @cached_property
    def odds(self) -> Odds | None:
        return Odds(self.scenario.drop, self.layout.table) if self.scenario.drop else None

    @cached_property
    def fairness(self) -> Fairness:
        return measure_fairness(self.layout)

    @cached_property
    def breaches(self) -> list[Breach]:
        return breaches(self.layout, self.fairness)
