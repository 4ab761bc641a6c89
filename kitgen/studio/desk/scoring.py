"""Takes a table's row as it is typed: into the results if it is whole and right, and else into the notebook."""

from contextlib import suppress
from typing import Any

from kitgen.errors import KitgenError, printable
from kitgen.event.roster import Directory
from kitgen.readers.people.players import LONGEST_NAME
from kitgen.readers.sheets.grid import folded
from kitgen.studio.asking import Misgiven, beside, said
from kitgen.studio.context import Hosted
from kitgen.studio.desk.day import Day
from kitgen.studio.desk.entering import enter
from kitgen.studio.desk.notebook import Notebook, Typing
from kitgen.studio.desk.scorebook import writable
from kitgen.studio.desk.slips import Boxes, plain_figure, takes_names
from kitgen.studio.desk.verbatim import Overtaken
from kitgen.studio.workspace import Behind


class Unfinished(Misgiven):
    """A box is still to be filled. That is no mistake while the row is being typed."""


def take(hosted: Hosted, notebook: Notebook, typing: Typing) -> tuple[Notebook, Typing | None, dict[str, Any]]:
    """The notebook afterwards, what was saved if anything was, and the answer for the page."""
    try:
        boxes = typing.seen if typing.typed == typing.seen else _saved(hosted, typing)
    except KitgenError as error:
        box = int(error.field) if isinstance(error, Misgiven) else None
        why = {"message": said(error), "box": box, "unfinished": isinstance(error, Unfinished)}
        return notebook.holding(typing.place, typing), None, {"why": why}
    step = typing.model_copy(update={"typed": boxes}) if boxes != typing.seen else None
    return notebook.holding(typing.place, None), step, {"boxes": boxes}


def _saved(hosted: Hosted, typing: Typing) -> Boxes:
    figures = _figures(typing.typed)

    def attempt() -> Boxes:
        day = Day.of(hosted)
        if not len(typing.seen) == len(typing.typed) == len(day.blank.boxes):
            raise Behind("The event's tie-breaks have changed meanwhile, so nothing was written.")
        wanted = (*_names(day, typing), *figures)
        return enter(day.event, day.pairings, writable(day), typing.place, typing.seen, wanted)

    with suppress(Overtaken):
        return attempt()
    return attempt()


def _figures(typed: Boxes) -> list[str]:
    figures = []
    for box, text in enumerate(typed[2:], 2):
        with beside(str(box)):
            figures.append(text and plain_figure(text))
    if figures[:2].count("") == 1:
        raise Unfinished("Give the other score too. Type 0 for none.", str(2 + figures.index("")))
    return figures


def _names(day: Day, typing: Typing) -> Boxes:
    """Only where they are written in can they be changed."""
    is_paired = any(game.table == typing.table for game in day.pairings.rounds.get(typing.round, ()))
    if is_paired and not takes_names(day.event, typing.round):
        return typing.seen[:2]
    if typing.round > len(day.event.rounds) or not (takes_names(day.event, typing.round) or typing.place in day.slips):
        raise KitgenError(f"Round {typing.round} has no game at table {typing.table}.")
    names = [" ".join(printable(name).split()) for name in typing.typed[:2]]
    elsewhere = (place for place in day.slips if place[0] == typing.round and place != typing.place)
    seated = {folded(name): place[1] for place in elsewhere for name in day.slips[place].boxes[:2] if name}
    directory = Directory([*day.pairings.players, *day.pairings.gone])
    for box, name in enumerate(names):
        with beside(str(box)):
            if len(name) > LONGEST_NAME:
                raise KitgenError("That is too long for a name.")
            if name and name != typing.seen[box] and day.event.players:
                names[box] = name = directory.find(name).label
            if table := seated.get(folded(name)):
                raise KitgenError(f"{name} is at table {table}. Give each player one game.")
    if "" in names and any([*names, *typing.typed[2:]]):
        raise Unfinished("Give both names.", str(names.index("")))
    if names[0] and names[0] == names[1]:
        raise Misgiven("Give two different names.", "1")
    return tuple(names)
