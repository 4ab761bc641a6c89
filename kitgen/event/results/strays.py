"""Finds scores that were typed into one of the pack's own lists, where the event does not look for them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kitgen.errors import KitgenError
from kitgen.event.loading import Event
from kitgen.event.parts import BLANK_RESULTS
from kitgen.event.results.games import results_file, score_list
from kitgen.readers.people.results import ScoreList, read_results


def _games(listing: ScoreList) -> set[tuple[int | None, int]]:
    return {(row.round, row.table) for row in listing.rows if row.table and row.scores}


def stray_scores(event: Event, folder: Path) -> Iterator[str]:
    """A sentence for each list that has a score for a game that the results file lacks."""
    lists = sorted(path for name in ("pairings", BLANK_RESULTS) for path in folder.glob(f"*{name}*.csv"))
    for path in lists if (results := results_file(event)) else ():
        with suppress(KitgenError):
            if (typed := _games(read_results(path))) and typed - _games(score_list(event)):
                yield f"{path} has scores that do not count, since they are not in {results}. Copy its rows there."


def with_strays(error: KitgenError, event: Event, folder: Path) -> KitgenError:
    """For a refusal that is for want of scores."""
    error.args = ("\n".join([str(error), *stray_scores(event, folder)]),)
    return error
