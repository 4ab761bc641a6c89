"""A run for a tournament."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kitgen.documents.pack import bundle
from kitgen.documents.pack.tournament import Tournament
from kitgen.errors import KitgenError, quoted
from kitgen.event.kept.news import named, what_was_laid
from kitgen.event.kept.shelf import Shelf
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
    relay: Sequence[str],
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
    shelf = Shelf.of(folder, _tables(relay, tournament.table_count))
    tournament = replace(tournament, shelf=shelf)
    parts, kept = bundle.parts_of(tournament, asked), dict[str, str | bytes](tournament.pairings.to_store)
    if redraw_from and stored.rounds:
        kept |= earlier.copy_of_draw(folder, tournament.pairings.to_store[DRAW_FILE])
    if "sealed" in parts:
        secret, new = kept_secret(folder, None if secret is None else as_issued(values.free_text("--secret", secret)))
        kept |= new
    finish = Finish(formats, request.outlines, compact=True)
    made, tables, examples = bundle.pack(
        press, tournament, parts, secret or "", finish, partial(watched, progress=progress)
    )
    shown = [plan.number for plan in tournament.rounds]
    warnings = [warning for table in tables for number, warning in table.warnings if number in (0, *shown)]
    if round_ and round_ > 1 and (kept or tables) and not os.path.isdir(folder):  # noqa: PTH112 (it must not raise)
        warnings.append(
            f"There was no pack in {folder}, so any draw, tables and crashes are new. "
            "To match papers that are already printed, give their folder with --out."
        )
    sheets = shown if "table-sheets" in parts else []
    warnings += earlier.unprinted(shelf, tournament.table_count, tables, sheets if finish.prints else [])
    if event.file.same_tables and 0 < len(shelf.relay) < tournament.table_count:
        warnings.append(
            f"The rest no longer match {named('table', shelf.relay)}. For one layout again, use --relay all."
        )
    if redraw_from and (round_ or asked):
        warnings.append(f"Papers made earlier still have the old pairings from round {redraw_from}. Make them again.")
    # A saved layout that a table is printed from is never written over.
    sources = [order.source for order in event.own_tables.values() if order.saved and order.source]
    copies, edits = earlier.copies_of_edits(folder, made.data, sources)
    replaced, lost = earlier.copies_of_layouts(folder, tables)
    # Only a whole players' pack shows which examples are no longer needed.
    examples = examples if examples and not round_ else shelf.book.examples | examples
    layouts = earlier.layouts_to_write(shelf, tables, examples, sources)
    # kitgen 0.2 listed layouts among the files that a later run may clear away.
    sources += [folder / name for names in shelf.names.values() for name in names if name not in layouts]
    selection = " ".join(["pack", path.name, *[f"--round {round_}"] * bool(round_), *sorted(set(asked))])
    made = replace(made, kept={**layouts, **kept, **copies, **replaced}, selection=selection)
    paths = written(made, folder, formats, request.outlines, sources, progress)
    earlier.remove_replaced(folder, tables)
    warnings, notes = tournament.warnings + warnings + edits + lost, [*tournament.pairings.notes]
    notes += what_was_laid(tables) if shelf.names or shelf.book.tables else []
    aside = [name for name in replaced if name.startswith(earlier.REPLACED)]
    notes += [f"The layouts that were replaced are in {folder / earlier.REPLACED}."] * bool(aside)
    # A sheet's layout is listed whether it was written or kept.
    names = (name for table in tables for n, name in table.files.items() if n in sheets or name in table.new)
    papers = [path for path in paths if path.relative_to(folder).as_posix() not in made.kept]
    others = (name for name in (*kept, *copies, *replaced) if name not in aside)
    paths = (*papers, *(folder / name for name in dict.fromkeys([*names, *others])))
    return Made(folder, paths, event.seed, all_warnings(press, warnings), tuple(notes))


def _tables(relay: Sequence[str], count: int) -> frozenset[int]:
    """The tables that --relay names, as in 7,9 or 3-6 or all."""
    tables: set[int] = set()
    for text in relay:
        for word in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text.strip(", ").lower())):
            found = re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", f"1-{count}" if word == "all" else word)
            first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if not 1 <= first <= last <= count:
                raise KitgenError(
                    f"--relay: {quoted(word)} won't do. The event has {named('table', range(1, count + 1))}. "
                    "Give numbers with commas between them, or all."
                )
            tables.update(range(first, last + 1))
    return frozenset(tables)
