"""All that one game needs."""

from collections.abc import Collection

from kitgen.crash.lookup import look_up
from kitgen.documents.bundles import document, lookup_pages, overlay_pages, prints
from kitgen.documents.cards import card_pages
from kitgen.documents.crashes import crashes_csv, pre_rolls, sealed_pages
from kitgen.documents.cutouts import cutout_pages
from kitgen.documents.game import Game
from kitgen.documents.press import Press
from kitgen.documents.setup import setup_pages
from kitgen.documents.tracker import Armies, tracker_pages
from kitgen.export.bundle import Bundle
from kitgen.layout.saved.write import layout_json
from kitgen.typeset.templates import Page

KIT_SLIPS = 6
KIT_LOOKUP = "d66"


def kit_slips(game: Game) -> int:
    """How many to shuffle and draw from, for each drop."""
    return KIT_SLIPS if len(game.drops) == 1 else KIT_SLIPS // 2


def kit(
    press: Press,
    game: Game,
    secret: str,
    formats: Collection[str],
    cutouts: bool = True,
    fillable: bool = False,
    armies: Armies = (),
) -> Bundle:
    data = {f"{game.id}-kit-layout.json": layout_json(game.layout)}
    crashes = pre_rolls(game, secret, kit_slips(game))
    if crashes and "csv" in formats:
        data[f"{game.id}-sealed.csv"] = crashes_csv(game, crashes, secret)
    if not prints(formats):
        return Bundle(data=data)
    pages = press.pages("briefing", game) + setup_pages(press, game) + overlay_pages(press, game)
    pages += _lookups(press, game) + card_pages(press, game) + tracker_pages(press, game, armies=armies)
    pages += cutout_pages(press, game) if cutouts else []
    documents = [document(game, "kit", "scenario kit", pages, fillable)]
    if crashes:
        documents.append(document(game, "sealed", "sealed crashes", sealed_pages(press, game, secret, crashes)))
    return Bundle(documents, data)


def _lookups(press: Press, game: Game) -> list[Page]:
    """A look-up table earns its page by saving dice: any, or with several drops, a handful."""
    few = 5 if game.drops[1:] else 1
    return lookup_pages(press, game, [look_up(odds, KIT_LOOKUP) for odds in game.drops if odds.drop.dice.count > few])
