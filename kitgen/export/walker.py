"""Walks a page's SVG and lists the steps that draw it. What it cannot draw, it refuses."""

import base64
import re
from collections import defaultdict
from xml.etree.ElementTree import Element, ParseError, fromstring

from kitgen.errors import KitgenError, quoted
from kitgen.export.drawing import Drawing, Field, Picture, Step, Symbol, Text, Translucent
from kitgen.export.elements import attributes_of, tag_of
from kitgen.export.lettering import runs
from kitgen.export.paths import SHAPES, shape_operators
from kitgen.export.style import Style, choice, paint
from kitgen.export.values import IDENTITY, Matrix, SvgError, length, lengths, product, transform, written
from kitgen.typeset.fonts import Font
from kitgen.typeset.templates import Page

DEEPEST = 40
MOST_ELEMENTS = 200_000


def parse(page: Page) -> Element:
    try:
        return fromstring(page.svg)
    except ParseError as error:
        line = page.svg.split("\n")[error.position[0] - 1 :][:1]
        near = "".join(line)[max(error.position[1] - 30, 0) :]
        raise KitgenError(f"The template {page.template} made broken SVG near {quoted(near)}: {error}.") from None


def read_page(page: Page) -> Drawing:
    root = parse(page)
    walker = _Walker(root)
    try:
        size = [length(root.get(side, "").removesuffix("mm")) for side in ("width", "height")]
        if lengths(root.get("viewBox", "")) != [0, 0, *size] or min(size) <= 0:
            raise SvgError('a page needs a width and a height in mm, and the viewBox "0 0 width height"')
        steps = walker.draw(root, Style(), IDENTITY, 0)
    except SvgError as error:
        raise KitgenError(f"The template {page.template}, in <{walker.at}>: {error}.") from None
    return Drawing(size[0], size[1], steps, walker.fields, dict(walker.chars))


class _Walker:
    def __init__(self, root: Element) -> None:
        self.by_id = {element.get("id"): element for element in root.iterfind(".//*[@id]")}
        self.fields: list[Field] = []
        self.chars: dict[Font, set[str]] = defaultdict(set)
        self.at = "svg"
        self.drawn = 0

    def draw(self, element: Element, inherited: Style, to_page: Matrix, depth: int) -> list[Step]:
        self.at = tag = tag_of(element)
        self.drawn += 1
        if depth > DEEPEST or self.drawn > MOST_ELEMENTS or (tag == "svg" and depth):
            raise SvgError("there are too many elements, an svg inside another, or a use that refers to itself")
        attributes = attributes_of(element)
        style, setup = inherited.within(attributes), ""
        if "transform" in attributes:
            matrix = transform(attributes["transform"])
            to_page, setup = product(to_page, matrix), f"{written(*matrix)} cm "
        if attributes.get("clip-path", "none") != "none":
            setup += self._clip(attributes["clip-path"])
        if "data-field" in attributes:
            self._field(attributes, to_page)
        steps: list[Step] = []
        if tag in SHAPES:
            steps = self._shape(tag, attributes, style)
        elif tag == "text":
            steps = self._text(element, style)
        elif tag == "image":
            steps = _faded([_picture(attributes)], style)
        elif tag == "use":
            steps = self._use(attributes, style, to_page, depth)
        elif tag in ("svg", "g"):
            steps = [step for child in element for step in self.draw(child, style, to_page, depth + 1)]
        return [f"q {setup}", *steps, "Q"] if setup and steps else steps

    def _target(self, reference: str) -> Element:
        name = reference.strip().removeprefix("url(").removesuffix(")")
        if not name.startswith("#") or name[1:] not in self.by_id:
            raise SvgError(f"{quoted(reference)} is not the #id of anything on this page")
        return self.by_id[name[1:]]

    def _clip(self, reference: str) -> str:
        clip = self._target(reference)
        if tag_of(clip) != "clipPath" or any(tag_of(s) not in SHAPES or s.get("transform") for s in [*clip]):
            raise SvgError("clip-path must name a clipPath of plain shapes, with no transforms")
        if "transform" in attributes_of(clip):
            raise SvgError("a clipPath cannot have a transform")
        path = " ".join(shape_operators(tag_of(shape), attributes_of(shape)) for shape in clip).strip()
        return f"{path or '0 0 0 0 re'} W n "

    def _shape(self, tag: str, attributes: dict[str, str], style: Style) -> list[Step]:
        setup, operator = paint(style._replace(fill="none") if tag == "line" else style)
        path = shape_operators(tag, attributes)
        return _faded([f"{setup}{path} {operator}"], style) if path and operator != "n" else []

    def _text(self, element: Element, style: Style) -> list[Step]:
        steps: list[Step] = []
        for text, own, x, y in runs(element, style):
            (setup, operator), font = paint(own), own.font
            self.chars[font].update(text)
            size, spacing, mode = length(own.font_size), length(own.letter_spacing), "fSBn".index(operator[0])
            steps += _faded([setup, Text(text, font, size, x, y, spacing, mode)], own)
        return steps

    def _use(self, attributes: dict[str, str], style: Style, to_page: Matrix, depth: int) -> list[Step]:
        move: Matrix = (1, 0, 0, 1, length(attributes.get("x", "0")), length(attributes.get("y", "0")))
        steps = self.draw(self._target(attributes.get("href", "")), style, product(to_page, move), depth + 1)
        plain = [step for step in steps if isinstance(step, str)]
        # reportlab's forms lose their transparency settings, so only plain shapes are stored as one.
        if plain and len(plain) == len(steps):
            steps = [Symbol("\n".join(plain))]
        return [f"q {written(*move)} cm", *steps, "Q"]

    def _field(self, attributes: dict[str, str], to_page: Matrix) -> None:
        kind = attributes["data-field"]
        choice(kind, ("tick", "text", "link"))
        x, y, width, height = (length(attributes.get(name, "0")) for name in ("x", "y", "width", "height"))
        across, _, _, down, left, top = product(to_page, (1, 0, 0, 1, x, y))
        self.fields.append(Field(kind, attributes.get("data-label", ""), left, top, width * across, height * down))


def _faded(steps: list[Step], style: Style) -> list[Step]:
    if style.opacity == style.fill_opacity == style.stroke_opacity == "1":
        return steps
    return [Translucent(*style.alphas, steps)]


def _picture(attributes: dict[str, str]) -> Picture:
    found = re.fullmatch(r"data:image/(?:png|jpeg);base64,(.+)", attributes.get("href", ""), re.DOTALL)
    try:
        data = base64.b64decode(found[1]) if found else b""
    except ValueError:
        data = b""
    if not data.startswith((b"\x89PNG", b"\xff\xd8")):
        raise SvgError("an image must be a PNG or a JPEG, embedded as a base64 data: address")
    x, y, width, height = (length(attributes.get(name, "0")) for name in ("x", "y", "width", "height"))
    return Picture(data, x, y, width, height)
