"""Reads an .xlsx workbook, and writes it back with only the chosen cells changed."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import openpyxl

from dicebox.errors import Problem
from dicebox.sheets import limits, xlsx_saving
from dicebox.sheets.excel_limits import WorkbookSize
from dicebox.sheets.grid import Changes, Grid, Rows, best_sheet, reading, texts, tidied

_KIND = "an Excel workbook"
_SMALL_WORKBOOK = 100_000  # bytes


class WorkbookGrid(Grid):
    suffix = ".xlsx"

    def __init__(self, parts: Mapping[str, bytes]) -> None:
        with reading(_KIND):
            self._size = WorkbookSize(parts.values())
            self._archive = _uncompressed_zip(parts)
        with self._open(read_only=True) as book:
            open_first = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
            visible = [sheet for sheet in open_first if sheet.sheet_state == "visible"] or open_first
            self.title, grid = best_sheet({sheet.title: partial(_rows, sheet) for sheet in visible})
        super().__init__(grid.rows, grid.notes)

    def first_free_column(self) -> int:
        """A formula that shows nothing still takes up its column."""
        self._size.check_can_be_filled()
        with self._open(read_only=True, formulas=True) as book:
            return Grid(tidied(_rows(book[self.title]))).width

    def changed(self, changes: Changes) -> bytes:
        self._size.check_can_be_filled()
        with self._open(read_only=False, formulas=True) as book:
            for (row, column), value in changes.items():
                cell = book[self.title].cell(row + 1, column + 1)
                if isinstance(cell, openpyxl.cell.cell.MergedCell):
                    raise Problem(
                        f"The cell {cell.coordinate} is merged with another", "unmerge it, and try again"
                    )
                cell.value = None if value == "" else value
            return xlsx_saving.to_bytes(book)

    @contextmanager
    def _open(self, read_only: bool, formulas: bool = False) -> Iterator[openpyxl.Workbook]:
        with reading(_KIND), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions
            book = openpyxl.load_workbook(
                _MeteredFile(self._archive), read_only, data_only=not formulas, rich_text=not read_only
            )
            with closing(book):
                yield book


class _MeteredFile(io.BytesIO):
    """Stops a workbook that lists one large part many times, since openpyxl would parse it each time."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._size, self._bytes_read = max(len(data), _SMALL_WORKBOOK), 0

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self._bytes_read += len(data)
        limits.REREADS.check(self._bytes_read // self._size)
        return data


def _uncompressed_zip(parts: Mapping[str, bytes]) -> bytes:
    """Packs the parts again, so that openpyxl sees exactly what was checked."""
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return saved.getvalue()


def _rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # the stated size may be wrong
    return map(texts, sheet.values)
