"""A club's logo, made ready to put on a page."""

import base64
import io
import warnings
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from kitgen.errors import KitgenError
from kitgen.files.text import read_bytes

MOST_BYTES = 30_000_000
MOST_PIXELS = 60_000_000
KEPT_PIXELS = 1200  # along its longer side: about 300 dpi on the cover


class Logo(NamedTuple):
    image: Image.Image

    @property
    def shape(self) -> float:
        """Width over height."""
        return self.image.width / self.image.height

    def address(self, mono: bool) -> str:
        """A data: address for an SVG image."""
        file = io.BytesIO()
        (self.image.convert("L") if mono else self.image).save(file, "PNG")
        return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def read_logo(path: Path) -> Logo:
    """Upright, on white, and with nothing of the file but its pixels."""
    data = read_bytes(path, MOST_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        if opened.width * opened.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image = ImageOps.exif_transpose(opened)
        image = (image.point(lambda level: level / 257) if image.mode == "I;16" else image).convert("RGBA")
    except Image.DecompressionBombError:
        raise KitgenError(f"{path} has over {MOST_PIXELS // 10**6} million pixels. Use a smaller copy.") from None
    except (OSError, ValueError, SyntaxError):
        raise KitgenError(f"{path} is not a PNG or JPEG picture, or is damaged. Save it again as one.") from None
    image.thumbnail((KEPT_PIXELS, KEPT_PIXELS))
    return Logo(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB"))
