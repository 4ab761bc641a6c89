"""Ways across a table that has pieces on it already."""

from collections.abc import Callable
from itertools import chain

import shapely
from shapely import LineString

from kitgen.geometry.curves import Array
from kitgen.layout.lines.roads import Ways
from kitgen.layout.lines.streets import Streets
from kitgen.layout.model import Layout

PLANS = 12
DETOURS = 30
APART = 5  # between the middles of a detour and another way to a crossing


def clearest(
    layout: Layout, plan: Callable[[Streets], Ways], streets: Streets, blocked: Callable[[Array], bool]
) -> Ways:
    """The plan with the least in its way. Where a way to a crossing is still blocked, it takes another plan's."""
    plans = (plan(streets) for _ in range(PLANS if layout.pieces else 1))
    best = min(plans, key=lambda one: sum(map(blocked, chain(one.lanes, *one))))
    lanes, lost = list(best.lanes), [n for n, lane in enumerate(best.lanes) if blocked(lane)]
    for _ in range(DETOURS if lost else 0):
        others = plan("lane").lanes
        for n in (n for n in lost if blocked(lanes[n]) and not blocked(others[n])):
            rest = shapely.MultiLineString([lane for lane in lanes if not blocked(lane)])
            if not rest.dwithin(LineString(others[n]), APART):
                lanes[n] = others[n]
    # A side street would lead nowhere without the way that it leaves.
    gone = shapely.MultiLineString([best.lanes[n] for n in lost])
    return Ways(lanes, [way for way in best.others if not gone.dwithin(LineString(way), 1)])
