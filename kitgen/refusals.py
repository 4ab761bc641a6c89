"""Why a table cannot be made, and what would allow it. Each front end puts the cures in its own words."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

from kitgen.errors import KitgenError


class Remedy(Enum):
    LARGER_TABLE = auto()
    SMALLER_TABLE = auto()
    TABLE_OF = auto()
    LONGER_TABLE = auto()
    DEEPER_TABLE = auto()
    COVER_OF = auto()
    INSIST_ON_COVER = auto()
    NOT_SYMMETRIC = auto()
    NO_RIVER_WISHES = auto()
    USUAL_RIVER_WIDTH = auto()
    RIVER_WIDTH_UP_TO = auto()
    NARROWER_RIVER = auto()
    RIVER_SHAPE_OF = auto()
    ANY_RIVER_SHAPE = auto()
    BRIDGES_UP_TO = auto()
    BRIDGES_AT_LEAST = auto()
    INSIST_ON_BRIDGES = auto()
    PLACE_EACH_BRIDGE = auto()
    BRIDGES_BETWEEN = auto()
    BRIDGES_APART = auto()
    BRIDGES_AT = auto()
    MOVE_BRIDGES = auto()
    OWN_MORE_BRIDGES = auto()
    OWN_LONGER_BRIDGES = auto()
    PAPER_FORDS = auto()
    ADD_SECTIONS = auto()
    ADD_STRAIGHTS = auto()
    ADD_SHORT_STRAIGHT = auto()
    FREE_CURVE = auto()
    MEASURE_SECTION = auto()
    ADD_TERRAIN = auto()
    SMALLER_PIECES = auto()
    LARGER_PIECES = auto()
    LIKE_PIECES = auto()
    OTHER_PIECES = auto()
    MORE_BLOCKERS = auto()
    FEWER_BLOCKERS = auto()
    FEWER_OBSTACLES = auto()
    OBJECTIVES_ANYWHERE = auto()
    OTHER_DICE = auto()
    OWN_SCENARIO = auto()
    NEW_TABLE = auto()
    SAVE_A_LAYOUT = auto()
    OTHER_LANDSCAPE = auto()
    KEEP_THE_RIVER = auto()
    KEEP_LESS = auto()
    SAME_TERRAIN = auto()
    MOVE_FIXTURES = auto()
    OPEN_AS_TERRAIN = auto()
    OPEN_AS_LAYOUT = auto()
    OPEN_AS_CLUB = auto()
    START_TERRAIN = auto()


class Cure(NamedTuple):
    remedy: Remedy
    figure: object = ""


Wording = Mapping[Remedy, str]
"""A sentence for each remedy that a front end can offer. It may have a `{figure}`."""

IN_FILES: Wording = {
    Remedy.NARROWER_RIVER: "Give a smaller width under [river].",
    Remedy.RIVER_WIDTH_UP_TO: "Give a width of 1 to {figure} under [river].",
    Remedy.BRIDGES_UP_TO: "In your own copy of the scenario, lower the count under [bridges] to {figure}.",
    Remedy.OWN_MORE_BRIDGES: "Raise the count under the terrain file's [bridge].",
    Remedy.OWN_LONGER_BRIDGES: "Use longer bridges.",
    Remedy.PAPER_FORDS: "Remove [ford] to use the paper ones that a kit has.",
    Remedy.ADD_SECTIONS: "Add sections.",
    Remedy.ADD_STRAIGHTS: "Add straights.",
    Remedy.ADD_SHORT_STRAIGHT: "Add a short straight.",
    Remedy.FREE_CURVE: "Remove `sections` from the terrain file for a free curve.",
    Remedy.MEASURE_SECTION: "Measure it along its centre line: it must be over {figure}.",
    Remedy.ADD_TERRAIN: "Add terrain.",
    Remedy.SMALLER_PIECES: "Use terrain with more, smaller pieces.",
    Remedy.LARGER_PIECES: "Check that their sizes are in inches, or add larger ones.",
    Remedy.LIKE_PIECES: "Use terrain with more pieces of like size.",
    Remedy.OTHER_PIECES: "Use terrain with other pieces.",
    Remedy.MORE_BLOCKERS: "Use terrain with more pieces that block sight.",
    Remedy.FEWER_BLOCKERS: "Use terrain with fewer pieces that block sight.",
    Remedy.FEWER_OBSTACLES: "Use terrain with fewer pieces that block vehicles.",
    Remedy.OBJECTIVES_ANYWHERE: 'Give them where = "anywhere" in the scenario.',
    Remedy.MOVE_FIXTURES: "In the scenario, move the [[piece]] or [[line]] further from the river's course.",
    Remedy.OTHER_DICE: "Change the drop's dice.",
    Remedy.OWN_SCENARIO: "Print it with that scenario.",
    Remedy.SAVE_A_LAYOUT: "`kitgen map SCENARIO --format json` makes one.",
    Remedy.OPEN_AS_TERRAIN: "Give it with --terrain.",
    Remedy.OPEN_AS_LAYOUT: "Give it with --layout.",
    Remedy.OPEN_AS_CLUB: "Give it with --club.",
    Remedy.START_TERRAIN: "`kitgen new terrain club.toml` writes a file to start from.",
}
"""The cures that lie in a user's own files, and so are open to everyone."""


class Refusal(KitgenError):
    """A problem, and cures of which any one would do."""

    def __init__(self, problem: str, *cures: Cure | Remedy) -> None:
        super().__init__(problem, *cures)
        self.problem = problem
        self.cures = tuple(cure if isinstance(cure, Cure) else Cure(cure) for cure in cures)

    def worded(self, own: Wording) -> str:
        """A cure that neither the front end nor a file can offer is left out."""
        wording = {**IN_FILES, **own}
        offered = [wording[remedy].format(figure=figure) for remedy, figure in self.cures if remedy in wording]
        others = (f"Or {sentence[0].lower()}{sentence[1:]}" for sentence in offered[1:])
        return " ".join([self.problem, *offered[:1], *others])

    def __str__(self) -> str:
        return self.worded({})


@contextmanager
def worded_with(own: Wording) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise KitgenError(refusal.worded(own)) from None
