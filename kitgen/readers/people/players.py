"""Reads who is playing."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from kitgen.errors import KitgenError, listed, quoted, suggestion
from kitgen.readers.people.game_columns import find_header, team_column
from kitgen.readers.people.notes import left_out, unread, without_emails
from kitgen.readers.people.rounds import announced
from kitgen.readers.people.sides import notes_on, sides_of
from kitgen.readers.sheets.grid import Row, choose_sheet, folded, read_book
from kitgen.readers.sheets.headings import EMAIL, column_letter, columns_by_role, plain, role

LONGEST_NAME = 400
_NAMING = ("name", "first_name", "last_name", "nickname")
_ABSENT = r"\b(?:refund|cancel|not attending|withdr|drop|declin|deleted|storn|abgesagt|wait ?(?:ing )?list)"
_SURELY_A_HEADING = r".{9,}\?|army|faction|club|team|e-?mail(?: address)?|timestamp"
_SURELY_ABSENT = ("refunded", "cancelled", "canceled", "withdrawn", "dropped", "not attending")
_LIST_ENDS = r"wait ?(?:ing ?)?list|reserves?(?: list)?|warteliste|dropped|drop ?outs"
_NOTHING = {"-", "–", "—", "n/a", "none", "?"}


class Member(NamedTuple):
    """One of a team."""

    name: str
    army: str = ""


class Player(NamedTuple):
    """One entry: a person, or a team with its `members`."""

    name: str
    army: str = ""
    club: str = ""
    side: str = ""
    members: tuple[Member, ...] = ()


class PlayerList(NamedTuple):
    players: list[Player]
    notes: list[str]
    """What was left out or assumed."""
    columns: dict[str, str]
    """The heading or letter of each column that was used."""


def read_players(path: Path, chosen: Mapping[str, str] | None = None, surely: bool = False) -> PlayerList:
    """`chosen` is the event file's [columns]. `surely` is for a list of teams, which might be one of games."""
    chosen = {key: value for key, value in (chosen or {}).items() if value}
    rows, notes = _sheet(path, chosen)
    teams = _teams(rows)
    if teams and not chosen.keys() & set(_NAMING):
        if not surely:
            refuse_teams(rows, path)
        chosen["name"] = teams[1]
        notes.append("Each row is a team, and is entered under the team's name.")
    header = player_header(rows, chosen)
    rows = _body(rows, header, notes)
    columns = {key: _column(value, header, rows, path) for key, value in chosen.items()}
    found = _by_heading(header, columns, path) if header else _by_content(rows, columns, path, notes)
    # One member's army is not the team's, and nor is its name a club.
    columns = {k: n for k, n in found.items() if not teams or (k != "army" and n not in columns.values())} | columns
    players = _entered(rows, header, columns, path, notes)
    entries = Counter((folded(player.name), folded(player.club)) for player in players)
    twice = {folded(p.name): p.name for p in players if entries[folded(p.name), folded(p.club)] > 1}
    notes += [
        f"{quoted(name)} is listed more than once. If that is one person, remove a line." for name in twice.values()
    ]
    if not players:
        raise KitgenError(f"{path} names no players. Put one on each line, under a heading such as Name.")
    used = {key: (header and header.cell(index)) or f"column {column_letter(index)}" for key, index in columns.items()}
    if "side" in columns:
        sides = sides_of([player.side for player in players])
        players = [player._replace(side=side) for player, side in zip(players, sides, strict=True)]
        notes += notes_on(sides, used["side"])
    return PlayerList(players, notes, used)


def _sheet(path: Path, chosen: dict[str, str]) -> tuple[list[Row], list[str]]:
    """The players' sheet, and notes on the rest of the file. It takes the keys that are no columns from `chosen`."""
    wanted, book = chosen.pop("sheet", ""), read_book(path, encoding=chosen.pop("encoding", ""))
    headed = [name for name, rows in book.sheets.items() if player_header(rows, chosen)]
    named = [name for name in headed if role(name) == "name"]
    name = choose_sheet(book.sheets, wanted, named or headed, path, "under [columns], with sheet")
    spare = [own for own, rows in book.sheets.items() if own != name and not (announced(own) or find_header(rows))]
    return book.sheets[name], book.notes + ([] if wanted else unread(spare))


def _teams(rows: list[Row]) -> tuple[Row, str] | None:
    """The headings of a list of teams, and the one that is over their names."""
    header = find_header(rows)
    column = team_column(header[0]) if header else None
    return (header[0], header[0].cell(column)) if header and column is not None else None


