"""Mends a near miss one piece at a time: adding, removing, swapping or moving whichever helps most."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kitgen.layout.arrangement import Arrangement, Spot, Sums, area_fault, sight_fault
from kitgen.layout.habitats import HOUSES, Search
from kitgen.layout.placing import find_spots
from kitgen.layout.shopping import breadth
from kitgen.scenario.terrain import Stock

IDEAS = 40
PATIENCE = 22
PLACES_TRIED = 3


class Change(NamedTuple):
    """A piece to take off, a piece to put on a side, or both."""

    out: Spot | None
    into: Stock | None
    side: int


def repaired(arrangement: Arrangement, stock: tuple[Stock, ...], rng: Generator, most: int) -> tuple[Arrangement, int]:
    """The arrangement once it holds the rules, or as near as it gets, and the number of changes tried."""
    stuck = steps = 0
    while arrangement.fault and stock and steps < most and stuck < PATIENCE:
        changed = _applied(arrangement, _promising(arrangement, stock, rng, stuck), rng)
        stuck = 0 if changed and changed.fault < arrangement.fault - 1e-9 else stuck + 1
        arrangement = changed if changed and changed.fault < arrangement.fault + 1e-9 else arrangement
        steps += 1
    return arrangement, steps


def _ideas(arrangement: Arrangement, stock: tuple[Stock, ...], rng: Generator) -> list[Change]:
    spots, spare = arrangement.spots, [item for item in stock if arrangement.spare(item) > 0]
    ideas = []
    for what, which, new, where in rng.random((IDEAS, 4)).tolist():
        out = spots[int(which * len(spots))] if spots and what < 0.8 else None
        into = spare[int(new * len(spare))] if spare and what > 0.4 else None
        if out and 0.1 < what <= 0.4:
            into = out.stock
        if out or into:
            ideas.append(Change(out, into, int(where < 0.5)))
    return ideas or [Change(spots[0], None, 0) if spots else Change(None, stock[0], 0)]


def _promising(arrangement: Arrangement, stock: tuple[Stock, ...], rng: Generator, stuck: int) -> Change:
    """Of some random changes, the one that simple sums favour. The longer it is stuck, the more it gambles."""
    site, ideas = arrangement.site, _ideas(arrangement, stock, rng)
    copies = 1 + site.layout.symmetric
    cover, blocking = np.zeros((2, len(ideas), *site.side_areas.shape))
    broader, upheaval = np.zeros((2, len(ideas)))
    clear, hidden = arrangement.view
    for row, (out, into, side) in enumerate(ideas):
        if out:
            cover[row] -= out.areas
            blocking[row] -= out.areas * out.stock.blocks_sight
            broader[row] -= breadth(out.stock) * copies
            upheaval[row] += 0.25 * (out.stock.kind in (*HOUSES, "field"))
        if into:
            sides = slice(None) if site.layout.symmetric else side
            cover[row, :, sides] += into.area
            blocking[row, :, sides] += into.area * into.blocks_sight
            broader[row] += breadth(into) * copies
            upheaval[row] += 0.4 * into.linear
    sums = Sums(arrangement.sums.cover + cover, arrangement.sums.blocking + blocking)
    so_far = copies * sum(breadth(spot.stock) for spot in arrangement.spots)
    thinning = math.log(max(clear, 1) / 100) / so_far if so_far and clear < 99 else -0.01
    promise = area_fault(site, sums) + sight_fault(site, clear * np.exp(broader * thinning)) + upheaval
    if arrangement.emptiness:
        side = int(site.side_of(np.argwhere(arrangement.openness == arrangement.openness.max())[:1].astype(float))[0])
        promise -= [min(arrangement.emptiness, 2) * bool(i.into and (copies > 1 or i.side == side)) for i in ideas]
    if abs(hidden[0] - hidden[1]) > site.rules.hidden_difference * 0.8 or sight_fault(site, clear):
        promise -= [0.7 * bool(idea.out and idea.out.stock.blocks_sight) for idea in ideas]
    return ideas[int(np.argmin(promise + rng.random(len(ideas)) * (0.3 + 0.15 * stuck)))]


def _applied(arrangement: Arrangement, change: Change, rng: Generator) -> Arrangement | None:
    rest = arrangement.without(change.out) if change.out else arrangement
    if not change.into:
        return rest
    spots = find_spots(Search(rest, change.into, change.side, rng, filling=rest.emptiness > 0))
    tried = islice(spots, 0, PLACES_TRIED * 2, 2) if change.into.blocks_sight else islice(spots, 1)
    return min(map(rest.plus, tried), key=lambda changed: changed.fault, default=None)
