"""Changes to a table. Each takes a layout and gives another, which the rules may then find fault with.

Pieces are named by id. Places are in inches, and angles in radians, anticlockwise.
"""

import math
from dataclasses import replace
from itertools import count

import numpy as np
from shapely import Polygon

from kitgen.errors import KitgenError, quoted
from kitgen.geometry.curves import Point, points_of, saved_outline
from kitgen.geometry.footprints import Footprint, placed, traced
from kitgen.layout.brief.adopting import exchanged
from kitgen.layout.brief.kept import Keep
from kitgen.layout.brief.model import Wishes
from kitgen.layout.model import Layout, Piece
from kitgen.layout.objectives import Wanted, with_objectives
from kitgen.layout.rerolling import Reroll
from kitgen.scenario.battlefield.groundwork import Gate, opposite
from kitgen.scenario.features import Objective
from kitgen.scenario.model import Scenario
from kitgen.scenario.terrain import Stock
from kitgen.units import Size


def moved(layout: Layout, piece_id: str, centre: Point) -> Layout:
    """With a piece as near to a place as whole inches allow."""
    piece = _found(layout, piece_id)
    return _reshaped(layout, piece, _posed(piece.footprint, centre, 0, layout.table))


def turned(layout: Layout, piece_id: str, by: float) -> Layout:
    """With a piece turned about its centre, and then nudged back onto whole inches."""
    piece = _found(layout, piece_id)
    return _reshaped(layout, piece, _posed(piece.footprint, piece.pose.centre, by, layout.table))


def added(layout: Layout, stock: Stock, centre: Point, angle: float = 0) -> Layout:
    """With one more piece, which is the last. Its id and its label are the first number that is neither yet."""
    taken = {name for piece in layout.pieces for name in (piece.id, piece.label)}
    number = next(str(number) for number in count(1) if str(number) not in taken)
    piece = Piece(number, number, stock.line, _posed(stock.footprint, centre, angle, layout.table))
    return replace(layout, pieces=(*layout.pieces, piece), symmetric=False)


def removed(layout: Layout, piece_id: str) -> Layout:
    """The other pieces keep their labels."""
    piece = _found(layout, piece_id)
    return replace(layout, pieces=tuple(one for one in layout.pieces if one is not piece), symmetric=False)


def locked(layout: Layout, piece_id: str, lock: bool = True) -> Layout:
    """A lock holds a piece through a re-roll. It can still be moved."""
    piece = _found(layout, piece_id)
    return _with_piece(layout, piece, replace(piece, locked=lock))


def rerolled(layout: Layout, scenario: Scenario, seed: str, keep: Keep, wishes: Wishes | None = None) -> Layout:
    """With all that is neither kept nor locked made afresh."""
    return Reroll.of(layout, keep, scenario, wishes or Wishes())(seed)


def sides_swapped(layout: Layout) -> Layout:
    """Each side has the other's zones, and leaves by the opposite edge. Its own objectives take the places of the
    other's, or else new ones.
    """
    if layout.sides[2:]:
        raise KitgenError("Only two sides can be swapped. With more, have the players change places instead.")
    swapped = replace(exchanged(layout), exits=tuple(Gate(side, opposite(edge)) for side, edge in layout.exits))
    first, second = ([one for one in layout.objectives if one.side == side] for side in (0, 1))
    if len(first) == len(second):
        places = {own.label: other.point for own, other in zip(first + second, second + first, strict=True)}
        markers = (replace(one, point=places.get(one.label, one.point)) for one in layout.objectives)
        return replace(swapped, objectives=tuple(markers))
    entries = [
        Wanted(one.label, Objective(name=one.name, hold=one.hold, side=str(one.side)), one.side)
        for one in layout.objectives
    ]
    neutral = tuple(one for one in layout.objectives if one.side is None)
    return with_objectives(replace(swapped, objectives=neutral), entries)


def _found(layout: Layout, piece_id: str) -> Piece:
    for piece in (piece for piece in layout.pieces if piece.id == piece_id):
        return piece
    raise KitgenError(f"The table has no piece with the id {quoted(piece_id)}.")


def _with_piece(layout: Layout, old: Piece, new: Piece) -> Layout:
    return replace(layout, pieces=tuple(new if one is old else one for one in layout.pieces))


def _reshaped(layout: Layout, piece: Piece, footprint: Footprint) -> Layout:
    if footprint.outline.equals_exact(piece.outline, 0.005):
        return layout
    return replace(_with_piece(layout, piece, replace(piece, footprint=footprint)), symmetric=False)


def _posed(footprint: Footprint, centre: Point, turn: float, table: Size) -> Footprint:
    """A place that is off the table counts as the nearest one on it."""
    if not all(map(math.isfinite, (*centre, turn))):
        raise KitgenError("A piece's place and angle must be numbers.")
    about = points_of(footprint.outline) - footprint.pose.centre
    points = placed(about, np.clip([centre], 0, table), np.array([turn]))[0]
    nudge = traced(Polygon(points), footprint.shape).snapped(np.zeros((1, 2)), np.zeros(1), table)
    return traced(saved_outline(Polygon(points + nudge)), footprint.shape)
