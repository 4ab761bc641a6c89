"""Printable scenario kits for tabletop wargames.

The names here are the whole Python API, which docs/python.md describes. Every module below this one is private.
"""

from kitgen._api import Layout, make_kit, make_layout, make_pack, make_standings
from kitgen.errors import KitgenError
from kitgen.jobs.ranked import Placing, Ranked
from kitgen.jobs.request import Made
from kitgen.version import __version__

__all__ = [
    "KitgenError",
    "Layout",
    "Made",
    "Placing",
    "Ranked",
    "__version__",
    "make_kit",
    "make_layout",
    "make_pack",
    "make_standings",
]
