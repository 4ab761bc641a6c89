"""Puts the bridges on a river: square to the flow, where it runs straightest."""

import math
from random import Random
from string import ascii_uppercase

import numpy as np
from shapely import Polygon

from kitgen.layout.brief import Brief
from kitgen.layout.curves import Array, along, as_points, headings, run
from kitgen.layout.footprint import UNIT_OUTLINE, placed, whole_inch
from kitgen.layout.model import Bridge, River

ONTO_BEND = 0.5  # how far a deck may overhang the end of a straight section


def place_bridges(brief: Brief, river: River, rng: Random) -> tuple[Bridge, ...] | None:
    """The bridges from left to right, or None if this river has no place for them."""
    if not brief.bridges:
        return ()
    line = np.array(river.line)
    xs = np.array(sorted(brief.wishes.bridge_at)) if brief.wishes.bridge_at else _choose(brief, river, rng)
    reach = np.interp(xs, line[:, 0], run(line))
    if river.sections and not _on_straights(river, reach, brief.deck_width).all():
        return None
    flow = along(line, reach + 0.5) - along(line, reach - 0.5)
    deck = UNIT_OUTLINE["rect"] * (brief.deck_length, brief.deck_width)
    centres = np.stack([xs, np.interp(xs, *line.T)], axis=1)
    decks = placed(deck, centres, np.arctan2(flow[:, 1], flow[:, 0]) + math.pi / 2)
    return tuple(Bridge(ascii_uppercase[n], Polygon(as_points(corners))) for n, corners in enumerate(decks))


def _choose(brief: Brief, river: River, rng: Random) -> Array:
    """One place in each bridge's share of the table's length."""
    length, count, line = brief.bare.table.length, brief.bridges, np.array(river.line)
    slot = length / count
    roomy = length - 2 * brief.bare.rules.bridge_margin >= (count - 1) * (brief.deck_width + 1)
    margin = brief.bare.rules.bridge_margin if roomy else brief.deck_width / 2
    xs = np.unique(whole_inch(np.arange(math.ceil(margin), length - margin + 0.01, 0.5), length))
    xs = xs[(xs >= margin) & (xs <= length - margin)] if len(xs) else np.array([length / 2])
    reach = np.interp(xs, line[:, 0], run(line))
    turned = np.concatenate([[0], np.cumsum(np.abs(np.diff(headings(line))))])
    early, late = (np.interp(reach + end * brief.deck_width / 2, run(line), turned) for end in (-1, 1))
    cost = 6 * (late - early)
    if river.sections:
        cost += 100 * ~_on_straights(river, reach, brief.deck_width)
    leeway = max(0.35 * (slot - brief.deck_width), 0.5)
    aims = [slot * (n + 0.5) + rng.uniform(-1, 1) * min(leeway, length / 5) for n in range(count)]
    costs = [cost + np.abs(xs - aim) / leeway + 3 * (xs // slot != n) for n, aim in enumerate(aims)]
    chosen: Array = xs[np.argmin(costs, axis=1)]
    if brief.bare.symmetric:
        left = chosen[: count // 2]
        return np.concatenate([left, [length / 2] * (count % 2), length - left[::-1]])
    return chosen


def _on_straights(river: River, reach: Array, deck_width: float) -> np.typing.NDArray[np.bool_]:
    """Whether decks centred at these distances along the river keep off its bends."""
    ends = np.cumsum([0, *(run(np.array(section.line))[-1] for section in river.sections)])
    clear = np.ones(len(reach), bool)
    half = max(deck_width / 2 - ONTO_BEND, 0.1)
    for section, start, end in zip(river.sections, ends, ends[1:], strict=False):
        if section.turn:
            clear &= (reach + half <= start + 0.01) | (reach - half >= end - 0.01)
    return clear
