"""Reads an .xlsx workbook, and writes it back with only the chosen cells changed."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import partial
from typing import Any
from xml.parsers import expat

import openpyxl

from dicebox.sheets import limits, xlsx_cells, zipped
from dicebox.sheets.grid import Changes, Grid, Rows, best_sheet, reading, texts

_KIND = "an Excel workbook"
_SMALL_WORKBOOK = 100_000  # bytes

# The tags that hold cells and their text. openpyxl is several times slower over each of the others.
_CELL_TAGS = {"row", "c", "v", "f", "is", "si", "t"}


class WorkbookGrid(Grid):
    suffix = ".xlsx"

    def __init__(self, parts: dict[str, bytes]) -> None:
        with reading(_KIND), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions
            _check_limits(parts.values())
            # The parts are packed again, so that openpyxl sees exactly what was checked.
            file = _MeteredFile(_packed(parts, zipfile.ZIP_STORED))
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                open_first: list[Any] = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
                visible = [sheet for sheet in open_first if sheet.sheet_state == "visible"] or open_first
                title, grid = best_sheet({sheet.title: partial(_rows, sheet) for sheet in visible})
                self._sheet_name = next(sheet._worksheet_path for sheet in visible if sheet.title == title)
        self._parts = parts
        super().__init__(grid.rows, grid.notes)

    def first_free_column(self) -> int:
        with reading(_KIND):
            return max(self.width, xlsx_cells.width(self._parts[self._sheet_name]))

    def changed(self, changes: Changes) -> bytes:
        with reading(_KIND):
            return _packed(xlsx_cells.changed(self._parts, self._sheet_name, changes), zipfile.ZIP_DEFLATED)


class _MeteredFile(io.BytesIO):
    """Stops a workbook that lists one large part many times, since openpyxl would parse it each time."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._size = max(len(data), _SMALL_WORKBOOK)
        self._bytes_read = 0

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self._bytes_read += len(data)
        limits.REREADS.check(self._bytes_read // self._size)
        return data


def _packed(parts: dict[str, bytes], method: int) -> bytes:
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return saved.getvalue()


def _rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # the stated size may be wrong
    return map(texts, sheet.values)


def _check_limits(parts: Iterable[bytes]) -> None:
    """One quick pass, so that openpyxl is never given a workbook that would take it minutes."""
    tags = formatting_tags = print_area_length = 0
    is_print_area = False

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal formatting_tags, is_print_area
        is_print_area = attributes.get("name", "").startswith("_xlnm.Print")
        if name.rpartition(":")[2] not in _CELL_TAGS:
            formatting_tags += 1 + attributes.get("sqref", "").count(" ")  # each range counts
            limits.FORMATTING_TAGS.check(formatting_tags)
            number_format = attributes.get("formatCode", "")
            limits.NUMBER_FORMAT.check(len(number_format))
            if re.search(r"(\[[^\[\]]*){4}", number_format):
                raise ValueError("a number format with brackets that are never closed")

    def text(text: str) -> None:
        nonlocal print_area_length
        if is_print_area:
            limits.PRINT_AREAS.check(print_area_length := print_area_length + len(text))

    for part in parts:
        limits.TAGS.check(tags := tags + zipped.count_tags(part))
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = start, text
        with suppress(expat.ExpatError):  # a picture, or damage that openpyxl will report
            parser.Parse(part, True)
