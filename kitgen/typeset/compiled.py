"""Keeps the built-in templates compiled from one run to the next. It only ever saves time."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from kitgen.version import __version__


class _Compiled(FileSystemBytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:  # a file that was cut short can fail in many ways
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _beside_bytecode() -> str | None:
    """Where Python keeps this module compiled, if more may be written there."""
    cached = __spec__ and __spec__.cached
    usable = cached and not sys.dont_write_bytecode and os.access(Path(cached).parent, os.W_OK)
    return str(Path(cached).parent) if cached and usable else None


def compiled_cache() -> FileSystemBytecodeCache | None:
    """Beside Python's own compiled files, or else in Jinja's private temporary folder."""
    pattern = f"kitgen-{__version__}-{jinja2.__version__}-{sys.implementation.cache_tag}-%s.cache"
    try:
        return _Compiled(_beside_bytecode(), pattern)
    except (OSError, RuntimeError):
        return None
