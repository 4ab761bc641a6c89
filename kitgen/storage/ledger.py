"""Records what one selection of a command wrote in a folder, so that its next run can clear up after it."""

import contextlib
import hashlib
import json
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from kitgen.storage.folder import Content, bytes_of
from kitgen.storage.names import slug

_START = ".kitgen-"
_OPTIONAL = ("pdf", "svg")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _read(path: Path) -> dict[str, str]:
    """Each file's digest. A lost or damaged ledger only means that less is removed."""
    try:
        return {name: str(digest) for name, digest in json.loads(path.read_bytes())["files"].items()}
    except (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return {}


def _claims(folder: Path) -> set[tuple[str, str]]:
    """Each name and digest that any run recorded in a folder."""
    return {entry for path in folder.glob(f"{_START}*.json") for entry in _read(path).items()}


def edited(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """Of some files that kitgen wrote, those that have been changed since, and what is in them now."""
    found: dict[str, bytes] = {}
    with contextlib.suppress(OSError):
        claims = _claims(folder)
        for name in sorted({name for name, _ in claims}.intersection(names)):
            with contextlib.suppress(OSError):
                data = (folder / name).read_bytes()
                found |= {} if (name, _digest(data)) in claims else {name: data}
    return found


class Ledger:
    """It is a hidden file in the folder. Each selection has its own, so that no run changes another's files."""

    def __init__(self, folder: Path, selection: str, formats: Collection[str]) -> None:
        self._name = f"{_START}{slug(selection)}.json"
        self._folder, self._earlier = Path(os.path.realpath(folder)), _read(folder / self._name)
        # A run that makes only SVG files says nothing about whether the PDFs are still wanted.
        other_formats = tuple(f".{one}" for one in _OPTIONAL if one not in formats)
        self._carried = {name: digest for name, digest in self._earlier.items() if name.endswith(other_formats)}

    def after(self, files: Mapping[str, Content]) -> dict[str, bytes]:
        """The ledger's own file, once these have been written. There is none until it has something to list."""
        digests = self._carried | {name: _digest(bytes_of(data)) for name, data in files.items()}
        text = json.dumps({"format": 1, "files": digests}, indent=1, sort_keys=True)
        return {self._name: f"{text}\n".encode()} if digests or self._earlier else {}

    def remove_stale(self, current: Collection[str], spared: Collection[str]) -> None:
        """Removes what the earlier run wrote and this one did not, unless it was changed or another run wrote it."""
        stale = self._earlier.keys() - self._carried.keys() - set(current)
        claimed = _claims(self._folder) if stale else set()
        for name in stale:
            path, digest = self._folder / name, self._earlier[name]
            with contextlib.suppress(OSError, ValueError):
                # A name that leads out of the folder, by dots or by a link, is not one that kitgen wrote.
                inside = not Path(name).anchor and os.path.realpath(path) == str(path)
                wanted = (name, digest) in claimed or str(path) in spared
                if inside and not wanted and path.is_file() and _digest(path.read_bytes()) == digest:
                    path.unlink()
