"""From a brief and a seed to a layout that holds the table rules."""

from dataclasses import replace
from itertools import count

from numpy.random import PCG64, Generator

from kitgen.errors import KitgenError, quoted
from kitgen.geometry.curves import saved_outline
from kitgen.layout.brief.model import Brief
from kitgen.layout.brief.supplies import metric_hint
from kitgen.layout.lines.rivers import with_crossing
from kitgen.layout.lines.roads import paved, plan_ways, without_river, worth_paving
from kitgen.layout.model import Layout, Piece
from kitgen.layout.objectives import with_objectives
from kitgen.layout.rules.book import Breach, breaches, crossing_breaches
from kitgen.layout.rules.fairness import Fairness, measure_fairness
from kitgen.layout.terrain.arrangement import Arrangement
from kitgen.layout.terrain.habitats import Search
from kitgen.layout.terrain.placing import find_spots
from kitgen.layout.terrain.repair import repaired
from kitgen.layout.terrain.selection import shopping_list
from kitgen.layout.terrain.site import Site
from kitgen.seeds import digest, stream

# Effort is counted, never timed, so that a slow machine makes the same table as a fast one.
EFFORT = 420  # pieces placed and changes tried, over all attempts
REPAIR_STEPS = 70
HOPELESS = 4  # points of cover short, after a third attempt


def generate(brief: Brief, seed: str) -> Layout:
    """A layout that holds every rule, but for those that the user's own wishes put out of reach."""
    tried: list[tuple[Layout, Fairness, list[Breach]]] = []
    fixed: Layout | None = None
    effort = 0
    for attempt in count():
        if effort >= EFFORT and len(tried) > 1:
            break
        crossing = fixed or _crossing(brief, seed, attempt)
        excused = set(crossing_breaches(crossing))
        # A river that could not hold its own rules was the best of a full search: do not search again.
        fixed = crossing if excused else None
        layout, spent = _furnished(brief, replace(crossing, seed=seed), attempt)
        effort += spent + (30 if brief.sections else 15)
        try:
            layout = with_objectives(layout, brief.objectives)
        except KitgenError:
            if effort < EFFORT:
                continue
            raise
        found = [breach for breach in breaches(layout) if breach not in excused]
        if brief.also_dry and not found:
            found = list(breaches(without_river(replace(layout, objectives=()))))
        if not found:
            return layout
        tried.append((layout, measure_fairness(layout), found))
        if len(tried) > 2 and min(_cover_missed(*one[:2]) for one in tried) > HOPELESS:
            break
    layout, fairness, found = min(tried, key=lambda one: (_cover_missed(*one[:2]), len(one[2])))
    if brief.wishes.outright and not (brief.wishes.cover and _cover_missed(layout, fairness)):
        return layout
    raise KitgenError(_refusal(layout, fairness, found) + metric_hint(brief.stock))


def _crossing(brief: Brief, seed: str, attempt: int) -> Layout:
    return with_crossing(brief, stream(seed, "river", attempt)) if brief.river_width else brief.bare


def _furnished(brief: Brief, layout: Layout, attempt: int) -> tuple[Layout, int]:
    """The layout with roads and terrain, and the effort that took."""
    seed = layout.seed
    ways = plan_ways(layout, stream(seed, "roads", attempt))
    if brief.road_width:
        layout = replace(layout, roads=paved(layout, worth_paving(layout, ways), brief.road_width))
    site = Site(layout, ways, stream(seed, "villages", attempt), brief.also_dry)
    rng = Generator(PCG64(digest(seed, "terrain", attempt)))
    picks = shopping_list(site, brief.stock, stream(seed, "pieces", attempt))
    arrangement = Arrangement.empty(site)
    for stock, side in picks:
        if spot := next(find_spots(Search(arrangement, stock, side, rng)), None):
            arrangement = arrangement.plus(spot)
    arrangement, steps = repaired(arrangement, brief.stock, rng, max(REPAIR_STEPS, len(picks) // 2))
    return replace(layout, pieces=_numbered(arrangement)), len(picks) + steps


def _numbered(arrangement: Arrangement) -> tuple[Piece, ...]:
    """The pieces in the order that someone would set them out: the top half, then the bottom, left to right."""
    middle = arrangement.site.table.depth / 2
    placed = [(spot.stock, outline) for spot in arrangement.spots for outline in spot.outlines]
    placed.sort(key=lambda one: (one[1].centroid.y < middle, round(one[1].centroid.x, 2)))
    return tuple(
        Piece(
            label=str(number),
            name=stock.name,
            kind=stock.kind,
            shape=stock.shape,
            look=stock.look,
            blocks_sight=stock.blocks_sight,
            blocks_vehicles=stock.blocks_vehicles,
            linear=stock.linear,
            outline=saved_outline(outline),
        )
        for number, (stock, outline) in enumerate(placed, 1)
    )


def _cover_missed(layout: Layout, fairness: Fairness) -> float:
    low, high = layout.rules.cover
    return max(low - fairness.total_cover, fairness.total_cover - high, 0)


def _refusal(layout: Layout, fairness: Fairness, found: list[Breach]) -> str:
    start = f"{quoted(layout.collection)} cannot make a fair {layout.table.label()} table."
    reached = round(fairness.total_cover)
    if missed := _cover_missed(layout, fairness):
        low, high = layout.rules.cover
        return (
            f"{start} The pieces that could be placed cover {fairness.total_cover:.1f}% of it, which is "
            f"{missed:.1f} points outside {low:g}-{high:g}% (rule T4). Use --cover {max(reached - 4, 0)}-"
            f"{reached + 2}, or a --terrain with more small pieces."
        )
    needs = {"T4": "more, smaller pieces", "T6": "more pieces of like size", "T5": "fewer that block vehicles"}
    needs["T8"] = f"{'more' if fairness.clear_lines > 40 else 'fewer'} pieces that block sight"
    low, high = layout.rules.cover
    return (
        f"{start} At best: {found[0]}. Use a --terrain with {needs.get(found[0].rule, 'other pieces')}, or "
        f"ask outright for --cover {low:g}-{high:g} to get the nearest table, with a warning."
    )
