"""Reads the table in a web page. Many school registers save one under a name that ends in .xls."""

import re
from dataclasses import dataclass, field
from functools import partial
from html.parser import HTMLParser

from dicebox.common.errors import Problem
from dicebox.sheets import headings, limits
from dicebox.sheets.decoding import Decoded
from dicebox.sheets.grid import RESAVE, Grid, best_sheet, reading

_CHUNK = 200_000  # characters
_WIDEST_CELL = 100  # columns
_LONGEST_CELL = 1000  # characters


def read(source: Decoded) -> Grid:
    page = re.sub(r";base64,[A-Za-z0-9+/=\s]+", "", source.text) + "\n"  # a picture makes a very long tag
    limits.TAGS.check(page.count("<"))
    limits.ATTRIBUTES.check(page.count("&"))
    with reading("a web page"):
        parser = _TableParser()
        # Never call close(): it searches the rest of the page again for each tag that has no end.
        for start in range(0, len(page), _CHUNK):
            parser.feed(page[start : start + _CHUNK])
            if not parser.cdata_elem and re.match(r"</?[A-Za-z]", parser.rawdata):  # the unparsed rest
                limits.TAG_LENGTH.check(len(parser.rawdata))
        if re.search(r"<t[rd]\b", parser.rawdata, re.IGNORECASE):
            raise ValueError("rows follow a tag or comment that has no end")
    if not parser.tables:
        raise Problem("This file is a web page with no table in it", RESAVE)
    tables = sorted(parser.tables, key=lambda table: len(table.rows), reverse=True)
    place, grid = best_sheet({str(at): partial(iter, table.rows) for at, table in enumerate(tables)})
    return Grid(grid.rows, source=source, merged_down=tables[int(place)].merged_down)


@dataclass
class _Table:
    rows: list[list[str]] = field(default_factory=list)
    merged_down: set[tuple[int, int]] = field(default_factory=set)
    last_rows: dict[int, int] = field(default_factory=dict)  # by column: the last row that a rowspan covers

    def add_cell(self, width: int, height: int) -> int:
        """Returns the new cell's column."""
        row = self.rows[-1]
        self._copy_merged_cells()
        column = len(row)
        row += [""] * width
        if height > 1:
            self.last_rows |= dict.fromkeys(range(column, len(row)), len(self.rows) + height - 2)
        return column

    def _copy_merged_cells(self) -> None:
        """Fills the next places in the row, for as long as a cell from above covers them."""
        at = len(self.rows) - 1
        row = self.rows[-1]
        while self.last_rows.get(len(row), -1) >= at:
            if len(row) < headings.WIDEST:  # only the names' columns are ever looked up
                self.merged_down.add((at, len(row)))
            above = self.rows[at - 1]
            row.append(above[len(row)] if len(row) < len(above) else "")

    def end_row(self) -> None:
        if self.rows:
            self._copy_merged_cells()


class _TableParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._open: list[_Table] = []  # innermost last
        self._column: int | None = None  # of the cell whose text is being read
        self._cells = 0  # in finished rows
        self._attributes = 0

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        self._attributes += len(attributes)
        limits.ATTRIBUTES.check(self._attributes)
        if tag == "table":
            self.tables.append(_Table())
            self._open.append(self.tables[-1])
            self._column = None
        elif tag == "tr" and self._open:
            self._end_row()
            self._open[-1].rows.append([])
        elif tag in ("td", "th") and self._open and self._open[-1].rows:
            width, height = (_span(dict(attributes).get(name)) for name in ("colspan", "rowspan"))
            self._column = self._open[-1].add_cell(min(width, _WIDEST_CELL), height)
            limits.CELLS.check(self._cells + self._column)
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr"):
            self._column = None
        elif tag in ("thead", "tbody") and self._open:  # a rowspan ends with its group of rows
            self._open[-1].end_row()
            self._open[-1].last_rows.clear()
        elif tag == "table" and self._open:
            self._end_row()
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._column is not None and self.lasttag not in ("script", "style"):
            row = self._open[-1].rows[-1]
            row[self._column] = (row[self._column] + data).lstrip()[:_LONGEST_CELL]

    def _end_row(self) -> None:
        table = self._open[-1]
        self._column = None
        table.end_row()
        self._cells += len(table.rows[-1]) if table.rows else 0
        limits.CELLS.check(self._cells)


def _span(attribute: str | None) -> int:
    digits = re.match(r"\s*([0-9]{1,5})", attribute or "")
    return max(1, int(digits[1])) if digits else 1
