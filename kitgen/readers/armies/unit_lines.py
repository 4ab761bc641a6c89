"""Picks the name, points and type out of lines that were typed by hand."""

import re
from typing import NamedTuple

from kitgen.readers.armies.unit_types import is_role, meant_type, named_types
from kitgen.readers.armies.units import MOST_POINTS, summed, tidy

NUMBER = r"(?:\d{1,3}(?:[,.'’ ]\d{3})+(?:[.,]\d\d?)?|\d+(?:[.,]\d\d?)?)"
POINTS_WORD = r"(?:points?|pts?|p|punkte?|pkte?|puntos)\b\.?"
EACH = r"(?:each|ea\b\.?|apiece|per (?:model|unit))"
TOTAL = (
    r"(?i)\W*(?:(?:grand|army|list|points?) )?(?:totals?|sum|summe|gesamt(?:punkte|summe)?|insgesamt|totaux)"
    r"(?: (?:army|points?|pts|cost|of|general))*\W*|\W*points\W*"
)
_BULLET = r"(?:[-*–—] |[•◦·▪‣●○] ?|(?:\. )+|\d{1,3}[.)] )"
_GAP = r"(?:\s[-–—=/]\s|[,;:|\t–—]|\.{2,}|\s{2,})"
# Spaces part thousands only where nothing else could be meant: "Panzer 4 120 pts" is not 4,120.
_AMOUNT = rf"(?:(?<=[-,;:(\[] )|(?<=[(\[])){NUMBER}|(?<![\w.]){NUMBER.replace('’ ]', '’]')}"
_WITH_WORD = re.compile(rf"(?i)(?:(?<=\s)-)?(?:{_AMOUNT}|(?<=\.\.)\d+) ?{POINTS_WORD}(?: {EACH})?")
_ALONE = re.compile(rf"(?i)(?:{_GAP}|[(\[])\s?(-?{NUMBER}(?: {EACH})?)\s?(?={_GAP}|[()\[\]]|\s[-–—]|$)")
_AT_THE_END = re.compile(r"(?<=\S) (\d{2,4})(?= [^\W\d]+$|$)")
_SETTING = (
    r"(?i)(?:strike force|incursion|onslaught|combat patrol|sub ?total|zwischensumme|(?:points? )?limit)\W*$"
    r"|(?:battle size|game type|detachment(?: choice| cp| command cost)?|enhancements?|configuration|player|faction)"
    r"\s*(?:$|[:\[])"
)
_SIGNED = re.compile(r"(?im)^ *+(?:exported|created) with .*")
_EXPORTED = r"(?im)^[# ]*+\+\+ .*\+\+|^\+ total army points|^(?:strike force|incursion|onslaught) \(\d"
_SECTIONS = r"(?i)infantry|vehicles|tanks|artillery|cavalry|monsters|walkers|flyers|(?:dedicated )?transports?"


class Entry(NamedTuple):
    """One line of a list, still as text."""

    line: int
    name: str
    points: str = ""
    type: str = ""
    custom_name: str = ""
    quantity: str = ""


def is_section(name: str) -> bool:
    return is_role(name) or bool(re.fullmatch(_SECTIONS, name.strip(" :+=*#-")))


def is_export(text: str) -> bool:
    """Whether some list builder wrote it, so that lines with no points are settings, not units."""
    return bool(re.search(_EXPORTED, text) or _SIGNED.search(text))