def refuse_teams(rows: list[Row], path: Path) -> None:
    if teams := _teams(rows):
        raise KitgenError(
            f"{path}, line {teams[0].line}: the two players on each row could be team-mates or opponents. For a list "
            f"of teams, give it as players in the event file, and under [columns] put name = {quoted(teams[1])}. "
            "For pairings, add a Table column."
        )


def _body(rows: list[Row], header: Row | None, notes: list[str]) -> list[Row]:
    """The rows that may be players."""
    body, headings = list[Row](), header and [folded(cell) for cell in header.cells if cell]
    for row in rows:
        if row.comment or (header and row.line < header.line):
            why = "is a comment" if row.comment else "is above the headings"
            notes += [left_out(row, why)] * (row is not rows[0] or row.filled > 1)
        elif [folded(cell) for cell in row.cells if cell] != headings:
            body.append(row)
    return body if header else _without_title(body, notes)


def _entered(
    rows: list[Row], header: Row | None, columns: Mapping[str, int], path: Path, notes: list[str]
) -> list[Player]:
    players, ended = list[Player](), ""
    for row in rows:
        if players and row.filled == 1 and re.fullmatch(_LIST_ENDS, plain(max(row.cells))):
            ended = max(row.cells)
            notes.append(f"Left out everyone under {quoted(ended)}, on line {row.line}.")
        elif ended:
            notes.append(left_out(row, f"is under {quoted(ended)}"))
        elif row.is_banner and columns.keys() - set(_NAMING):
            notes.append(left_out(row, "is a heading across the sheet"))
        elif not (player := _player(row, columns, path)).name:
            notes.append(left_out(row, "has no name"))
        elif plain(player.name) in ("total", "totals", "sum", "summe") and row is rows[-1]:
            notes.append(left_out(row, "is a total"))
        elif status := _absence(row, header, columns):
            notes.append(left_out(row, f"is marked {without_emails(status)}", player.name))
        else:
            players.append(player)
    return players


def player_header(rows: list[Row], chosen: Mapping[str, str] | None = None) -> Row | None:
    """The row near the top that most looks like headings, if one names the players' column."""
    rows = [row for row in rows if not row.comment]
    wanted = {folded(heading) for heading in (chosen or {}).values() if len(heading) > 2}

    def evidence(row: Row) -> int:
        if any(EMAIL.search(cell) for cell in row.cells):
            return 0
        roles = [role(cell) for cell in row.cells if cell]
        asked = sum(folded(cell) in wanted for cell in row.cells)
        # A title, or a player, may have "name" in it. A lone heading has little else.
        lone_and_long = len(roles) == 1 and (len(plain("".join(row.cells)).split()) > 4 or row.line > rows[:4][-1].line)
        if not asked and (lone_and_long or not set(roles) & set(_NAMING)):
            return 0
        return 10 * asked + len(set(roles) - {"other"}) + (len(roles) > 1)

    best = max(rows[:25], key=lambda row: (evidence(row), row.filled == 1 and row.line))
    return best if evidence(best) else None


def _without_title(rows: list[Row], notes: list[str]) -> list[Row]:
    """With no headings to go by, a title is a narrower first row, or one that speaks of the event."""
    narrow = len(rows) > 2 and rows[0].filled == 1 and all(row.filled > 1 for row in rows[1:4])
    titled = re.search(
        r"(?i)\b(players|list|tournament|entrants|sign.?ups|teilnehmer\w*|20\d\d)\b|:$", rows[0].cells[0]
    )
    apart = rows[0].is_banner or (narrow and rows[1].line > rows[0].line + 1)
    if len(rows) > 1 and rows[0].filled == 1 and (titled or apart):
        notes.append(left_out(rows[0], "was taken for a title"))
        return _without_title(rows[1:], notes)
    return rows


def _column(wanted: str, header: Row | None, rows: list[Row], path: Path) -> int:
    headings = header.cells if header else ()
    width = max(len(row.cells) for row in rows) if rows else 0
    for index in range(max(width, len(headings))):
        if index < len(headings) and folded(headings[index]) == folded(wanted):
            return index
    for index in range(width):
        if folded(wanted) in (column_letter(index).lower(), str(index + 1)):
            return index
    choices = [heading for heading in headings if heading] or [column_letter(index) for index in range(width)]
    raise KitgenError(f"{path} has no column {quoted(wanted)}, which [columns] asks for. {suggestion(wanted, choices)}")


