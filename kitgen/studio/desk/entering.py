"""Writes one game into an event's results file, in that file's own shape."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kitgen.errors import KitgenError, quoted
from kitgen.event.loading import Event
from kitgen.event.pairing.rounds import Pairings
from kitgen.event.results.games import round_of
from kitgen.event.results.scoring import own_tie_breaks
from kitgen.event.roster import Directory
from kitgen.readers.people.game_columns import NEAR_THE_TOP, game_columns, table_number
from kitgen.readers.people.results import Scored, read_results
from kitgen.readers.people.score_columns import Header, figure, score_header
from kitgen.readers.sheets.grid import Row, read_book
from kitgen.studio.desk.slips import Boxes, Place, Slip, blank_slip, slips_of
from kitgen.studio.desk.verbatim import LINE_END, Cells, Text
from kitgen.studio.workspace import Behind

_HEADINGS = {"round": "Round", "table": "Table", "a": "Player A", "b": "Player B"}
_SCORES = ["Score A", "Score B"]


def is_unstarted(text: str) -> bool:
    return all(not line.strip() or line.startswith("# ") for line in LINE_END.split(text))


def enter(event: Event, pairings: Pairings, path: Path, place: Place, seen: Boxes, wanted: Boxes) -> Boxes:
    """Gives the game as the file then has it. It is refused unless it was as `seen`."""
    entry = _Entry(event, pairings, Text.of(path, event.file.columns.encoding), place)
    if entry.slip.boxes not in (seen, wanted):
        raise Behind("This game was changed elsewhere meanwhile, so nothing was written.")
    if entry.slip.boxes != wanted or entry.slip.faults:
        with entry.text.saving():
            entry.write(wanted)
    return entry.slip.boxes


class _Entry:
    """Each change is read back as the command line would read it, before the next is made and before any is saved."""

    def __init__(self, event: Event, pairings: Pairings, text: Text, place: Place) -> None:
        self.event, self.pairings, self.text, self.place = event, pairings, text, place
        self.tie_breaks, self.encoding = own_tie_breaks(event.file.points), event.file.columns.encoding
        self.file = text.path
        self._hold([] if is_unstarted(text.body) else read_results(self.file, self.tie_breaks, self.encoding).rows)

    def _hold(self, rows: Sequence[Scored]) -> None:
        self.rows, self.slips = rows, slips_of(self.event, self.pairings, rows)
        self.slip: Slip = self.slips.get(self.place) or blank_slip(self.tie_breaks)

    def _read_back(self, cells: Cells | None = None) -> None:
        if cells:
            cells.join()
        self.file = self.text.drafted()
        try:
            self._hold(read_results(self.file, self.tie_breaks, self.encoding).rows)
        except KitgenError:
            raise self._unsure() from None

    def _unsure(self) -> KitgenError:
        name = self.text.path.name
        return KitgenError(f"The desk cannot be sure of writing this into {name} safely. Type it into that file.")

    def write(self, wanted: Boxes) -> None:
        rest = self._rest()
        if is_unstarted(self.text.body):
            self._start()
        elif not self.rows:
            self._add_scores()
        self._add_columns(wanted)
        header = self._header()
        cells = Cells(self.text, header.row)
        values = self._values(header, wanted, cells.separator)
        if self.slip.row:
            for column, value in values.items():
                cells.put(self.slip.row.source.row.line, column, value)
        else:
            self._add_row(cells, header, values)
        self._read_back(cells)
        if self.slip.row and self.slip.faults:
            raise KitgenError(f"In {self.text.path.name}, on {self.slip.row.source}, {self.slip.faults[0]}")
        # Names that are written in have no order but the file's, which may put the winner first.
        turned = tuple(wanted[box ^ 1] for box in range(len(wanted)))
        if (self.slip.boxes[2:] != wanted[2:] and self.slip.boxes != turned) or self._rest() != rest:
            raise self._unsure()

    def _rest(self) -> dict[Place, Boxes]:
        return {place: slip.boxes[2:] for place, slip in self.slips.items() if place != self.place}

    def _start(self) -> None:
        text, own = self.text, [f"{name} {seat}" for name in self.tie_breaks for seat in "AB"]
        names = ["Player A", "Player B"] * (not self.slip.players)
        separator = "\t" if text.path.suffix.lower() == ".tsv" else ","
        text.body += text.line_end * (text.body[-1:] not in "\r\n") + f"Round{separator}Table{text.line_end}"
        line = len(LINE_END.findall(text.body))
        cells = Cells(text, Row(line, ("Round", "Table")))
        for column, heading in enumerate([*names, *_SCORES, *own], 2):
            cells.put(line, column, heading)
        self._read_back(cells)

    def _lines(self) -> list[Row]:
        return read_book(self.file, encoding=self.encoding).sheets[""]

    def _add_scores(self) -> None:
        """To a copy of the pairings, under each of its rows of headings."""
        lines = self._lines()
        if self._headers(lines):
            return
        unnumbered = (n for n, row in enumerate(lines) if all(table_number(cell) is None for cell in row.cells))
        tops = [lines[n] for n in unnumbered if game_columns(lines[n], lines[n + 1 : n + NEAR_THE_TOP])]
        if not tops:
            raise self._unsure()
        self._add_headings(tops, lines, _SCORES)

    def _add_headings(self, tops: Sequence[Row], below: Sequence[Row], headings: Sequence[str]) -> None:
        """Beyond anything that is written under them."""
        cells, width = Cells(self.text, tops[0]), max(len(row.cells) for row in (*tops, *below))
        for top in tops:
            for column, heading in enumerate(headings, width):
                cells.put(top.line, column, self._held(heading))
        self._read_back(cells)

    def _held(self, words: str) -> str:
        if not self.text.can_hold(words):
            name = self.text.path.name
            raise KitgenError(f'{name} cannot hold the letters of {quoted(words)}. Save it as "CSV UTF-8".')
        return words

    def _headers(self, lines: Sequence[Row]) -> list[Header]:
        found = (score_header(row, lines[n + 1 : n + NEAR_THE_TOP], self.tie_breaks) for n, row in enumerate(lines))
        return [header for header in found if header]

    def _neighbour(self) -> Scored | None:
        """The game's own row, or else the last of its round."""
        for row in [self.slip.row] if self.slip.row else reversed(self.rows):
            with suppress(KitgenError):
                if round_of(row, self.event) == self.place[0]:
                    return row
        return None

    def _header(self) -> Header:
        if row := self._neighbour():
            return row.source.header
        if headers := self._headers(self._lines()):
            return headers[-1]
        raise self._unsure()

    def _add_columns(self, wanted: Boxes) -> None:
        header, row = self._header(), self.slip.row
        keys = [] if self.slip.players else ["table"] * (not row) + ["a", "b"] * (wanted[:2] != self.slip.boxes[:2])
        keys += ["round"] * (not self._neighbour() and all(one.round is None for one in self.rows))
        lacking = [_HEADINGS[key] for key in keys if key not in header.columns]
        given = (name for n, name in enumerate(self.tie_breaks, 2) if any(wanted[2 * n : 2 * n + 2]))
        lacking += [f"{name} {seat}" for name in given if name not in header.figures for seat in "AB"]
        if lacking:
            below = [one.source.row for one in self.rows if one.source.header.row.line == header.row.line]
            self._add_headings([header.row], below, lacking)

    def _values(self, header: Header, wanted: Boxes, separator: str) -> dict[int, str]:
        """The cells to change, by column."""
        slip, columns, values = self.slip, header.columns, dict[int, str]()
        lead = figure(wanted[2]) - figure(wanted[3]) if wanted[2] else 0
        by_winner = "winner" in columns and columns["winner"] == columns.get("a")
        swapped = lead < 0 if by_winner and lead else slip.swapped
        turn, moved = -1 if swapped else 1, swapped != slip.swapped
        for n, pair in enumerate([header.scores, *map(header.figures.get, self.tie_breaks)], 1):
            new, old = (boxes[2 * n : 2 * n + 2] for boxes in (wanted, slip.boxes))
            typed = [_as_local(one, separator) for one in new[::turn]]
            if pair and pair[0] == pair[1]:
                between = re.search(r" ?[-–—:/] ?", slip.row.source.row.cell(pair[0]) if slip.row else "")
                values[pair[0]] = (between[0] if between else "-").join(filter(None, typed))
            elif pair:
                changed = [one != other or moved for one, other in zip(new, old, strict=True)][::turn]
                values |= {pair[seat]: typed[seat] for seat in (0, 1) if changed[seat]}
        # A row that is waiting for its scores may have been copied before the round was mended.
        stale = bool(slip.faults) and not any(slip.boxes[2:4])
        if not slip.row or moved or stale or wanted[:2] != slip.boxes[:2]:
            values |= self._names(header, wanted[:2][::turn], turn)
        if not by_winner and slip.row:
            values |= self._verdicts(slip.row, wanted[:2][:: -1 if lead < 0 else 1] if lead else ("", ""))
        return values

    def _names(self, header: Header, names: Boxes, turn: int) -> dict[int, str]:
        ids = [str(one.id) for one in self.slip.players[::turn]] or ["", ""]
        if self.slip.players and "table" in header.columns and not self.text.can_hold("".join(names)):
            names, ids = ("", ""), ["", ""]
        keyed = zip(("a", "b", "id_a", "id_b"), (*names, *ids), strict=True)
        return {header.columns[key]: self._held(value) for key, value in keyed if key in header.columns}

    def _verdicts(self, row: Scored, names: Boxes) -> dict[int, str]:
        """A name under Winner or Loser follows a corrected score."""
        values, directory = {}, Directory(self.slip.players or self.pairings.players)
        for key, name in zip(("winner", "loser"), names, strict=True):
            with suppress(KitgenError):
                if row.source.under(key) and directory.find(row.source.under(key)).label != name:
                    values[row.source.header.columns[key]] = self._held(name)
        return values

    def _add_row(self, cells: Cells, header: Header, values: dict[int, str]) -> None:
        above, columns = self._neighbour(), header.columns
        values |= {
            columns[key]: str(n) for key, n in zip(("round", "table"), self.place, strict=True) if key in columns
        }
        title = [[f"Round {self.place[0]}"]] * (not above and "round" not in columns)
        row = [values.get(column, "") for column in range(len(header.row.cells))]
        cells.add_below(above and above.source.row.line, [*title, row])


def _as_local(number: str, separator: str) -> str:
    """A spreadsheet that parts cells with semicolons takes 7.5 for a date. But 1,125 could be read two ways."""
    return re.sub(r"\.(?!\d{3}$)", ",", number) if separator == ";" else number
