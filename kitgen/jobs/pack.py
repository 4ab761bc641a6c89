"""A run for a tournament."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kitgen.documents.pack import bundle
from kitgen.documents.pack.tournament import Tournament
from kitgen.errors import KitgenError
from kitgen.event.loading import load_event
from kitgen.event.pairing import pair
from kitgen.event.parts import PARTS
from kitgen.event.stored import DRAW_FILE, kept_secret, read_draw
from kitgen.export.finishing import Finish
from kitgen.jobs import earlier, values
from kitgen.jobs.output import all_warnings, press_for, written
from kitgen.jobs.request import Made, Progress, Request, silent, watched
from kitgen.seeds import as_issued


def run_pack(
    path: Path,
    request: Request,
    round_: int | None,
    only: Sequence[str],
    redraw_from: int | None,
    progress: Progress = silent,
) -> Made:
    formats, seed, secret = values.formats(request.format, ("json", "csv")), request.seed, request.secret
    words = (word for part in only for word in re.split(r"[,\s]+", part) if word)
    asked = [values.chosen("--only", re.sub(r"\.\w+$", "", word), {p: p for p in PARTS}) for word in words]
    event = load_event(path, None if seed is None else values.free_text("--seed", seed), round_)
    if round_ is not None and not 1 <= round_ <= len(event.rounds):
        raise KitgenError(f"--round: {path} has no round {round_}. Give 1 to {len(event.rounds)}.")
    if event.file.templates and request.templates is None:
        request = replace(request, templates=path.parent / event.file.templates.replace("\\", "/"))
    press, folder = press_for(request, event.club), Path(request.out or event.folder)
    stored = read_draw(folder)
    tournament = Tournament(event, pair(event, stored, redraw_from, round_), round_)
    parts, kept = bundle.parts_of(tournament, asked), dict[str, str | bytes](tournament.pairings.to_store)
    if redraw_from and stored.rounds:
        kept |= earlier.copy_of_draw(folder, tournament.pairings.to_store[DRAW_FILE])
    if "sealed" in parts:
        secret, new = kept_secret(folder, None if secret is None else as_issued(values.free_text("--secret", secret)))
        kept |= new
    finish = Finish(formats, request.outlines, compact=True)
    made, warnings = bundle.pack(press, tournament, parts, secret or "", finish, partial(watched, progress=progress))
    if round_ and round_ > 1 and kept and not os.path.isdir(folder):  # noqa: PTH112 (it must not raise)
        warnings.append(
            f"There was no pack in {folder}, so any draw and crashes are new. "
            "To match papers that are already printed, give their folder with --out."
        )
    if round_ or "table-sheets" not in parts:
        warnings += earlier.new_tables(folder, tournament.table_count)
    if redraw_from and (round_ or asked):
        warnings.append(f"Papers made earlier still have the old pairings from round {redraw_from}. Make them again.")
    # A saved layout that a table is printed from is never written over.
    sources = [order.source for order in event.own_tables.values() if order.saved and order.source]
    copies, edits = earlier.copies_of_edits(folder, made.data, sources)
    kept |= copies
    selection = " ".join(["pack", path.name, *[f"--round {round_}"] * bool(round_), *sorted(set(asked))])
    paths = written(replace(made, kept=kept, selection=selection), folder, formats, request.outlines, sources, progress)
    warnings = tournament.warnings + warnings + edits
    return Made(folder, paths, event.seed, all_warnings(press, warnings), tuple(tournament.pairings.notes))
