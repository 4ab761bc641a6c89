"""Reads an army list: a roster, a plain list or a spreadsheet. It goes by the file's content, not its ending."""

import re
from pathlib import Path

from kitgen.errors import KitgenError
from kitgen.files.text import decoded, read_bytes
from kitgen.readers.armies.archives import GZIP, MOST_ROSTER_BYTES, ZIP, check_workbook, is_office_file, unpacked
from kitgen.readers.armies.roster_trees import is_tree, read_tree
from kitgen.readers.armies.rosters import read_roster
from kitgen.readers.armies.unit_lists import from_text, from_workbook, read_listing
from kitgen.readers.armies.units import Army, Unit, not_an_army

__all__ = ["Army", "Unit", "looks_like_army", "read_army"]

_ROSTER_ENDINGS = (".ros", ".rosz")
_FROM_A_BUILDER = (
    r"(?is)\s*(?:<.*?(?:battlescribe|new ?recruit)|(?:<.*?)?<(?:!doctype |\w+:)?(?:roster|catalogue|gamesystem)\b"
    r'|\{.*?"(?:roster|forces|catalogue|gamesystem|battlescribeversion)"\s*:)'
)


def read_army(path: Path) -> Army:
    data = read_bytes(path, MOST_ROSTER_BYTES)
    if is_office_file(data):
        check_workbook(data, path)
        return read_listing(from_workbook(path), path)
    packed = data.startswith((*ZIP, GZIP))
    text = _text(unpacked(data, path) if packed else data, path)
    if is_tree(text):
        return read_roster(read_tree(text, path), path)
    if packed:
        raise not_an_army(path, "it is an archive with no roster in it")
    listing = from_text(text, path)
    # Any scrap of text passes for a list of names, and so would the remains of a roster.
    if path.suffix.lower() in (*_ROSTER_ENDINGS, ".json") and not listing.is_surely_an_army:
        raise not_an_army(path, "it is damaged, or has no roster in it")
    return read_listing(listing, path)


def looks_like_army(path: Path) -> bool:
    """For a file that nothing has said is one thing or another. A damaged roster counts, to be refused as one."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_ROSTER_BYTES)
        if is_office_file(data):
            check_workbook(data, path)
            return from_workbook(path).is_surely_an_army
        if data.startswith((*ZIP, GZIP)):
            return True
        text = decoded(data, path)
        if is_tree(text):
            is_layout = re.search(r'"type"\s*:\s*"Feature', text)
            found = not is_layout and re.match(_FROM_A_BUILDER, text[:20_000])
            return bool(found) or (not is_layout and path.suffix.lower() in _ROSTER_ENDINGS)
        return from_text(text, path).is_surely_an_army
    except (KitgenError, OSError, ValueError):
        # With no content to go by, the ending is all that there is.
        return path.suffix.lower() in _ROSTER_ENDINGS


def _text(data: bytes, path: Path) -> str:
    try:
        return decoded(data, path)
    except KitgenError:
        raise not_an_army(path, "it is damaged, or is not text") from None
