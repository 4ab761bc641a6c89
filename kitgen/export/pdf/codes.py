"""How a page's operators name fonts and characters.

reportlab numbers a font's characters as it meets them, so one process would have to write all the text. Here a
character's code is its own Unicode number, and pages can be written anywhere, in any order.
"""

from functools import cache
from pathlib import Path

from kitgen.export.drawing import name_for
from kitgen.typeset.fonts import Font


@cache
def font_name(face: Font) -> str:
    return f"F{name_for(repr((face.family, face.weight, face.italic, Path(face.path).name, face.face)).encode())[:6]}"


def code(char: str) -> int:
    """The rare characters that need more than two bytes borrow the numbers that Unicode leaves unused."""
    return ord(char) if char <= "\uffff" else 0xD800 + ord(char) % 0x800


def encoded(text: str) -> str:
    """Text as a PDF string."""
    digits = text.encode("utf-16-be").hex()
    return f"<{digits if len(digits) == 4 * len(text) else ''.join(f'{code(char):04x}' for char in text)}>"
