"""A user's text file, whatever editor saved it."""

import codecs
import os
import re
import unicodedata
from contextlib import suppress
from itertools import islice
from pathlib import Path

from kitgen.errors import KitgenError, nearest, quoted

MOST_BYTES = 5_000_000


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path)


def inside(folder: Path, name: str) -> Path:
    """A file that is named by another file. People swap those, so it may not lie outside that one's folder."""
    path = folder / name.replace("\\", "/").replace("\0", " ")
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise KitgenError(f"{quoted(name)} is outside the folder {folder}. Copy it into that folder.")
    return path


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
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
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) > 0.7 * len(high_bytes):
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _decode_legacy(data)


def _decode_legacy(data: bytes) -> str:
    """Western Windows text, unless whole words come out accented: the mark of another alphabet."""
    western = data.decode("cp1252", "replace")
    if not re.search(r"[À-ÿ]{4}|[\ufffd]|[^\W\d][³¹¿][^\W\d]", western):
        return western
    from charset_normalizer import from_bytes

    guess = from_bytes(data, cp_isolation=["cp1250", "cp1251", "cp1253", "cp932", "gb18030"]).best()
    return str(guess) if guess else western
