from pathlib import Path

import pytest


@pytest.fixture
def stored():
    """A table that is always the same."""
    return Path(__file__).parents[2] / "stored" / "bridgehead-layout-1.json"
