"""Mends a near miss one piece at a time: adding, removing, swapping or moving whichever helps most."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kitgen.layout.rules.book import CLEAR_LINES, breaches
from kitgen.layout.terrain.arrangement import Arrangement, Spot, fault_of, named, sorted_as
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
    while stock and steps < most and stuck < PATIENCE:
        if not arrangement.fault:
            if not (culprit := _culprit(arrangement)):
                break
            arrangement, steps = arrangement.without(culprit), steps + 1
            continue
        changed = _applied(arrangement, _promising(arrangement, stock, rng, stuck), rng)
        stuck = 0 if changed and changed.fault < arrangement.fault - 1e-9 else stuck + 1
        arrangement = changed if changed and changed.fault < arrangement.fault + 1e-9 else arrangement
        steps += 1
    return arrangement, steps


def _culprit(arrangement: Arrangement) -> Spot | None:
    """The smallest of the pieces that the exact check finds at fault, once the estimates are content."""
    ids = {one for breach in breaches(arrangement.layout) if not breach.advisory for one in breach.pieces}
    spots = (spot for piece, spot in arrangement.pieces.items() if piece.id in ids)
    return min(spots, key=lambda spot: spot.stock.area, default=None)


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


def _upheaval(change: Change) -> float:
    """How much the table's look would miss what goes, and how hard it is to find a natural place for what comes."""
    missed = change.out is not None and change.out.stock.kind in (*HOUSES, "field")
    return 0.25 * missed + 0.4 * (change.into is not None and change.into.linear)


def _promising(arrangement: Arrangement, stock: tuple[Stock, ...], rng: Generator, stuck: int) -> Change:
    """Of some random changes, the one that simple sums favour. The longer it is stuck, the more it gambles."""
    site, ideas = arrangement.site, _ideas(arrangement, stock, rng)
    copies = 1 + site.layout.symmetric
    now, nothing = arrangement.figures, arrangement.areas * 0
    clear, hidden = float(np.asarray(now.clear_lines)), np.ptp(now.hidden)
    sides = (
        np.array([idea.side for idea in ideas])[:, None] == np.arange(len(site.layout.sides))
    ) | site.layout.symmetric
    sorts = np.array([sorted_as(into.line) * into.area if into else nothing[:, 0, 0] for _, into, _ in ideas])
    taken = np.array([out.areas if out else nothing for out, _, _ in ideas])
    after = arrangement.estimate(arrangement.areas + sorts[:, :, None, None] * sides[:, None, None] - taken)
    broader = copies * np.array(
        [(breadth(into) if into else 0) - (breadth(out.stock) if out else 0) for out, into, _ in ideas]
    )
    so_far = copies * sum(breadth(spot.stock) for spot in arrangement.spots)
    thinning = math.log(max(clear, 1) / 100) / so_far if so_far and clear < 99 else -0.01
    promise = fault_of(after._replace(clear_lines=clear * np.exp(broader * thinning)), site)
    promise += [*map(_upheaval, ideas)]
    if arrangement.emptiness:
        side = int(site.side_of(np.argwhere(arrangement.openness == arrangement.openness.max())[:1].astype(float))[0])
        promise -= [min(arrangement.emptiness, 2) * bool(i.into and (copies > 1 or i.side == side)) for i in ideas]
    if hidden > site.rules.hidden_difference * 0.8 or CLEAR_LINES.off(named(now), site.rules):
        promise -= [0.7 * bool(idea.out and idea.out.stock.blocks_sight) for idea in ideas]
    return ideas[int(np.argmin(promise + rng.random(len(ideas)) * (0.3 + 0.15 * stuck)))]


def _applied(arrangement: Arrangement, change: Change, rng: Generator) -> Arrangement | None:
    rest = arrangement.without(change.out) if change.out else arrangement
    if not change.into:
        return rest
    spots = find_spots(Search(rest, change.into, change.side, rng, filling=rest.emptiness > 0))
    tried = islice(spots, 0, PLACES_TRIED * 2, 2) if change.into.blocks_sight else islice(spots, 1)
    return min(map(rest.plus, tried), key=lambda changed: changed.fault, default=None)
