"""Draws up a brief: the scenario, the collection and the user's wishes, checked against each other."""

import math
from dataclasses import replace
from itertools import pairwise

from kitgen.errors import KitgenError, counted, listed, quoted
from kitgen.layout.brief.bare import bare_layout, numbered
from kitgen.layout.brief.model import Brief, Wishes
from kitgen.layout.brief.supplies import check_sections, usable_pieces
from kitgen.layout.model import Layout
from kitgen.scenario.features import MOST_CROSSINGS
from kitgen.scenario.loading import load_collection
from kitgen.scenario.model import Scenario
from kitgen.scenario.terrain import Collection
from kitgen.units import Size

DECK_WIDTH = 6
DECK_OVER_WATER = 5  # how much longer than the river is wide


def make_brief(scenario: Scenario, wishes: Wishes) -> Brief:
    """Refuses at once whatever simple sums show to be impossible."""
    bare = bare_layout(scenario, wishes.table or scenario.table)
    if wishes.cover:
        bare = replace(bare, rules=bare.rules.model_copy(update={"cover": wishes.cover}))
    collection = wishes.collection or _enough_of(load_collection(scenario.terrain), bare)
    bare = replace(bare, collection=collection.name, ground=collection.ground, symmetric=wishes.symmetric)
    road_width = collection.road.width if collection.road and wishes.roads else 0
    brief = Brief(bare, wishes, road_width=road_width, objectives=tuple(numbered(scenario)))
    if scenario.river:
        brief = replace(brief, across=scenario.is_across(scenario.river.runs))
        brief = _with_river(brief, scenario, collection, scenario.river.width)
    elif wishes.bridges or wishes.bridge_at or wishes.river_width:
        raise KitgenError(
            f"{scenario.title} has no river, so --bridges, --bridge-at and --river-width do not apply. Leave them out."
        )
    if sum(bare.zone_depths) > bare.home.apart:
        way = {"long edges": "deep", "short edges": "long", "corners": "from corner to corner"}[bare.homes]
        raise KitgenError(
            f"The two deployment zones need a table {sum(bare.zone_depths):g} inches {way}, and this one is "
            f"{bare.home.apart:.3g}. Choose a larger --table."
        )
    stock, notes = usable_pieces(collection, bare, brief.river_width, brief.across)
    return replace(brief, stock=stock, notes=notes)


def _enough_of(collection: Collection, bare: Layout) -> Collection:
    """With no --terrain there is no cupboard to run out of. A vast table needs mostly low pieces."""
    most = bare.rules.cover[1] / 100 * bare.table.area
    low = sum(stock.area * stock.count for stock in collection.pieces if not stock.blocks_sight)
    return collection if most < 0.68 * collection.area else collection.times(math.ceil(most / low))


def _with_river(brief: Brief, scenario: Scenario, collection: Collection, usual_width: float) -> Brief:
    wishes, table = brief.wishes, brief.riverwise.table
    own_width = collection.river.width or usual_width
    width = own_width if wishes.river_width is None else wishes.river_width
    sections = tuple(section for section in collection.river.sections if section.count)
    if collection.river.sections:
        if abs(width - own_width) > 0.1:
            raise KitgenError(
                f"The river sections in {quoted(collection.name)} are {own_width:g} inches wide, not {width:g}. "
                "Leave out --river-width, or choose a --terrain with no river sections."
            )
        check_sections(collection, table.length, own_width)
    if not 1 <= width <= table.depth / 2:
        raise KitgenError(f"A river {width:g} inches wide won't do. Give --river-width 1 to {table.depth / 2:g}.")
    deck = collection.bridge.size if collection.bridge else Size(DECK_WIDTH, width + DECK_OVER_WATER)
    if deck[1] < width + 1.5 <= deck[0]:
        deck = Size(deck[1], deck[0])  # typed as length by width
    brief = replace(
        brief,
        river_width=width,
        sections=sections,
        bridges=_bridge_count(wishes, scenario),
        deck_width=deck[0],
        deck_length=deck[1],
        fords=scenario.crossing_counts[1],
        ford_width=scenario.fords.width if scenario.fords else 0,
    )
    _check_depth(brief, own_width, deck[1] if collection.bridge else min(width, own_width) + DECK_OVER_WATER)
    _check_bridges(brief, collection)
    return brief


