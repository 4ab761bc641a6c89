"""Which files make a pack, or the part of one that was asked for."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from kitgen.documents.pack import games
from kitgen.documents.pack.organiser import organiser_pages
from kitgen.documents.pack.players import players_pack
from kitgen.documents.pack.tables import TablePapers, all_tables
from kitgen.documents.pack.tournament import Tournament
from kitgen.documents.press import Press
from kitgen.errors import KitgenError
from kitgen.export.bundle import Bundle, Document
from kitgen.layout.saved import layout_json
from kitgen.typeset.templates import Page

TITLES = {
    "players-pack": "players’ pack",
    "table-sheets": "table sheets",
    "result-slips": "result slips",
    "trackers": "score trackers",
    "organiser": "organiser’s papers",
    "sealed": "sealed crashes",
}
PARTS = (*TITLES, "pairings")

Progress = Callable[[Iterable[TablePapers], int, str], Iterator[TablePapers]]


def parts_of(tournament: Tournament, only: Collection[str] = ()) -> list[str]:
    """The parts to make. One that is asked for by name, and would be empty, is refused."""
    this = f"Round {tournament.only_round}" if tournament.only_round else "This event"
    lacking = {}
    if not any(plan.scenario.drop for plan in tournament.rounds):
        lacking["sealed"] = f"{this} hides no rolls, so there is nothing to seal."
    if not any(plan.number in tournament.pairings.rounds for plan in tournament.rounds):
        lacking["pairings"] = f'{this} has no pairings to write. Give it a pairings file, or "draw".'
    for part in (part for part in only if part in lacking):
        raise KitgenError(f"--only {part}: {lacking[part]}")
    # On the day, the slow papers that pairings cannot change are already printed.
    unwanted = ["players-pack", "table-sheets"] * bool(tournament.only_round)
    unwanted += ["trackers"] * (not tournament.event.file.trackers)
    return [part for part in PARTS if (part in only if only else part not in (*lacking, *unwanted))]


def pack(
    press: Press, tournament: Tournament, parts: Collection[str], secret: str, prints: bool, progress: Progress
) -> tuple[Bundle, list[str]]:
    """The files, and warnings about the tables. Without `prints` there are only layouts and pairings."""
    prefix = f"round-{tournament.only_round}-" if tournament.only_round else ""
    tables: list[TablePapers] = []
    if "table-sheets" in parts or ("organiser" in parts and not tournament.only_round):
        made = all_tables(press, tournament, with_pages=prints and "table-sheets" in parts)
        tables = list(progress(made, tournament.table_count, "Laying out tables"))
    makers: dict[str, Callable[[], list[Page]]] = {
        "players-pack": lambda: players_pack(press, tournament),
        "table-sheets": lambda: [page for table in tables for page in table.pages],
        "result-slips": lambda: games.result_slips(press, tournament),
        "trackers": lambda: games.trackers(press, tournament),
        "organiser": lambda: organiser_pages(press, tournament, tables, parts_of(replace(tournament, only_round=None))),
        "sealed": lambda: games.sealed(press, tournament, secret),
    }
    name = " ".join(tournament.event.file.name.split()) + f", round {tournament.only_round}" * bool(prefix)
    documents = [Document(prefix + p, f"{name}: {TITLES[p]}", makers[p]()) for p in TITLES if prints and p in parts]
    data = {f"{prefix}pairings.csv": games.pairings_csv(tournament)} if "pairings" in parts else {}
    for table in tables if "table-sheets" in parts else ():
        settings = [setting for setting in table.settings if tournament.only_round in (None, setting.round)]
        for index, setting in enumerate(settings):
            if all(setting.layout != earlier.layout for earlier in settings[:index]):
                from_round = "" if prefix else f"-round-{setting.round}"
                data[f"layouts/{prefix}table-{table.number}{from_round}.json"] = layout_json(setting.layout)
    return Bundle(documents, data), [warning for table in tables for warning in table.warnings]
