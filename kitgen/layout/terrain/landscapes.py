"""The six landscapes: which a collection allows, and the groups that make each."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import shapely

from kitgen.geometry.curves import Array, direction, left_of, resampled
from kitgen.layout.lines.streets import Streets
from kitgen.layout.model import Layout
from kitgen.layout.terrain.groups import Group, Member
from kitgen.layout.terrain.habitats import HOUSES, Places, Search, beside, following, open_country, roadside
from kitgen.layout.terrain.site import Site
from kitgen.scenario.features import Landscape
from kitgen.scenario.terrain import Kind, Stock

USUAL_AREA = 72 * 48
BORDERS: tuple[Kind, ...] = ("hedge", "wall")


class Scene(NamedTuple):
    """What a landscape's groups are arranged about."""

    site: Site
    heart: Array
    """A place on the line between the sides, where a road crosses it."""
    grain: float
    rng: Random

    def times(self, count: float) -> int:
        """A number of pieces for the usual table, as it would be on this one."""
        return max(round(count * self.site.table.area / USUAL_AREA), 1)

    def roomy(self, side: int, away_from: Sequence[Array] = (), by_road: bool = False) -> Array:
        """A place with much room on one side's ground, apart from some others."""
        site = self.site
        cells = site.cells[::2, ::2].reshape(-1, 2)
        cells = cells[shapely.contains_xy(site.layout.grounds[side], *cells.T)]
        scores = np.minimum(site.look_up(site.room, cells), 5.5 if by_road else 8).astype(float)
        scores -= by_road * np.minimum(site.look_up(site.to_way, cells), 20) / 2
        for other in away_from:
            scores += np.minimum(np.hypot(*(cells - other).T), 30) / 4
        return np.asarray(cells[np.argmax(scores + [1.5 * self.rng.random() for _ in cells])])

    def spine(self, through: Array, angle: float, bend: float = 0) -> Array:
        """A line right across the table, which strays by `bend` inches at 30 from its middle."""
        along = np.linspace(-1, 1, 41) * math.hypot(*self.site.table) * 0.75
        line = (
            through + np.outer(along, direction(angle)) + np.outer(bend * (along / 30) ** 2, left_of(direction(angle)))
        )
        return np.asarray(
            line[(np.abs(line - np.divide(self.site.table, 2)) < np.divide(self.site.table, 2) + 4).all(axis=1)]
        )

    def roomiest(self, spines: Iterable[Array], besides: Sequence[Array] = ()) -> Array:
        """The line with the most room for big pieces along it, away from some others."""

        def room(spine: Array) -> float:
            points = resampled(spine, 2)
            points = points[((points > 0) & (points < self.site.table)).all(axis=1)]
            free = self.site.look_up(self.site.room, points) > 3.5
            for other in besides:
                free &= ~shapely.dwithin(shapely.LineString(other), shapely.points(points), 15)
            return min(free.sum(), self.times(24)) + 3 * self.rng.random()

        return max(spines, key=room)

    def valley_side(self, side: int) -> Array:
        """A line that keeps to one side's ground."""
        own, rng = self.site.layout.sides[side], self.rng
        middle = np.divide(self.site.table, 2) - own.inward * self.site.layout.apart * rng.uniform(0.17, 0.36)
        return self.spine(
            middle, math.atan2(own.inward[0], -own.inward[1]) + rng.uniform(-0.25, 0.25), rng.uniform(-4, 4)
        )

    def over_the_middle(self, turn: tuple[float, float], bend: float = 0) -> Array:
        """A line from one side's ground into the other's."""
        inward, rng = self.site.layout.sides[0].inward, self.rng
        through = np.divide(self.site.table, 2) + left_of(inward) * self.site.table * rng.uniform(-0.36, 0.36)
        angle = math.atan2(inward[1], inward[0]) + rng.choice((-1, 1)) * rng.uniform(*turn)
        return self.spine(through, angle, rng.uniform(-bend, bend))

    @property
    def sides(self) -> list[int]:
        """In a random order. On a symmetric table, whatever one gets the other does too."""
        sides = self.rng.sample(range(len(self.site.layout.sides)), len(self.site.layout.sides))
        return sides[:1] if self.site.layout.symmetric else sides

    def shared(self, count: float) -> int:
        """As `times`, for a group that lies on both sides' ground."""
        return self.times(count / (1 + self.site.layout.symmetric))


