"""Takes in one round's results, and finds the game that each is for."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from kitgen.errors import KitgenError, listed, quoted
from kitgen.event.roster import Directory, Entrant, Match
from kitgen.readers.people.notes import left_out
from kitgen.readers.people.results import Figures, Scored, Source


class Result(NamedTuple):
    """A game that has been played. Everything is in the pairing's order, with player A first."""

    round: int
    table: int
    players: tuple[Entrant, ...]
    scores: Figures
    figures: Mapping[str, Figures] = {}
    """For each of the organiser's own tie-breaks."""
    source: Source | None = None
    swapped: bool = False
    """Whether the file has player B's name and figures in A's columns."""


def _game(match: Match) -> str:
    return " against ".join(quoted(one.label) for one in match.players)


@dataclass
class Desk:
    """Takes in one round's rows."""

    number: int
    matches: list[Match]
    directory: Directory
    bye: Figures
    open: bool = False
    """Whether the rows say who plays whom."""
    results: list[Result] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.at = {match.table: match for match in self.matches if match.table}
        self.of = {one.id: match for match in self.matches for one in match.players}
        self.scored: dict[int, Source] = {}

    def take(self, row: Scored) -> Iterator[str]:
        """Yields what is worth a note."""
        if row.faults and not row.table:
            return
        if row.is_bye or (row.names.count("") == 1 and row.table not in self.at):
            yield from self._bye(row)
            return
        if not (row.scores or row.faults or any(row.names)):
            return
        match = self._match(row)
        table = match.table or 0
        # Against a printed pairing, the names are the better clue to what went wrong.
        swapped = not (self.open and table in self.scored and row.scores) and self._is_swapped(row, match)
        if (row.scores or row.faults) and (first := self.scored.setdefault(table, row.source)) is not row.source:
            raise KitgenError(
                f"round {self.number}, table {table} is given twice: it is also on {first}. "
                "Delete one, or correct its round or table."
            )
        if row.scores:
            scores, *own = ((b, a) if swapped else (a, b) for a, b in (row.scores, *row.figures.values()))
            self._check_winner(row.source.under("winner"), match, scores)
            figures = dict(zip(row.figures, own, strict=True))
            self.results.append(Result(self.number, table, match.players, scores, figures, row.source, swapped))
            if swapped:
                yield f"The names on {row.source} are the other way round from the pairing. Each keeps their own score."

    @staticmethod
    def _check_winner(name: str, match: Match, scores: Figures) -> None:
        """A sheet that names the winner may well give their score first."""
        winner = None
        with suppress(KitgenError):
            winner = Directory(match.players).find(name) if name else None
        if winner and scores[match.players.index(winner)] < max(scores):
            raise KitgenError(
                f"the winner, {quoted(name)}, has the lower score in {_game(match)}. Give the scores in the players' "
                "order, or correct the winner."
            )

    def _named(self, row: Scored) -> tuple[Entrant, ...]:
        return tuple(self.directory.find(name, id_) for name, id_ in zip(row.names, row.ids, strict=True) if name)

    def _seat(self, match: Match) -> Match:
        self.matches.append(match)
        self.of |= dict.fromkeys((one.id for one in match.players), match)
        self.at |= {match.table: match} if match.table else {}
        return match

    def _bye(self, row: Scored) -> Iterator[str]:
        if row.scores and any(row.scores) and sorted(row.scores) != sorted(self.bye):
            yield f"The scores on {row.source} do not count, since it is a bye. Set bye_score, under [points]."
        for one in self._named(row):
            match = self.of.get(one.id)
            if match and match.table:
                raise KitgenError(
                    f"this is a bye, but in round {self.number}, table {match.table} is {_game(match)}. Give that "
                    "game's table and scores, even if it was conceded, or correct the name."
                )
            if not match and self.open:
                self._seat(Match(None, (one,)))
            elif not match:
                yield left_out(row.source.row, f"gives a bye to someone who is not in round {self.number}'s pairings")

    def _match(self, row: Scored) -> Match:
        if row.table in self.at:
            return self.at[row.table]
        if row.table and not self.open:
            tables = sorted(self.at)
            has = f"1 to {len(tables)}" if tables[1:] and tables[-1] == len(tables) else listed(map(str, tables))
            raise KitgenError(
                f"round {self.number} has no game at table {row.table}, only at {has}. Correct the table or the round."
            )
        if not (players := self._named(row)):
            raise KitgenError(
                f"round {self.number} has no pairings to say who played. Give the names, under Player A and Player B, "
                "or the folder of the pack that paired it."
                if self.open
                else "no table is given. Fill it in."
            )
        taken = next((self.of[one.id] for one in players if one.id in self.of), None)
        if taken and taken.table and not row.table:
            return taken
        if taken or players[0] == players[1]:
            twice = next((one for one in players if one.id in self.of), players[0])
            raise KitgenError(f"{quoted(twice.label)} is in round {self.number} twice. Give each player one game.")
        if not self.open:
            raise KitgenError(f"round {self.number} has no game for {quoted(players[0].label)}. Correct the name.")
        return self._seat(Match(row.table or max(self.at, default=0) + 1, players))

    def _is_swapped(self, row: Scored, match: Match) -> bool:
        """Whether the row names the players the other way round. Any other name is an error."""
        pair, orders = Directory(match.players), set[bool]()
        for seat, (name, id_) in enumerate(zip(row.names, row.ids, strict=True)):
            try:
                orders |= {pair.find(name, id_) != match.players[seat]} if name else set()
            except KitgenError:
                raise KitgenError(self._stranger(name, id_, match)) from None
        if len(orders) > 1:
            raise KitgenError(
                f"it names one player twice, but table {match.table} is {_game(match)}. Correct the name."
            )
        return True in orders

    def _stranger(self, name: str, id_: str, match: Match) -> str:
        problem = (
            f"{quoted(name)} differs from the pairing: round {self.number}, table {match.table} is {_game(match)}."
        )
        with suppress(KitgenError):
            other = self.of.get(self.directory.find(name, id_).id)
            if other and other.table and other != match:
                return f"{problem} They are paired at table {other.table}. Correct the table or the name."
        return f"{problem} Correct the name; or if someone else did play, correct the pairings."
