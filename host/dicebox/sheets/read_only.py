"""Class lists in the kinds of file that are never written back: .xls, .ods and a web page's table.

Each library here is pure Python, so that it can run in a browser too.
"""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from html.parser import HTMLParser
from itertools import repeat
from typing import Any

from dicebox.errors import Problem
from dicebox.sheets.grid import MAX_CELLS, MAX_ROWS, RESAVE, Grid, Rows, best_sheet, reading, texts, too_many

_WIDEST_CELL = 100  # columns
_WIDEST_ROW = 1024
_MOST_XML_PARTS = 300_000  # odfpy makes an object of each


def xls(data: bytes) -> Grid:
    import xlrd  # type: ignore[import-untyped]

    def rows(at: int) -> Rows:
        sheet = book.sheet_by_index(at)
        book.unload_sheet(at)
        return (texts(sheet.row_values(row)) for row in range(sheet.nrows))

    with reading("an Excel workbook without a password"):
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), on_demand=True, ragged_rows=True)
        return best_sheet({name: partial(rows, at) for at, name in enumerate(book.sheet_names())})[1]


def ods(data: bytes, content: bytes) -> Grid:
    from odf import opendocument, table  # type: ignore[import-untyped]

    if content.count(b"<") > _MOST_XML_PARTS:
        raise too_many()
    with (
        reading("an OpenDocument spreadsheet"),
        redirect_stdout(io.StringIO()),
    ):  # it prints what it cannot parse
        sheets = opendocument.load(io.BytesIO(data)).spreadsheet.getElementsByType(table.Table)
        return best_sheet({each.getAttribute("name"): partial(_ods_rows, each) for each in sheets})[1]


def _ods_rows(sheet: Any) -> Rows:
    from odf import table

    return _expanded(
        [
            (_ods_cells(row), row.getAttribute("numberrowsrepeated"))
            for row in sheet.getElementsByType(table.TableRow)
        ],
        MAX_ROWS,
    )


def _ods_cells(row: Any) -> list[str]:
    from odf import namespaces

    cells = [each for each in row.childNodes if each.tagName.endswith("table-cell")]
    repeats = (namespaces.TABLENS, "number-columns-repeated")
    return list(
        _expanded([(_ods_text(each).strip(), each.attributes.get(repeats)) for each in cells], _WIDEST_ROW)
    )


def _ods_text(node: Any) -> str:
    """Less its comment. Any run of spaces is one, as the file may ask for billions."""
    if node.nodeType == node.TEXT_NODE:
        return str(node.data)
    inside = "" if node.tagName == "office:annotation" else "".join(map(_ods_text, node.childNodes))
    return inside if node.tagName in ("text:span", "text:a") else f" {inside} "


def _expanded(runs: list[tuple[Any, str | None]], most: int) -> Iterator[Any]:
    """The format pads every row and sheet to its edge with one long empty run, which is dropped."""
    while runs and not runs[-1][0]:
        runs.pop()
    if sum(int(count or 1) for _, count in runs) > most:
        raise too_many()
    return (each for value, count in runs for each in repeat(value, int(count or 1)))


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[str]]] = []
        self._open: list[list[list[str]]] = []
        self._cell: int | None = None
        self._cells = 0

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.tables.append([])
            self._open.append(self.tables[-1])
            self._cell = None
        elif tag == "tr" and self._open:
            self._open[-1].append([])
            self._cell = None
        elif tag in ("td", "th") and self._open and self._open[-1]:
            span = dict(attributes).get("colspan") or "1"
            width = min(max(1, int(span[:4])), _WIDEST_CELL) if span.isdecimal() else 1
            self._cell, self._cells = len(self._open[-1][-1]), self._cells + width
            self._open[-1][-1] += [""] * width
            if self._cells > MAX_CELLS:
                raise too_many()
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._cell = None
        if tag == "table" and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._cell is not None and self.lasttag not in ("script", "style"):
            row = self._open[-1][-1]
            row[self._cell] = (row[self._cell] + data).lstrip()[:1000]


def web_table(page: str) -> Grid:
    """Many registers save one under a name that ends in .xls."""
    with reading("a web page"):
        (parser := _Tables()).feed(page)
        parser.close()
    if not parser.tables:
        raise Problem("This file is a web page with no table in it", RESAVE)
    longest_first = sorted(parser.tables, key=len, reverse=True)
    return Grid(best_sheet({str(at): partial(iter, rows) for at, rows in enumerate(longest_first)})[1].rows)
