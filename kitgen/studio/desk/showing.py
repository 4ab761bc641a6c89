"""All that the desk's page shows."""

from collections import Counter
from pathlib import Path
from typing import Any

from kitgen.documents.pack.rankings import figure
from kitgen.errors import KitgenError, named
from kitgen.event.loading import RoundPlan
from kitgen.event.results.scoring import own_tie_breaks
from kitgen.event.results.standings import Outcome
from kitgen.event.roster import Entrant
from kitgen.event.schedule import schedule
from kitgen.jobs.continuity import is_pack
from kitgen.studio.asking import said
from kitgen.studio.desk import papers
from kitgen.studio.desk.day import Day
from kitgen.studio.desk.scorebook import free_name, writable

_Outcomes = dict[tuple[int, str], Outcome]


def shown(day: Day) -> dict[str, Any]:
    file, standings, outcomes = day.event.file, None, _Outcomes()
    fault = barred = ""
    try:
        standings, now = _standings(day), day.tally
        outcomes = {(n, row.entrant.label): one for row in now.standings for n, one in row.outcomes.items()}
    except KitgenError as error:
        fault = said(error)
    try:
        writable(day)
    except KitgenError as error:
        barred = said(error)
    return {
        "name": file.name,
        "file": file.results,
        "players": _about_players(day),
        "offer": None if file.results else free_name(day.event.path),
        "barred": barred,
        "fault": fault,
        "cautions": list(papers.cautions(day)),
        "doubts": day.doubts,
        "made": is_pack(day.folder),
        "inPlay": day.in_play,
        "tieBreaks": own_tie_breaks(file.points),
        "names": sorted({one.label for one in day.pairings.players} or {label for _, label in outcomes}),
        "rounds": [_round(day, plan, outcomes) for plan in day.event.rounds],
        "standings": standings,
        "standingsPapers": _listed([] if fault else papers.standings_papers(day)),
        "packPapers": _listed(papers.pack_papers(day)),
    }


def _about_players(day: Day) -> str:
    if players := day.event.file.players:
        return f"Someone late, or going home? Change {Path(players).name} and save it. The desk follows."
    if any(plan.source for plan in day.event.rounds):
        return ""
    return (
        "With no player list, names are written in. For kitgen to pair the rounds, put a list of names beside "
        f'{day.event.path.name}, and name it at the top of that file: players = "players.csv"'
    )


def _listed(found: list[papers.Paper]) -> list[dict[str, Any]]:
    return [{"file": one.file, "title": one.title, "sealed": one.part == "sealed"} for one in found]


def _about(one: Entrant | None) -> str:
    return " & ".join(member.name for member in one.members) or one.army if one else ""


def _round(day: Day, plan: RoundPlan, outcomes: _Outcomes) -> dict[str, Any]:
    number, slots = plan.number, schedule(day.event.file)
    slot = next(slot for slot in slots if slot.number == number)
    when = [f"Day {slot.day}"] * any(one.day > 1 for one in slots) + [slot.times] * bool(slot.times)
    games, out = [_game(day, number, table, outcomes) for table in day.tables(number)], day.out(number)
    byes = [label for (own, label), one in outcomes.items() if (own, one.verdict) == (number, "bye")]
    return {
        "number": number,
        "scenario": plan.scenario.title,
        "sides": plan.scenario.sides,
        "when": ", ".join(when),
        "games": games,
        "byes": byes or [match.players[0].label for match in day.pairings.rounds.get(number, ()) if not match.table],
        "out": len(out),
        "state": _state(plan, len(games), out),
        "unpaired": day.is_unpaired(plan),
        "paired": number in day.pairings.rounds,
        "mending": _mending(day, plan),
        "papers": _listed(papers.round_papers(day, plan)),
    }


def _mending(day: Day, plan: RoundPlan) -> dict[str, str] | None:
    number = plan.number
    if misfit := day.misfit(plan):
        how = "Mending changes as few games as can be, and none that has a score, so type any slips first."
        return {"why": f"The player list has changed: round {number} {misfit}. {how}", "cure": f"Mend round {number}"}
    if day.is_overtaken(plan):
        why = f"As the scores now stand, round {number} would be paired differently. If its games have begun, leave it."
        return {"why": why, "cure": f"Pair round {number} again"}
    return None


def _state(plan: RoundPlan, games: int, out: list[int]) -> list[str]:
    if out:
        return [f"{games - len(out)} of {games} in.", f"Still out: {named('table', out)}."]
    if games:
        return ["Every result is in."]
    unpaired = f"Round {plan.number} is not paired yet."
    if plan.source:
        return [unpaired, f"Its games show here as soon as {plan.source.name} has them."]
    return [unpaired, *[f"That needs every result of round {plan.number - 1}."] * (plan.swiss and plan.number > 1)]


def _game(day: Day, number: int, table: int, outcomes: _Outcomes) -> dict[str, Any]:
    slip = day.slips.get((number, table)) or day.blank
    both = [outcomes.get((number, name)) for name in slip.boxes[:2]]
    return {
        "table": table,
        "name": own.name if (own := day.event.own_tables.get(table)) else "",
        "boxes": slip.boxes,
        "fixed": bool(slip.players),
        "about": [_about(day.entrants.get(name)) for name in slip.boxes[:2]],
        "verdicts": [one.verdict if one else "" for one in both],
        "earned": [figure(one.points) if one and day.event.file.points.bands else "" for one in both],
        "fault": "\n".join(f"On {slip.row.source}, {fault}" for fault in slip.faults) if slip.row else "",
    }


def _standings(day: Day) -> dict[str, Any]:
    now, gone = day.tally, {one.label for one in day.pairings.gone}
    sharing = Counter(row.rank for row in now.standings)
    when = "during" if now.awaited or day.out(now.after) else "after"
    so_far = f"Standings {when} round {now.after}" if now.after else "Standings"
    return {
        "title": "Final rankings" if now.is_final else so_far,
        "final": now.is_final,
        "tieBreaks": day.event.file.points.tie_breaks,
        "rows": [
            {
                "rank": str(row.rank) + "=" * (sharing[row.rank] > 1) if now.after else "",
                "name": row.entrant.label,
                "left": row.entrant.label in gone,
                "record": f"{row.won}–{row.drawn}–{row.lost}",
                "points": figure(row.points),
                "tieBreaks": [figure(value) for value in row.tie_breaks],
            }
            for row in now.standings
        ],
    }
