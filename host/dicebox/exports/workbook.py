"""Writes sheets as an Excel workbook.

openpyxl makes the workbook, with its styles and headers. We write the rows into it as XML ourselves,
because libraries handle each cell separately and a school year has over two million. Even XlsxWriter, in
its constant-memory mode, takes seven times as long.
"""

import io
import re
import zipfile
from collections.abc import Sequence
from datetime import date, datetime
from typing import IO, Any, BinaryIO
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from dicebox.common.errors import Problem
from dicebox.exports.csv_and_json import CellTextCache, local_naive
from dicebox.exports.rows import Cell, ExportSheet

MAX_ROWS = 1_048_576 - 1  # Excel's limit, less the header
_WIDTHS = {
    **dict.fromkeys(["session", "date_is", "not_before", "not_after", "box"], 20),
    **dict.fromkeys(["player", "name", "mistake", "commonest_mistake"], 24),
    **dict.fromkeys(["class", "date", "game", "note"], 12),
}
_NUMBER_FORMATS = {int: "General", float: "General", date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm"}
_END_OF_ROWS = b"</sheetData>"


def write(file: BinaryIO, sheets: Sequence[ExportSheet]) -> int:
    """Returns the number of rows in the first sheet."""
    empty, styles = _empty_workbook(sheets)
    cells = CellTextCache(lambda value: _cell_xml(value, styles))
    parts = {f"xl/worksheets/sheet{at}.xml": sheet for at, sheet in enumerate(sheets, 1)}
    counts = {}
    with empty, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in empty.namelist():
            with archive.open(name, "w") as part:
                if sheet := parts.get(name):
                    counts[sheet.name] = _write_rows(part, empty.read(name), sheet, cells)
                else:
                    part.write(empty.read(name))
    return counts[sheets[0].name]


def _empty_workbook(sheets: Sequence[ExportSheet]) -> tuple[zipfile.ZipFile, dict[type, int]]:
    """Returns the workbook with only its header rows, and the id of the style for each type of value."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for sheet in sheets:
        page = book.create_sheet(sheet.name)
        page.freeze_panes = "A2"
        page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.columns))}1"
        header = [openpyxl.cell.WriteOnlyCell(page, column) for column in sheet.columns]
        for at, (column, cell) in enumerate(zip(sheet.columns, header, strict=True), 1):
            cell.font = Font(name="Calibri", bold=True)
            cell.fill = PatternFill("solid", fgColor="E8EEF4")
            page.column_dimensions[get_column_letter(at)].width = _WIDTHS.get(column, len(column) + 5)
        page.append(header)
    styles: dict[type, int] = {}
    for kind, shown_as in _NUMBER_FORMATS.items():
        sample = openpyxl.cell.WriteOnlyCell(page)
        sample.number_format = shown_as
        sample.alignment = Alignment(horizontal="left")  # under its heading
        styles[kind] = sample.style_id
    return zipfile.ZipFile(_saved(book)), styles


def _write_rows(part: IO[bytes], empty: bytes, sheet: ExportSheet, cells: CellTextCache) -> int:
    # The stated size covers only the header, and some readers would stop there.
    head, tail = re.sub(rb"<dimension [^>]*>", b"", empty).split(_END_OF_ROWS)
    cell = cells.__getitem__
    count = 0
    batch = [head.decode()]
    for count, row in enumerate(sheet.rows, 1):
        if count > MAX_ROWS:
            raise Problem(
                "That is more rows than Excel can hold", "choose one class or fewer days, or use .csv"
            )
        batch.append(f'<row r="{count + 1}">{"".join(map(cell, row))}</row>')
        if len(batch) > 500:
            part.write("".join(batch).encode())
            batch.clear()
    part.write("".join(batch).encode() + _END_OF_ROWS + tail)
    return count


def _cell_xml(value: Cell, styles: dict[type, int]) -> str:
    if value is None:
        return "<c/>"
    if isinstance(value, str):  # an inline string is never a formula
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    number = to_excel(local_naive(value)) if isinstance(value, date) else value  # type: ignore[no-untyped-call]
    return f'<c s="{styles[type(value)]}"><v>{number}</v></c>'


def _saved(book: openpyxl.Workbook) -> io.BytesIO:
    """`Workbook.save` makes temporary files, which fail when the system's disk is full."""
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        _MemoryWriter(book, archive).write_data()
    return saved


class _MemoryWriter(ExcelWriter):
    _archive: zipfile.ZipFile

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = None
        writer: Any = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        ws._rels = writer._rels
        self._archive.writestr(ws.path[1:], writer.read())
        self.manifest.append(ws)
