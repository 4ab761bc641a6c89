"""Reads what a page sends, and says what was wrong with it in the studio's words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from flask import abort, request
from pydantic import BaseModel, ValidationError

from kitgen.errors import KitgenError
from kitgen.files.records import Record
from kitgen.refusals import Refusal, Remedy, Wording

T = TypeVar("T", bound=BaseModel)
CURES: Wording = {
    Remedy.LARGER_TABLE: "Choose a larger table.",
    Remedy.SMALLER_TABLE: "Choose a smaller table.",
    Remedy.TABLE_OF: "Try a table of {figure}.",
    Remedy.LONGER_TABLE: "Choose a table at least {figure} inches long.",
    Remedy.DEEPER_TABLE: "Choose a table at least {figure} inches deep.",
    Remedy.NOT_SYMMETRIC: "Choose terrain that is not laid in pairs, with nothing locked or kept.",
    Remedy.RIVER_WIDTH_UP_TO: "Give the river a width of 1 to {figure} inches on the Shelf.",
    Remedy.NARROWER_RIVER: "Give the river a smaller width on the Shelf.",
    Remedy.RIVER_SHAPE_OF: "Choose the river shape {figure}.",
    Remedy.ANY_RIVER_SHAPE: "Leave the river's shape as Any.",
    Remedy.BRIDGES_UP_TO: "Choose a scenario with {figure} bridges or fewer.",
    Remedy.BRIDGES_AT_LEAST: "Choose a scenario with {figure} bridges or more.",
    Remedy.OWN_MORE_BRIDGES: "Add bridges on the Shelf.",
    Remedy.PAPER_FORDS: "Take the fords off the Shelf, to use the paper ones that a kit has.",
    Remedy.ADD_SECTIONS: "Add river sections on the Shelf.",
    Remedy.ADD_STRAIGHTS: "Add straights on the Shelf.",
    Remedy.ADD_SHORT_STRAIGHT: "Add a short straight on the Shelf.",
    Remedy.FREE_CURVE: "Choose terrain with no river sections, for a free curve.",
    Remedy.ADD_TERRAIN: "Add terrain on the Shelf.",
    Remedy.LARGER_PIECES: "Check their sizes on the Shelf, or add larger ones.",
    Remedy.OBJECTIVES_ANYWHERE: "Let them go anywhere, in the scenario's file.",
    Remedy.MOVE_FIXTURES: "Move the scenario's own terrain further from the river's course, in its file.",
    Remedy.OWN_SCENARIO: "Open the file of the scenario that it was made for, and then this one.",
    Remedy.SAVE_A_LAYOUT: "The Print screen saves one.",
    Remedy.OTHER_LANDSCAPE: "Choose the landscape {figure}.",
    Remedy.KEEP_THE_RIVER: "Keep the river too, and re-roll.",
    Remedy.KEEP_LESS: "Keep less, or unlock some pieces.",
    Remedy.SAME_TERRAIN: "Open its terrain file, or choose other terrain.",
}
"""The rest either read well as a file's cures, or undo a wish that the studio has no way to make."""
_FOR_A_TERMINAL = re.compile(r" (?:Give [\w ]+ with --\w+|`kitgen [^`\n]+`[\w ]+)\.")
"""How a file's reader may end a fault."""


class Change(Record):
    """What every change to the table carries."""

    revision: int


class Misgiven(KitgenError):
    """A mistake that belongs beside one control of the page."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


def sent(model: type[T]) -> T:
    """The request's JSON. The pages never send any that does not fit."""
    try:
        return model.model_validate_json(request.get_data())
    except ValidationError:
        abort(400, "The studio could not read that request.")


def said(error: KitgenError) -> str:
    return error.worded(CURES) if isinstance(error, Refusal) else _FOR_A_TERMINAL.sub("", str(error))


@contextmanager
def beside(field: str) -> Iterator[None]:
    try:
        yield
    except Misgiven:
        raise
    except KitgenError as error:
        raise Misgiven(said(error), field) from None
