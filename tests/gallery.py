"""Rebuilds output/examples. Run it with `make examples`."""

import contextlib
import io
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from kitgen.cli.app import main

EXAMPLES = Path(__file__).parents[1] / "output" / "examples"
OPTIONS = ["--seed", "heron-204", "--secret", "example", "--paper", "a4", "--format", "pdf"]
PICTURED = [("bridgehead-kit.pdf", 1), ("kittyhawk-down-kit.pdf", 2), ("kittyhawk-down-kit.pdf", 6)]


def build(folder):
    for scenario in ("bridgehead", "kittyhawk-down"):
        with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
            main(["kit", scenario, *OPTIONS, "--out", str(folder)])
    pages = [pypdfium2.PdfDocument(folder / name)[index].render(scale=1.25).to_pil() for name, index in PICTURED]
    width, height, gap = *pages[0].size, 12
    picture = Image.new("RGB", (len(pages) * (width + gap) + gap, height + 2 * gap), "#d5d7da")
    for number, page in enumerate(pages):
        picture.paste(page, (gap + number * (width + gap), gap))
    picture.save(folder / "pages.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        EXAMPLES.mkdir(parents=True, exist_ok=True)
        for path in Path(scratch).iterdir():
            (EXAMPLES / path.name).write_bytes(path.read_bytes())
