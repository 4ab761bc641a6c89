"""Printable scenario kits for tabletop wargames.

The names here are the whole Python API, which docs/python.md describes. Every module below this one is private.
"""

from kitgen._api import Layout, make_kit, make_layout, make_pack
from kitgen.errors import KitgenError
from kitgen.jobs.request import Made
from kitgen.version import __version__

__all__ = ["KitgenError", "Layout", "Made", "__version__", "make_kit", "make_layout", "make_pack"]
