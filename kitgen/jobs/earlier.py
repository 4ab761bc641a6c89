"""What a pack's folder holds from earlier runs: what must not be lost, and what no longer fits."""

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

from kitgen.errors import KitgenError
from kitgen.event.kept.day import Upkeep
from kitgen.event.kept.news import named
from kitgen.event.kept.record import RECORD_FILE, book_json
from kitgen.event.kept.shelf import Shelf
from kitgen.event.stored import DRAW_FILE
from kitgen.files.text import read_bytes
from kitgen.storage.ledger import edited

REPLACED = "layouts/replaced"


def _copy_name(folder: Path, name: str, ending: str, data: bytes) -> str:
    """A name beside the file's own that holds nothing else."""
    own = PurePosixPath(name)
    names = (str(own.with_stem(f"{own.stem}{ending}" + f"-{n}" * (n > 1))) for n in count(1))
    return next(one for one in names if not (folder / one).exists() or read_bytes(folder / one) == data)


def copies_of_edits(
    folder: Path, data: Mapping[str, str], spared: Collection[Path]
) -> tuple[dict[str, bytes], list[str]]:
    """Copies of the hand-edited files that `data` will replace, and a warning for each."""
    copies, warnings, left = {}, [], {os.path.realpath(path) for path in spared}
    for name, old in edited(folder, data).items():
        if os.path.realpath(folder / name) not in left and old != data[name].encode(errors="replace"):
            copies[copy := _copy_name(folder, name, "-edited", old)] = old
            cure = "To use it, give it as a [[round]]'s pairings."
            warnings.append(f"{folder / name} had been edited. Yours is now {copy}. {cure}")
    return copies, warnings


def copy_of_draw(folder: Path, new: str) -> dict[str, bytes]:
    """A redraw from the wrong round can then be undone."""
    old = read_bytes(folder / DRAW_FILE)
    return {} if old == new.encode() else {_copy_name(folder, DRAW_FILE, "-before", old): old}


def copies_of_layouts(folder: Path, tables: Sequence[Upkeep]) -> tuple[dict[str, bytes], list[str]]:
    """No layout is lost, since another release could not make it again. Each edited one gets a warning."""
    copies, warnings = {}, []
    for name, by_hand in (one for table in tables for one in table.lost.items()):
        old, aside = read_bytes(folder / name), f"{REPLACED}/{PurePosixPath(name).name}"
        copy = _copy_name(folder, name, "-edited", old) if by_hand else _copy_name(folder, aside, "", old)
        copies[copy] = old
        if by_hand:
            cure = "To use it, give it as a [[table]]'s layout."
            warnings.append(f"{folder / name} had been edited, and is replaced. Yours is now {copy}. {cure}")
    return copies, warnings


def layouts_to_write(
    shelf: Shelf, tables: Sequence[Upkeep], examples: dict[str, str], sources: Collection[Path]
) -> dict[str, str | bytes]:
    """The new layouts, and their record if it has changed. `sources` are layouts that the event file names."""
    given = {os.path.realpath(path) for path in sources}
    for number, name in ((one.number, name) for one in tables for name in (*one.new, *one.gone) if given):
        if os.path.realpath(shelf.folder / name) in given:
            raise KitgenError(
                f"{shelf.folder / name} must make way for table {number}'s new layout, but the event file gives "
                "it as a [[table]]'s layout. Copy it to another name, and give that."
            )
    entries = shelf.book.tables | {table.number: table.entry for table in tables}
    book = shelf.book.model_copy(update={"tables": entries, "examples": examples})
    record = {RECORD_FILE: book_json(book)} if book_json(book) != book_json(shelf.book) else {}
    return {**{name: data for table in tables for name, data in table.new.items()}, **record}


def remove_replaced(folder: Path, tables: Sequence[Upkeep]) -> None:
    """Once their copies are written."""
    for name in (name for table in tables for name in table.gone):
        with suppress(OSError):
            (folder / name).unlink()


def unprinted(shelf: Shelf, count: int, tables: Sequence[Upkeep], printed: Collection[int]) -> list[str]:
    """Warnings about set-up sheets that an earlier pack lacks, or has wrong. This run has the rounds `printed`."""
    cure = "Run `--only table-sheets,organiser`, without --round."
    unlaid = set(range(1, count + 1)) - shelf.names.keys() - {table.number for table in tables}
    changed = [table.number for table in tables if table.laid.keys() - set(printed)]
    warnings = [f"The event has grown, and there is no set-up sheet for {named('table', unlaid)}. {cure}"] * bool(
        unlaid
    )
    warnings += [f"Papers made earlier do not show what was laid on {named('table', changed)}. {cure}"] * bool(changed)
    return warnings if shelf.names else []
