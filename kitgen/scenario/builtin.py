"""The files that come with kitgen. Light enough for `kitgen list` to import."""

import tomllib
from pathlib import Path
from typing import Any

SCENARIOS = Path(__file__).with_name("scenarios")
COLLECTIONS = Path(__file__).with_name("collections")
STARTERS = Path(__file__).with_name("starters")


def contents(folder: Path) -> dict[str, dict[str, Any]]:
    """The data of each built-in file in a folder, by its id."""
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.toml"))}
