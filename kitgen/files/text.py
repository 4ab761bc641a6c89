"""A user's text file, whatever editor saved it."""

import os
import re
import unicodedata
from contextlib import suppress
from itertools import islice
from pathlib import Path

from kitgen.errors import KitgenError, nearest, quoted
from kitgen.files.inputs import note_input

MOST_BYTES = 5_000_000
_UNICODE = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Offered Central European or Greek as well, chardet misreads a fifth of short Western lists: "Muñoz" as "Muńoz".
_CODE_PAGES = ("cp1252", "cp1251", "cp932", "cp949", "gb18030")


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path)


def inside(folder: Path, name: str) -> Path:
    """A file that is named by another file. People swap those, so it may not lie outside that one's folder."""
    path = folder / name.replace("\\", "/").replace("\0", " ")
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise KitgenError(f"{quoted(name)} is outside the folder {folder}. Copy it into that folder.")
    return path


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    note_input(path)
    try:
        if path.is_dir():
            raise KitgenError(f"{path} is a folder. Give the name of a file.")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise KitgenError(f"There is no file {path}. {_meant(path)}") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise KitgenError(f"{path} cannot be read ({reason}). Check its name and permissions.") from None
    if len(data) > most:
        raise KitgenError(f"{path} is over {most // 10**6} MB. Check that it is the right file.")
    return data


def _meant(path: Path) -> str:
    with suppress(OSError):
        beside = (other.name for other in islice(path.parent.iterdir(), 2000))
        if name := nearest(path.name, beside, cutoff=0.9):
            return f"Did you mean {quoted(name)}?"
    return "Check its name and folder."


def decoded(data: bytes, path: Path) -> str:
    """A file's text, with plain line ends and no byte-order mark."""
    text = _decode(data)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise KitgenError(f"{path} is not plain text. Check that it is the right file, or save it as text.")
    text = re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    return unicodedata.normalize("NFC", text)


def _decode(data: bytes) -> str:
    # UTF-8 needs no guess, and chardet takes a list that starts "BMW" or "OTTO" for a picture or a font.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8")
    import chardet

    guess = chardet.detect(data, max_bytes=len(data), include_encodings=_UNICODE + _CODE_PAGES)
    return data.decode(guess["encoding"] or "cp1252", "replace")
