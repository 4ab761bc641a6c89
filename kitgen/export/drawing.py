"""A page once it has been read: plain steps that a PDF writer can follow."""

from typing import NamedTuple

from kitgen.typeset.fonts import Font


class Text(NamedTuple):
    text: str
    font: Font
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
    """A box to tick, to write in, or that links to the page numbered in its label. It is in page millimetres."""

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
    chars: dict[Font, set[str]]
    """The characters set in each font."""
