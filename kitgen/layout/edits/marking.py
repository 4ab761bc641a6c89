"""What is no longer true of a table, once it has been changed."""

from dataclasses import replace

from kitgen.layout.model import Layout


def as_edited(layout: Layout) -> Layout:
    return replace(layout, symmetric=False, edited=True)
