"""The results file as the desk may use it: where it can be written, and how an event comes by one."""

import os
from itertools import chain, count
from pathlib import Path

from kitgen.errors import KitgenError
from kitgen.event.results.games import results_file
from kitgen.files.text import decoded, read_bytes
from kitgen.files.toml import key_lines, parse_toml
from kitgen.readers.sheets.grid import WORKBOOKS
from kitgen.studio.desk.day import Day
from kitgen.studio.desk.verbatim import LINE_END, Text

_LISTS = (".csv", ".tsv", ".txt")


def _check_within(path: Path, day: Day) -> None:
    real = Path(os.path.realpath(str(path).replace("\0", " ")))
    if not any(real.is_relative_to(os.path.realpath(folder)) for folder in (day.event.path.parent, day.folder)):
        raise KitgenError(
            f"The desk does not change {path.name}, since it is outside the event's folder. To type scores here, "
            f"move it next to {day.event.path.name}, and give its name alone as that file's results."
        )


def writable(day: Day) -> Path:
    """The results file, or why the desk cannot write it."""
    if not (path := results_file(day.event)):
        raise KitgenError("This event has no results file yet, so scores cannot be saved.")
    _check_within(path, day)
    exists = os.path.lexists(path)
    if read_bytes(path).startswith(WORKBOOKS) if exists else path.suffix.lower() not in _LISTS:
        cure = f'change the results line of {day.event.path.name} to results = "{path.stem}.csv"'
        raise KitgenError(
            f"The scores are in a spreadsheet, {path.name}, which the desk reads but never changes. Type them there "
            f'and save, and they show here. Or to type them here, save it as "CSV UTF-8", and {cure}.'
            if exists
            else f"The desk cannot start a file such as {path.name}. Make it yourself; or to type scores here, {cure}."
        )
    return path


def free_name(event_file: Path) -> str:
    """One that is taken may be another event's."""
    names = chain(["results.csv"], (f"results-{number}.csv" for number in count(2)))
    return next(name for name in names if not os.path.lexists(event_file.with_name(name)))


def name_results(day: Day) -> None:
    """Adds one line to an event file that has no results."""
    path, name = day.event.path, free_name(day.event.path)
    if day.event.file.results:
        return
    _check_within(path, day)
    text = Text.of(path)
    before = decoded(text.was or b"", path)
    lines, line = key_lines(before), f'results = "{name}"{text.line_end}'
    starts = [0, *(found.end() for found in LINE_END.finditer(text.body)), len(text.body)]
    at = (lines.get(("results",)) or lines.get(("players",)) or lines[("name",)]) - 1
    with text.saving():
        text.body = text.body[: starts[at]] + line + text.body[starts[at + (("results",) in lines)] :]
        after = parse_toml(LINE_END.sub("\n", text.body), str(path))
        if after.keys() - parse_toml(before, str(path)).keys() - {"results"} or after.get("results") != name:
            raise KitgenError(f"The desk cannot change {path.name} safely. Add this at its top: {line.strip()}")