def _village(scene: Scene) -> Iterator[Group]:
    street = (roadside(3, 70),)
    houses = [Member(("building",), habitats=street, size=-1)] * scene.shared(scene.rng.randint(6, 8))
    yield Group(scene.heart, [Member(("building",), "church", habitats=street), *houses, Member(HOUSES)], 24, 1.6)
    yield Group(scene.heart, [Member(("wall",), habitats=(beside(HOUSES, 3),))] * scene.shared(3), 22)
    for _ in scene.sides:
        yield Group(
            scene.heart, [Member(("field",), size=-1, unlike="paved"), Member(("hedge",))] * scene.times(1), 26, 0.6
        )


def _town(scene: Scene) -> Iterator[Group]:
    in_city = scene.site.layout.ground == "city"
    yield Group(scene.heart, [Member(("field",), "paved", habitats=(roadside(3),))] * in_city, 14, 2)
    block = Member(HOUSES, habitats=(roadside(3, 150), beside(HOUSES, 2.4)), size=0.5)
    yield Group(scene.heart, [block._replace(look="church"), *[block] * scene.shared(14)], 60, 1.4)
    yield Group(scene.heart, [Member(("wall",))] * scene.shared(3), 30, 0.4)


def _farm(scene: Scene) -> Iterator[Group]:
    hubs: list[Array] = []
    for side in scene.sides * scene.times(1):
        hubs.append(scene.roomy(side, hubs))
        first = Member(("field",), habitats=(_square,))
        yield Group(hubs[-1], [first, *[Member(("field",), habitats=(beside(("field",), 3),))] * 2], 18, 1.6)
        yield Group(hubs[-1], [Member(BORDERS, habitats=(beside(("field",), 3),), size=2)] * 4, 18, 1.2)
        yard = scene.roomy(side, hubs[-1:], by_road=True)
        barn = Member(("building",), "barn", habitats=(beside(HOUSES, 3),))
        yield Group(
            yard, [Member(("building",), "house", 2), barn, Member(("wall",), habitats=(beside(HOUSES, 3),))], 14
        )


def _square(search: Search) -> Places:
    places = open_country(search)
    return places._replace(angles=places.angles * 0)


