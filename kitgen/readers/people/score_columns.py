"""Finds a results sheet's headings, and reads the figures under them."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from kitgen.errors import KitgenError, quoted
from kitgen.readers.people.game_columns import Columns, game_columns, headings, table_number
from kitgen.readers.sheets.grid import Row
from kitgen.readers.sheets.headings import plain

# Where a sheet has both "Score A" and "Points A", the points are those of the event.
_SCORES = (
    "scores?",
    "scenariopoints|victorypoints|battlepoints|vps?|siegpunkte",
    "results?|ergebnis|resultat|resultado|wynik|счет",
    "points|pts|punkte|puntos|punti|punten|очки",
)
_SEATS = ("(?:player|spieler|team|p)?(?:a|1|one)|attacker|home", "(?:player|spieler|team|p)?(?:b|2|two)|defender|away")
_NUMBER = r"[-+]?(?:\d{1,9}(?:[.,]\d{1,20})?|[.,]\d{1,20})"

Pair = tuple[int, int]
"""The columns of player A's figure and player B's. They are the same where one cell holds both, as in 12-8."""


class Header(NamedTuple):
    row: Row
    columns: Columns
    scores: Pair
    figures: dict[str, Pair]
    """For each of the organiser's own tie-breaks that the sheet has."""


def squeezed(heading: str) -> str:
    """A heading as it is compared: its letters and digits alone."""
    return plain(heading[:400]).replace(" ", "")


def _pair(words: Sequence[str], name: str) -> Pair | None:
    """Columns that say whose they are, or two with one heading, which are in the players' order."""
    a, b = (
        [n for n, word in enumerate(words) if re.fullmatch(f"(?:{name})(?:{seat})|(?:{seat})s?(?:{name})", word)]
        for seat in _SEATS
    )
    bare = [n for n, word in enumerate(words) if re.fullmatch(name, word)]
    return (a[0], b[0]) if a and b else (bare[0], bare[1]) if len(bare) == 2 else None


def score_header(row: Row, below: Sequence[Row], tie_breaks: Sequence[str] = ()) -> Header | None:
    """The columns, if a row is the headings of results."""
    if row.comment or any(table_number(cell) is not None for cell in row.cells):
        return None
    words = [squeezed(cell) for cell in row.cells]
    figures = {name: pair for name in tie_breaks if (pair := _pair(words, re.escape(squeezed(name))))}
    pairs = [pair for name in _SCORES if (pair := _pair(words, name))]
    single = [(n, n) for name in _SCORES for n, word in enumerate(words) if re.fullmatch(name, word)]
    scores = next(iter([pair for pair in pairs if pair not in figures.values()] + pairs + single), None)
    if not scores:
        return None
    taken = [*scores, *(column for pair in figures.values() for column in pair)]
    rest = row.without(*taken)
    columns = headings(rest) | (game_columns(rest, [one.without(*taken) for one in below]) or {})
    columns |= {word: n for n, word in enumerate(words) if word in ("winner", "loser")}
    if columns.keys() & {"winner", "loser", "a", "b"} == {"winner", "loser"}:
        columns |= {"a": columns["winner"], "b": columns["loser"]}
    return Header(row, columns, scores, figures) if "table" in columns or {"a", "b"} <= columns.keys() else None


@lru_cache(maxsize=1024)
def figure(text: str) -> Fraction:
    """A number as people type one. The error says what is wrong with it."""
    number = unicodedata.normalize("NFKC", re.sub(r"(?<=\d) ?½$|^½$", ".5", text)).replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(?:,\d{3}|\.\d\d0)", number):
        whole, part = re.split("[.,]", number)
        raise KitgenError(f"{quoted(text)} can be read two ways. Write {whole}{part}, or {float(f'{whole}.{part}'):g}.")
    if not re.fullmatch(_NUMBER, number):
        raise KitgenError(f"{quoted(text)} is not a number. Write the figure alone, such as 12 or 7.5.")
    # A spreadsheet's formula may give 0.30000000000000004.
    return round(Fraction(number.replace(",", ".")), 9)


def both(text: str) -> tuple[str, str]:
    """The two scores in "12-8" or "12:8"."""
    if found := re.fullmatch(r"([\d.,½]+) ?[-–—:/] ?([\d.,½]+)", text):
        return found[1], found[2]
    dated = " A spreadsheet has made a date or a time of it." * bool(re.match(r"\d+[-:/]\d\d[-:/]\d\d", text))
    raise KitgenError(f"{quoted(text)} is not two scores, such as 12-8.{dated} Use two columns, Score A and Score B.")
