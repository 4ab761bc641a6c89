"""What each command makes, and the names of its files."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from kitgen.crash.lookup import Lookup, look_up
from kitgen.documents.cards import card_pages
from kitgen.documents.crashes import crashes_csv, lookup_csv, pre_rolls, sealed_pages
from kitgen.documents.cutouts import cutout_pages, river_pages
from kitgen.documents.game import Game
from kitgen.documents.press import Press
from kitgen.documents.setup import contact_pages, setup_pages
from kitgen.documents.tracker import Armies, tracker_pages
from kitgen.export.bundle import Bundle, Document
from kitgen.export.names import slug
from kitgen.layout.saved import layout_json
from kitgen.typeset.cardsheet import Backs
from kitgen.typeset.templates import Page

KIT_SLIPS = 6
KIT_LOOKUP = "d66"


def _document(game: Game, part: str, title: str, pages: Sequence[Page], fillable: bool = False) -> Document:
    return Document(f"{game.id}-{part}", f"{' '.join(game.scenario.title.split())}: {title}", pages, fillable)


def _prints(formats: Collection[str]) -> bool:
    return "pdf" in formats or "svg" in formats


def kit_slips(game: Game) -> int:
    """How many to shuffle and draw from, for each drop."""
    return KIT_SLIPS if len(game.drops) == 1 else KIT_SLIPS // 2


def _overlay_pages(press: Press, game: Game) -> list[Page]:
    return [page for odds in game.drops for page in press.pages("overlay", game, odds=odds)]


def _lookup_pages(press: Press, game: Game, lookups: Sequence[Lookup]) -> list[Page]:
    return [page for one in lookups for page in press.pages("lookup", game, odds=one.odds, lookup=one)]


def kit(
    press: Press,
    game: Game,
    secret: str,
    formats: Collection[str],
    cutouts: bool = True,
    fillable: bool = False,
    armies: Armies = (None, None),
) -> Bundle:
    data = {f"{game.id}-kit-layout.json": layout_json(game.layout)}
    crashes = pre_rolls(game, secret, kit_slips(game))
    if crashes and "csv" in formats:
        data[f"{game.id}-sealed.csv"] = crashes_csv(game, crashes, secret)
    if not _prints(formats):
        return Bundle(data=data)
    # A look-up table earns its page by saving dice: any, or with several drops, a handful.
    lookups = [look_up(odds, KIT_LOOKUP) for odds in game.drops if odds.drop.dice.count > (5 if game.drops[1:] else 1)]
    pages = press.pages("briefing", game) + setup_pages(press, game)
    pages += _overlay_pages(press, game) + _lookup_pages(press, game, lookups) + card_pages(press, game)
    pages += tracker_pages(press, game, armies=armies) + (cutout_pages(press, game) if cutouts else [])
    documents = [_document(game, "kit", "scenario kit", pages, fillable)]
    if crashes:
        documents.append(_document(game, "sealed", "sealed crashes", sealed_pages(press, game, secret, crashes)))
    return Bundle(documents, data, lapsed=[] if crashes else [f"{game.id}-sealed"])


def maps(press: Press, games: Sequence[Game], formats: Collection[str]) -> Bundle:
    first, documents = games[0], []
    if _prints(formats):
        pages = [page for game in games for page in setup_pages(press, game, named=len(games) > 1)]
        if len(games) == 1:
            documents.append(_document(first, "map", "table layout", pages))
        else:
            documents.append(_document(first, "contact-sheet", "tables to choose from", contact_pages(press, games)))
            documents.append(_document(first, "maps", "table layouts", pages))
    return Bundle(documents, _saved(games, "map", formats))


def _saved(games: Sequence[Game], part: str, formats: Collection[str]) -> dict[str, str]:
    saved = games if "json" in formats else ()
    return {f"{game.id}-{part}-{slug(game.layout.seed)}.json": layout_json(game.layout) for game in saved}


def overlay(press: Press, game: Game, formats: Collection[str], terrain: bool = True) -> Bundle:
    if not terrain:
        game = replace(game, layout=replace(game.layout, pieces=(), roads=()))
    part = "overlay" if terrain else "overlay-no-terrain"
    return Bundle([_document(game, part, "crash zone", _overlay_pages(press, game))], _saved([game], part, formats))


def crash_table(press: Press, game: Game, secret: str, count: int, formats: Collection[str]) -> Bundle:
    crashes, part = pre_rolls(game, secret, count), "crash-table-sealed"
    pages = sealed_pages(press, game, secret, crashes) if _prints(formats) else []
    data = {f"{game.id}-{part}.csv": crashes_csv(game, crashes, secret)} if "csv" in formats else {}
    return Bundle([_document(game, part, "sealed crashes", pages)], data)


def lookup_table(press: Press, game: Game, die: str, formats: Collection[str]) -> Bundle:
    lookups, part = [look_up(odds, die) for odds in game.drops], f"lookup-{die}"
    data = {f"{game.id}-{part}.csv": lookup_csv(game, lookups)} if "csv" in formats else {}
    return Bundle([_document(game, part, f"{die} crash table", _lookup_pages(press, game, lookups))], data)


def cards(press: Press, game: Game, backs: Backs, offset: tuple[float, float]) -> Bundle:
    part = "cards" if backs == "none" else f"cards-{backs}"
    return Bundle([_document(game, part, "rules cards", card_pages(press, game, backs, offset))])


def tracker(press: Press, game: Game, fillable: bool, armies: Armies) -> Bundle:
    return Bundle([_document(game, "tracker", "score tracker", tracker_pages(press, game, armies=armies), fillable)])


def cutouts(press: Press, game: Game, river: bool) -> Bundle:
    if river:
        return Bundle([_document(game, "river", "true-size river", river_pages(press, game))])
    return Bundle([_document(game, "cutouts", "cut-outs", cutout_pages(press, game))])
