"""An event as its files have it just now. Reading it draws no round, and writes nothing."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kitgen.errors import KitgenError
from kitgen.event.loading import Event, RoundPlan, load_event
from kitgen.event.pairing import notes
from kitgen.event.pairing.rounds import Pairings, pair
from kitgen.event.results.awards import prizes
from kitgen.event.results.games import results_file, score_list
from kitgen.event.results.scoring import own_tie_breaks
from kitgen.event.results.tally import Tally, tally
from kitgen.event.roster import Entrant
from kitgen.event.stored import DRAW_FILE, StoredDraw, read_draw
from kitgen.files.inputs import watch_inputs
from kitgen.jobs.continuity import is_pack
from kitgen.storage.identity import digest, digest_of
from kitgen.studio.context import Hosted
from kitgen.studio.desk.entering import is_unstarted
from kitgen.studio.desk.slips import Place, Slip, blank_slip, slips_of, takes_names
from kitgen.studio.desk.verbatim import Text

_loaded: dict[Path, tuple[Collection[Path], str, Event]] = {}


def _stamp(paths: Iterable[Path]) -> str:
    return digest(repr([(path, digest_of(path)) for path in sorted(paths)]).encode())


def _event(path: Path) -> tuple[Event, str]:
    """It is read again only if one of its files has changed."""
    files, stamp, event = _loaded.get(path.absolute(), ((), "", None))
    if not event or _stamp(files) != stamp:
        read = watch_inputs()
        event = load_event(path)
        files = {*read, *(plan.source for plan in event.rounds if plan.source)}
        stamp = _stamp(files)
        _loaded[path.absolute()] = files, stamp, event
    return event, stamp


@dataclass(frozen=True)
class Day:
    event: Event
    folder: Path
    stamp: str
    """It changes whenever anything that the desk shows may have."""

    @classmethod
    def of(cls, hosted: Hosted) -> "Day":
        (event, stamp), folder = _event(hosted.path), hosted.folder
        scores = _stamp(filter(None, [results_file(event), folder / DRAW_FILE]))
        return cls(event, folder, digest(f"{stamp} {scores} {is_pack(folder)}".encode()))

    @cached_property
    def draw(self) -> StoredDraw:
        return read_draw(self.folder)

    @cached_property
    def pairings(self) -> Pairings:
        paired = {plan.number for plan in self.event.rounds if plan.source} | self.draw.rounds.keys()
        plans = (one if one.number in paired else RoundPlan(one.number, one.scenario) for one in self.event.rounds)
        return pair(replace(self.event, rounds=tuple(plans)), self.draw)

    @cached_property
    def blank(self) -> Slip:
        return blank_slip(own_tie_breaks(self.event.file.points))

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return {one.label: one for one in (*self.pairings.players, *self.pairings.gone)}

    @cached_property
    def _scored(self) -> Event:
        """The event, with no results file while that is empty."""
        with suppress(KitgenError):
            if (path := results_file(self.event)) and is_unstarted(Text.of(path).body):
                return replace(self.event, file=self.event.file.model_copy(update={"results": ""}))
        return self.event

    @cached_property
    def slips(self) -> dict[Place, Slip]:
        """A file that cannot be read at all has no scores to show, and the tally says why."""
        with suppress(KitgenError):
            return slips_of(self.event, self.pairings, score_list(self._scored).rows)
        return slips_of(self.event, self.pairings, [])

    @cached_property
    def tally(self) -> Tally:
        return tally(self._scored, self.draw)

    @cached_property
    def doubts(self) -> list[str]:
        """What is odd in the event's files, but holds nothing up."""
        found = [*self.event.warnings]
        with suppress(KitgenError):
            now = self.tally
            found += [*now.results.warnings, *(prizes(self.event.file, now.standings)[1] if now.is_final else ())]
        return found

    def tables(self, number: int) -> list[int]:
        """Those that have a game in a round, or room for one to be written in."""
        tables = {table for own, table in self.slips if own == number}
        wanted = len(self.event.players) // 2 or self.event.file.table_count or len(self.pairings.players) // 2
        free = [table for table in range(1, wanted + 1) if table not in tables]
        return sorted([*tables, *free[: max(wanted - len(tables), 0) * takes_names(self.event, number)]])

    def scored(self, number: int) -> list[int]:
        return [table for (own, table), slip in self.slips.items() if own == number and all(slip.boxes[2:4])]

    def out(self, number: int) -> list[int]:
        """A table that was left empty in an earlier round was not needed."""
        tables = (table for table in self.tables(number) if number >= self.latest or (number, table) in self.slips)
        return sorted({*tables} - {*self.scored(number)})

    @cached_property
    def latest(self) -> int:
        """The last round that has a score, or 0."""
        return max((plan.number for plan in self.event.rounds if self.scored(plan.number)), default=0)

    @property
    def in_play(self) -> int:
        moved_on = self.latest < len(self.event.rounds) and not self.out(self.latest) and self.tables(self.latest + 1)
        return self.latest + 1 if moved_on else self.latest or 1

    def is_unpaired(self, plan: RoundPlan) -> bool:
        """Whether kitgen has yet to pair it. One that was played from names written in is past that."""
        return (plan.drawn or plan.swiss) and plan.number not in self.pairings.rounds and not self.scored(plan.number)

    def misfit(self, plan: RoundPlan) -> str:
        """How a round that could be mended differs from the player list, if it does."""
        games = self.pairings.rounds.get(plan.number) if plan.drawn or plan.swiss else None
        if not games or plan.number < self.latest or not self.out(plan.number):
            return ""
        return notes.list_changes(self.pairings.players, games, self.scored(plan.number))

    def is_overtaken(self, plan: RoundPlan) -> bool:
        """Whether a Swiss round that has no scores would be paired differently from the results as they now are."""
        number, games = plan.number, self.pairings.rounds.get(plan.number)
        with suppress(KitgenError):
            if games and plan.swiss and 0 < self.latest < number:
                return {*pair(self.event, self.draw, number, number).rounds[number]} != {*games}
        return False
