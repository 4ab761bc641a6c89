"""The `standings` command. Its docstring is its `--help`."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from kitgen.cli import options as o
from kitgen.cli.report import announce, progress, show
from kitgen.errors import printable
from kitgen.jobs.ranked import Ranked
from kitgen.jobs.request import Request


def standings(
    context: typer.Context,
    event: Annotated[Path, typer.Argument(metavar="EVENT.toml", help="The event file.", show_default=False)],
    round_: Annotated[
        int | None, typer.Option("--round", metavar="N", help="As they stood after this round. Default: the latest.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print them for scripts.")] = False,
    paper: o.Paper = None,
    theme: o.Theme = "colour",
    font: o.Fonts = None,
    club: o.Club = None,
    templates: o.Templates = None,
    format: Annotated[
        str, typer.Option(metavar="LIST", help="Any of pdf, svg and png. The CSV and the HTML are always written.")
    ] = "pdf",
    outlines: o.Outlines = False,
    out: Annotated[Path | None, o.option("--out", "FOLDER", "The pack's folder, if not its usual one.")] = None,
    open_: o.Open = False,
) -> None:
    """Rank a tournament's players from its results file.

    Once every result is in, it makes the final rankings, and a certificate for each of the event's awards.

    Example: kitgen standings event.toml
    """
    from kitgen.jobs.standings import run_standings

    ranked = run_standings(event, Request.of(context.params), round_, progress)
    rows = [{key: getattr(row, key) for key in ("rank", "name", "points", "tie_breaks")} for row in ranked.standings]
    typer.echo(json.dumps({"standings": rows}, indent=2) if as_json else "\n".join(_table(ranked)))
    announce(replace(ranked, paths=()) if as_json else ranked)
    if open_:
        show(ranked)


def _table(ranked: Ranked) -> Iterator[str]:
    from rich.cells import cell_len

    rows: list[tuple[object, ...]] = [("Rank", "Name", "Points", "W-D-L", *ranked.tie_breaks)]
    rows += [(r.rank, r.name, r.points, f"{r.won}-{r.drawn}-{r.lost}", *r.tie_breaks) for r in ranked.standings]
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    yield from ("Final rankings" if ranked.final else f"Standings after round {ranked.round}", "")
    for row in cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        yield "  ".join(cell + gaps[n] if n == 1 else gaps[n] + cell for n, cell in enumerate(row))
    yield ""
