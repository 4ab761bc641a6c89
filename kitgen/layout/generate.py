"""From a brief and a seed to a layout that holds the table rules."""

from dataclasses import replace
from itertools import count

from numpy.random import PCG64, Generator

from kitgen.errors import quoted
from kitgen.layout.brief.model import Brief
from kitgen.layout.brief.supplies import metric_hint
from kitgen.layout.lines.rivers import with_river
from kitgen.layout.lines.roads import paved, plan_ways, without_river, worth_paving
from kitgen.layout.model import Layout
from kitgen.layout.objectives import with_objectives
from kitgen.layout.rules.book import COVER, breaches, river_breaches
from kitgen.layout.rules.fairness import Fairness
from kitgen.layout.rules.kinds import Breach
from kitgen.layout.terrain.arrangement import Arrangement
from kitgen.layout.terrain.habitats import Search
from kitgen.layout.terrain.placing import find_spots
from kitgen.layout.terrain.repair import repaired
from kitgen.layout.terrain.selection import shopping_list
from kitgen.layout.terrain.site import Site
from kitgen.refusals import Cure, Refusal, Remedy
from kitgen.seeds import digest, stream

# Effort is counted, never timed, so that a slow machine makes the same table as a fast one.
EFFORT = 420  # pieces placed and changes tried, over all attempts
REPAIR_STEPS = 70
HOPELESS = 4  # points of cover short, after a third attempt


def generate(brief: Brief, seed: str) -> Layout:
    """A layout that holds every rule, but for those that the user's own wishes put out of reach."""
    tried: list[tuple[float, Layout, list[Breach]]] = []
    """Each with how many points of cover it is short or over."""
    fixed: Layout | None = None
    effort = 0
    for attempt in count():
        if effort >= EFFORT and len(tried) > 1:
            break
        crossing = fixed or _crossing(brief, seed, attempt)
        excused = set(river_breaches(crossing))
        # A river that could not hold its own rules was the best of a full search: do not search again.
        fixed = crossing if excused else None
        layout, spent = _furnished(brief, replace(crossing, seed=seed), attempt)
        effort += spent + (30 if brief.sections else 15)
        try:
            layout = with_objectives(layout, brief.objectives)
        except Refusal:
            if effort < EFFORT:
                continue
            raise
        found = [breach for breach in breaches(layout) if breach not in excused and not breach.advisory]
        if brief.also_dry and not found:
            found = [one for one in breaches(without_river(replace(layout, objectives=()))) if not one.advisory]
        if not found:
            return layout
        tried.append((float(COVER.missed_by(Fairness(layout), layout.rules)), layout, found))
        if len(tried) > 2 and min(one[0] for one in tried) > HOPELESS:
            break
    missed, layout, found = min(tried, key=lambda one: (one[0], len(one[2])))
    if brief.wishes.outright and not (brief.wishes.cover and missed):
        return layout
    raise _refusal(brief, layout, missed, found[0])


def _crossing(brief: Brief, seed: str, attempt: int) -> Layout:
    return with_river(brief, stream(seed, "river", attempt)) if brief.river_width else brief.bare


def _furnished(brief: Brief, layout: Layout, attempt: int) -> tuple[Layout, int]:
    """The layout with roads and terrain, and the effort that took."""
    seed = layout.seed
    ways = plan_ways(layout, stream(seed, "roads", attempt))
    if brief.road:
        layout = replace(layout, roads=paved(layout, worth_paving(layout, ways), brief.road.width))
    site = Site(layout, ways, stream(seed, "villages", attempt), brief.also_dry)
    rng = Generator(PCG64(digest(seed, "terrain", attempt)))
    picks = shopping_list(site, brief.stock, stream(seed, "pieces", attempt))
    arrangement = Arrangement.empty(site)
    for stock, side in picks:
        if spot := next(find_spots(Search(arrangement, stock, side, rng)), None):
            arrangement = arrangement.plus(spot)
    arrangement, steps = repaired(arrangement, brief.stock, rng, max(REPAIR_STEPS, len(picks) // 2))
    return arrangement.layout, len(picks) + steps


def _refusal(brief: Brief, layout: Layout, missed: float, breach: Breach) -> Refusal:
    start = f"{quoted(layout.collection)} cannot make a fair {layout.table.label()} table."
    reached, (low, high), hint = Fairness(layout).total_cover, layout.rules.cover, metric_hint(brief.stock)
    if missed:
        return Refusal(
            f"{start} The pieces that could be placed cover {reached:.1f}% of it, which is "
            f"{missed:.1f} points outside {low:g}-{high:g}% (rule T4).{hint}",
            Cure(Remedy.COVER_OF, f"{max(round(reached) - 4, 0)}-{round(reached) + 2}"),
            Remedy.SMALLER_PIECES,
        )
    return Refusal(
        f"{start} At best: {breach}.{hint}", breach.remedy, Cure(Remedy.INSIST_ON_COVER, f"{low:g}-{high:g}")
    )
