"""How evenly a layout treats its two sides."""

from dataclasses import dataclass
from functools import reduce
from statistics import fmean

import shapely

from kitgen.layout.model import Layout
from kitgen.layout.sight import Shadow, sight_lines

Pair = tuple[float, float]


@dataclass(frozen=True)
class Fairness:
    """Percentages, but for the walk, which is in inches. Each pair is the bottom side, then the top."""

    total_cover: float
    clear_lines: float
    cover: Pair
    blocking: Pair
    hidden: Pair
    walk: Pair | None


def measure_fairness(layout: Layout) -> Fairness:
    blockers = [piece.outline for piece in layout.pieces if piece.blocks_sight]
    terrain = shapely.union_all([piece.outline for piece in layout.pieces])
    lines = sight_lines(layout.table)
    clear, hidden = reduce(Shadow.plus, map(lines.shadow, blockers), lines.unblocked).view()

    def shares(shapes: shapely.Geometry) -> Pair:
        bottom, top = (100 * shapely.intersection(shapes, side).area / side.area for side in layout.sides)
        return bottom, top

    up = fmean(bridge.frame.centre[1] for bridge in layout.bridges) if layout.bridges else None
    return Fairness(
        total_cover=100 * terrain.area / layout.table.area,
        clear_lines=clear,
        cover=shares(terrain),
        blocking=shares(shapely.union_all(blockers)),
        hidden=hidden,
        walk=None if up is None else (up, layout.table.depth - up),
    )
