"""Puts a scenario on a table that is already standing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, product
from string import ascii_uppercase

from kitgen.layout.brief.bare import bare_layout, numbered
from kitgen.layout.model import Layout
from kitgen.layout.objectives import with_objectives
from kitgen.scenario.model import Scenario


def river_suits(layout: Layout, scenario: Scenario) -> bool:
    """Whether the table's river runs the way that the scenario's does, or neither has one."""
    if layout.river and scenario.river:
        return layout.across == scenario.is_across(scenario.river.runs)
    return not layout.river and not scenario.river


def with_crossings(layout: Layout, bridges: int, fords: int) -> Iterator[Layout]:
    """Some ways to leave just so many of the table's crossings, lettered afresh. Its roads stay as they are."""
    for kept in islice(product(combinations(layout.bridges, bridges), combinations(layout.fords, fords)), 12):
        left = [one for one in layout.crossings if one in kept[0] + kept[1]]
        lettered = tuple(replace(one, label=letter) for one, letter in zip(left, ascii_uppercase, strict=False))
        yield layout if len(left) == len(layout.crossings) else replace(layout, crossings=lettered)


def adopted(layout: Layout, scenario: Scenario) -> Layout:
    """The table with this scenario's zones, drops and objectives. Markers that were saved for it stay put."""
    bare, entries = bare_layout(scenario, layout.table), numbered(scenario)
    own = replace(
        layout, scenario=bare.scenario, homes=bare.homes, zone_depths=bare.zone_depths, drop_lines=bare.drop_lines
    )
    if layout.scenario == scenario.id and [one.label for one in layout.objectives] == [one.label for one in entries]:
        pairs = zip(layout.objectives, entries, strict=True)
        markers = (replace(one, name=entry.name, hold=entry.hold) for one, (_, entry, _) in pairs)
        return replace(own, objectives=tuple(markers))
    return with_objectives(replace(own, objectives=bare.objectives), entries)
