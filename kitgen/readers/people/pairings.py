"""Reads a round's games from an organiser's pairing software."""

import re
from pathlib import Path
from typing import NamedTuple

from kitgen.errors import KitgenError, quoted
from kitgen.readers.people.players import LONGEST_NAME, without_emails
from kitgen.readers.sheets.grid import Row, choose_sheet, read_sheets
from kitgen.readers.sheets.headings import plain

_SIDE = r"(?:player|spieler|joueur|name|p) ?(?:name )?(?:{0})(?: name)?|{1}"
_HEADINGS = {
    "table": r"(?:table|tbl|tisch|board|mesa|tafel)(?: n[or]| num(?:ber)?)?",
    "round": r"round|runde|rd",
    "a": _SIDE.format("1|a|one", "attacker|home|player|name|a"),
    "b": _SIDE.format("2|b|two", "defender|away|opponent|gegner|b"),
    "id_a": "id a",
    "id_b": "id b",
}
_BYE = r"bye|freilos|ringer bye|"
_VERSUS = r"(?i)(?:(?:table ?)?(\d+)\W* )?(.+?) (?:vs?\.?|versus) (.+)"
MOST_TABLES = 500


class Listed(NamedTuple):
    """A game as the file gives it. A bye has no table and no second name."""

    line: int
    table: int | None
    names: tuple[str, ...]
    ids: tuple[str, ...] = ()


def looks_like_pairings(path: Path) -> bool:
    """For a file that nothing has said is one thing or the other."""
    for rows in read_sheets(path).values():
        games = [[cell for cell in _split(row).cells if cell] for row in rows]
        numbered = [g for g in games if len(g) == 3 and g[0].isdecimal() and all(" " in name for name in g[1:])]
        versus = [row for row in rows if _split(row) != row]
        if _header(rows) or max(len(numbered), len(versus)) > 0.7 * len(rows):
            return True
    return False


def rounds_in(path: Path) -> list[int | None]:
    """The rounds that a file tells apart, by its sheets or by a column."""
    sheets = read_sheets(path)
    numbers = {int(found[1]) for name in sheets if (found := re.fullmatch(r"r[a-z ]*(\d{1,3})", plain(name)))}
    for rows in sheets.values() if not numbers else ():
        if (header := _header(rows)) and "round" in (columns := _columns(header)):
            cells = (row.cell(columns["round"]) for row in rows if row.line > header.line)
            numbers |= {int(digits) for cell in cells for digits in re.findall(r"\d{1,3}", cell)}
    return [*sorted(numbers)] or [None]


def read_pairings(path: Path, number: int | None = None, sheet: str = "") -> list[Listed]:
    """The games of round `number`, where the file has a sheet for each round or a column that says which."""
    sheets = read_sheets(path)
    likely = [name for name in sheets if re.findall(r"\d+", name) == [str(number)] and plain(name).startswith("r")]
    likely = likely or [name for name, rows in sheets.items() if _header(rows)]
    rows = choose_sheet(sheets, sheet, likely, path, "under its [[round]], with sheet")
    if header := _header(rows):
        columns = _columns(header)
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
        if number and "round" in columns:
            rows = [row for row in rows if re.findall(r"\d+", row.cell(columns["round"])) == [str(number)]]
        found = [(row, [row.cell(columns.get(key)) for key in ("table", "a", "b", "id_a", "id_b")]) for row in rows]
    else:
        rows = [_split(row) for row in rows]
        rows = rows[next((n for n, row in enumerate(rows) if row.filled > 1), len(rows)) :]
        found = [(row, [*_unheaded(row, path), "", ""]) for row in rows]
    games = [_game(row, table, (a, b), (id_a, id_b), path) for row, (table, a, b, id_a, id_b) in found]
    games = [game for game in games if game.names]
    if not games:
        for_round = f" for round {number}" if header and "round" in _columns(header) else ""
        raise KitgenError(f"{path} has no games{for_round}. Give one a line: the table, then the two players.")
    return _numbered(games, path)


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        key = next((key for key, pattern in _HEADINGS.items() if re.fullmatch(pattern, plain(heading))), None)
        if key:
            columns.setdefault("b" if key == "a" and "a" in columns else key, index)
    return columns


def _header(rows: list[Row]) -> Row | None:
    return next((row for row in rows[:25] if {"a", "b"} <= set(_columns(row))), None)


def _split(row: Row) -> Row:
    """A line such as "3. Anna Berg vs Tom Berg", as cells."""
    found = re.fullmatch(_VERSUS, " ".join(filter(None, row.cells)))
    return Row(row.line, found.groups("")) if found else row


def _unheaded(row: Row, path: Path) -> tuple[str, str, str]:
    cells = [cell for cell in row.cells if cell]
    table = cells.pop(0) if re.fullmatch(r"(?i)(?:table ?)?#?\d+\.?", cells[0]) else ""
    names = [cell for cell in cells if re.search(r"[^\W\d_]", cell)]
    if len(names) > 2:
        raise KitgenError(
            f"{path}, line {row.line}: there are {len(names)} names or words, and no headings to say which are the "
            "players. Add a heading row: Table, Player A, Player B."
        )
    first, second, *_ = [*names, "", ""]
    return table, first, second


def _game(row: Row, table: str, names: tuple[str, str], ids: tuple[str, str], path: Path) -> Listed:
    seats = [(without_emails(n), i) for n, i in zip(names, ids, strict=True) if not re.fullmatch(_BYE, plain(n))]
    if any(not 0 < len(name) <= LONGEST_NAME for name, _ in seats):
        raise KitgenError(f"{path}, line {row.line}: a name is an email address, or far too long. Give the name alone.")
    digits = re.fullmatch(r"\D*(\d{1,9})\D*", table)
    if len(seats) == 2 and table and not (digits and 1 <= int(digits[1]) <= MOST_TABLES):
        raise KitgenError(f"{path}, line {row.line}: {quoted(table)} is not a table. Number them 1 to {MOST_TABLES}.")
    at = int(digits[1]) if digits and len(seats) == 2 else None
    return Listed(row.line, at, tuple(name for name, _ in seats), tuple(own for _, own in seats))


def _numbered(games: list[Listed], path: Path) -> list[Listed]:
    """Games with no table take the free ones in order."""
    lines: dict[int, int] = {}
    for game in games:
        if game.table and lines.setdefault(game.table, game.line) != game.line:
            raise KitgenError(
                f"{path}, line {game.line}: table {game.table} is also on line {lines[game.table]}. "
                "Give each game its own table, and each round its own file."
            )
    free = (table for table in range(1, 2 * len(games) + 2) if table not in lines)
    return [game._replace(table=next(free)) if len(game.names) == 2 and not game.table else game for game in games]
