"""Mends a near miss one piece at a time: adding, removing, swapping or moving whichever helps most."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kitgen.layout.terrain.arrangement import Arrangement, Spot, Sums, area_fault, sight_fault
from kitgen.layout.terrain.habitats import HOUSES, Search
from kitgen.layout.terrain.placing import find_spots
from kitgen.layout.terrain.selection import breadth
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


def _removal(stock: Stock | None) -> tuple[float, float, float]:
    """Whether a piece blocks sight, its breadth, and how much the table's look would miss it."""
    return (stock.blocks_sight, breadth(stock), 0.25 * (stock.kind in (*HOUSES, "field"))) if stock else (0, 0, 0)


def _addition(stock: Stock | None) -> tuple[float, float, float, float]:
    """A piece's area, whether it blocks sight, its breadth, and how hard it is to find it a natural place."""
    return (stock.area, stock.blocks_sight, breadth(stock), 0.4 * stock.linear) if stock else (0, 0, 0, 0)


def _promising(arrangement: Arrangement, stock: tuple[Stock, ...], rng: Generator, stuck: int) -> Change:
    """Of some random changes, the one that simple sums favour. The longer it is stuck, the more it gambles."""
    site, ideas = arrangement.site, _ideas(arrangement, stock, rng)
    copies = 1 + site.layout.symmetric
    clear, hidden = arrangement.view
    bare = site.side_areas * 0
    taken = np.array([out.areas if out else bare for out, _, _ in ideas])
    blocked, narrower, missed = np.array([_removal(idea.out.stock if idea.out else None) for idea in ideas]).T
    area, blocks, wider, awkward = np.array([_addition(idea.into) for idea in ideas]).T
    sides = (np.array([idea.side for idea in ideas])[:, None] == (0, 1)) | site.layout.symmetric
    added = (area[:, None] * sides)[:, None]
    cover, blocking = added - taken, added * blocks[:, None, None] - taken * blocked[:, None, None]
    broader, upheaval = wider * copies - narrower * copies, missed + awkward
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
