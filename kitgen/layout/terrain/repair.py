"""Fills a table out and mends it, one piece at a time: adding, removing, swapping or moving whichever helps most."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import numpy as np
from numpy.random import Generator
from shapely import Polygon

from kitgen.geometry.curves import Array
from kitgen.layout.model import Layout
from kitgen.layout.rules.kinds import Breach
from kitgen.layout.terrain.arrangement import Arrangement, Spot
from kitgen.layout.terrain.forecast import Changes, Forecast
from kitgen.layout.terrain.habitats import HABITATS, Search, open_country
from kitgen.layout.terrain.matching import with_match
from kitgen.layout.terrain.placing import find_spots
from kitgen.layout.terrain.site import Site
from kitgen.scenario.terrain import Stock

IDEAS = 160
PATIENCE = 16
PLACES_TRIED = 2


class Repair:
    """`steps` counts the changes that it has tried."""

    def __init__(
        self, site: Site, stock: Sequence[Stock], liking: Sequence[float], grain: float, rng: Generator
    ) -> None:
        self.site, self.stock, self.grain, self.rng, self.steps = site, stock, grain, rng, 0
        self.forecast = Forecast(site, stock)
        self.liking = np.array([*liking, 0])
        self.tried = np.zeros(len(stock) + 1)
        """How often each stock has been put on to no avail, since the last change that helped."""
        self.lifted: set[Polygon] = set()
        """Where the exact check has found pieces at fault."""
        self.numbers = {id(item): number for number, item in enumerate(stock)}
        self.widths = np.array([*(item.width for item in stock), 0])
        self.linear = np.array([*(item.linear for item in stock), False])
        self.blocking = np.array([*(item.blocks_sight for item in stock), False])

    def filled(self, now: Arrangement, cover: float, most: int, matched: bool = False) -> Arrangement:
        """With pieces added until they cover so much: each where it does most for fairness, and then any match."""
        misses = 0
        while now.cover < cover and misses < 8 and len(now.spots) < most:
            changed = self._changed(now, misses, cover)
            changed = with_match(changed, self.stock, self.rng) if changed and matched else changed
            now, misses = changed or now, 0 if changed else misses + 1
        return now

    def mended(self, now: Arrangement, most: int, check: Callable[[Layout], Iterable[Breach]]) -> Arrangement:
        """Once it passes the exact `check`, or as near as it gets in so many steps for each side after the first."""
        rivals = len(self.site.layout.sides) - 1
        best, stuck, last = now, 0, self.steps + most * rivals
        while self.steps < last and stuck < PATIENCE * rivals:
            if not now.fault:
                if not (culprit := _culprit(now, check(now.layout))):
                    return now
                self.lifted.add(culprit.outlines[0])
                now, self.steps = now.without(culprit), self.steps + 1
                continue
            changed = self._changed(now, stuck)
            # A step for the worse is sometimes the only way on.
            now = changed if changed and changed.fault < now.fault + 0.15 * max(stuck - 3, 0) else now
            best, stuck = (now, 0) if now.fault < best.fault or not best.fault else (best, stuck + 1)
        return best if now.fault else now

    def _ideas(self, now: Arrangement, adding: bool) -> Changes:
        """Random changes whose pieces seem to have room: somewhere free, or where the one that goes was."""
        site, rng = self.site, self.rng
        loose = np.array([n for n, spot in enumerate(now.spots) if not spot.kept and not adding] or [-1])
        spare = np.array([n for n, item in enumerate(self.stock) if now.spare(item) > 0] or [-1])
        own = np.array([*(self.numbers.get(id(spot.stock), -1) for spot in now.spots), -1])
        what = rng.random(IDEAS)
        out = np.where(what < 0.7, loose[rng.integers(len(loose), size=IDEAS)], -1)
        into = spare[rng.integers(len(spare), size=IDEAS)]
        into = np.where((what < 0.3) & (out >= 0), np.where(what < 0.08, -1, own[out]), into)
        free = np.minimum(site.room, now.to_solid - site.rules.piece_gap)
        cells = site.cells[free > 0.5] if (free > 0.5).any() else site.cells[0]
        tries = cells[rng.integers(len(cells), size=(IDEAS, 5))]
        if len(needy := self.forecast.needy(now)):
            tries[::2, :4] = needy[rng.integers(len(needy), size=tries[::2, :4].shape[:2])]
        room = np.where(self.linear[into, None], site.look_up(site.room, tries), site.look_up(free, tries))
        fits = room >= self.widths[into, None] / 2 - 0.3
        centres = tries[np.arange(IDEAS), fits.argmax(axis=1)]
        in_place = (out >= 0) & ((what > 0.5) | ~fits.any(axis=1))
        centres[in_place] = np.array([*(spot.centre for spot in now.spots), (0, 0)])[out[in_place]]
        keep = (in_place | fits.any(axis=1)) & ((out >= 0) | (into >= 0))
        return Changes(out[keep], into[keep], centres[keep])

    def _changed(self, now: Arrangement, stuck: int, cover: float | None = None) -> Arrangement | None:
        """With the change that the forecast favours. The longer it is stuck, the more it gambles."""
        self.steps += 1
        ideas = self._ideas(now, adding=cover is not None)
        if not len(ideas.out):
            return None
        missed = np.array([*(spot.worth for spot in now.spots), 0])[ideas.out]
        taste = self.liking[ideas.into] * (0.6 if cover is None else 1.5)
        taste -= self.linear[ideas.into] * (0.5 if cover is None else 5)  # they cover next to nothing
        taste -= self.blocking[ideas.into] * 5 * (cover is not None and now.is_dense(3))
        luck = self.rng.random(len(missed)) * (0.3 + 0.1 * stuck + (cover is not None))
        chosen = int(
            np.argmin(
                self.forecast.faults(now, ideas, cover)
                + (missed - taste) / (1 + stuck / 6)
                + luck
                + 0.3 * self.tried[ideas.into]
            )
        )
        out, into, hub = (part[chosen] for part in ideas)
        self.tried = self.tried * bool(stuck) + (np.arange(len(self.tried)) == into % len(self.tried))
        rest = now.without(now.spots[out]) if out >= 0 else now
        if into < 0:
            return rest

        def cost(centres: Array) -> Array:
            moves = Changes(np.full(len(centres), -1), np.full(len(centres), into), centres)
            return self.forecast.faults(rest, moves, cover) * (1.5 + 0.3 * stuck)

        stock = self.stock[into]
        habitats = (*HABITATS[stock.kind], *[open_country] * (stock.kind != "trench"))
        spots = find_spots(Search(rest, stock, hub, self.rng, self.grain), habitats, cost)
        spots = (spot for spot in spots if not self.lifted or spot.outlines[0] not in self.lifted)
        tried = islice(spots, 0, 3 * PLACES_TRIED, 3) if stock.blocks_sight and cover is None else islice(spots, 1)
        best = None
        for changed in map(rest.plus, tried):
            if cover is not None or changed.fault < now.fault:
                return changed
            best = min(best or changed, changed, key=lambda one: one.fault)
        return best


def _culprit(arrangement: Arrangement, found: Iterable[Breach]) -> Spot | None:
    """The least missed of the pieces that the exact check finds at fault, once the running sums are content."""
    ids = {one for breach in found for one in breach.pieces}
    spots = (spot for piece, spot in arrangement.pieces.items() if piece.id in ids and not spot.kept)
    return min(spots, key=lambda spot: (spot.worth, spot.footprint.area), default=None)
