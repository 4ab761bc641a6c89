"""A river that is a chain of the sections which a club owns."""

import math
from random import Random
from typing import NamedTuple

import numpy as np
from shapely import Polygon

from kitgen.geometry.curves import Array, as_points, direction, left_of
from kitgen.geometry.footprints import whole_inch
from kitgen.layout.lines.valley import Valley
from kitgen.layout.model import River, Section
from kitgen.scenario.terrain import RiverSection

OVERHANG = 6


class Joint(NamedTuple):
    """The middle of a section's end, and the river's heading there in radians."""

    x: float
    y: float
    heading: float

    def after(self, length: float, turn: float) -> "Joint":
        chord = 2 * length / turn * math.sin(turn / 2) if turn else length
        mean = self.heading + turn / 2
        return Joint(self.x + chord * math.cos(mean), self.y + chord * math.sin(mean), self.heading + turn)


class Link(NamedTuple):
    stock: RiverSection
    start: Joint
    turn: float

    @property
    def end(self) -> Joint:
        return self.start.after(self.stock.length, self.turn)

    def joints(self) -> Array:
        shares = np.linspace(0, 1, math.ceil(self.stock.length / 0.75) + 1).tolist()
        return np.array([self.start.after(self.stock.length * t, self.turn * t) for t in shares])


def chained_river(valley: Valley, rng: Random, vigour: float) -> River | None:
    """A river, or None if this try ran out of sections or room. `vigour` below 1 favours straights."""
    links = (
        _from_the_centre(valley, rng, vigour) if valley.brief.bare.symmetric else _from_the_left(valley, rng, vigour)
    )
    if not links:
        return None
    parts = [link.joints() for link in links]
    joints = np.concatenate([parts[0][:1], *(part[1:] for part in parts)])
    line, aside = joints[:, :2], left_of(direction(joints[:, 2])) * valley.brief.river_width / 2
    water = Polygon(np.concatenate([line + aside, (line - aside)[::-1]]))
    if not water.is_valid:
        return None
    sections = tuple(
        Section(link.stock.name, round(math.degrees(link.turn), 3), as_points(valley.brief.frame.out_of(part[:, :2])))
        for link, part in zip(links, parts, strict=True)
    )
    return valley.river(line, water, sections)


def _from_the_left(valley: Valley, rng: Random, vigour: float) -> list[Link]:
    depth = valley.size.depth
    y = float(whole_inch(valley.middle(0) + rng.uniform(-1, 1) * max(valley.room * vigour, 1.5), depth))
    return _chain(valley, rng, vigour, Joint(0, y, 0), [stock.count for stock in valley.brief.sections])


def _from_the_centre(valley: Valley, rng: Random, vigour: float) -> list[Link]:
    """Half a river from the table's centre, where there is a joint or one straight, and its twin."""
    (length, depth), stocks = valley.size, valley.brief.sections
    heading = math.radians(rng.choice([0, *(stock.turn for stock in stocks if abs(stock.turn) <= 45)]))
    centre = Joint(length / 2, depth / 2, heading * rng.choice((-1, 1)))
    middle = rng.choice([None, *(stock for stock in stocks if not stock.turn)])
    links = [Link(middle, centre.after(-middle.length / 2, 0), 0)] if middle else []
    pairs = [(stock.count - (stock is middle)) // 2 for stock in stocks]
    right = _chain(valley, rng, vigour, links[0].end if links else centre, pairs)
    left = [
        Link(link.stock, Joint(length - link.end.x, depth - link.end.y, link.end.heading), -link.turn)
        for link in reversed(right)
    ]
    return left + links + right if right else []


def _chain(valley: Valley, rng: Random, vigour: float, at: Joint, spare: list[int]) -> list[Link]:
    """Lays sections at random, steering back towards the middle, until one ends past the right edge."""
    length, room = valley.size.length, max(valley.room, 1.5) + valley.brief.river_width * 0.05
    steepest = math.radians(max(50, min((abs(s.turn) for s in valley.brief.sections if s.turn), default=0))) + 1e-6
    bendiness = rng.uniform(0.6, 2.5) * vigour**2
    links: list[Link] = []
    while True:
        options, weights = [], []
        for index, stock in enumerate(valley.brief.sections):
            for turn in sorted({stock.turn, -stock.turn}) if spare[index] else ():
                link = Link(stock, at, math.radians(turn))
                end = link.end
                skew = abs(math.sin(end.heading)) * valley.brief.river_width / 2
                stray = abs(end.y - valley.middle(end.x))
                if abs(end.heading) > steepest or stray > room or end.x + skew > length + OVERHANG:
                    continue
                if end.x - skew < length - 1e-6 and end.x > length - 1:
                    continue  # the next section would lie almost wholly off the table
                heading_for = abs(end.y + 8 * math.sin(end.heading) - valley.middle(end.x + 8))
                options.append((index, link, end.x - skew >= length - 1e-6))
                weights.append(spare[index] * (bendiness if turn else 1) / (1 + (heading_for / room) ** 6))
        if not options:
            return []
        index, link, across = rng.choices(options, weights)[0]
        spare[index] -= 1
        links.append(link)
        if across:
            return links
        at = link.end
