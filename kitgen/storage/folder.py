"""Writes a run's files all together, or not at all."""

import contextlib
import errno
import os
from collections.abc import Callable, Mapping
from itertools import takewhile
from pathlib import Path

from kitgen.errors import KitgenError
from kitgen.storage.interruptions import interruptions_held

_ELSEWHERE = "Choose a folder that you can write to with --out."


Content = bytes | Callable[[], bytes]
"""A file's bytes, or what gives them when they are needed."""


def bytes_of(content: Content) -> bytes:
    return content if isinstance(content, bytes) else content()


def write_all(folder: Path, files: Mapping[str, Content], elsewhere: str = _ELSEWHERE) -> list[Path]:
    """If anything fails or is interrupted, what was there before is there still."""
    with interruptions_held() as stop_if_asked:
        return _write_all(folder, files, elsewhere, stop_if_asked)


def _write_all(
    folder: Path, files: Mapping[str, Content], elsewhere: str, stop_if_asked: Callable[[], None]
) -> list[Path]:
    made: list[Path] = []
    swaps: list[tuple[Path, Path, Path]] = []
    started = 0
    target = folder
    try:
        _make_folder(folder, made)
        for name, data in files.items():
            target = folder / name
            _make_folder(target.parent, made)
            if target.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            new, old = (target.with_name(f".{target.name}.{os.getpid()}.{age}") for age in ("new", "old"))
            swaps.append((target, new, old))
            new.write_bytes(bytes_of(data))
            stop_if_asked()
        for target, new, old in swaps:
            started += 1
            if target.exists():
                target.replace(old)
            new.replace(target)
            stop_if_asked()
    except BaseException as error:
        _undo(swaps, started, made)
        if isinstance(error, OSError | ValueError):
            raise KitgenError(_trouble(error, target, started > 0, elsewhere)) from None
        raise
    for _, _, old in swaps:
        with contextlib.suppress(OSError):
            old.unlink()
    return [target for target, _, _ in swaps]


def _make_folder(folder: Path, made: list[Path]) -> None:
    for missing in reversed(list(takewhile(lambda path: not path.is_dir(), (folder, *folder.parents)))):
        missing.mkdir(exist_ok=True)
        made.append(missing)


def _undo(swaps: list[tuple[Path, Path, Path]], started: int, made: list[Path]) -> None:
    for index, (target, new, old) in enumerate(swaps):
        with contextlib.suppress(OSError):
            if old.exists():
                old.replace(target)
            elif index < started and not new.exists():
                target.unlink()
        with contextlib.suppress(OSError):
            new.unlink()
    for folder in reversed(made):
        with contextlib.suppress(OSError):
            folder.rmdir()


def _trouble(error: OSError | ValueError, path: Path, in_use: bool, cure: str) -> str:
    if isinstance(error, FileExistsError):
        return f"Cannot write to {path}: {error.filename} is a file, not a folder. {cure}"
    if getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        cure = "Free some disk space and try again."
    elif in_use and isinstance(error, PermissionError):
        cure = "If it is open in a viewer, close it and try again."
    return f"Cannot write {path}: {getattr(error, 'strerror', None) or error}. {cure}"
