"""Lays out an SVG text element: where each run of it starts."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from kitgen.errors import quoted
from kitgen.export.elements import attributes_of, tag_of
from kitgen.export.style import Style, choice
from kitgen.export.values import SvgError, length


class Run(NamedTuple):
    text: str
    style: Style
    x: float
    y: float

    @property
    def width(self) -> float:
        style = self.style
        return style.font.width(self.text) * length(style.font_size) + length(style.letter_spacing) * len(self.text)


def runs(element: Element, style: Style) -> list[Run]:
    """The runs of a `<text>` whose own style is `style`, with spaces collapsed and anchors applied."""
    chunks: list[list[Run]] = [[]]
    x = y = 0.0
    spaced = True
    for part, own in _parts(element, style):
        if isinstance(part, dict):
            if "x" in part or "y" in part:
                chunks.append([])
            x = (length(part["x"]) if "x" in part else x) + length(part.get("dx", "0"))
            y = (length(part["y"]) if "y" in part else y) + length(part.get("dy", "0"))
        elif text := re.sub(r"[ \t\r\n]+", " ", part).removeprefix(" " * spaced):
            if not text.isascii() and (lacking := [char for char in text if not own.font.has(char)]):
                raise SvgError(f"the font has no {quoted(lacking[0])}; draw it as a shape")
            chunks[-1].append(Run(text, own, x, y))
            x, spaced = x + chunks[-1][-1].width, text.endswith(" ")
    chunks = [chunk for chunk in chunks if chunk]
    if chunks and spaced:
        chunks[-1][-1] = chunks[-1][-1]._replace(text=chunks[-1][-1].text[:-1])
    return [run for chunk in chunks for run in _anchored(chunk) if run.text]


def _parts(element: Element, style: Style) -> Iterator[tuple[str | dict[str, str], Style]]:
    yield attributes_of(element), style
    yield element.text or "", style
    for child in element:
        if tag_of(child) != "tspan":
            raise SvgError(f"text may hold only tspan elements, not {tag_of(child)}")
        yield from _parts(child, style.within(attributes_of(child)))
        yield child.tail or "", style


def _anchored(chunk: list[Run]) -> list[Run]:
    share = choice(chunk[0].style.text_anchor, ("start", "middle", "end")) / 2
    shift = share and share * (chunk[-1].x + chunk[-1].width - chunk[0].x)
    return [run._replace(x=run.x - shift) for run in chunk] if shift else chunk
