"""The `pack` command. Its docstring is its `--help`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from kitgen.cli import options as o
from kitgen.cli import values
from kitgen.errors import KitgenError


def pack(
    context: typer.Context,
    event: Annotated[Path, typer.Argument(metavar="EVENT.toml", help="The event file.", show_default=False)],
    round_: Annotated[int | None, typer.Option("--round", metavar="N", help="Make only this round's papers.")] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PART", help="players-pack, table-sheets, result-slips, trackers, organiser, sealed or pairings."
        ),
    ] = None,
    redraw_from: Annotated[
        int | None, typer.Option(metavar="N", help="Pair round N and the later ones again, from today's list.")
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="Use this seed, not the event's.")] = None,
    secret: Annotated[str | None, typer.Option(metavar="TEXT", help="Use this secret, not the stored one.")] = None,
    paper: o.Paper = None,
    theme: o.Theme = "colour",
    units: o.Units = "in",
    font: o.Fonts = None,
    format: Annotated[
        str, typer.Option(metavar="LIST", help="pdf, svg or both. Layouts and pairings are always saved.")
    ] = "pdf",
    outlines: o.Outlines = False,
    out: o.Out = None,
) -> None:
    """Make a tournament's papers from an event file.

    The draw and the secret are kept in the output folder, so a second run matches the first.

    Example: kitgen pack event.toml --round 3
    """
    from kitgen.cli.job import deliver, press_for
    from kitgen.cli.report import say, with_progress
    from kitgen.documents.pack import bundle
    from kitgen.documents.pack.tournament import Tournament
    from kitgen.event.loading import load_event
    from kitgen.event.pairing import pair
    from kitgen.event.stored import kept_secret, read_draw
    from kitgen.export.finishing import Finish
    from kitgen.seeds import as_issued

    press, formats = press_for(context.params), values.formats(format, ("json", "csv"))
    words = (word for part in only or () for word in re.split(r"[,\s]+", part) if word)
    asked = [values.chosen("--only", re.sub(r"\.\w+$", "", word), {p: p for p in bundle.PARTS}) for word in words]
    loaded = load_event(event, None if seed is None else values.free_text("--seed", seed), round_)
    if round_ is not None and not 1 <= round_ <= len(loaded.rounds):
        raise KitgenError(f"--round: {event} has no round {round_}. Give 1 to {len(loaded.rounds)}.")
    folder = out or loaded.folder
    tournament = Tournament(loaded, pair(loaded, read_draw(folder), redraw_from), round_)
    parts, kept = bundle.parts_of(tournament, asked), dict(tournament.pairings.to_store)
    if "sealed" in parts:
        secret, new = kept_secret(folder, None if secret is None else as_issued(values.free_text("--secret", secret)))
        kept |= new
    finish = Finish(formats, outlines, compact=True)
    made, warnings = bundle.pack(press, tournament, parts, secret or "", finish, with_progress)
    unused = [n for n in loaded.own_tables if n > tournament.table_count]
    warnings += [f"{event} describes table {n}, but there are only {tournament.table_count}." for n in unused]
    if redraw_from and (round_ or asked):
        warnings.append(f"Papers made earlier still have the old pairings from round {redraw_from}. Make them again.")
    # A saved layout that a table is printed from is never written over.
    sources = [order.source for order in loaded.own_tables.values() if order.saved and order.source]
    warnings = loaded.warnings + tournament.pairings.warnings + warnings
    selection = " ".join(["pack", event.name, *[f"--round {round_}"] * bool(round_), *sorted(set(asked))])
    deliver(replace(made, kept=kept, selection=selection), folder, formats, outlines, press, warnings, sources)
    for note in tournament.pairings.notes:
        say(f"Note: {note}")
