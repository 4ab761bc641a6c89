"""What `kitgen check` says about a results file, alone or as its event's."""

from pathlib import Path

from kitgen.cli.report import Findings
from kitgen.errors import KitgenError, counted, printable
from kitgen.event.loading import Event
from kitgen.event.model import Points
from kitgen.event.results.games import all_at_once
from kitgen.event.results.scoring import as_number, bye_points
from kitgen.event.results.tally import tally
from kitgen.event.stored import StoredDraw
from kitgen.readers.people.results import Scored, Source, read_results
from kitgen.readers.sheets.grid import folded


def examine_results(path: Path) -> Findings:
    listing = read_results(path)
    if not listing.rows:
        raise KitgenError(f"{path} has no scores. Give it the columns Score A and Score B, or use --as pairings.")
    rows = [row._replace(scores=None) if row.is_bye else row for row in listing.rows]
    faults, firsts = dict[str, list[Source]](), dict[object, Source]()
    for row in rows:
        own, game = list(row.faults), row.table or frozenset(zip(map(folded, row.names), row.ids, strict=True))
        if (
            row.scores
            and not row.is_bye
            and (first := firsts.setdefault((row.round, game), row.source)) is not row.source
        ):
            own.append(f"this game is given twice: it is also on {first}. Delete one, or correct its round or table.")
        for fault in own:
            faults.setdefault(fault, []).append(row.source)
    if faults:
        raise all_at_once(path, faults)
    played = sum(bool(row.scores) for row in rows)
    out = sum(not (row.scores or row.is_bye) for row in rows)
    lines = [f"Results: {counted(played, 'game')}" + f", and {out} still out" * bool(out), ""]
    lines += [printable(_line(row)) for row in rows]
    data = {"kind": "results", "games": [_game(row) for row in rows], "notes": listing.notes, "warnings": []}
    return Findings(lines + [f"Note: {note}" for note in listing.notes], data)


def _line(row: Scored) -> str:
    where = [f"Round {row.round}" * bool(row.round), "bye" * row.is_bye, f"table {row.table}" * bool(row.table)]
    score = "" if row.is_bye else " to ".join(str(as_number(one)) for one in row.scores or ()) or "still out"
    what = [" against ".join(filter(None, row.names)), score]
    return f"  {', '.join(filter(None, where)) or row.source}: {', '.join(filter(None, what))}"


def _game(row: Scored) -> dict[str, object]:
    a, b = sorted(row.names, key=lambda name: row.is_bye and not name)
    scores = dict(
        zip(
            ("score_a", "score_b"),
            map(as_number, row.scores) if row.scores else (None, None),
            strict=True,
        )
    )
    return {"round": row.round, "table": row.table, "player_a": a or None, "player_b": b or None, **scores}


def points_line(points: Points) -> str:
    bands = [f"{band.winner:g}-{band.loser:g} from a margin of {band.margin:g}" for band in points.bands]
    worth = bands or [f"win {points.win:g}", f"draw {points.draw:g}", f"loss {points.loss:g}"]
    worth += [f"bye {as_number(bye_points(points))}"] * bool(bands or points.bye is not None)
    return f"  Points: {', '.join(worth)}. Tie-breaks: {', '.join(points.tie_breaks) or 'none'}"


def results_so_far(event: Event, stored: StoredDraw) -> tuple[list[str], list[str]]:
    """A line about an event's results, if it names any, and the warnings."""
    if not event.file.results:
        return [], []
    now = tally(event, stored)
    games = f"{counted(len(now.results.games), 'game')}, up to round {now.after}" if now.after else "none yet"
    return [f"  Results: {games}"], [*now.results.warnings, *now.awaited]
