"""A run for a tournament's standings. It reads the pack's folder, and adds to it only papers of its own."""

import os
from dataclasses import replace
from pathlib import Path

from kitgen.documents.pack import rankings
from kitgen.errors import KitgenError
from kitgen.event.loading import Event
from kitgen.event.parts import BLANK_RESULTS
from kitgen.event.results.awards import prizes
from kitgen.event.results.games import results_file
from kitgen.event.results.scoring import as_number
from kitgen.event.results.standings import Standing
from kitgen.event.results.strays import stray_scores, with_strays
from kitgen.event.results.tally import tally
from kitgen.event.stored import read_draw
from kitgen.jobs import values
from kitgen.jobs.event import open_event
from kitgen.jobs.output import about_copies, all_warnings, written
from kitgen.jobs.ranked import Placing, Ranked
from kitgen.jobs.request import Progress, Request, silent
from kitgen.readers.people.results import HEADINGS
from kitgen.storage.update import Care

_TO_START = f"Start it with the headings {HEADINGS}, or as a copy of the pack's {BLANK_RESULTS}.csv."


def run_standings(path: Path, request: Request, round_: int | None = None, progress: Progress = silent) -> Ranked:
    formats = values.formats(request.format, ("json", "csv", "html"))
    event, press, folder, inputs, recovered = open_event(path, request, round_, printing=False)
    try:
        scores = _scores(event)
        now = tally(event, read_draw(folder), round_)
        if not now.after:
            raise KitgenError(f"{scores} has no scores yet. Give each game's under the headings Score A and Score B.")
    except KitgenError as error:
        raise with_strays(error, event, folder) from None
    certificates, unsettled = prizes(event.file, now.standings) if now.is_final else ([], [])
    papers = rankings.papers(press, now, certificates, f"round-{round_}-" * bool(round_), formats)
    selection = f"standings {path.name}" + f" --round {round_}" * bool(round_)
    done = written(replace(papers, selection=selection, care=Care(inputs)), folder, formats, request.outlines, progress)
    warnings = [*recovered, *now.results.warnings, *now.awaited, *stray_scores(event, folder), *unsettled]
    return Ranked(
        folder,
        tuple(done.paths),
        event.seed,
        all_warnings(press, [*warnings, *done.warnings, *about_copies(folder, done.copies)]),
        standings=tuple(map(_placing, now.standings)),
        tie_breaks=event.file.points.tie_breaks,
        round=now.after,
        final=now.is_final,
    )


def _scores(event: Event) -> Path:
    if not (path := results_file(event)):
        raise KitgenError(f'{event.path} names no results file. Add results = "results.csv" at its top. {_TO_START}')
    if not os.path.lexists(path):
        raise KitgenError(f"There is no {path} yet. {_TO_START}")
    return path


def _placing(row: Standing) -> Placing:
    figures = tuple(map(as_number, row.tie_breaks))
    return Placing(row.rank, row.entrant.label, as_number(row.points), figures, row.won, row.drawn, row.lost)
