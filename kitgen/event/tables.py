"""What is on a table in each round. Its terrain is planned for the whole day, so that it can stay put."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from kitgen.errors import KitgenError
from kitgen.event.loading import AS_KEYS, RoundPlan, TableOrder, round_brief
from kitgen.layout.brief.adopting import adopted, relabelled, river_suits, with_crossings
from kitgen.layout.brief.bare import bare_layout
from kitgen.layout.brief.fixing import has_fixtures
from kitgen.layout.brief.stocking import stocked
from kitgen.layout.generate import generate
from kitgen.layout.lines.roads import without_river
from kitgen.layout.model import Layout
from kitgen.layout.rules.book import breaches
from kitgen.refusals import Refusal
from kitgen.scenario.battlefield.groundwork import groundwork
from kitgen.scenario.model import Scenario

Change = Literal["set up", "none", "objectives", "crossings", "lift river", "lay river", "reset"]
MOST_SHARED = 4  # crossings: a river with more leaves too little room for terrain


class Setting(NamedTuple):
    """A table in one round, and what must be done to it first."""

    round: int
    layout: Layout
    change: Change


def plan_table(
    order: TableOrder,
    rounds: Sequence[RoundPlan],
    kept: Mapping[int, Layout] | None = None,
    built: Mapping[Layout, frozenset[str]] | None = None,
) -> list[Setting]:
    """Rounds that are `kept` stay as they are. The rest may use `built` terrain, with the rules it is excused."""
    kept, excused = kept or {}, dict(built or {})
    settings: list[Setting] = []
    terrains = [order.saved] if order.saved else []
    standing: Layout | None = None
    suited = cache(lambda scenario, terrain: played_on(terrain, scenario, order, excused.get(terrain, frozenset())))

    def choices(plan: RoundPlan) -> Iterator[Layout]:
        """A saved layout is used wherever it can be. Otherwise, what is standing stays, or what comes next goes up."""
        ahead = next((kept[number] for number in sorted(kept) if number > plan.number), None)
        known = sorted(excused, key=lambda one: one.scenario != plan.scenario.id)
        yield from terrains[: bool(order.saved)]
        for near in filter(None, [standing, ahead]):
            yield from (*(one for one in known if one.pieces == near.pieces), near)
        yield from (*terrains, *known)
        if standing and plan.number - 1 in kept and plan.scenario.river:
            yield from _as_planned(order, rounds, settings)

    for index, plan in enumerate(rounds):
        terrain = layout = kept.get(plan.number)
        if layout is None:
            playable = ((terrain, suited(plan.scenario, terrain)) for terrain in choices(plan))
            terrain, layout = next((pair for pair in playable if pair[1]), (None, None))
        if terrain is None or layout is None:
            seed = f"{order.seed}-round-{plan.number}" if index or order.saved else order.seed
            terrain = _terrain(order, seed, [later.scenario for later in rounds[index:]])
            layout = suited(plan.scenario, terrain) or _terrain(order, seed, [plan.scenario])
            terrain = terrain if layout.pieces == terrain.pieces else layout
            terrains.append(terrain)
        settings.append(Setting(plan.number, layout, _change(settings[-1].layout if settings else None, layout)))
        standing = terrain
    return settings


def _as_planned(order: TableOrder, rounds: Sequence[RoundPlan], settings: list[Setting]) -> Iterator[Layout]:
    """The standing terrain with a river or crossings that no file has any more, if its seed still makes it."""
    standing = settings[-1].layout
    first = next(index for index, one in enumerate(settings) if one.layout.pieces == standing.pieces)
    with suppress(KitgenError):
        terrain = _terrain(order, standing.seed, [plan.scenario for plan in rounds[first:]])
        if terrain.pieces == standing.pieces:
            yield relabelled(terrain, terrain.crossings, (c for one in settings for c in one.layout.crossings))


def _change(before: Layout | None, after: Layout) -> Change:
    if before is None:
        return "set up"
    if any(getattr(before, part) != getattr(after, part) for part in ("table", "pieces", "routes", "coast")):
        return "reset"
    if before.river != after.river:
        return "lay river" if after.river else "lift river"
    if before.crossings != after.crossings:
        return "crossings"
    return "none" if before.objectives == after.objectives else "objectives"


def _terrain(order: TableOrder, seed: str, scenarios: list[Scenario]) -> Layout:
    """A table for the first scenario that suits the others too, as far as one can."""
    first = scenarios[0]
    table = order.wishes.table or first.table
    alike = [
        scenario
        for scenario in scenarios
        if (order.wishes.table or scenario.table) == table
        and scenario.seating().recipe == first.seating().recipe
        and groundwork(scenario, table)[:3] == groundwork(first, table)[:3]
    ]
    host, alike = _host(alike)
    try:
        brief = round_brief(host, order.wishes)
        bares = [bare_layout(scenario, table) for scenario in alike]
        bare = replace(
            brief.bare,
            drop_lines=tuple(sorted({line for one in bares for line in one.drop_lines})),
            exits=tuple(sorted({gate for one in bares for gate in one.exits})),
            kept_clear=tuple(sorted({marker.point for one in bares for marker in one.objectives})),
        )
        wet_drops = {line for one, its in zip(alike, bares, strict=True) if one.river for line in its.drop_lines}
        games = tuple(dict.fromkeys(alike)) if len(set(alike)) > 1 else ()
        dry_drops = frozenset(bare.drop_lines) - wet_drops
        return generate(replace(brief, bare=bare, also_for=games, dry_drops=dry_drops), seed)
    except Refusal as refusal:
        if len(scenarios) > 1:
            return _terrain(order, seed, [first])
        raise KitgenError(f"Table {order.number}, for {first.title}: {refusal.worded(AS_KEYS)}") from None


def _host(scenarios: list[Scenario]) -> tuple[Scenario, list[Scenario]]:
    """A scenario whose table has all the crossings and the room that the others need, and those that it serves."""
    wet = [scenario for scenario in scenarios if scenario.river]
    if not wet:
        return scenarios[0], scenarios
    wet = [scenario for scenario in wet if _river_of(scenario) == _river_of(wet[0])]
    bridged, forded = (max(wet, key=lambda one: one.crossing_counts[kind]) for kind in (0, 1))
    if bridged.crossing_counts[0] + forded.crossing_counts[1] > MOST_SHARED:
        wet = [scenario for scenario in wet if scenario.crossing_counts == wet[0].crossing_counts]
        bridged = forded = wet[0]
    deepest = max(wet, key=lambda one: max(one.deployment.depths))
    host = wet[0].model_copy(
        update={"bridges": bridged.bridges, "fords": forded.fords, "deployment": deepest.deployment}
    )
    return host, [scenario for scenario in scenarios if scenario in wet or not scenario.river]


def _river_of(scenario: Scenario) -> object:
    return scenario.river and (scenario.river.width, scenario.frame(scenario.river.runs).degrees)


def played_on(
    terrain: Layout, scenario: Scenario, order: TableOrder, excused: frozenset[str] = frozenset()
) -> Layout | None:
    """The terrain as this scenario would have it, or None if the scenario cannot be played on it."""
    # Whatever was saved for a scenario is that organiser's own choice for it, rules or no rules.
    chosen = terrain is order.saved and terrain.scenario == scenario.id
    layout = terrain if scenario.river else without_river(terrain)
    if terrain.table != (order.wishes.table or scenario.table) or not river_suits(layout, scenario):
        return None
    if not (chosen or has_fixtures(layout, scenario)):
        return None
    if terrain is not order.saved:
        bare, _ = stocked(bare_layout(scenario, layout.table), scenario, order.wishes)
        layout = replace(layout, rules=bare.rules, deployment=bare.deployment, sides=bare.sides, exits=bare.exits)
    for trimmed in [layout] if chosen else with_crossings(layout, *scenario.crossing_counts):
        with suppress(KitgenError):
            played = adopted(trimmed, scenario)
            if chosen or all(breach.rule in excused or breach.advisory for breach in breaches(played)):
                return played
    return None
