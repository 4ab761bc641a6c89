"""The players' pack, to publish before the event."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from itertools import count

from kitgen.documents.briefing import briefing_pages
from kitgen.documents.cards import card_pages
from kitgen.documents.game import Game
from kitgen.documents.pack.tournament import Tournament, rounds_named
from kitgen.documents.press import Press
from kitgen.event.clock import long_date
from kitgen.event.loading import Event
from kitgen.event.schedule import schedule
from kitgen.scenario.loading import load_collection
from kitgen.scenario.model import Scenario
from kitgen.scenario.terrain import StockLine
from kitgen.typeset.markup import passages
from kitgen.typeset.templates import Page

Chapter = tuple[str, Callable[..., list[Page]]]
"""A line of the contents, and what makes its pages when given a `folio`."""


def players_pack(press: Press, tournament: Tournament) -> list[Page]:
    missions = _missions(tournament)
    chapters = [chapter for occasion, game in missions for chapter in _chapters(press, tournament, occasion, game)]
    if tournament.only_round:
        return [page for _, make in chapters for page in make()]
    event, file = tournament.event, tournament.event.file
    chapters.append(("Your results", partial(tournament.pages, press, "record", rounds=event.rounds)))
    games = [game for _, game in missions]
    cover = tournament.pages(
        press, "cover", logo=event.logo or press.club.logo, games=games, table_count=tournament.table_count
    )
    slots = schedule(file)
    opening = partial(
        tournament.pages,
        press,
        "information",
        slots=slots,
        days={s.day: long_date(file.date + timedelta(s.day - 1)) if file.date else f"Day {s.day}" for s in slots},
        rounds=event.rounds,
        sections=[(section.title, passages(section.text)) for section in file.sections],
        first_page=len(cover) + 1,
    )
    # Page numbers do not change the length of the contents, so a trial run finds where the chapters start.
    first = len(cover) + len(opening(contents=[(title, 0) for title, _ in chapters])) + 1
    pages, contents, folio = list[Page](), [], count(first).__next__
    for title, make in chapters:
        contents.append((title, first + len(pages)))
        pages += make(folio=folio)
    return cover + opening(contents=contents, folio=count(len(cover) + 1).__next__) + pages


def _missions(tournament: Tournament) -> list[tuple[str, Game]]:
    """Each scenario once, on an example table, with the rounds that play it."""
    missions = []
    for plan in tournament.rounds:
        numbers = [other.number for other in tournament.rounds if other.scenario == plan.scenario]
        if plan.number == numbers[0]:
            missions.append((rounds_named(numbers), tournament.example(plan)))
    return missions


def _stock(event: Event, scenario: Scenario) -> list[StockLine]:
    """All that any table may have on it, since players do not meet the example."""
    wishes = [event.usual, *(order.wishes for order in event.own_tables.values())]
    collections = [one.collection or load_collection(scenario.terrain) for one in wishes]
    saved = [piece.stock for order in event.own_tables.values() if order.saved for piece in order.saved.pieces]
    return [stock.line for collection in collections for stock in collection.pieces if stock.count] + saved


def _chapters(press: Press, tournament: Tournament, occasion: str, game: Game) -> Iterator[Chapter]:
    stock = _stock(tournament.event, game.written)
    yield f"{occasion}: {game.scenario.title}", partial(briefing_pages, press, game, stock, occasion=occasion)
    yield f"{game.scenario.title}: rules cards", partial(card_pages, press, game, occasion=occasion)
