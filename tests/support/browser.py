"""A real browser, for pages that are judged by how they are laid out."""

import os
import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        give_up = pytest.fail if "KITGEN_NO_SKIPS" in os.environ else pytest.skip
        give_up("There is no chromium, chromium-browser or google-chrome on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program)
        yield launched
        launched.close()
