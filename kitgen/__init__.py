"""Printable scenario kits for tabletop wargames.

The public interface is the `kitgen` command and its file formats. Every module below this one is private.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
