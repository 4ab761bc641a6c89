"""What a scenario itself puts on a table, before any river or terrain."""

import numpy as np

from kitgen.crash.odds import odds_of
from kitgen.layout.curves import Point
from kitgen.layout.footprint import whole_inch
from kitgen.layout.model import Layout, Marker
from kitgen.scenario.features import Objective
from kitgen.scenario.model import Scenario
from kitgen.units import Size

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")


def numbered(scenario: Scenario) -> list[tuple[str, Objective]]:
    """Each marker's label, and the entry that it comes from."""
    return list(zip(NUMERALS, (entry for entry in scenario.objectives for _ in range(entry.count)), strict=False))


def bare_layout(scenario: Scenario, table: Size) -> Layout:
    """An empty table with the scenario's zones, its drops' lines and its fixed objectives."""
    return Layout(
        scenario=scenario.id,
        seed="",
        table=table,
        rules=scenario.table_rules,
        homes=scenario.deployment.homes,
        zone_depth=scenario.deployment.depth,
        drop_lines=tuple(
            (odds.point(start), odds.point(end))
            for odds in odds_of(scenario, table)
            for start, end in odds.likely_stretches
        ),
        objectives=tuple(
            Marker(label, entry.name, _fixed_place(entry, scenario.table, table), entry.hold, fixed=True)
            for label, entry in numbered(scenario)
            if entry.at
        ),
    )


def _fixed_place(entry: Objective, usual: Size, table: Size) -> Point:
    if isinstance(entry.at, tuple) and table == usual:
        return entry.at
    shares = np.divide(entry.at, usual) if isinstance(entry.at, tuple) else np.array([0.5, 0.5])
    x, y = np.where(shares == 0.5, shares * table, whole_inch(shares * table, table)).tolist()
    return x, y
