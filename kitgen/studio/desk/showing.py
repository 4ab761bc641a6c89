"""All that the desk's page shows."""

from typing import Any

from kitgen.documents.pack.rankings import figure
from kitgen.errors import KitgenError, named
from kitgen.event.loading import RoundPlan
from kitgen.event.results.awards import prizes
from kitgen.event.results.scoring import own_tie_breaks
from kitgen.event.results.standings import Verdict
from kitgen.event.roster import Entrant
from kitgen.event.schedule import schedule
from kitgen.jobs.continuity import is_pack
from kitgen.studio.asking import said
from kitgen.studio.desk import papers
from kitgen.studio.desk.day import Day
from kitgen.studio.desk.scorebook import free_name, writable

_Verdicts = dict[tuple[int, str], Verdict]


def shown(day: Day) -> dict[str, Any]:
    file, standings, verdicts = day.event.file, None, _Verdicts()
    fault = barred = ""
    doubts = [*day.event.warnings]
    try:
        standings, now = _standings(day), day.tally
        verdicts = {(n, row.entrant.label): one.verdict for row in now.standings for n, one in row.outcomes.items()}
        doubts += [*now.results.warnings, *(prizes(file, now.standings)[1] if now.is_final else ())]
    except KitgenError as error:
        fault = said(error)
    try:
        writable(day)
    except KitgenError as error:
        barred = said(error)
    return {
        "name": file.name,
        "file": file.results,
        "offer": None if file.results else free_name(day.event.path),
        "barred": barred,
        "fault": fault,
        "cautions": list(papers.cautions(day)),
        "doubts": doubts,
        "made": is_pack(day.folder),
        "inPlay": day.in_play,
        "tieBreaks": own_tie_breaks(file.points),
        "names": sorted({one.label for one in day.pairings.players} or {label for _, label in verdicts}),
        "rounds": [_round(day, plan, verdicts) for plan in day.event.rounds],
        "standings": standings,
        "standingsPapers": _listed(papers.standings_papers(day)),
        "packPapers": _listed(papers.pack_papers(day)),
    }


def _listed(found: list[papers.Paper]) -> list[dict[str, Any]]:
    return [{"file": one.file, "title": one.title, "sealed": one.part == "sealed"} for one in found]


def _about(one: Entrant | None) -> str:
    return " & ".join(member.name for member in one.members) or one.army if one else ""


def _round(day: Day, plan: RoundPlan, verdicts: _Verdicts) -> dict[str, Any]:
    number, slots = plan.number, schedule(day.event.file)
    slot = next(slot for slot in slots if slot.number == number)
    when = [f"Day {slot.day}"] * any(one.day > 1 for one in slots) + [slot.times] * bool(slot.times)
    games, out, misfit = (
        [_game(day, number, t, verdicts) for t in day.tables(number)],
        day.out(number),
        day.misfit(plan),
    )
    byes = [label for (own, label), verdict in verdicts.items() if (own, verdict) == (number, "bye")]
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
        "misfit": misfit and f"The player list has changed: round {number} {misfit}.",
        "papers": _listed(papers.round_papers(day, plan)),
    }


def _state(plan: RoundPlan, games: int, out: list[int]) -> list[str]:
    if out:
        return [f"{games - len(out)} of {games} in.", f"Still out: {named('table', out)}."]
    if games:
        return ["Every result is in."]
    unpaired = f"Round {plan.number} is not paired yet."
    if plan.source:
        return [unpaired, f"Its games show here as soon as {plan.source.name} has them."]
    return [unpaired, *[f"That needs every result of round {plan.number - 1}."] * (plan.swiss and plan.number > 1)]


def _game(day: Day, number: int, table: int, verdicts: _Verdicts) -> dict[str, Any]:
    slip = day.slips.get((number, table)) or day.blank
    return {
        "table": table,
        "name": own.name if (own := day.event.own_tables.get(table)) else "",
        "boxes": slip.boxes,
        "fixed": bool(slip.players),
        "about": [_about(day.entrants.get(name)) for name in slip.boxes[:2]],
        "verdicts": [verdicts.get((number, name), "") for name in slip.boxes[:2]],
        "fault": "\n".join(f"On {slip.row.source}, {fault}" for fault in slip.faults) if slip.row else "",
    }


def _standings(day: Day) -> dict[str, Any]:
    now = day.tally
    so_far = f"Standings {'during' if now.awaited else 'after'} round {now.after}" if now.after else "Standings"
    return {
        "title": "Final rankings" if now.is_final else so_far,
        "tieBreaks": day.event.file.points.tie_breaks,
        "rows": [
            {
                "rank": str(row.rank) if now.after else "",
                "name": row.entrant.label,
                "record": f"{row.won}–{row.drawn}–{row.lost}",
                "points": figure(row.points),
                "tieBreaks": [figure(value) for value in row.tie_breaks],
            }
            for row in now.standings
        ],
    }
