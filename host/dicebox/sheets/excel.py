"""Reads an .xlsx workbook, and writes it back with only the chosen cells changed."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from typing import Any
from xml.etree.ElementTree import iterparse

import openpyxl
from openpyxl.utils import range_boundaries

from dicebox.errors import Problem
from dicebox.sheets import limits, zipped
from dicebox.sheets.grid import Changes, Grid, Rows, best_sheet, reading, texts, tidied

_KIND = "an Excel workbook"
_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_576, 16_384
# The tags that hold cells and their text. openpyxl is several times slower over each of the others.
_CELL_TAG = re.compile(rb"<(?:\w{1,20}:)?(?:row|c|v|f|is|si|t)[ />]")
_SMALL_WORKBOOK = 100_000  # bytes


class WorkbookGrid(Grid):
    suffix = ".xlsx"

    def __init__(self, parts: Mapping[str, bytes]) -> None:
        self._xml = [part for part in parts.values() if _is_xml(part)]
        with reading(_KIND):
            tags = sum(map(zipped.count_tags, self._xml))
            limits.FORMATTING_TAGS.check(tags - sum(len(_CELL_TAG.findall(part)) for part in self._xml))
            limits.TAGS.check(tags)
            self._archive = _uncompressed_zip(parts)
        with self._open(read_only=True) as book:
            open_first = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
            visible = [sheet for sheet in open_first if sheet.sheet_state == "visible"] or open_first
            self.title, grid = best_sheet({sheet.title: partial(_rows, sheet) for sheet in visible})
        super().__init__(grid.rows, grid.notes)

    def first_free_column(self) -> int:
        """A formula that shows nothing still takes up its column."""
        with self._open(read_only=True, formulas=True) as book:
            return Grid(tidied(_rows(book[self.title]))).width

    def changed(self, changes: Changes) -> bytes:
        saved = io.BytesIO()
        with reading(_KIND):
            limits.MERGED_CELLS.check(sum(map(_merged_or_linked_cells, self._xml)))
        with self._open(read_only=False, formulas=True) as book:
            for (row, column), value in changes.items():
                cell = book[self.title].cell(row + 1, column + 1)
                if isinstance(cell, openpyxl.cell.cell.MergedCell):
                    raise Problem(
                        f"The cell {cell.coordinate} is merged with another", "unmerge it, and try again"
                    )
                cell.value = None if value == "" else value
            book.save(saved)
        return saved.getvalue()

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


def _is_xml(part: bytes) -> bool:
    """Goes by the content, since a part can have any name."""
    return part.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<")


def _uncompressed_zip(parts: Mapping[str, bytes]) -> bytes:
    """Packs the parts again, so that openpyxl sees exactly what was checked."""
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return saved.getvalue()


def _rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # the stated size may be wrong
    return map(texts, sheet.values)


def _merged_or_linked_cells(xml: bytes) -> int:
    """openpyxl makes an object for each cell that a merge, link or comment covers."""
    if not re.search(rb"[<:](mergeCell|hyperlink|commentList)\b", xml.replace(b"\0", b"")):
        return 0
    return sum(
        _area(element.get("ref", "A1"))
        for _, element in iterparse(io.BytesIO(xml))
        if element.tag.rpartition("}")[2] in ("mergeCell", "hyperlink", "comment")
    )


def _area(reference: str) -> int:
    left, top, right, bottom = range_boundaries(reference)
    width = abs((right or _EXCEL_COLUMNS) - (left or 1)) + 1
    return width * (abs((bottom or _EXCEL_ROWS) - (top or 1)) + 1)
