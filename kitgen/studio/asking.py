"""Reads what a page sends, and says what was wrong with it in the studio's words."""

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
}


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
    return error.worded(CURES) if isinstance(error, Refusal) else str(error)


@contextmanager
def beside(field: str) -> Iterator[None]:
    try:
        yield
    except Misgiven:
        raise
    except KitgenError as error:
        raise Misgiven(said(error), field) from None
