"""The type family, with the real width of every character."""

import base64
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import uharfbuzz as hb

FAMILY = "Roboto"
FAMILY_STACK = f"{FAMILY}, Arial, Helvetica, sans-serif"
CAP_HEIGHT = 0.711
_WEIGHTS = {400: "Regular", 700: "Bold", 900: "Black"}
# Kerning and ligatures go too: the PDF has neither, and both formats must break lines alike.
_DROPPED_TABLES = (b"GPOS", b"GSUB", b"GDEF", b"kern")


class _Advances(dict[str, float]):
    """Character widths in ems, looked up as they are first needed."""

    def __init__(self, font: Any) -> None:
        self.font = font

    def __missing__(self, char: str) -> float:
        glyph = self.font.get_nominal_glyph(ord(char)) or 0
        self[char] = self.font.get_glyph_h_advance(glyph) / self.font.face.upem
        return self[char]


@dataclass(frozen=True)
class Font:
    weight: int
    italic: bool

    @property
    def name(self) -> str:
        style = _WEIGHTS[self.weight] + "Italic" * self.italic
        return f"{FAMILY}-{style.replace('RegularItalic', 'Italic')}"

    @property
    def path(self) -> Path:
        # Found, not imported: only the package's data is wanted.
        package = find_spec("font_roboto")
        assert package and package.origin
        return Path(package.origin).parent / "files" / f"{self.name}.ttf"

    @cached_property
    def _font(self) -> Any:
        return hb.Font(hb.Face(self.path.read_bytes()))

    @cached_property
    def _advances(self) -> _Advances:
        return _Advances(self._font)

    def has(self, char: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(char)))

    def width(self, text: str) -> float:
        """In ems."""
        return sum(map(self._advances.__getitem__, text))

    def subset(self, chars: str) -> bytes:
        """A TrueType file with these characters alone."""
        wanted = hb.SubsetInput()
        wanted.unicode_set.update(map(ord, {*chars, " "}))
        wanted.name_id_set.update((16, 17))  # the names that tie Black to its family
        wanted.flags = hb.SubsetFlags.NO_HINTING
        wanted.drop_table_tag_set.update(int.from_bytes(tag) for tag in _DROPPED_TABLES)
        return bytes(hb.subset(self._font.face, wanted).blob.data)

    def css(self, chars: str) -> str:
        """A rule that carries the font inside an SVG file."""
        data = base64.b64encode(self.subset(chars)).decode()
        return (
            f"@font-face{{font-family:{FAMILY};font-weight:{self.weight};"
            f"font-style:{'italic' if self.italic else 'normal'};src:url(data:font/ttf;base64,{data})}}"
        )

    def outline(self, char: str) -> list[tuple[str, list[float]]]:
        """A character as path commands, in ems with y upwards."""
        commands: list[tuple[str, list[float]]] = []
        em, draw = self._font.face.upem, hb.DrawFuncs()

        def recorder(letter: str) -> Any:
            return lambda *values: commands.append((letter, [value / em for value in values[:-1]]))

        draw.set_move_to_func(recorder("M"))
        draw.set_line_to_func(recorder("L"))
        draw.set_quadratic_to_func(recorder("Q"))
        draw.set_cubic_to_func(recorder("C"))
        draw.set_close_path_func(recorder("Z"))
        self._font.draw_glyph(self._font.get_nominal_glyph(ord(char)) or 0, draw, None)
        return commands


@cache
def _font(weight: int, italic: bool) -> Font:
    return Font(weight, italic)


def font(weight: int = 400, italic: bool = False) -> Font:
    """The face that a browser would choose for this weight."""
    return _font(400 if weight <= 500 else 700 if weight <= 700 else 900, italic)
