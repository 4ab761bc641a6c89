"""All that one game needs, made in sections that any process can take from start to finish."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from kitgen.crash.lookup import look_up
from kitgen.documents.bundles import document, lookup_pages, overlay_pages
from kitgen.documents.cards import card_pages
from kitgen.documents.crashes import crashes_csv, pre_rolls, sealed_pages
from kitgen.documents.cutouts import cutout_pages
from kitgen.documents.game import Game
from kitgen.documents.press import Press
from kitgen.documents.setup import setup_pages
from kitgen.documents.tracker import Armies, tracker_pages
from kitgen.export.bundle import Bundle
from kitgen.export.finishing import Finish, Finished
from kitgen.layout.saved.write import layout_json
from kitgen.typeset.templates import Page
from kitgen.workers import on_all_cores, started_early

KIT_SLIPS = 6
KIT_LOOKUP = "d66"

Section = Callable[[Press, Game], Sequence[Page]]


def kit_slips(game: Game) -> int:
    """How many to shuffle and draw from, for each drop."""
    return KIT_SLIPS if len(game.drops) == 1 else KIT_SLIPS // 2


def kit(
    press: Press,
    game: Game,
    secret: str,
    finish: Finish,
    cutouts: bool = True,
    fillable: bool = False,
    armies: Armies = (None, None),
) -> Bundle:
    data = {f"{game.id}-kit-layout.json": layout_json(game.layout)}
    crashes = pre_rolls(game, secret, kit_slips(game))
    if crashes and "csv" in finish.formats:
        data[f"{game.id}-sealed.csv"] = crashes_csv(game, crashes, secret)
    if not finish.prints:
        return Bundle(data=data)
    shown: list[Section] = [_map_pages, _lookups, card_pages, partial(tracker_pages, armies=armies)]
    shown += [cutout_pages] * cutouts
    made = _finished(press, game, shown + [partial(sealed_pages, secret=secret, slips=crashes)] * bool(crashes), finish)
    pages = [page for section in made[: len(shown)] for page in section]
    documents = [document(game, "kit", "scenario kit", pages, fillable)]
    if crashes:
        documents.append(document(game, "sealed", "sealed crashes", made[-1]))
    return Bundle(documents, data)


def _map_pages(press: Press, game: Game) -> list[Page]:
    """These are one section because they share their terrain art."""
    return press.pages("briefing", game) + setup_pages(press, game) + overlay_pages(press, game)


def _lookups(press: Press, game: Game) -> list[Page]:
    """A look-up table earns its page by saving dice: any, or with several drops, a handful."""
    few = 5 if game.drops[1:] else 1
    return lookup_pages(press, game, [look_up(odds, KIT_LOOKUP) for odds in game.drops if odds.drop.dice.count > few])


@dataclass(frozen=True)
class _Workshop:
    press: Press
    game: Game
    finish: Finish

    def __call__(self, section: Section) -> tuple[list[Finished], list[str]]:
        """Its pages, and whatever text in them could not be printed."""
        self.press.setter.unprintable.clear()
        pages = [self.finish.of(page) for page in section(self.press, self.game)]
        return pages, list(self.press.setter.unprintable)


def _finished(press: Press, game: Game, sections: Sequence[Section], finish: Finish) -> list[list[Finished]]:
    made = []
    # A kit is done too soon for any worker but one that was started early.
    with closing(on_all_cores(_Workshop(replace(press), game, finish), sections, 1, 1 + started_early())) as results:
        for pages, unprintable in results:
            made.append(pages)
            press.setter.unprintable |= dict.fromkeys(unprintable)
    return made
