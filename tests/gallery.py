"""Rebuilds output/examples. Run it with `make examples`."""

import contextlib
import io
import shutil
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from kitgen.cli.app import main

EXAMPLES = Path(__file__).parents[1] / "output" / "examples"
EVENT = Path(__file__).parents[1] / "docs" / "example-event" / "event.toml"
SECRET = ["--secret", "example"]
OPTIONS = ["--paper", "a4", "--format", "pdf"]
PICTURED = [("bridgehead-kit.pdf", 1), ("kittyhawk-down-kit.pdf", 2), ("kittyhawk-down-kit.pdf", 6)]


def build(folder):
    kits = [["kit", name, "--seed", "m-3", "--out", str(folder)] for name in ("bridgehead", "kittyhawk-down")]
    twelve = ["map", "bridgehead", "--count", "12", "--seed", "otter", "--out", str(folder)]
    for command in [*(one + SECRET for one in (*kits, ["pack", str(EVENT), "--out", str(folder / "pack")])), twelve]:
        with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
            main([*command, *OPTIONS])
    (folder / "bridgehead-maps.pdf").unlink()
    for ledger in folder.rglob(".kitgen-*"):
        ledger.unlink()
    pages = [pypdfium2.PdfDocument(folder / name)[index].render(scale=1.25).to_pil() for name, index in PICTURED]
    width, height, gap = *pages[0].size, 12
    picture = Image.new("RGB", (len(pages) * (width + gap) + gap, height + 2 * gap), "#d5d7da")
    for number, page in enumerate(pages):
        picture.paste(page, (gap + number * (width + gap), gap))
    picture.save(folder / "pages.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        shutil.rmtree(EXAMPLES, ignore_errors=True)
        shutil.copytree(scratch, EXAMPLES)
        EXAMPLES.chmod(0o755)
