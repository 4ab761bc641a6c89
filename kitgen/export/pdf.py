"""Plays pages' steps on a reportlab canvas."""

import hashlib
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from reportlab import rl_config
from reportlab.lib.colors import Color, black
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from kitgen import __version__
from kitgen.errors import KitgenError
from kitgen.export.drawing import Drawing, Field, Picture, Step, Symbol, Text
from kitgen.export.values import written
from kitgen.typeset.fonts import Font, font

_CLEAR = Color(0, 0, 0, alpha=0)


def pdf_bytes(title: str, pages: Iterable[tuple[str, Drawing]], fillable: bool = False) -> bytes:
    """A PDF of (bookmark, drawing) pages. The same pages always give the same bytes."""
    rl_config.useA85 = 0
    file = BytesIO()
    # Starting in our own font keeps a reference to Helvetica, which is not embedded, out of the file.
    first_font: Any = _font_name(font())
    canvas = Canvas(file, invariant=True, pageCompression=1, initialFontName=first_font, lang="en")
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator(f"kitgen {__version__}")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    previous = None
    for number, (bookmark, drawing) in enumerate(pages, 1):
        canvas.setPageSize((drawing.width * mm, drawing.height * mm))
        canvas.bookmarkPage(f"page-{number}")
        if bookmark != previous:
            canvas.addOutlineEntry(bookmark, f"page-{number}")
        previous = bookmark
        canvas.saveState()
        canvas.transform(mm, 0, 0, -mm, 0, drawing.height * mm)
        _play(canvas, drawing.steps)
        canvas.restoreState()
        for index, field in enumerate(drawing.fields, 1):
            if field.kind == "link":
                bottom = (drawing.height - field.y - field.height) * mm
                area = (field.x * mm, bottom, (field.x + field.width) * mm, bottom + field.height * mm)
                canvas.linkAbsolute("", f"page-{field.label}", area, Border="[0 0 0]")
            elif fillable:
                _add_field(canvas, field, f"page{number}-{field.kind}{index}", drawing.height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@cache
def _font_name(face: Font) -> str:
    name = f"{face.family}-{face.weight}-{face.italic}"
    try:
        pdfmetrics.registerFont(TTFont(name, BytesIO(Path(face.path).read_bytes()), subfontIndex=face.face))
    except TTFError as error:
        raise KitgenError(f"The font {face.path} cannot go in a PDF ({error}). Give another with --font.") from None
    return name


def _play(canvas: Canvas, steps: Iterable[Step]) -> None:
    for step in steps:
        if isinstance(step, str):
            canvas.addLiteral(step)
        elif isinstance(step, Text):
            _write(canvas, step)
        elif isinstance(step, Symbol):
            _stamp(canvas, step)
        elif isinstance(step, Picture):
            _place(canvas, step)
        else:
            canvas.saveState()
            canvas.setFillAlpha(step.fill)
            canvas.setStrokeAlpha(step.stroke)
            _play(canvas, step.steps)
            canvas.restoreState()


def _write(canvas: Canvas, run: Text) -> None:
    text = canvas.beginText()
    text.setTextTransform(1, 0, 0, -1, run.x, run.y)
    text.setFont(_font_name(run.font), run.size)
    text.textOut(run.text)
    special = bool(run.spacing or run.mode)
    if special:
        canvas.addLiteral(f"q {written(run.spacing)} Tc {run.mode} Tr")
    canvas.drawText(text)
    if special:
        canvas.addLiteral("Q")


def _stamp(canvas: Canvas, symbol: Symbol) -> None:
    name = "symbol" + hashlib.sha256(symbol.operators.encode()).hexdigest()[:16]
    if not canvas.hasForm(name):
        canvas.beginForm(name, -2000, -2000, 2000, 2000)
        canvas.addLiteral(symbol.operators)
        canvas.endForm()
    canvas.doForm(name)


def _place(canvas: Canvas, picture: Picture) -> None:
    canvas.saveState()
    canvas.transform(1, 0, 0, -1, picture.x, picture.y + picture.height)
    image = ImageReader(BytesIO(picture.data))
    canvas.drawImage(image, 0, 0, picture.width, picture.height, mask="auto", preserveAspectRatio=True)
    canvas.restoreState()


def _add_field(canvas: Canvas, field: Field, name: str, page_height: float) -> None:
    """The page already has the box drawn on it, so the field has no look of its own."""
    form: Any = canvas.acroForm  # its stubs allow whole points only
    common = {
        "name": name,
        "tooltip": field.label or None,
        "x": field.x * mm,
        "y": (page_height - field.y - field.height) * mm,
        "fillColor": _CLEAR,
        "borderColor": _CLEAR,
        "textColor": black,
        "borderWidth": 0,
        "fieldFlags": "",
    }
    if field.kind == "tick":
        form.checkbox(size=field.width * mm, buttonStyle="check", **common)
    else:
        size = min(round(field.height * mm * 0.5), 22)
        form.textfield(width=field.width * mm, height=field.height * mm, fontSize=size, **common)
