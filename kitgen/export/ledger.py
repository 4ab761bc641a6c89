"""Remembers which selection of a command wrote each file in a folder, so that its next run can clear up after it."""

import contextlib
import hashlib
import json
import os
from collections.abc import Collection, Mapping
from pathlib import Path

from kitgen.export.folder import Content, bytes_of

LEDGER = ".kitgen-files.json"
_OPTIONAL = ("pdf", "svg")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class Ledger:
    """A file belongs to the selection that wrote it last. A lost or damaged ledger only means that less is removed."""

    def __init__(self, folder: Path, selection: str, formats: Collection[str]) -> None:
        self._folder, self._selection = folder, selection
        self._entries: dict[str, list[str]] = {}
        with contextlib.suppress(OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            stored = json.loads((folder / LEDGER).read_bytes())["files"]
            self._entries = {name: [str(owner), str(digest)] for name, (owner, digest) in stored.items()}
        # A run that makes only SVG files says nothing about whether the PDFs are still wanted.
        other_formats = tuple(f".{one}" for one in _OPTIONAL if one not in formats)
        self._earlier = {
            name: digest
            for name, (owner, digest) in self._entries.items()
            if owner == selection and not name.endswith(other_formats)
        }

    def after(self, files: Mapping[str, Content]) -> bytes:
        """The ledger's own file, once these have been written."""
        entries = {name: entry for name, entry in self._entries.items() if name not in self._earlier}
        for name, data in files.items():
            digest = _digest(bytes_of(data))
            owner, earlier = entries.get(name, ("", ""))
            # Making part of a run again, unchanged, leaves it the whole run's.
            if earlier != digest or not self._selection.startswith(f"{owner} "):
                entries[name] = [self._selection, digest]
        lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(entries[name])}" for name in sorted(entries))
        return f'{{"format": 1, "files": {{\n{lines}\n}}}}\n'.encode()

    def remove_stale(self, current: Collection[str], spared: Collection[str]) -> None:
        """Removes what the earlier run wrote and this one did not, unless it has been changed or is `spared`."""
        for name in self._earlier.keys() - set(current):
            with contextlib.suppress(OSError, ValueError):
                path = Path(os.path.realpath(self._folder), name)
                # The ledger is a file like any other, so its names are not trusted to stay in the folder.
                if Path(name).anchor or os.path.realpath(path) != str(path):
                    continue
                if str(path) not in spared and path.is_file() and _digest(path.read_bytes()) == self._earlier[name]:
                    path.unlink()
