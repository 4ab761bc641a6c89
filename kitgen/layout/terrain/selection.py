"""Chooses a table's pieces from the stock, so that each table has a character of its own."""

import math
from random import Random

from kitgen.layout.brief.supplies import most_pieces
from kitgen.layout.terrain.habitats import HOUSES
from kitgen.layout.terrain.site import Site
from kitgen.scenario.terrain import TRAITS, Kind, Stock

Pick = tuple[Stock, int]

# What a table is mostly made of: a town, forest, hill country, small fields, wetland, or a shelled front.
CHARACTERS: tuple[tuple[Kind, ...], ...] = (
    ("building", "wall"),
    ("wood", "marsh"),
    ("hill", "rocks"),
    ("field", "hedge", "wood"),
    ("marsh", "hill"),
    ("ruin", "crater", "wall"),
)
LINEAR_SHARE = 0.05  # of the cover, for walls and hedges


def breadth(stock: Stock) -> float:
    """What a piece adds to blocked sight lines."""
    return stock.blocks_sight * stock.footprint.breadth


class _Basket:
    """The picks so far. On a symmetric table, each is for the bottom side and stands for a pair."""

    def __init__(self, site: Site, stock: tuple[Stock, ...], rng: Random) -> None:
        self.site, self.stock, self.rng = site, stock, rng
        self.copies = 1 + site.layout.symmetric
        self.spare = [item.count // self.copies for item in stock]
        self.character = rng.choice(CHARACTERS)
        self.taste = {kind: 12 if kind in self.character else 0.02 + rng.random() ** 3 for kind in TRAITS}
        self.greed = 2 if site.layout.crowded else 0.6
        self.picks: list[Pick] = []

    def total(self, side: int | None = None, blocking: bool = False) -> float:
        picks = (item for item, at in self.picks if side in (None, at) and item.blocks_sight >= blocking)
        return self.copies * sum(item.area for item in picks)

    @property
    def breadth(self) -> float:
        return self.copies * sum(breadth(item) for item, _ in self.picks)

    def poorer(self, blocking: bool = False) -> int:
        shares = [self.total(side, blocking) / self.site.side_areas[0, side] for side in (0, 1)]
        return int(shares[1] < shares[0])

    def take(self, wanted: list[bool], side: int, up_to: float) -> bool:
        """Adds one wanted piece, if any would leave the cover nearer to `up_to` square inches."""
        room = (up_to - self.total()) / self.copies
        weights = [
            fits * spare * self.taste[item.kind] * (item.area / 2 < room) * item.area**self.greed
            for item, spare, fits in zip(self.stock, self.spare, wanted, strict=True)
        ]
        if not any(weights) or self.copies * len(self.picks) >= most_pieces(self.site.table):
            return False
        index = self.rng.choices(range(len(weights)), weights)[0]
        self.spare[index] -= 1
        self.picks.append((self.stock[index], side if self.copies == 1 else 0))
        return True


def shopping_list(site: Site, stock: tuple[Stock, ...], rng: Random) -> list[Pick]:
    """Pieces and their sides, in the order to place them: houses, big features, small ones, walls."""
    basket, (low, high), area = _Basket(site, stock, rng), site.rules.cover, site.table.area
    cover = (low + (high - low) * rng.uniform(0.2, 0.75)) / 100 * area
    solid = cover * (1 - LINEAR_SHARE * (1.3 if {"wall", "hedge"} & set(basket.character) else 0.5))
    least, most = site.rules.clear_lines
    clear = max(least + (most - least) * rng.uniform(0.15, 0.7), 1) / 100
    # Randomly strewn blockers leave exp(-breadth x length / area) of the lines clear. A river keeps
    # them out of the middle, where they would block most.
    blocking = -math.log(clear) * area / site.sight.mean_length * (1.1 if site.layout.river else 0.88)

    built_up = basket.character[0] in HOUSES or site.layout.ground == "city"
    village, houses = rng.randrange(2), blocking * (rng.uniform(0.55, 0.8) if built_up else rng.uniform(0.1, 0.3))
    while basket.breadth < houses:
        side = village if rng.random() < (0.58 if built_up else 0.8) else 1 - village
        if not basket.take([item.kind in HOUSES for item in stock], side, solid):
            break
    tall = [item.blocks_sight and not item.linear for item in stock]
    while basket.breadth < blocking and basket.take(tall, basket.poorer(blocking=True), solid * 0.85):
        pass
    for wanted, up_to in (
        ([not item.blocks_sight and not item.linear for item in stock], solid),
        (tall, solid),
        ([item.linear for item in stock], cover),
    ):
        while basket.take(wanted, basket.poorer(), max(up_to, min(basket.total() + 1, cover))):
            pass
    return sorted(basket.picks, key=lambda pick: _turn(pick[0], 60 if site.layout.crowded else 130))


def _turn(stock: Stock, big: float) -> tuple[int, float]:
    stage = 0 if stock.kind in HOUSES else 3 if stock.linear else 1 if stock.kind in ("marsh", "field") else 2
    return (-1 if stock.area > big else stage), -stock.area
