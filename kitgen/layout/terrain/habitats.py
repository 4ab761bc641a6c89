"""Where each kind of terrain belongs: houses on a street, hedges round a field, marsh by the river."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kitgen.geometry.curves import Array, direction, left_of, steady
from kitgen.layout.rules.pieces import gap_for
from kitgen.layout.terrain.arrangement import Arrangement
from kitgen.layout.terrain.site import Stations
from kitgen.scenario.terrain import Kind, Stock

TRIES = 40  # places offered by each habitat
HOUSES: tuple[Kind, ...] = ("building", "ruin")


class Places(NamedTuple):
    """Places that a piece might go, and how well each suits it."""

    centres: Array
    angles: Array
    appeal: Array


class Search(NamedTuple):
    """A piece looking for a place on one side of the table."""

    arrangement: Arrangement
    stock: Stock
    side: int
    rng: Generator
    filling: bool = False
    """Whether there is an empty patch to fill."""

    def between(self, low: float, high: float, count: int = TRIES) -> Array:
        return low + (high - low) * self.rng.random(count)

    def among(self, choices: int, count: int = TRIES) -> np.typing.NDArray[np.int_]:
        return (self.rng.random(count) * choices).astype(int)

    def signs(self) -> Array:
        return 2.0 * self.among(2) - 1


Habitat = Callable[[Search], Places | None]


def _squared(search: Search, angles: Array) -> Array:
    """Makes pieces square with the table where that costs little: it is one distance fewer to measure."""
    stock = search.stock
    leeway = 45 if not stock.footprint.looks_turned(1.35) else 24 if stock.kind == "field" else 12
    square = np.round(angles / (math.pi / 2)) * (math.pi / 2)
    return np.where(np.abs(angles - square) <= math.radians(leeway), square, angles)


def _alongside(search: Search, stations: Stations, clear: float, appeal: float) -> Places | None:
    """Parallel to a road or the river, `clear` inches from its middle."""
    stock = search.stock
    if not len(stations.points):
        return None
    own = search.arrangement.site.side_of(stations.points) == search.side
    choices = np.flatnonzero(own | (stations is search.arrangement.site.river) | ~own.any())
    if stock.kind in HOUSES:
        from_village = np.hypot(*(stations.points[choices] - search.arrangement.site.villages[search.side]).T)
        choices = np.repeat(choices, np.where(from_village < 16, 4, 1))
    at = choices[search.among(len(choices))]
    end_on = search.between(0, 1) < (0.3 if stock.footprint.has_front and not stock.linear else 0)
    setback = search.between(0, 1.4)
    out = clear + setback + np.where(end_on, stock.length, stock.width) / 2
    centres = stations.points[at] + left_of(direction(stations.angles[at])) * (out * search.signs())[:, None]
    return Places(centres, _squared(search, stations.angles[at] + end_on * math.pi / 2), appeal - setback / 3)


def roadside(appeal: float) -> Habitat:
    def places(search: Search) -> Places | None:
        site = search.arrangement.site
        lane = search.stock.blocks_vehicles and bool(site.layout.crossings)
        clear = max(site.road_width / 2 + 0.2, site.rules.vehicle_width / 2 + 0.2 if lane else 0)
        if not site.road_width and search.stock.kind not in HOUSES:
            return None
        return _alongside(search, site.ways, clear or 1.5, appeal)

    return places


def riverside(appeal: float) -> Habitat:
    def places(search: Search) -> Places | None:
        site = search.arrangement.site
        river = site.layout.river
        return _alongside(search, site.river, river.width / 2 + 0.5, appeal) if river else None

    return places


def beside(kinds: tuple[Kind, ...], appeal: float) -> Habitat:
    """Next to a piece of one of these kinds: in line with it, and flush with one of its ends."""

    def places(search: Search) -> Places | None:
        stock, site = search.stock, search.arrangement.site
        hosts = [
            (*spot.centre, spot.angle, spot.stock.length, spot.stock.width)
            for spot in search.arrangement.spots
            if spot.stock.kind in kinds and spot.side == search.side
        ]
        if not hosts:
            return None
        x, y, angle, length, width = np.array(hosts)[search.among(len(hosts))].T
        face = search.among(4)
        facing = angle + face * math.pi / 2
        deep, broad = np.where(face % 2, width, length), np.where(face % 2, length, width)
        end_on = search.between(0, 1) < (0 if stock.linear else 0.35)
        own_deep = np.where(end_on, stock.length, stock.width)
        own_broad = np.where(end_on, stock.width, stock.length)
        slack = search.between(0, 0.7 if stock.linear else 1.1)
        gap = slack + gap_for(stock.line, site.rules)
        out = direction(facing) * ((deep + own_deep) / 2 + gap)[:, None]
        slide = left_of(direction(facing)) * ((broad - own_broad) / 2 * search.signs())[:, None]
        angles = facing + ~end_on * math.pi / 2
        if not stock.footprint.has_front:
            angles = _squared(search, site.grain + search.between(-0.15, 0.15))
        overhang = np.maximum(own_broad - broad, 0) / 4 * stock.linear
        return Places(np.stack([x, y], axis=1) + out + slide, angles, appeal - slack / 2 - overhang)

    return places


def continuing(search: Search) -> Places | None:
    """On from the end of a wall or hedge of the same kind: straight on, or round a corner."""
    stock, arrangement = search.stock, search.arrangement
    hosts = [(*s.centre, s.angle, s.stock.length) for s in arrangement.spots if s.stock.kind == stock.kind]
    if not hosts:
        return None
    x, y, angle, length = np.array(hosts)[search.among(len(hosts))].T
    facing, turn = angle + search.among(2) * math.pi, (search.among(3) - 1) * math.pi / 2
    slack = search.between(0, 0.5)
    joint = np.stack([x, y], axis=1) + direction(facing) * (length / 2 + slack + (turn != 0) * stock.width / 2)[:, None]
    centres = joint + direction(facing + turn) * ((stock.length - (turn != 0) * stock.width) / 2)[:, None]
    site = arrangement.site
    borders = (site.look_up(arrangement.to_solid, centres) < 1.8) | (site.look_up(site.to_way, centres) < 3.5)
    return Places(centres, facing + turn, np.where(borders, 4.5, 0) - slack)


def open_country(search: Search) -> Places | None:
    """Anywhere with room. Buildings near a road still line up with it."""
    arrangement, stock = search.arrangement, search.stock
    site = arrangement.site
    gap = gap_for(stock.line, site.rules)
    room = np.minimum(site.room, arrangement.to_solid - gap) >= stock.width / 2 - 0.3
    own = site.side_grid == search.side
    empty = arrangement.openness > site.rules.empty_circle / 2 - 3
    cells = np.argwhere(room & own & (empty if search.filling and (room & own & empty).any() else True)).astype(float)
    if not len(cells):
        return None
    count = 2 * TRIES
    centres = cells[search.among(len(cells), count)]
    angles = search.among(2, count) * math.pi / 2
    if not stock.footprint.has_front:
        angles = np.where(search.between(0, 1, count) < 0.7, site.grain + search.between(-0.15, 0.15, count), angles)
    elif site.road_width and stock.kind in HOUSES:
        nearest = steady((site.ways.points**2).sum(axis=1) - 2 * centres @ site.ways.points.T).argmin(axis=1)
        near = site.look_up(site.to_way, centres) < 4 + stock.length / 2
        angles = angles + near * site.ways.angles[nearest]
    return Places(centres, _squared(search, angles), np.zeros(count))


HABITATS: dict[Kind, tuple[Habitat, ...]] = {
    "building": (roadside(3), roadside(3), beside(HOUSES, 1.9)),
    "ruin": (roadside(2.7), roadside(2.7), beside(HOUSES, 1.7)),
    "field": (beside(("field",), 2.6), roadside(1.5), beside(HOUSES, 1.6)),
    "wood": (beside(("wood",), 1.5), beside(("hill", "marsh"), 0.5), riverside(0.3)),
    "hill": (beside(("hill", "rocks"), 1.3),),
    "rocks": (beside(("hill", "rocks"), 1.6), beside(("ruin",), 1.2)),
    "marsh": (riverside(2.5), riverside(2.5), beside(("marsh", "wood"), 0.9)),
    "crater": (beside(("crater", "ruin"), 1.4),),
    "hedge": (continuing, beside(("field",), 4), beside(("field",), 4), roadside(3.4)),
    "wall": (continuing, roadside(3.6), beside(HOUSES, 3.0), beside(("field",), 3.6)),
}
