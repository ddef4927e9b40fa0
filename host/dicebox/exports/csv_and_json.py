"""Writes a sheet as CSV or JSON, a row at a time."""

import csv
import io
import json
import re
from collections.abc import Callable
from datetime import date, datetime
from typing import BinaryIO

from dicebox.exports.rows import Cell, ExportSheet


class CellTextCache(dict[Cell, str]):
    """A bounded cache of each value's text. A year has two million cells, but few distinct values."""

    def __init__(self, format_cell: Callable[[Cell], str]) -> None:
        self._format_cell = format_cell

    def __missing__(self, value: Cell) -> str:
        if len(self) > 20_000:
            self.clear()
        text = self[value] = self._format_cell(value)
        return text


def as_text(text: str) -> str:
    """Stops a spreadsheet from running a name such as =1+1 as a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text


def local_naive(value: Cell) -> Cell:
    """Drops a time's UTC offset and keeps its local time, as spreadsheets have no time zones."""
    return value.replace(tzinfo=None) if isinstance(value, datetime) else value


def write_csv(file: BinaryIO, sheet: ExportSheet) -> int:
    cell = CellTextCache(_csv_cell).__getitem__
    count = 0
    # Without the byte-order mark, Excel does not read the file as UTF-8.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(sheet.columns)
    for row in sheet.rows:
        writer.writerow(map(cell, row))
        count += 1
    text.detach()  # flushes it, and leaves the file open
    return count


def write_json(file: BinaryIO, sheet: ExportSheet) -> int:
    cell = CellTextCache(_json_cell).__getitem__
    count = 0
    template = "\n{" + ", ".join(f'"{column}": %s' for column in sheet.columns) + "}"
    file.write(b"[")
    for row in sheet.rows:
        file.write((("," if count else "") + template % tuple(map(cell, row))).encode())
        count += 1
    file.write(b"\n]\n")
    return count


def _csv_cell(value: Cell) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(local_naive(value))
    # In some countries Excel splits at semicolons, so what follows one could start a formula too.
    return re.sub(r";(?= *[=+@-])", ";'", as_text(value))


def _json_cell(value: Cell) -> str:
    return json.dumps(value.isoformat() if isinstance(value, date) else value, ensure_ascii=False)
