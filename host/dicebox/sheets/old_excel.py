"""Reads a workbook in Excel's old format (.xls)."""

import io
from functools import partial
from typing import Any

import xlrd  # type: ignore[import-untyped]

from dicebox.sheets import limits
from dicebox.sheets.grid import Grid, Rows, best_sheet, reading, texts


def read(data: bytes) -> Grid:
    cells = 0

    def rows(at: int) -> Rows:
        nonlocal cells
        sheet = book.sheet_by_index(at)
        book.unload_sheet(at)
        # xlrd loads a sheet whole, so every sheet that is searched counts. The chosen one is loaded twice.
        cells += sum(map(sheet.row_len, range(sheet.nrows)))
        limits.CELLS.check(cells // 2)
        return (texts(sheet.row_values(row)) for row in range(sheet.nrows))

    with reading("an Excel workbook without a password"):
        book = xlrd.open_workbook(
            file_contents=_Container(data, io.StringIO()).workbook(),
            logfile=io.StringIO(),
            on_demand=True,
            ragged_rows=True,
        )
        return best_sheet({name: partial(rows, at) for at, name in enumerate(book.sheet_names())})[1]


class _Container(xlrd.compdoc.CompDoc):  # type: ignore[misc]
    """The file system inside an .xls. xlrd would follow a circular chain of sectors forever."""

    def workbook(self) -> bytes:
        return bytes(self.get_named_stream("Workbook") or self.get_named_stream("Book"))

    def _get_stream(
        self, data: bytes, base: int, chain: list[int], sector_size: int, start: int, *more: Any, **named: Any
    ) -> Any:
        seen = set()
        sector = start
        while sector >= 0:
            if sector in seen:
                raise ValueError("a circular chain of sectors")
            seen.add(sector)
            sector = chain[sector]
        return super()._get_stream(data, base, chain, sector_size, start, *more, **named)
