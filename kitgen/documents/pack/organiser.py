"""The organiser's own papers."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kitgen.documents.pack.tables import TablePapers
from kitgen.documents.pack.tournament import Tournament
from kitgen.documents.press import Press
from kitgen.documents.setup import fetch_list, section_list
from kitgen.event.roster import Entrant
from kitgen.layout.model import Layout
from kitgen.readers.grid import unaccented
from kitgen.typeset.templates import Page

Item = tuple[str, float, float]
"""Something to fetch: its name, and its two sides. A river or a section has only a length."""


def alphabetical(entrant: Entrant) -> tuple[str, int]:
    return unaccented(entrant.label.casefold()), entrant.id


def needs(layouts: Iterable[Layout]) -> Counter[Item]:
    """What one table needs for all of these layouts, one after another."""
    most: Counter[Item] = Counter()
    for layout in layouts:
        items = Counter({(name, length, 0.0): count for (name, length, _), count in section_list(layout)})
        if layout.river and not layout.river.sections:
            items["River", layout.table.length, layout.river.width] = 1
        items.update(("Bridge", round(one.frame.width, 1), round(one.frame.length, 1)) for one in layout.bridges)
        if layout.roads:
            items["Set of roads", 0, 0] = 1
        for alike in fetch_list(layout):
            items[alike[0].name, round(alike[0].frame.length, 1), round(alike[0].frame.width, 1)] += len(alike)
        most |= items
    return most


def organiser_pages(
    press: Press, tournament: Tournament, tables: Sequence[TablePapers], files: list[str]
) -> list[Page]:
    """For one round, just its wall pairings. `files` are those that the whole pack has."""
    players, pages = sorted(tournament.pairings.players, key=alphabetical), []
    listing = {"players": players, "places": max(len(players), 2 * tournament.table_count * (not players))}
    if not tournament.only_round:
        fetch = [(table, needs(setting.layout for setting in table.settings)) for table in tables]
        total = sum((items for _, items in fetch), Counter[Item]())
        about = {"rounds": tournament.rounds, "notes": tournament.pairings.notes, "files": files}
        pages += tournament.pages(press, "organiser", fetch=fetch, total=total, **about | listing)
        pages += tournament.pages(press, "check-in", **listing)
    for plan in tournament.rounds:
        matches = tournament.pairings.rounds.get(plan.number) or tournament.games(plan)
        seats = sorted(((one, match) for match in matches for one in match.players), key=lambda s: alphabetical(s[0]))
        names = {number: order.name for number, order in tournament.event.own_tables.items()}
        pages += tournament.pages(press, "wall", plan=plan, matches=matches, seats=seats, table_names=names)
    if not tournament.only_round:
        pages += tournament.pages(press, "standings", rounds=tournament.rounds, **listing)
    return pages