def _middle(spine: Array) -> Array:
    return np.asarray(spine[len(spine) // 2])


def _forest(scene: Scene) -> Iterator[Group]:
    belts: list[Array] = []
    lengthwise = scene.rng.random() < 0.5
    for side in scene.sides * scene.times(1):
        lines = (scene.valley_side(side) if lengthwise else scene.over_the_middle((0.1, 0.9), 8) for _ in range(8))
        belts.append(scene.roomiest(lines, belts))
        wood = Member(("wood",), habitats=(following(belts[-1], 3),), size=1, unlike="orchard")
        yield Group(_middle(belts[-1]), [wood] * 5, 40, 1.8)


def _ridge(scene: Scene) -> Iterator[Group]:
    """With a river, it is two that make a valley, or one that the river cuts through."""
    if not scene.site.layout.river:
        crests = [scene.spine(scene.heart, scene.grain)]
    elif scene.site.layout.banked and scene.rng.random() < 0.6:
        crests = [scene.roomiest(scene.valley_side(side) for _ in range(6)) for side in scene.sides]
    else:
        crests = [scene.roomiest(scene.over_the_middle((0.4, 1.1)) for _ in range(10))]
    for crest in crests:
        hill = Member(("hill",), habitats=(following(crest, 3),), size=1)
        yield Group(_middle(crest), [hill] * scene.shared(6 / len(crests)), 50, 3)
    for crest in crests:
        rocks = Member(("rocks",), habitats=(following(crest, 3), beside(("hill",), 3)))
        yield Group(_middle(crest), [rocks] * scene.shared(4 / len(crests)), 50, 1.2)


def _open(scene: Scene) -> Iterator[Group]:
    hubs: list[Array] = []
    for side in scene.sides:
        hubs.append(scene.roomy(side, hubs))
        landmark = Member(("hill", "ruin", "rocks"), habitats=(open_country,), size=3)
        yield Group(hubs[-1], [landmark, Member(("rocks", "crater"), habitats=(beside(landmark.kinds, 3),))], 14, 0.6)


def trench_lines(scene: Scene) -> Iterator[Group]:
    """In any landscape, each side's trenches join into a line before its home."""
    for side in (scene.site.layout.sides[index] for index in scene.sides):
        front = np.array(side.base.centroid.coords[0]) + side.inward * ((side.depth or 12) - 1.5)
        spine = scene.spine(front, math.atan2(side.inward[0], -side.inward[1]))
        hub = front + left_of(side.inward) * scene.rng.uniform(-0.25, 0.25) * side.base.length
        yield Group(hub, [Member(("trench",), habitats=(following(spine, 3),))] * scene.times(4), 30)


class Recipe(NamedTuple):
    groups: Callable[[Scene], Iterator[Group]]
    streets: Streets
    needs: dict[tuple[Kind, ...], int]
    """The least pieces of some kinds that it takes."""
    taste: dict[Kind, float]
    """How much more than others some kinds are wanted, to fill the table out."""
    cover: tuple[float, float] = (0.15, 0.5)
    """Where in the allowed range its cover is aimed."""
    size: float = 0.3
    """Above 0, it fills out with big pieces."""
    views: float = 0
    """How far up the allowed range its share of clear sight lines should be."""

    def liking(self, stock: Stock, layout: Layout, size: float) -> float:
        """How much a piece is wanted, to fill the table out. One square is enough."""
        own = -1.5 if _is_paved(stock, layout) else self.taste.get(stock.kind, 0)
        return own + max(self.size, size) * math.log(stock.area / 50)


RECIPES: dict[Landscape, Recipe] = {
    "village": Recipe(_village, "crossroads", {("building",): 5}, {"field": 1, "wood": 0.6, "hedge": 0.5, "pond": 1}),
    "town": Recipe(_town, "grid", {HOUSES: 7}, {"ruin": 2, "building": 2, "crater": 0.8, "wall": 0.5}, (0.05, 0.3)),
    "farm": Recipe(_farm, "lane", {("field",): 3, BORDERS: 4}, {"field": 1.5, "hedge": 1, "pond": 1, "wood": 0.4}),
    "forest": Recipe(
        _forest,
        "ride",
        {("wood",): 5},
        {"wood": 1.5, "marsh": 1.2, "pond": 1, "field": -1, "hill": -0.5, "building": -0.5},
        (0.1, 0.4),
    ),
    "ridge": Recipe(
        _ridge,
        "pass",
        {("hill",): 3},
        {"hill": 1, "rocks": 1.5, "marsh": 0.6, "crater": 0.6, "wood": 0.4, "building": -0.8, "field": -0.3},
        (0.05, 0.3),
    ),
    "open": Recipe(
        _open,
        "none",
        {},
        {"marsh": 1.2, "crater": 1.2, "field": 0.6, "pond": 1, "wood": -0.8, "building": -0.5},
        (0.02, 0.08),
        size=1.5,
        views=0.5,
    ),
}


def _is_paved(stock: Stock, layout: Layout) -> bool:
    return stock.kind == "field" and (stock.line.drawn_as or layout.ground) in ("paved", "city")


def allowed(stock: Sequence[Stock], layout: Layout) -> list[Landscape]:
    """Those that there are the pieces for. Paved ground makes no farm."""
    grown = [one for one in stock if not _is_paved(one, layout)]
    return [
        name
        for name, recipe in RECIPES.items()
        if all(sum(one.count for one in grown if one.kind in kinds) >= least for kinds, least in recipe.needs.items())
    ]
