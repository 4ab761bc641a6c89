"""The named deployments. Each is a recipe for where the sides start, and nothing else in kitgen knows their names.

The docstrings of `Deployment` are text in docs/scenario-keys.md.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from kitgen.errors import KitgenError
from kitgen.files.records import Record, words_for
from kitgen.geometry.curves import Point
from kitgen.geometry.frames import Frame
from kitgen.units import parse_length

Homes = Literal["long edges", "short edges", "corners"]
Way = Literal["along", "across"]
DEGREES: dict[Way, float] = {"along": 0, "across": 90}


class Seat(NamedTuple):
    """One side's end of any table. Its points are shares of the table's length and depth."""

    place: str
    base: tuple[Point, ...]
    """The edge or the corner that its zone is measured from."""
    half: tuple[Point, ...]
    inward: Point
    """Towards the enemy."""

    def opposite(self, place: str) -> "Seat":
        base, half = (tuple((1 - x, 1 - y) for x, y in points) for points in (self.base, self.half))
        return Seat(place, base, half, (-self.inward[0], -self.inward[1]))

    @property
    def corner(self) -> Point:
        """The table's corner that the side looks out from."""
        return float(self.inward[0] < 0), float(self.inward[1] < 0)


@dataclass(frozen=True)
class Recipe:
    name: Homes
    seats: tuple[Seat, ...]
    noun: str
    """What one side's base is."""
    called: str
    """The same, as it is told from the table's other edges."""
    extent: str
    """How the distance between the bases is said."""
    between: Way
    """How a line runs that parts the sides."""
    depth: float = 12
    least_depth: float = 0
    strip: tuple[float, float] = (12, 1 / 2)
    """How far from its base a side's sight lines start: at most so many inches, and so much of the way over."""

    @property
    def swapped(self) -> "Recipe":
        return replace(self, seats=self.seats[::-1])

    def parted_by(self, frame: Frame) -> bool:
        """Whether a line along the frame runs between the sides, and not from one to the other."""
        return bool(frame.turn(self.seats[0].inward)[1])

    def level_with(self, frame: Frame) -> bool:
        """Whether a line along the frame is as far from each base all the way."""
        return not frame.turn(self.seats[0].inward)[0]


_BOTTOM = Seat("bottom", ((0, 0), (1, 0)), ((0, 0.5), (1, 0.5), (1, 0), (0, 0)), (0, 1))
_LEFT = Seat("left", ((0, 0), (0, 1)), ((0.5, 0), (0.5, 1), (0, 1), (0, 0)), (1, 0))
_CORNER = Seat("bottom left", ((0, 0),), ((0, 1), (1, 0), (0, 0)), (1, 1))
USUAL = Recipe("long edges", (_BOTTOM, _BOTTOM.opposite("top")), "edge", "long edge", "deep", "along")
RECIPES = {
    recipe.name: recipe
    for recipe in (
        USUAL,
        Recipe("short edges", (_LEFT, _LEFT.opposite("right")), "edge", "short edge", "long", "across"),
        Recipe(
            "corners",
            (_CORNER, _CORNER.opposite("top right")),
            "corner",
            "corner",
            "from corner to corner",
            "along",
            depth=24,
            least_depth=6,
            strip=(24, 1 / 3),
        ),
    )
}
_OTHER_NAMES = words_for(
    {
        **dict.fromkeys(("long", "long edge"), "long edges"),
        **dict.fromkeys(("short", "short edge"), "short edges"),
        **dict.fromkeys(("corner", "diagonal"), "corners"),
        **dict.fromkeys(("entry", "entry edge"), "entry edges"),
    }
)


def _depths(value: Any) -> list[float]:
    try:
        depths = [parse_length(str(part)) for part in (value if isinstance(value, list) else [value, value])]
    except KitgenError as error:
        raise ValueError(str(error)) from None
    if len(depths) != 2 or max(depths) > 240:
        raise ValueError("give one depth of up to 240 inches, or one for each side: [6, 18].")
    return depths


class Deployment(Record):
    """Where the sides start. Without it, they come on along the long edges."""

    style: Annotated[Literal[Homes, "entry edges"] | None, _OTHER_NAMES] = None
    """The first side has the bottom edge, the left edge, or the bottom left corner. With `entry edges`, nothing is
    deployed and the sides come on along the long edges. Left out, it is `long edges`."""
    own_depth: Annotated[tuple[float, float] | None, BeforeValidator(_depths), Field(alias="depth")] = None
    """How far each zone reaches from its edge or corner: one figure, or one for each side, as in `[6, 18]`. With 0,
    a side comes on along its edge. Left out, it is 12 for edges and 24 for corners, or 0 with no `style` either."""

    @property
    def recipe(self) -> Recipe:
        return USUAL if self.style is None or self.style == "entry edges" else RECIPES[self.style]

    @property
    def homes(self) -> Homes:
        return self.recipe.name

    @property
    def depths(self) -> tuple[float, float]:
        usual = self.recipe.depth if self.style in RECIPES else 0
        return self.own_depth or (usual, usual)

    def depth_faults(self) -> Iterator[str]:
        if self.style == "entry edges" and any(self.depths):
            yield 'entry edges have no zones. Remove the depth, or use "long edges".'
        elif min(self.depths) < self.recipe.least_depth:
            yield f"a {self.recipe.noun} zone needs room. Make it at least {self.recipe.least_depth:g}."
