"""Changes values in a terrain file's text, and leaves its comments, order and spelling as they were written."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable, Item, Table

from kitgen.files.records import plain_key
from kitgen.files.toml import Place, key_lines, mended_toml

Changes = Mapping[Place, Any]
"""New values by their places. None removes one, and the place just past a list's end adds to it."""
_NO_RIVER: dict[str, Any] = {"river": {}}
"""A river that has no heading of its own goes with its last key, and means the same as an empty one."""


def written_at(data: Any, place: Place) -> Any:
    """The value at a place, if there is one."""
    return reduce(_child, place, data)


def rewritten(text: str, changes: Changes) -> str:
    """A table that is added or removed must be the only change."""
    text, wanted = mended_toml(text, "The shelf")
    changes = {place: value for place, value in changes.items() if written_at(wanted, place) != value}
    for place, value in changes.items():
        _put(wanted, place, value)
    # tomlkit cannot change every arrangement that TOML allows, and the data matters more than its comments.
    with suppress(TOMLKitError, ValueError, LookupError):
        edited = _by_headings(text, changes) or _by_values(text, changes)
        if _NO_RIVER | tomllib.loads(edited) == _NO_RIVER | wanted:
            return edited
    return tomlkit.dumps(wanted)


def _spelt(holder: Any, key: str | int) -> str | int:
    return key if isinstance(key, int) else next((own for own in holder if plain_key(own) == key), key)


def _child(holder: Any, key: str | int) -> Any:
    try:
        return holder[_spelt(holder, key)]
    except (LookupError, TypeError):
        return None


def _put(data: Any, place: Place, value: Any) -> None:
    holder = written_at(data, place[:-1])
    key = _spelt(holder, place[-1])
    if value is None:
        del holder[key]
    elif key == len(holder):
        holder.append(value)
    else:
        holder[key] = value


def _by_headings(text: str, changes: Changes) -> str | None:
    """Adds or removes a [heading] with its keys. tomlkit would move the next heading's comments along with it."""
    if len(changes) != 1:
        return None
    ((place, value),) = changes.items()
    rows, lines = text.rstrip("\n").split("\n"), key_lines(text)

    def span(place: Place) -> slice | None:
        if place not in lines or not re.match(r"\s*\[", rows[lines[place] - 1]):
            return None
        last = max(line for inner, line in lines.items() if inner[: len(place)] == place)
        end = min((line - 1 for line in lines.values() if line > last), default=len(rows))
        while re.match(r"\s*(#|$)", rows[end - 1]):
            end -= 1
        return slice(lines[place] - 1, end)

    if value is None and (own := span(place)):
        del rows[own.start - (not rows[own.start - 1].strip()) : own.stop]
    elif isinstance(value, dict) and (before := span(place[:-1])) and isinstance(place[-1], int):
        rows.insert(before.stop, f"\n{rows[before.start].partition('#')[0].strip()}\n{tomlkit.dumps(value).strip()}")
    elif len(place) == 1 and place not in lines and value and isinstance(value, dict | list):
        rows.append(f"\n{tomlkit.dumps({str(place[0]): value}).strip()}")
    else:
        return None
    return "\n".join(rows) + "\n"


def _by_values(text: str, changes: Changes) -> str:
    document = tomlkit.parse(text)
    for place, value in changes.items():
        holder = written_at(document, place[:-1])
        item = None if value is None else _item(value)
        if isinstance(holder, InlineTable):
            _put(own := holder.unwrap(), place[-1:], value)
            _put(document, place[:-1], _item(own))
        elif isinstance(holder, Table):
            body, below = holder.value.body, []
            while body and body[-1][0] is None:  # a new key goes above the next heading's comments
                below.append(body.pop())
            _put(document, place, item)
            body.extend(reversed(below))
        else:
            _put(document, place, item)
    return document.as_string()


def _item(value: Any) -> Item:
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_item(one).as_string()}" for key, one in value.items())
        return tomlkit.value(f"{{ {', '.join(pairs)} }}")
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return tomlkit.value("[\n" + "".join(f"  {_item(one).as_string()},\n" for one in value) + "]")
    item: Item = tomlkit.item(value)
    return item
