"""The options that commands share, as they appear in `--help`."""

from pathlib import Path
from typing import Annotated, Any

import typer


def _option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False)


Scenario = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A name from `kitgen list`, or a scenario file.", show_default=False)
]
Seed = Annotated[str | None, _option("--seed", "TEXT", "The same seed gives the same table. Default: a new one.")]
Secret = Annotated[
    str | None, _option("--secret", "TEXT", "The same secret gives the same hidden rolls. Default: a new one.")
]
Table = Annotated[str | None, _option("--table", "SIZE", "Such as 72x48, 6x4 (feet) or 180x120cm.")]
Terrain = Annotated[
    str | None, _option("--terrain", "NAME|FILE", "Use only this collection: one from `kitgen list`, or your own.")
]
Layout = Annotated[Path | None, _option("--layout", "FILE", "Print a saved layout instead of making one.")]
Cover = Annotated[str | None, _option("--cover", "PERCENT", "How much of the table is terrain: 25, or 20-28.")]
Bridges = Annotated[int | None, _option("--bridges", "N", "How many bridges cross the river.")]
BridgeAt = Annotated[
    str | None, _option("--bridge-at", "X,X", "Where the bridges' centres go, in inches from the left edge: 20,52.")
]
RiverWidth = Annotated[str | None, _option("--river-width", "WIDTH", "In inches, or with a unit: 5 or 12cm.")]
NoRoads = Annotated[bool, typer.Option("--no-roads", help="Leave out the roads.")]
Symmetric = Annotated[bool, typer.Option("--symmetric", help="A table that is the same when turned half way round.")]
Paper = Annotated[str | None, _option("--paper", "a4|letter|a3", "Default: Letter where your locale uses it, else A4.")]
Theme = Annotated[str, _option("--theme", "colour|mono", "Mono is drawn for a black-and-white printer.")]
Units = Annotated[str, _option("--units", "in|cm", "For set-up distances. Rules stay in inches.")]
Format = Annotated[
    str, _option("--format", "LIST", "Any of pdf, svg, json (layouts) and csv (pre-rolls). Default: pdf,svg.")
]
Outlines = Annotated[
    bool, typer.Option("--outlines", help="Draw SVG text as shapes, for programs that ignore embedded fonts.")
]
Fonts = Annotated[list[Path] | None, _option("--font", "FILE", "A font for letters that kitgen's own lacks.")]
Fillable = Annotated[bool, typer.Option("--fillable", help="Make the tracker's boxes PDF form fields.")]
Out = Annotated[Path | None, _option("--out", "FOLDER", "Where to write. Default: a folder under output/.")]
