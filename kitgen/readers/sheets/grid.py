"""Any list or spreadsheet as rows of text. It goes by the file's content, not its ending."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from kitgen.errors import KitgenError, listed, quoted, suggestion
from kitgen.files.text import decoded, read_bytes

MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_CELLS = 4_000_000
MOST_UNPACKED = 100_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]{0,200}?\br="([A-Z]{1,3})(\d{1,9})"[^<>]{0,200}(?<!/)>\s*<(?!/)')
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def folded(text: str) -> str:
    """Text as it is compared: whatever its case, spacing or style of apostrophe."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(str.maketrans("’‘`´‐‑–", "''''---"))
    return "".join(plain.split())


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.translate(str.maketrans("łøđ", "lod")))
    return "".join(char for char in letters if not unicodedata.combining(char))


def read_sheets(path: Path, entry: str = "one player, or one game,") -> dict[str, list[Row]]:
    """The rows that are not empty, sheet by sheet. A text file has one sheet, with no name.

    `entry` is what a line should hold, for the message about an empty file.
    """
    data = read_bytes(path)
    sheets = _workbook(data, path) if data.startswith(_WORKBOOKS) else {"": _delimited(decoded(data, path), path)}
    kept = {name: [row for row in rows if row.filled] for name, rows in sheets.items()}
    if any(len(rows) > MOST_ROWS for rows in kept.values()):
        raise KitgenError(f"{path} has over {MOST_ROWS:,} rows. Check that it is the right file.")
    if not any(kept.values()):
        raise KitgenError(f"{path} is empty. Put {entry} on each line.")
    return {name: rows for name, rows in kept.items() if rows}


def choose_sheet(sheets: dict[str, list[Row]], wanted: str, likely: list[str], path: Path, key: str) -> list[Row]:
    """The sheet that was asked for, or the only likely one. `key` says where to ask, in the event file."""
    if wanted and "" not in sheets:
        found = [name for name in sheets if folded(name) == folded(wanted)]
        if not found:
            raise KitgenError(f"{path} has no sheet {quoted(wanted)}. {suggestion(wanted, sheets)}")
        return sheets[found[0]]
    names = likely or list(sheets)
    if len(names) > 1:
        raise KitgenError(
            f"{path} has several sheets that could be meant: {listed(map(quoted, names))}. "
            f"Choose one in the event file, {key} = {quoted(names[0])}."
        )
    return sheets[names[0]]


def _tidy(value: object) -> str:
    text = str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
    text = " ".join(re.sub("[\u200b\u2060\ufeff]", "", unicodedata.normalize("NFC", text)).split())
    # Spreadsheets keep text from being run as a formula in these two ways.
    return re.sub(r"""^'(?=[=+\-@])|^="(.*)"$""", lambda found: found[1] or "", text)


def _workbook(data: bytes, path: Path) -> dict[str, list[Row]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(item.file_size for item in archive.infolist()) > MOST_UNPACKED:
                    raise KitgenError(f"{path} unpacks to over {MOST_UNPACKED // 10**6} MB. Save the list as CSV.")
                _check_extent(archive, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {}
        for about in (about for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible):
            rows = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False, nrows=MOST_ROWS + 1)
            filled = ((n, row[:MOST_COLUMNS]) for n, row in enumerate(rows, 1) if row.count("") < len(row))
            sheets[about.name] = [Row(n, tuple(map(_tidy, row))) for n, row in filled]
    except (KitgenError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # calamine's panics are not Exceptions, and a damaged zip can fail in many ways
        raise KitgenError(
            f"{path} is damaged, locked or not a spreadsheet. Save it again as xlsx, ods or CSV."
        ) from None
    return sheets


def _check_extent(archive: zipfile.ZipFile, path: Path) -> None:
    """calamine keeps every cell up to the furthest one that is filled, so one stray value can take gigabytes."""
    for item in (item for item in archive.infolist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", item.filename)):
        with archive.open(item) as file:
            cells = _FILLED_CELL.findall(file.read(MOST_UNPACKED))
        if cells:
            column = max((letters for letters, _ in cells), key=lambda letters: (len(letters), letters))
            row = max(int(number) for _, number in cells)
            if row * reduce(lambda width, letter: width * 26 + letter - 64, column, 0) > MOST_CELLS:
                raise KitgenError(
                    f"{path} has cells filled as far as row {row:,} and column {column.decode()}. Delete any stray "
                    "values out there, or save the list as CSV."
                )


def _delimited(text: str, path: Path) -> list[Row]:
    declared = re.match(r'"?sep=(.)"?(?=\n)', text)
    text = text[declared.end() :] if declared else text
    text = re.sub(r"(?m)^(?:```.*|#(?: [^,;\t|\n]*)?|[ |:+-]*-{3}[ |:+-]*)$", "", text)
    try:
        separator = declared[1] if declared else _separator(text)
        if separator is None:
            return [
                Row(n, (_tidy(re.sub(r'^\s*"(.*)"\s*$', r"\1", line)),)) for n, line in enumerate(text.split("\n"), 1)
            ]
        return _split(text, separator)
    except csv.Error as error:
        raise KitgenError(
            f"{path} cannot be read as a list ({error}). Check for a quote that is never closed."
        ) from None


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return [Row(reader.line_num, tuple(map(_tidy, cells[:MOST_COLUMNS]))) for cells in reader]


def _separator(text: str) -> str | None:
    """The character that splits most lines into the same columns, or None for one name a line."""
    best, most = None, 0.0
    for separator in "\t;|,":
        rows = [row for row in _split(text, separator) if row.filled]
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        if not widths:
            continue
        first = next(row for row in rows if len(row.cells) > 1)
        headed = first.line == rows[0].line and any(
            re.search(r"(?i)\b(name|player|table)", cell) for cell in first.cells
        )
        share = (sum(widths.values()) + max(widths.values()) / 10) / len(rows)
        # "Berg, Anna" is one name; a program that writes CSV puts no space after its commas.
        with_commas = (line.strip() for line in text.split("\n") if "," in line)
        surnames_first = separator == "," and all(re.fullmatch(r"[^\s,\d]+, [^,]+", line) for line in with_commas)
        if headed or (share > 0.5 - 0.3 * (separator != ",") and not surnames_first):
            best, most = (separator, share) if share > most else (best, most)
    return best
