"""What a pack's folder holds from earlier runs: what must not be lost, and what no longer fits."""

import os
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path, PurePosixPath

from kitgen.errors import listed
from kitgen.event.stored import DRAW_FILE
from kitgen.files.text import read_bytes
from kitgen.storage.ledger import edited


def _copy_name(folder: Path, name: str, word: str, data: bytes) -> str:
    """A name beside the file's own that holds nothing else."""
    own = PurePosixPath(name)
    names = (str(own.with_stem(f"{own.stem}-{word}" + f"-{n}" * (n > 1))) for n in count(1))
    return next(one for one in names if not (folder / one).exists() or read_bytes(folder / one) == data)


def copies_of_edits(
    folder: Path, data: Mapping[str, str], spared: Collection[Path]
) -> tuple[dict[str, bytes], list[str]]:
    """Copies of the hand-edited files that `data` will replace, and a warning for each."""
    copies, warnings, left = {}, [], {os.path.realpath(path) for path in spared}
    for name, old in edited(folder, data).items():
        if os.path.realpath(folder / name) not in left and old != data[name].encode(errors="replace"):
            copies[copy := _copy_name(folder, name, "edited", old)] = old
            key = "a [[round]]'s pairings" if name.endswith(".csv") else "a [[table]]'s layout"
            warnings.append(f"{folder / name} had been edited. Yours is now {copy}. To use it, give it as {key}.")
    return copies, warnings


def copy_of_draw(folder: Path, new: str) -> dict[str, bytes]:
    """A redraw from the wrong round can then be undone."""
    old = read_bytes(folder / DRAW_FILE)
    return {} if old == new.encode() else {_copy_name(folder, DRAW_FILE, "before", old): old}


def new_tables(folder: Path, tables: int) -> list[str]:
    """A warning, if a pack was made here for fewer tables."""
    unlaid = [n for n in range(1, tables + 1) if not os.path.isfile(folder / f"layouts/table-{n}-round-1.json")]  # noqa: PTH113
    if not unlaid or unlaid[0] == 1:
        return []
    which = f"table{'s' * (len(unlaid) > 1)} {listed(map(str, unlaid))}"
    return [
        f"The event has grown, and there is no set-up sheet for {which}. Run `--only table-sheets`, without --round."
    ]
