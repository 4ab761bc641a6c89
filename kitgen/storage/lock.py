"""Makes runs take turns in a folder, so that none mistakes another's work in hand for that of one that was killed."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system lets go when a process ends, however it ends. A drive that has no locks is used without."""
    with ExitStack() as stack:
        with suppress(OSError, ValueError):
            if sys.platform == "win32":
                import msvcrt

                handle = os.open(folder / ".kitgen-lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
                stack.callback(os.close, handle)
                msvcrt.locking(handle, msvcrt.LK_LOCK, 1)
            else:
                import fcntl

                handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield
