"""Reads an .xlsx workbook, and writes it back with only the chosen cells changed."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any
from xml.etree.ElementTree import iterparse

import openpyxl
from openpyxl.utils import range_boundaries

from dicebox.errors import Problem
from dicebox.sheets.grid import Changes, Grid, Rows, best_sheet, reading, texts, tidied, unpacked

_KIND = "an Excel workbook"
_MOST_SPANNED = 50_000  # cells that merges and links may cover: openpyxl makes an object of each
_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_576, 16_384


class WorkbookGrid(Grid):
    suffix = ".xlsx"

    def __init__(self, data: bytes) -> None:
        self.data = data
        with _workbook(data, to_read=True) as book:
            open_first = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
            visible = [sheet for sheet in open_first if sheet.sheet_state == "visible"] or open_first
            self.title, grid = best_sheet({sheet.title: partial(_rows, sheet) for sheet in visible})
        super().__init__(grid.rows, grid.notes)

    def first_free_column(self) -> int:
        """A formula that shows nothing still holds its column."""
        with _workbook(self.data, to_read=True, formulas=True) as book:
            return Grid(tidied(_rows(book[self.title]))).width

    def changed(self, changes: Changes) -> bytes:
        saved = io.BytesIO()
        _check_spans(self.data)
        with _workbook(self.data, to_read=False, formulas=True) as book:
            for (row, column), value in changes.items():
                cell = book[self.title].cell(row + 1, column + 1)
                if isinstance(cell, openpyxl.cell.cell.MergedCell):
                    raise Problem(
                        f"The cell {cell.coordinate} is merged with another", "unmerge it, and try again"
                    )
                cell.value = None if value == "" else value
            book.save(saved)
        return saved.getvalue()


def _rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # the stated size may be wrong
    return map(texts, sheet.values)


def _check_spans(data: bytes) -> None:
    with reading(_KIND), unpacked(data) as archive:
        spanned = sum(
            _area(element.get("ref", "A1"))
            for name in archive.namelist()
            if name.endswith(".xml")
            for _, element in iterparse(io.BytesIO(archive.read(name)))
            if element.tag.rpartition("}")[2] in ("mergeCell", "hyperlink")
        )
    if spanned > _MOST_SPANNED:
        raise Problem(
            f"This workbook has too many cells merged or linked (the limit is {_MOST_SPANNED:,})",
            "unmerge any whole rows or columns, or save it as CSV",
        )


def _area(reference: str) -> int:
    left, top, right, bottom = range_boundaries(reference)
    return (abs((right or _EXCEL_COLUMNS) - (left or 1)) + 1) * (
        abs((bottom or _EXCEL_ROWS) - (top or 1)) + 1
    )


@contextmanager
def _workbook(data: bytes, to_read: bool, formulas: bool = False) -> Iterator[openpyxl.Workbook]:
    with reading(_KIND), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions
        book = openpyxl.load_workbook(
            io.BytesIO(data), to_read, data_only=not formulas, rich_text=not to_read
        )
        with closing(book):
            yield book
