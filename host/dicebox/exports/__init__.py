"""Scores and turns as CSV, JSON or an Excel workbook. gradebook.py fills a teacher's own file with marks."""

import io
from pathlib import Path
from typing import BinaryIO

from dicebox.classroom.selection import EVERYTHING, Selection
from dicebox.common.errors import Problem
from dicebox.common.files import replacing
from dicebox.exports import csv_and_json, rows
from dicebox.store.connection import Store


def write(db: Store, path: Path, turns: bool = False, selection: Selection = EVERYTHING) -> int:
    """Returns the number of rows. A workbook has every sheet, so there `turns` only puts Turns first."""
    _check_suffix(path.suffix, str(path))
    with replacing(path, db.home) as draft, draft.open("wb") as file:
        return _write(db, file, path.suffix.lower(), turns, selection)


def to_bytes(db: Store, suffix: str, turns: bool = False, selection: Selection = EVERYTHING) -> bytes:
    _check_suffix(suffix, f"a {suffix} file")
    file = io.BytesIO()
    _write(db, file, suffix.lower(), turns, selection)
    return file.getvalue()


def _check_suffix(suffix: str, what: str) -> None:
    if suffix.lower() not in (".xlsx", ".csv", ".json"):
        raise Problem(f"Cannot export to {what}", "end the file's name with .xlsx (for Excel), .csv or .json")


def _write(db: Store, file: BinaryIO, suffix: str, turns: bool, selection: Selection) -> int:
    sheets = [rows.scores(db, selection), rows.turns(db, selection)]
    if turns:
        sheets.reverse()
    if suffix == ".xlsx":
        from dicebox.exports import workbook  # openpyxl is slow to load

        return workbook.write(file, [*sheets, rows.pupils(db, selection)])
    if suffix == ".csv":
        return csv_and_json.write_csv(file, sheets[0])
    return csv_and_json.write_json(file, sheets[0])
