"""The table on the screen, as the same job that prints it reads it."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kitgen.documents.game import Game
from kitgen.jobs.game import Job
from kitgen.jobs.request import Request
from kitgen.studio.context import Studio
from kitgen.studio.workspace import Behind, Choices, State


class Table(NamedTuple):
    state: State
    choices: Choices
    text: str
    """Its saved layout."""
    game: Game


def current(studio: Studio, revision: int | None = None) -> Table:
    """A change gives the `revision` that its page shows."""
    state = studio.workspace.state()
    if revision not in (None, state.revision):
        raise Behind("The table was changed in another tab, so that was not done. This is how it stands now.")
    step = state.done[-1]
    text, path = studio.workspace.layout(step), studio.scenarios.path(step.choices.scenario)
    return Table(state, step.choices, text, _game(path, path.stat().st_mtime_ns, step.choices.deployment, text))


@lru_cache(maxsize=8)
def _game(scenario: Path, _written: int, deployment: str, text: str) -> Game:
    return Job(scenario, Request(layout_text=text, deployment=deployment or None)).games()[0]


def fresh(studio: Studio, choices: Choices) -> Game:
    request = Request(
        table=choices.size or None,
        terrain=studio.shelves.path(choices.terrain) if choices.terrain else None,
        deployment=choices.deployment or None,
        river_shape=choices.river_shape or None,
        landscape=choices.landscape or None,
        accepted=frozenset(),
    )
    return Job(studio.scenarios.path(choices.scenario), request).games()[0]
