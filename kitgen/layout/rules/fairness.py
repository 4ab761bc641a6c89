"""How evenly a layout treats its two sides."""

from dataclasses import dataclass
from functools import lru_cache, reduce

import shapely
from shapely.geometry.base import BaseGeometry

from kitgen.geometry.curves import Point
from kitgen.layout.model import Layout, Piece
from kitgen.layout.rules.sight import Shadow, sight_lines
from kitgen.layout.sides import Home

Pair = tuple[float, float]


@dataclass(frozen=True)
class Fairness:
    """Percentages, but for the walks, which are in inches. Each pair is side 0, then side 1."""

    total_cover: float
    clear_lines: float
    cover: Pair
    blocking: Pair
    hidden: Pair
    walk: Pair | None
    objective_walk: Pair | None


def walks(home: Home, points: list[Point]) -> Pair | None:
    """How far some places are from each side's edge or corner, on average."""
    if not points:
        return None
    first, second = home.distances(points).mean(axis=0).tolist()
    return first, second


@lru_cache(maxsize=4)
def merged(pieces: tuple[Piece, ...]) -> tuple[BaseGeometry, BaseGeometry]:
    """All the terrain, and that which blocks sight. Kept, since a table is measured for each round played on it."""
    blockers = [piece.outline for piece in pieces if piece.blocks_sight]
    return shapely.union_all([piece.outline for piece in pieces]), shapely.union_all(blockers)


@lru_cache(maxsize=4)
def _view(pieces: tuple[Piece, ...], home: Home) -> tuple[float, Pair]:
    lines = sight_lines(home)
    return reduce(
        Shadow.plus, (lines.shadow(one.outline) for one in pieces if one.blocks_sight), lines.unblocked
    ).view()


@lru_cache(maxsize=4)
def _shares(pieces: tuple[Piece, ...], sides: tuple[BaseGeometry, ...]) -> list[Pair]:
    """How much of each side is under terrain, and then under that which blocks sight."""
    shares = [
        [100 * shapely.intersection(shapes, side).area / side.area for side in sides] for shapes in merged(pieces)
    ]
    return [(first, second) for first, second in shares]


def measure_fairness(layout: Layout) -> Fairness:
    cover, blocking = _shares(layout.pieces, layout.sides)
    clear, hidden = _view(layout.pieces, Home(layout.homes, (0, 0), layout.table))
    return Fairness(
        total_cover=100 * merged(layout.pieces)[0].area / layout.table.area,
        clear_lines=clear,
        cover=cover,
        blocking=blocking,
        hidden=hidden,
        walk=walks(layout.home, [one.frame.centre for one in layout.crossings]),
        objective_walk=walks(layout.home, [one.point for one in layout.objectives]),
    )
