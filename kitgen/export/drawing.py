"""A page once it has been read: plain steps that a PDF writer can follow."""

from typing import NamedTuple


class Text(NamedTuple):
    text: str
    weight: int
    italic: bool
    size: float
    x: float
    y: float
    spacing: float
    mode: int
    """PDF's text rendering mode: filled, stroked, both or neither."""


class Picture(NamedTuple):
    data: bytes
    x: float
    y: float
    width: float
    height: float


class Symbol(NamedTuple):
    """Plain shapes that a page uses by reference, and that a PDF therefore stores once."""

    operators: str


class Translucent(NamedTuple):
    fill: float
    stroke: float
    steps: "list[Step]"


class Field(NamedTuple):
    """A box to tick or to write in, in millimetres from the page's top left corner."""

    kind: str
    label: str
    x: float
    y: float
    width: float
    height: float


Step = str | Text | Picture | Symbol | Translucent
"""A string is PDF operators."""


class Drawing(NamedTuple):
    width: float
    height: float
    steps: list[Step]
    fields: list[Field]
    chars: dict[tuple[int, bool], set[str]]
    """The characters set in each weight and slant."""
