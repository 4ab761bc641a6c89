"""The table rules, T1 to T12, which docs/tables.md lists. Repair, the final check and the sheet all read these."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from kitgen.layout.model import Layout
from kitgen.layout.rules.fairness import Each, Fairness, any_terrain, blocks_sight
from kitgen.layout.rules.kinds import Balance, Breach, Ceiling, Limit, Rule, Span
from kitgen.layout.rules.pieces import PIECE_RULES
from kitgen.layout.rules.rivers import CROSSING_WALK, RIVER_RULES, even_walk
from kitgen.refusals import Remedy

_SHARES = "is {values[0]:.1f}% of the {places[0]} side and {values[1]:.1f}% of the {places[1]}"

COVER = Span(
    "T4",
    attrgetter("total_cover"),
    attrgetter("cover"),
    "Terrain covers {value:.1f}% of the table, not {low:g}–{high:g}%",
    inset=0.05,
    weight=3,
    remedies=(Remedy.SMALLER_PIECES, Remedy.SMALLER_PIECES),
    culprits=(None, any_terrain),
)
NO_EMPTY_PATCH = Ceiling(
    "T4",
    attrgetter("clearings"),
    attrgetter("empty_circle"),
    "There is an empty patch {limit} across",
    Remedy.SMALLER_PIECES,
)
EVEN_COVER = Balance(
    "T6",
    attrgetter("cover"),
    attrgetter("cover_difference"),
    f"Cover {_SHARES}",
    any_terrain,
    remedy=Remedy.LIKE_PIECES,
)
EVEN_BLOCKING = Balance(
    "T6",
    attrgetter("blocking"),
    attrgetter("blocking_difference"),
    f"Sight-blocking terrain {_SHARES}",
    blocks_sight,
    remedy=Remedy.LIKE_PIECES,
)
CLEAR_LINES = Span(
    "T8",
    attrgetter("clear_lines"),
    attrgetter("clear_lines"),
    "{value:.1f}% of sight lines are clear, not {low:g}–{high:g}%",
    inset=0.5,
    weight=1 / 3,
    remedies=(Remedy.FEWER_BLOCKERS, Remedy.MORE_BLOCKERS),
    culprits=(blocks_sight, None),
)
EVEN_HIDING = Balance(
    "T8",
    attrgetter("hidden"),
    attrgetter("hidden_difference"),
    "{values[0]:.0f}% of the {places[0]} strip is hidden, and {values[1]:.0f}% of the {places[1]} one",
    blocks_sight,
    weight=1 / 6,
)
OBJECTIVE_WALK = even_walk("T12", "random_walk", "objectives")

LIMITS: tuple[Limit, ...] = (COVER, NO_EMPTY_PATCH, EVEN_COVER, EVEN_BLOCKING, CLEAR_LINES, EVEN_HIDING)
RULES: tuple[Rule, ...] = (*RIVER_RULES, *PIECE_RULES, *LIMITS, OBJECTIVE_WALK)


def _broken(rules: Iterable[Rule], layout: Layout) -> tuple[Breach, ...]:
    fairness = Fairness(layout)
    found = dict.fromkeys(breach for rule in rules for breach in rule.breaches(layout, fairness))
    return tuple(sorted(found, key=lambda breach: int(breach.rule[1:])))


@lru_cache(maxsize=8)
def breaches(layout: Layout) -> tuple[Breach, ...]:
    return _broken(RULES, layout)


def river_breaches(layout: Layout) -> tuple[Breach, ...]:
    return _broken(RIVER_RULES, layout)


class Reading(NamedTuple):
    """A line of the fairness box."""

    values: Each
    holds: bool


def readings(fairness: Fairness) -> dict[str, Reading]:
    """The figures that the sides are compared by. Objectives are all shown, though only the random ones are judged."""
    shown = {"cover": EVEN_COVER, "blocking": EVEN_BLOCKING, "hidden": EVEN_HIDING, "walk": CROSSING_WALK}
    own = {name: Reading(rule.measure(fairness), rule.holds(fairness)) for name, rule in shown.items()}
    return own | {"objective_walk": Reading(fairness.objective_walk, OBJECTIVE_WALK.holds(fairness))}
