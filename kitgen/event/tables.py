"""What is on a table in each round. Its terrain is planned for the whole day, so that it can stay put."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from kitgen.errors import KitgenError
from kitgen.event.loading import RoundPlan, TableOrder, in_event_terms
from kitgen.layout.brief import bare_layout, make_brief
from kitgen.layout.fairness import measure_fairness
from kitgen.layout.generate import generate
from kitgen.layout.model import Layout
from kitgen.layout.roads import without_river
from kitgen.layout.rules import breaches
from kitgen.scenario.model import Scenario

Change = Literal["set up", "none", "lift river", "lay river", "reset"]


class Setting(NamedTuple):
    """A table in one round, and what must be done to it first."""

    round: int
    layout: Layout
    change: Change


def plan_table(order: TableOrder, rounds: Sequence[RoundPlan]) -> list[Setting]:
    settings: list[Setting] = []
    terrains = [order.saved] if order.saved else []
    standing: Layout | None = None
    suited = cache(lambda scenario, terrain: _for(scenario, terrain, order))
    for index, plan in enumerate(rounds):
        # A saved layout is used wherever it can be. Otherwise, what is standing stays.
        tried = [*terrains[: bool(order.saved)], *filter(None, [standing]), *terrains]
        playable = ((terrain, suited(plan.scenario, terrain)) for terrain in tried)
        terrain, layout = next((pair for pair in playable if pair[1]), (None, None))
        if terrain is None or layout is None:
            seed = order.seed if not terrains else f"{order.seed}-round-{plan.number}"
            terrain = _terrain(order, seed, [later.scenario for later in rounds[index:]])
            layout = suited(plan.scenario, terrain) or _terrain(order, seed, [plan.scenario])
            terrain = terrain if layout.pieces == terrain.pieces else layout
            terrains.append(terrain)
        settings.append(Setting(plan.number, layout, _change(settings[-1].layout if settings else None, layout)))
        standing = terrain
    return settings


def _change(before: Layout | None, after: Layout) -> Change:
    if before is None:
        return "set up"
    if (before.table, before.pieces) != (after.table, after.pieces):
        return "reset"
    return "none" if before.river == after.river else "lay river" if after.river else "lift river"


def _terrain(order: TableOrder, seed: str, scenarios: list[Scenario]) -> Layout:
    """A table for the first scenario that suits the others too, if one can be made."""
    first = scenarios[0]
    table = order.wishes.table or first.table
    alike = [scenario for scenario in scenarios if (order.wishes.table or scenario.table) == table]
    host = next((scenario for scenario in alike if scenario.river), first)
    try:
        brief = make_brief(host, order.wishes)
        stretches = sorted({one for scenario in alike for one in bare_layout(scenario, table).crash_stretches})
        bare = replace(brief.bare, crash_stretches=tuple(stretches))
        return generate(replace(brief, bare=bare, also_dry=bool(host.river) and not all(s.river for s in alike)), seed)
    except KitgenError as error:
        if len(scenarios) > 1:
            return _terrain(order, seed, [first])
        raise KitgenError(in_event_terms(f"Table {order.number}, for {first.title}: {error}")) from None


def _for(scenario: Scenario, terrain: Layout, order: TableOrder) -> Layout | None:
    """The terrain as this scenario would have it, or None if the scenario cannot be played on it."""
    # Whatever was saved for a scenario is that organiser's own choice for it, rules or no rules.
    chosen = terrain is order.saved and terrain.scenario == scenario.id
    bridges = scenario.bridges.count if scenario.bridges else 0
    if terrain.table != (order.wishes.table or scenario.table):
        return None
    if scenario.river and not (terrain.river and (chosen or len(terrain.bridges) == bridges)):
        return None
    bare = bare_layout(scenario, terrain.table)
    layout = replace(
        terrain if scenario.river else without_river(terrain),
        scenario=scenario.id,
        rules=terrain.rules if terrain is order.saved else bare.rules,
        zone_depth=bare.zone_depth,
        crash_stretches=bare.crash_stretches,
    )
    return layout if chosen or not breaches(layout, measure_fairness(layout)) else None
