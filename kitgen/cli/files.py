"""The commands that list, start and check input files. Each docstring is its `--help`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from kitgen.cli import options as o
from kitgen.cli import values
from kitgen.errors import KitgenError
from kitgen.scenario import builtin
from kitgen.units import parse_table


def list_() -> None:
    """Show the built-in scenarios and terrain collections.

    Example: kitgen list
    """
    typer.echo("Scenarios (kitgen kit NAME):")
    for name, data in builtin.contents(builtin.SCENARIOS).items():
        extras = [f"also {alias}" for alias in data.get("aliases", ())] + ["has a crash"] * ("drop" in data)
        typer.echo(f"  {name:<16}{data['game']}" + f" ({'; '.join(extras)})" * bool(extras))
    typer.echo("\nTerrain collections (--terrain NAME):")
    for name, data in builtin.contents(builtin.COLLECTIONS).items():
        typer.echo(f"  {name:<16}{data['description']}")


def new(
    what: Annotated[str, typer.Argument(metavar="terrain|event", help="The kind of file.", show_default=False)],
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="Default: terrain.toml or event.toml.", show_default=False)
    ] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help="Start from a built-in collection.")
    ] = None,
) -> None:
    """Write a commented file to start from. It works as it is.

    Example: kitgen new terrain club.toml
    """
    from kitgen.export.folder import write_all
    from kitgen.scenario.starter import starter

    if "." in what and not path:
        raise KitgenError(
            f"Say what kind of file to write first: kitgen new terrain {what}, or kitgen new event {what}"
        )
    kind = values.chosen("kitgen new", what, {"terrain": "terrain", "event": "event"})
    path = path or Path(f"{kind}.toml")
    try:
        taken = path.exists() or path.is_symlink()
    except OSError as error:
        raise KitgenError(f"Cannot write {path}: {error.strerror}. Choose another name.") from None
    if taken:
        raise KitgenError(f"{path} is already there, and kitgen never writes over it. Choose another name.")
    write_all(path.parent, {path.name: starter(kind, source).encode()}, elsewhere="Choose another name.")
    typer.echo(str(path))


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Any file that kitgen reads.", show_default=False)],
    table: o.Table = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print it for scripts.")] = False,
) -> None:
    """Say what kitgen reads in a file, or all that is wrong with it.

    Example: kitgen check club.toml --table 60x44
    """
    from kitgen.cli.findings import examine

    findings = examine(file, values.parsed("--table", table, parse_table))
    typer.echo(json.dumps(findings.data, indent=2) if as_json else "\n".join(findings.lines))