def read_lines(text: str) -> list[Entry]:
    """An entry for each line that could be a unit, a section, a title or a total."""
    numbered = enumerate(_SIGNED.sub("", text).split("\n"), 1)
    lines = {n: line.rstrip() for n, line in numbered if re.search(r"[^\W\d_]", line)}
    # "Rifles 120" has points only if its neighbours do, since "Panzer 38" is a name.
    others = [line for line in [*lines.values()][1:] if not is_section(line)]
    marked = sum(bool(_WITH_WORD.search(line) or _ALONE.search(line)) for line in others)
    bare = bool(others) and all(_AT_THE_END.search(line) for line in others)
    bare = bare or (marked >= max(0.7 * len(others), 3) and not is_export(text))
    entries = [entry for n, line in lines.items() if not re.match(_SETTING, (entry := _entry(n, line, bare)).name)]
    heads = {n for n, line in lines.items() if line.lstrip().startswith(("#", "++", "==")) or line.startswith("+ ")}
    inner = {n for n, line in lines.items() if re.match(rf"\s*(?![\s\d]){_BULLET}|\s\s+[^\s\d]|\s+\d+x", line)}
    priced = {e.line for e in entries if e.points and not (is_section(e.name) or is_total(e.name))} - heads
    units, exported = priced - inner, is_export(text)
    # Under units with points, bulleted or indented lines are models and wargear. One such "unit" may be a title.
    details = inner if units and (exported or len(units) > 1 or units == priced) else set()
    kept, listed = [], inner - details
    for entry in (entry for entry in entries if entry.line not in details or is_total(entry.name)):
        if is_section(entry.name) and not entry.type and (entry.line in heads or entry.line + 1 in listed):
            kept.append(entry._replace(points=""))
            continue
        is_furniture = entry.line in heads or (exported and priced and not entry.points)
        if not is_furniture or is_total(entry.name) or is_section(entry.name):
            kept.append(entry)
    return kept


def is_total(name: str) -> bool:
    return bool(re.fullmatch(TOTAL, name))


def number(text: str) -> float | None:
    if re.fullmatch(r"(?i)\d(?:[.,]\d{1,15})?e\+0?[0-5]", text):  # a spreadsheet's scientific format
        return summed([float(text.replace(",", "."))])
    found = re.fullmatch(rf"(?i)[(\[]?({NUMBER})0* ?(?:{POINTS_WORD})?(?: {EACH})?[)\]]?", text[:50])
    if not found:
        return 0 if text.lower() == "free" else None
    # Points never have three decimals, so "1,250" and "1.250" are both thousands.
    points = float(re.sub(r"[,.'’ ](?=\d{3})", "", found[1]).replace(",", "."))
    return summed([points]) if points <= MOST_POINTS else None


def _entry(place: int, line: str, bare: bool) -> Entry:
    text = re.sub(rf"^[#+= ]*{_BULLET}?|\*\*", "", line.strip())[:1_000]
    if found := _WITH_WORD.search(text):
        points = found[0]
    elif (found := max(_ALONE.finditer(text), key=lambda each: len(each[1]), default=None)) or (
        (bare or is_total(text.rpartition(" ")[0])) and (found := _AT_THE_END.search(text))
    ):
        points = found[1]
    else:
        name, kind = _name_and_type(text)
        return Entry(place, name, "", kind)
    before, after = text[: found.start()], text[found.end() :]
    if opened := re.search(r"[(\[]([^()\[\]]*)$", before):
        # The points share their brackets, as in "(infantry, 100 pts)".
        shared = _trimmed(opened[1])
        before, after = before[: opened.start()], f"{shared if named_types(shared) else ''} {after}"
    # What follows a colon is wargear.
    after = _trimmed(re.sub(r"[)\]]\s*:.*", "", after)).strip("()[] ,-")
    if not _trimmed(before):
        before, after = after, ""
    name, kind = (_trimmed(before), after) if meant_type(after) or is_role(after) else _name_and_type(before)
    return Entry(place, name, tidy(points), kind or after)


def _trimmed(text: str) -> str:
    return tidy(re.sub(r"\.{2,}\s*$", "", text)).strip(" ,;:|=+-–—")


def _name_and_type(text: str) -> tuple[str, str]:
    text = _trimmed(text.replace("\t", ", "))
    last = re.fullmatch(rf"(.+)(?:{_GAP}|\s[(\[])\s*([^()\[\]]+)[)\]]?", text)
    if last and (named_types(last[2]) or is_role(last[2])):
        return _trimmed(last[1]), last[2]
    first = re.fullmatch(rf"(.+?){_GAP}(.+)", text)
    if first and is_section(first[1]):
        return _trimmed(first[2]), first[1]
    return text, ""
