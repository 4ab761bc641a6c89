"""All that the table screen shows. Every change answers with a new one."""

from typing import Any

from kitgen.studio.board.shown import board
from kitgen.studio.context import Studio
from kitgen.studio.panel import panel
from kitgen.studio.tables import current


def scene(studio: Studio, news: str = "") -> dict[str, Any]:
    """`news` is a sentence about what was just done."""
    table = current(studio)
    state = table.state
    return {
        "revision": state.revision,
        "undo": state.done[-1].did if state.done[1:] else None,
        "redo": state.steps[len(state.done)].did if state.steps[len(state.done) :] else None,
        "units": table.units,
        "news": news,
        "board": board(studio, table),
        "panel": panel(studio, table),
    }
