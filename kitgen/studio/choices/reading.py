"""Reads the library's files, each only once until it is changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kitgen.errors import KitgenError
from kitgen.files.text import read_text
from kitgen.jobs.game import collection_in
from kitgen.scenario import builtin
from kitgen.scenario.loading import load_scenario
from kitgen.scenario.model import Scenario
from kitgen.scenario.terrain import Collection
from kitgen.studio.asking import said
from kitgen.studio.context import Studio
from kitgen.studio.workspace import Choices


class Stamped(NamedTuple):
    """A file as it is now."""

    path: Path
    written: int
    size: int

    @classmethod
    def of(cls, path: Path) -> "Stamped":
        with called(path, path.name):
            if not path.is_file():
                read_text(path)  # to say why
        return cls(path, path.stat().st_mtime_ns, path.stat().st_size)


@contextmanager
def called(path: Path, name: str) -> Iterator[None]:
    """Faults in a file are told under the name that its user knows it by."""
    try:
        yield
    except KitgenError as error:
        raise KitgenError(said(error).replace(str(path), name)) from None


@lru_cache(maxsize=128)
def scenario_in(file: Stamped) -> Scenario:
    with called(file.path, file.path.name):
        return load_scenario(str(file.path))


@lru_cache(maxsize=128)
def terrain_in(file: Stamped) -> Collection:
    with called(file.path, file.path.name):
        return collection_in(file.path)


def scenario_file(studio: Studio, choices: Choices) -> Stamped:
    return Stamped.of(studio.scenarios.path(choices.scenario))


def usual_terrain(studio: Studio, choices: Choices) -> str:
    """A key of the library, so that no path is ever made from what a scenario says."""
    return builtin.plain(scenario_in(scenario_file(studio, choices)).terrain)


def terrain_file(studio: Studio, choices: Choices) -> Stamped:
    return Stamped.of(studio.shelves.path(choices.terrain or usual_terrain(studio, choices)))
