"""Tells whether two files are one, or hold the same."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def digest_of(path: Path) -> str:
    """Empty for whatever is not a file that can be read."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    return ""


class Inputs:
    """The files that a run reads, under any spelling or link. They need not exist yet."""

    def __init__(self, paths: Iterable[Path] = ()) -> None:
        self._marks = {mark for path in paths for mark in _marks(path)}

    def __contains__(self, path: Path) -> bool:
        return not self._marks.isdisjoint(_marks(path))


def _marks(path: Path) -> Iterator[object]:
    with suppress(OSError, ValueError):
        yield os.path.normcase(os.path.realpath(path))
        if (status := path.stat()).st_ino:  # some network drives number no file
            yield status.st_dev, status.st_ino
