"""The merged cells of an OpenDocument spreadsheet, which calamine does not report."""

import zipfile
from collections import defaultdict
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

Range = tuple[tuple[int, int], tuple[int, int]]
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def merged_ranges(archive: zipfile.ZipFile) -> dict[str, list[Range]]:
    """For each sheet, the first and last row and column of each range, counted from 0."""
    found: dict[str, list[Range]] = defaultdict(list)
    if "content.xml" not in archive.namelist():
        return found
    sheet, row = "", 0
    for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            sheet, row = element.get(f"{_TABLE}name", ""), 0
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            column = 0
            for cell in element:
                down, across = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
                if down * across > 1:
                    found[sheet].append(((row, column), (row + down - 1, column + across - 1)))
                column += _number(cell, "columns-repeated")
            row += _number(element, "rows-repeated")
            element.clear()
    return found


def _number(element: Element, of: str) -> int:
    return int(element.get(f"{_TABLE}number-{of}", 1))
