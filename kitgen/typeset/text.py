"""Sets text: cleans it, measures it, breaks it into lines and shrinks it to fit."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from kitgen.errors import listed, quoted
from kitgen.typeset.fonts import CAP_HEIGHT, font
from kitgen.units import MM_PER_POINT

SMALLEST = 6.5
LEADING = 1.28
_EMPHASIS = re.compile(r"\*\*(?=\S)(.{1,2000}?)(?<=\S)\*\*|(?<![\w*])\*(?=\S)([^*\n]+)(?<=\S)\*(?![\w*])")


class Style(NamedTuple):
    size: float = 9
    weight: int = 400
    fill: str = ""
    italic: bool = False

    def width(self, text: str) -> float:
        return font(self.weight, self.italic).width(text) * self.size * MM_PER_POINT


class Span(NamedTuple):
    text: str
    style: Style

    @property
    def width(self) -> float:
        return self.style.width(self.text)


def number(value: float) -> str:
    """A length as it is written in SVG."""
    return f"{value:.3f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class Line:
    spans: tuple[Span, ...]
    style: Style
    height: float
    gap: float = 0
    """Space above it, where it starts a paragraph."""

    @property
    def width(self) -> float:
        return sum(span.width for span in self.spans)

    def at(self, x: float, y: float, anchor: str = "start") -> Markup:
        """The line with its top at y. Capitals are centred in its height."""
        if not self.spans:
            return Markup()
        em = self.style.size * MM_PER_POINT
        body = "".join(
            escape(text) if style == self.style else f"<tspan{_look(style, self.style)}>{escape(text)}</tspan>"
            for text, style in self.spans
        )
        anchored = "" if anchor == "start" else f' text-anchor="{escape(anchor)}"'
        place = f'x="{number(x)}" y="{number(y + (self.height + em * CAP_HEIGHT) / 2)}" font-size="{number(em)}"'
        return Markup(f"<text {place}{_look(self.style, Style())}{anchored}>{body}</text>")


def _look(style: Style, around: Style) -> str:
    return (
        (f' font-weight="{int(style.weight)}"' if style.weight != around.weight else "")
        + (f' fill="{escape(style.fill)}"' if style.fill != around.fill else "")
        + (' font-style="italic"' if style.italic != around.italic else "")
    )


@dataclass(frozen=True)
class Paragraph:
    lines: tuple[Line, ...]

    @property
    def height(self) -> float:
        return sum(line.gap + line.height for line in self.lines)

    @property
    def width(self) -> float:
        return max((line.width for line in self.lines), default=0)

    def at(self, x: float, y: float, anchor: str = "start") -> Markup:
        """The text with its top at y."""
        drawn = []
        for line in self.lines:
            drawn.append(line.at(x, y + line.gap, anchor))
            y += line.gap + line.height
        return Markup("".join(drawn))

    def mid(self, x: float, y: float, anchor: str = "start") -> Markup:
        """The text with its middle at y."""
        return self.at(x, y - self.height / 2, anchor)


class Setter:
    """Sets the text of one run, and remembers what the font could not print."""

    def __init__(self) -> None:
        self._unprintable: dict[str, None] = {}

    @property
    def warnings(self) -> list[str]:
        if not self._unprintable:
            return []
        return [
            f'The font cannot print all of {listed(map(quoted, list(self._unprintable)[:5]))}, so "?" stands '
            "in for what it lacks. Use Latin, Greek or Cyrillic letters."
        ]

    def clean(self, text: object) -> str:
        """Text with no control characters, and none that would print as an empty box."""
        # What a macro returns has been escaped, and setting it will escape it again.
        plain = text.unescape() if isinstance(text, Markup) else str(text)
        if plain.isascii() and plain.isprintable():
            return plain
        kept = []
        for char in unicodedata.normalize("NFC", plain):
            category = unicodedata.category(char)
            if char in "\n\u00a0" or (category[0] not in "CZ" and font().has(char)):
                kept.append(char)
            elif category == "Cc" or category[0] == "Z":
                kept.append(" ")
            elif category != "Cf":
                kept.append("?")
                self._unprintable[next(w for w in unicodedata.normalize("NFC", plain).split() if char in w)] = None
        return "".join(kept)

    def text(
        self,
        text: object,
        size: float = 9,
        weight: int = 400,
        fill: str = "",
        *,
        width: float = 10_000,
        floor: float | None = None,
        lines: int = 1,
        rich: bool = False,
        italic: bool = False,
        leading: float = LEADING,
        lead: str = "",
        lead_fill: str = "",
    ) -> Paragraph:
        """Text broken to `width`. With a `floor`, it first shrinks as far as that to fit on `lines` lines.

        `rich` reads **bold**, *italics* and line breaks. `lead` is a bold opening phrase.
        """
        plain, opening = self.clean(text), self.clean(lead)
        while True:
            style = Style(size, weight, fill, italic)
            spans = list(_emphasised(plain, style)) if rich else [Span(plain.replace("\n", " "), style)]
            if opening:
                spans.insert(0, Span(f"{opening} ", style._replace(weight=700, fill=lead_fill or fill)))
            broken = _broken(spans, style, width, size * MM_PER_POINT * leading)
            if floor is None or size <= max(floor, SMALLEST) or _fits(broken, lines, spans, width):
                return Paragraph(tuple(broken))
            size = max(size - 0.5, floor, SMALLEST)


def _fits(broken: list[Line], lines: int, spans: list[Span], width: float) -> bool:
    return len(broken) <= lines and all(s.style.width(w) <= width for s in spans for w in s.text.split(" "))


def _emphasised(text: str, style: Style) -> Iterator[Span]:
    done = 0
    for found in _EMPHASIS.finditer(text):
        yield Span(text[done : found.start()], style)
        yield (Span(found[1], style._replace(weight=700)) if found[1] else Span(found[2], style._replace(italic=True)))
        done = found.end()
    yield Span(text[done:], style)


def _words(spans: list[Span]) -> Iterator[list[Span] | str]:
    """Each word as its spans, and each line break or paragraph break as its newlines."""
    word: list[Span] = []
    for span in spans:
        for part in re.split(r"([ \n]+)", span.text):
            if part[:1] in (" ", "\n"):
                yield from filter(None, (word, "\n" * part.count("\n")))
                word = []
            elif part:
                word.append(Span(part, span.style))
    if word:
        yield word


def _pieces(word: list[Span], width: float) -> Iterator[Span]:
    """A word that is longer than a line, split after its hyphens and slashes, or else anywhere."""
    for text, style in word:
        for part in re.findall(r"[^-/]*[-/]+|[^-/]+", text):
            yield from (Span(piece, style) for piece in ([part] if style.width(part) <= width else part))


def _broken(spans: list[Span], style: Style, width: float, height: float) -> list[Line]:
    lines: list[Line] = []
    current: list[Span] = []
    used = gap = 0.0

    def end_line() -> None:
        nonlocal current, used, gap
        runs = groupby(current, key=lambda span: span.style)
        merged = tuple(Span("".join(span.text for span in run), look) for look, run in runs)
        lines.append(replace(Line(merged, style, height), gap=gap))
        current, used, gap = [], 0.0, 0.0

    for word in _words(spans):
        if isinstance(word, str):
            if current:
                end_line()
                gap = height * 0.45 * (len(word) > 1)
            continue
        needed = sum(span.width for span in word)
        space = Span(" ", current[-1].style if current else style)
        if current and used + space.width + needed > width + 1e-6:
            end_line()
        elif current:
            current.append(space)
            used += space.width
        for part in word if needed <= width else _pieces(word, width):
            if needed > width and current and used + part.width > width:
                end_line()
            current.append(part)
            used += part.width
    if current:
        end_line()
    return lines
