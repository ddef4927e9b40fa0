"""Reads an OpenDocument spreadsheet (.ods) from its part content.xml."""

from collections.abc import Iterator
from functools import partial
from itertools import repeat
from typing import TypeVar
from xml.etree.ElementTree import Element, fromstring

from dicebox.sheets import limits, zipped
from dicebox.sheets.grid import Grid, Rows, best_sheet, reading

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
_ROW_GROUPS = {_TABLE + name for name in ("table-header-rows", "table-rows", "table-row-group")}
_Value = TypeVar("_Value")


def read(content: bytes) -> Grid:
    with reading("an OpenDocument spreadsheet"):
        limits.TAGS.check(zipped.count_tags(content))
        sheets = fromstring(content).findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
        if not sheets:
            raise ValueError("another kind of document")
        return best_sheet({sheet.get(_TABLE + "name", ""): partial(_rows, sheet) for sheet in sheets})[1]


def _rows(sheet: Element) -> Rows:
    rows = _runs([(_cell_runs(row), _repeats(row, "rows")) for row in _row_elements(sheet)], limits.ROWS)
    for cells, count in rows:
        yield from repeat([text for text, width in cells for _ in range(width)], count)


def _row_elements(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag in _ROW_GROUPS:
            yield from list(_row_elements(child))  # a list, so that deep nesting adds no cost for each row
        elif child.tag == _TABLE + "table-row":
            yield child


def _cell_runs(row: Element) -> list[tuple[str, int]]:
    cells = [cell for cell in row if cell.tag.endswith("table-cell")]  # those covered by a merge too
    return _runs([(_text(cell).strip(), _repeats(cell, "columns")) for cell in cells], limits.COLUMNS)


def _repeats(element: Element, direction: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{direction}-repeated", "1")))


def _runs(runs: list[tuple[_Value, int]], limit: limits.Limit) -> list[tuple[_Value, int]]:
    """Takes (value, repeats) pairs, and drops the empty ones that pad a row or sheet to its edge."""
    while runs and not runs[-1][0]:
        runs.pop()
    limit.check(sum(count for _, count in runs))
    return runs


def _text(element: Element) -> str:
    """A cell's text, without its comment. A run of spaces becomes one, as a file may ask for billions."""
    if element.tag == _OFFICE + "annotation":
        return " "
    inside = (element.text or "") + "".join([_text(child) + (child.tail or "") for child in element])
    return inside if element.tag in (_TEXT + "span", _TEXT + "a") else f" {inside} "