def _bridge_count(wishes: Wishes, scenario: Scenario) -> int:
    placed = len(wishes.bridge_at)
    if placed and wishes.bridges not in (None, placed):
        raise KitgenError(
            f"--bridge-at places {counted(placed, 'bridge')}, but --bridges asks for {wishes.bridges}. "
            "Give one position for each, or leave out --bridges."
        )
    count = placed or wishes.bridges
    usual, fords = scenario.crossing_counts
    if count is None:
        return usual
    if not 0 <= count <= MOST_CROSSINGS - fords:
        raise KitgenError(f"This river cannot have {count} bridges. Ask for 0 to {MOST_CROSSINGS - fords}.")
    return count


def _check_depth(brief: Brief, own_width: float, deck_length: float) -> None:
    """A wider river that the user asked for only earns a warning, so it does not count here."""
    bare, (length, depth) = brief.riverwise, brief.riverwise.table
    if bare.homes != "long edges":
        return
    water = 1.1 * min(own_width, brief.river_width) + 2 * bare.rules.zone_clearance
    needed = math.ceil(2 * bare.zone_depth + max(water, deck_length + 1 if brief.bridges else 0))
    if depth < needed:
        small = "long is too short" if brief.across else "deep is too shallow"
        size = (needed, length) if brief.across else (max(length, needed), max(needed, 36))
        raise KitgenError(
            f"A table {depth:g} inches {small} for the river: with its bridges and two "
            f"{bare.zone_depth:g}-inch deployment zones it needs {needed}, which is {needed - depth:g} more. "
            f"Try --table {size[0]:g}x{size[1]:g}in."
        )


def crossings_named(brief: Brief) -> str:
    bridges = [counted(brief.bridges, "bridge")] * (brief.bridges > 0 or not brief.fords)
    return listed(bridges + [counted(brief.fords, "ford")] * bool(brief.fords))


def _check_bridges(brief: Brief, collection: Collection) -> None:
    length, wide, at = brief.riverwise.table.length, brief.deck_width, sorted(brief.wishes.bridge_at)
    owned = collection.bridge.count if collection.bridge else None
    if owned is not None and owned < brief.bridges:
        raise KitgenError(
            f"{quoted(collection.name)} has {counted(owned, 'bridge')}, and this table needs {brief.bridges}: "
            f"{brief.bridges - owned} short. Raise the count under [bridge], or use --bridges {owned}."
        )
    if collection.ford and collection.ford.count < brief.fords:
        raise KitgenError(
            f"{quoted(collection.name)} has {counted(collection.ford.count, 'ford')}, and this table needs "
            f"{brief.fords}. Remove [ford] to use the paper ones that a kit has."
        )
    span = brief.river_width * (1 if brief.sections else 1.1) + 7 / wide
    if brief.bridges and brief.deck_length < span:
        raise KitgenError(
            f"The bridges in {quoted(collection.name)} are {brief.deck_length:g} inches long, which is "
            f"{span - brief.deck_length:.1f} too short to land on both banks of a {brief.river_width:g}-inch "
            "river. Use a narrower --river-width, or longer bridges."
        )
    if brief.crossings > (room := int(length // (brief.widest_crossing + 1))) and (brief.fords or not at):
        cure = f"Use --bridges {room - brief.fords} or fewer" if room >= brief.fords else "Choose a larger --table"
        raise KitgenError(
            f"{crossings_named(brief)}, each {brief.widest_crossing:g} inches wide, do not fit on a river {length:g} "
            f"inches long. {cure}."
        )
    if brief.bare.symmetric and brief.bridges % 2 and brief.fords % 2:
        raise KitgenError(f"{crossings_named(brief)} cannot be laid out in mirrored pairs. Leave out --symmetric.")
    if off := [f"{x:g}" for x in at if not wide / 2 <= x <= length - wide / 2]:
        raise KitgenError(
            f"--bridge-at {listed(off)} would put a bridge off the table. "
            f"Give centres from {wide / 2:g} to {length - wide / 2:g} inches."
        )
    if any(right - left < wide for left, right in pairwise(at)):
        raise KitgenError(f"The bridges at --bridge-at would overlap. Put them at least {wide:g} inches apart.")
    if brief.bare.symmetric and any(abs(a + b - length) > 0.01 for a, b in zip(at, at[::-1], strict=True)):
        raise KitgenError(
            f"A --symmetric table needs its bridges in mirrored pairs, such as --bridge-at "
            f"{at[0]:g},{length - at[0]:g}. Change them, or leave out --symmetric."
        )