def _by_heading(header: Row, chosen: Mapping[str, int], path: Path) -> dict[str, int]:
    found = columns_by_role(header.without(chosen.get("side")))
    if set(chosen) & set(_NAMING):
        naming = [key for key in _NAMING if key in chosen]
        naming += ["first_name", "last_name"] * ("name" not in chosen)
    elif "first_name" in found and "last_name" in found:
        naming = ["first_name", "last_name"]
    elif "name" in found and len(found["name"]) == 1 and ("first_name" in found or "last_name" in found):
        # Beside "Vorname" or "Surname", plain "Name" is the other half.
        found["last_name" if "first_name" in found else "first_name"] = found["name"]
        naming = ["first_name", "last_name"]
    else:
        naming = [next(key for key in (*_NAMING, "other") if key in found or key == "other")]
    columns = {}
    for key in (key for key in (*naming, "army", "club", "status") if key in found and key not in chosen):
        exact = [index for index in found[key] if plain(header.cells[index]) in (key, f"full {key}", f"player {key}")]
        if key in _NAMING and len(exact or found[key]) > 1:
            options = [quoted(header.cells[index]) + f" ({column_letter(index)})" for index in found[key]]
            choice = f'{key.replace("nickname", "name")} = "{column_letter(found[key][0])}"'
            raise KitgenError(
                f"{path}, line {header.line}: the players' names could be in {listed(options, 'or')}. Choose in the "
                f"event file, under [columns], with {choice}."
            )
        columns["name" if key == "nickname" else key] = (exact or found[key])[0]
    return columns


def _by_content(rows: list[Row], chosen: Mapping[str, int], path: Path, notes: list[str]) -> dict[str, int]:
    """With no headings: the first column of words is the name, then the army, then the club."""
    if chosen.keys() - {"side"}:
        return {}

    def share(index: int, pattern: str) -> float:
        cells = [EMAIL.sub("", row.cell(index)) for row in rows if row.cell(index)]
        return sum(bool(re.search(pattern, cell)) for cell in cells) / max(len(cells), 1)

    wordy = [index for index in range(max(len(row.cells) for row in rows)) if share(index, r"[^\W\d_]") > 0.7]
    wordy = [index for index in wordy if share(index, r"\d[:/.-]\d") < 0.5 and index not in chosen.values()]
    if not wordy:
        raise KitgenError(f"{path} has no column of names. Put one player on each line, under a heading such as Name.")
    headed = any(re.fullmatch(_SURELY_A_HEADING, cell.lower()) for cell in rows[0].cells)
    if len(wordy) > 1 or headed:
        first, second = map(column_letter, [*wordy, wordy[0] + 1][:2])
        unknown_heading = " " not in rows[0].cell(wordy[0]) and share(wordy[0], r"\w\W* \W*\w") >= 0.5
        if share(wordy[0], r"\w\W* \W*\w") < 0.5 or unknown_heading or headed:
            raise KitgenError(
                f"{path}, line {rows[0].line}: no heading says which column has the names. Add a heading row "
                f'(Name, Army, Club), or choose in the event file, under [columns]: name = "{first}", or '
                f'first_name = "{first}" and last_name = "{second}".'
            )
        roles = listed(("name", "army", "club")[: len(wordy)])
        notes.append(f"There are no headings, so the columns were taken as {roles}. [columns] can change that.")
    return dict(zip(("name", "army", "club"), wordy, strict=False))


def _player(row: Row, columns: Mapping[str, int], path: Path) -> Player:
    def cell(key: str) -> str:
        return without_emails(row.shown(columns.get(key), naming))

    naming = [columns[key] for key in _NAMING if key in columns]
    # A name that is merged over two rows is one player.
    name = (cell("name") or f"{cell('first_name')} {cell('last_name')}".strip()) if any(map(row.cell, naming)) else ""
    if len(row.cells) == 1:
        name = re.sub(r"^(?:\d{1,3}[.)]|[-*•]) ", "", name)
    if not name and EMAIL.search(row.cell(columns.get("name"))):
        raise KitgenError(
            f"{path}, line {row.line}: the name is an email address, which is never printed. Give a name."
        )
    army, club = ("" if cell(key).lower() in _NOTHING else cell(key) for key in ("army", "club"))
    if max(map(len, (name, army, club, cell("side")))) > LONGEST_NAME:
        raise KitgenError(
            f"{path}, line {row.line}: a name is over {LONGEST_NAME} characters. Shorten it, or close its quote."
        )
    return Player(name, army, club, cell("side"))


def _absence(row: Row, header: Row | None, columns: Mapping[str, int]) -> str:
    """The word by which a row says that this person is not coming."""
    column = columns.get("status")
    status, others = row.shown(column), (cell for n, cell in enumerate(row.cells) if n not in columns.values())
    if word := next((cell.lower() for cell in others if cell.lower() in _SURELY_ABSENT), None):
        return word
    if header and re.search(_ABSENT, plain(header.cell(column))):
        return header.cell(column).lower() if plain(status) in ("yes", "y", "x", "true", "1") else ""
    return status.lower() if re.search(_ABSENT, plain(status)) else ""
