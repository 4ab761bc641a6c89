"""Finds which column of a player list holds what."""

import re
from collections.abc import Mapping
from pathlib import Path

from kitgen.errors import KitgenError, listed, quoted, suggestion
from kitgen.readers.people.sign_ups.answers import answer_columns
from kitgen.readers.people.sign_ups.entries import NAMING, Columns
from kitgen.readers.people.sign_ups.teams import member_columns
from kitgen.readers.sheets.grid import Row, folded
from kitgen.readers.sheets.headings import EMAIL, column_letter, columns_by_role, plain, role

_SURELY_A_HEADING = r".{9,}\?|army|faction|club|team|e-?mail(?: address)?|timestamp"
# A column that holds one of these holds no name, army or club, whatever its heading.
_FURTHER = ("side", "team", "paid", "list")


def find_columns(
    header: Row | None, rows: list[Row], wanted: Mapping[str, str], paired: bool, path: Path, notes: list[str]
) -> list[dict[str, int]]:
    """The columns of each person on a row. In a `paired` list, a row is a team of two."""
    chosen = {key: _column(value, header, rows, path) for key, value in wanted.items()}
    if "team" in chosen:
        chosen = {key: index for key, index in chosen.items() if key == "team" or index != chosen["team"]}
    if not header:
        if "team" in chosen and not chosen.keys() & set(NAMING):
            raise _no_members(path, wanted["team"])
        return [_by_content(rows, chosen, path, notes) | chosen]
    asked = answer_columns(header.without(*chosen.values()), rows) | {key: [index] for key, index in chosen.items()}
    answers = {key: asked[key][0] for key in ("paid", "list") if asked[key]}
    further = (index for key in _FURTHER for index in asked.get(key, ()))
    rest = header.without(*(index for index in further if role(header.cell(index)) != "status"))
    if "team" not in chosen:
        found = _by_heading(rest, chosen, path)
        # One member's army is not the team's, and nor is its name a club.
        found = {key: n for key, n in found.items() if not paired or (key != "army" and n not in chosen.values())}
        return [found | answers | chosen]
    members = member_columns(header, asked) or [_by_heading(rest, chosen, path) | chosen]
    if not members[0].keys() & set(NAMING):
        raise _no_members(path, wanted["team"])
    by_role = columns_by_role(rest.without(*(index for own in members for index in own.values())))
    shared = {key: by_role[key][0] for key in ("army", "club", "status") if key in by_role} | answers | chosen
    own_keys = {*NAMING, *(key for own in members for key in own)}
    return [own | {key: index for key, index in shared.items() if key not in own_keys} for own in members]


def _no_members(path: Path, team: str) -> KitgenError:
    return KitgenError(
        f"{path}: no heading says which columns have the teams' players. Head them Player 1 and Player 2, or Name "
        f"for one player to a line. For teams with no players' names, put name = {quoted(team)} in place of team."
    )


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


def _by_heading(header: Row, chosen: Columns, path: Path) -> dict[str, int]:
    found = columns_by_role(header)
    if set(chosen) & set(NAMING):
        naming = [key for key in NAMING if key in chosen]
        naming += ["first_name", "last_name"] * ("name" not in chosen)
    elif "first_name" in found and "last_name" in found:
        naming = ["first_name", "last_name"]
    elif "name" in found and len(found["name"]) == 1 and ("first_name" in found or "last_name" in found):
        # Beside "Vorname" or "Surname", plain "Name" is the other half.
        found["last_name" if "first_name" in found else "first_name"] = found["name"]
        naming = ["first_name", "last_name"]
    else:
        naming = [next(key for key in (*NAMING, "other") if key in found or key == "other")]
    columns = {}
    for key in (key for key in (*naming, "army", "club", "status") if key in found and key not in chosen):
        exact = [index for index in found[key] if plain(header.cells[index]) in (key, f"full {key}", f"player {key}")]
        if key in NAMING and len(exact or found[key]) > 1:
            options = [quoted(header.cells[index]) + f" ({column_letter(index)})" for index in found[key]]
            choice = f'{key.replace("nickname", "name")} = "{column_letter(found[key][0])}"'
            raise KitgenError(
                f"{path}, line {header.line}: the players' names could be in {listed(options, 'or')}. Choose in the "
                f"event file, under [columns], with {choice}."
            )
        columns["name" if key == "nickname" else key] = (exact or found[key])[0]
    return columns


def _by_content(rows: list[Row], chosen: Columns, path: Path, notes: list[str]) -> dict[str, int]:
    """With no headings: the first column of words is the name, then the army, then the club."""
    if chosen.keys() - set(_FURTHER):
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
