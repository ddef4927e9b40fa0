"""Reads text, CSV or a workbook as rows of cells, and writes it back with only the chosen cells changed."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from dicebox.errors import Problem
from dicebox.sheets import headings
from dicebox.sheets.decoding import Decoded, decode
from dicebox.text import quoted, tidy

if TYPE_CHECKING:
    from openpyxl import Workbook

MAX_BYTES = 5_000_000
MAX_PUPILS = 5_000
MAX_ROWS = 4 * MAX_PUPILS  # with room for empty ones
_MAX_CELLS = 1_000_000
_CELL_READ = 300  # characters: more than any name, and normalising a long run of accents is slow
_RESAVE = "save the list as CSV or Excel (.xlsx), or paste the names"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or has a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
}

Changes = Mapping[tuple[int, int], str | Decimal]  # by row and column, from 0


@dataclass
class Grid:
    rows: list[list[str]]  # tidied, and with no empty cells at the end
    notes: list[str] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def first_free_column(self) -> int:
        return self.width

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""


class TextGrid(Grid):
    suffix = ".csv"

    def __init__(self, source: Decoded) -> None:
        if re.search(r"[\x00-\x08]", source.text):
            raise Problem("This file is not a list of names", _RESAVE)
        self.source = source
        lines = list(islice(io.StringIO(source.text, newline=""), MAX_ROWS + 1))
        if len(lines) > MAX_ROWS:
            raise too_many()
        hint = re.fullmatch(r'"?sep=([,;\t|])"?\s*', lines[0]) if lines else None  # as Excel understands
        self.separator = hint[1] if hint else _separator(lines)
        self.records: list[str] = []  # each row as it was written
        super().__init__(_tidied(self._parse(lines)))
        if self.separator == "\t" and "\t" not in source.text:  # one column, which gains others as a CSV
            self.separator = ","
            self.records = [_as_one_cell(record) for record in self.records]
        if hint:
            self.rows[0] = []
        if source.guessed:
            self.notes.append(
                "The file does not say which alphabet it uses: if a name looks wrong, "
                "save the list as CSV UTF-8 or Excel (.xlsx) and try again."
            )

    def _parse(self, lines: list[str]) -> Iterator[list[str]]:
        # Only a quote that is never closed makes the reader go on into the added line.
        reader, done = csv.reader([*lines, ""], delimiter=self.separator, skipinitialspace=True), 0
        try:
            while done < len(lines):
                row = next(reader)
                record = "".join(lines[done : reader.line_num])
                if reader.line_num > len(lines):
                    raise csv.Error
                if reader.line_num > done + 1:  # a line break in a cell, or stray quotes swallowing rows
                    list(csv.reader([record], reader.dialect, strict=True))
                self.records.append(record)
                done = reader.line_num
                yield row
        except csv.Error:
            raise Problem(
                f'Line {done + 1} has a quotation mark (") that is never closed, or is far too long',
                "mend it and try again",
            ) from None

    def changed(self, changes: Changes) -> bytes:
        records = list(self.records)
        mark = re.escape(self.separator)
        cell = re.compile(rf'{mark}((?: *"[^"]*(?:""[^"]*)*")?[^{mark}]*)')
        for (row, column), value in changes.items():
            body = records[row].rstrip("\r\n")
            cells = cell.findall(self.separator + body)
            cells += [""] * (column + 1 - len(cells))
            cells[column] = _in_quotes(str(value)) if re.search(f'["{mark}]', str(value)) else str(value)
            records[row] = self.separator.join(cells) + records[row][len(body) :]
        try:
            return self.source.mark + "".join(records).encode(self.source.encoding)
        except UnicodeError:
            raise Problem("The file's alphabet cannot hold that title", "use plain letters in it") from None


class WorkbookGrid(Grid):
    suffix = ".xlsx"

    def __init__(self, data: bytes) -> None:
        self.data = data
        with _workbook(data, to_read=True) as book:
            sheets = {}
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active)[:20]:
                sheet.reset_dimensions()  # the stated size may be wrong
                top = _tidied(map(_texts, islice(sheet.values, headings.DEEPEST)))
                if sheet.sheet_state == "visible" and any(top):
                    sheets[sheet.title] = any(map(headings.score, top))
            self.title = max(sheets, key=sheets.__getitem__, default=book.worksheets[0].title)
            super().__init__(_tidied(map(_texts, book[self.title].values)))
        if len(sheets) > 1:
            self.notes.append(
                f"Only the sheet {quoted(self.title)} was read: "
                "for another, save the workbook with that one open."
            )

    def first_free_column(self) -> int:
        """A formula that shows nothing still holds its column."""
        with _workbook(self.data, to_read=True, formulas=True) as book:
            book[self.title].reset_dimensions()
            return Grid(_tidied(map(_texts, book[self.title].values))).width

    def changed(self, changes: Changes) -> bytes:
        saved = io.BytesIO()
        with _workbook(self.data, to_read=False, formulas=True) as book:
            for (row, column), value in changes.items():
                book[self.title].cell(row + 1, column + 1).value = None if value == "" else value
            book.save(saved)
        return saved.getvalue()


def load(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror})", "check the file's name and folder") from error


def read(data: bytes | str) -> TextGrid | WorkbookGrid:
    """Bytes are a file's, of whatever kind; a string is pasted text."""
    _check_size(len(data))
    if isinstance(data, str):
        return TextGrid(Decoded(data))
    if data.startswith(b"PK\x03\x04"):
        return WorkbookGrid(data)
    for start, kind in _OTHER_FILES.items():
        if data[:20].lower().startswith(start.lower()):
            raise Problem(f"This file is {kind}", _RESAVE)
    return TextGrid(decode(data))


def too_many() -> Problem:
    return Problem(
        f"This list has too many rows (the limit is {MAX_PUPILS:,} pupils)", "use one class at a time"
    )


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Problem(
            f"This file is too large (the limit is {MAX_BYTES // 10**6} MB, once unpacked)",
            "save just the class's names in a file of their own",
        )


def _separator(lines: list[str]) -> str:
    """The one that reveals a header, or else splits most rows. With neither, a tab, which no name holds."""
    sample = [line[:5000] for line in islice(filter(str.strip, lines), 2 * headings.DEEPEST)]
    # As in `Lee, Sam` or `Lee, Sam, Jr.`, and unlike any program's CSV.
    commas_are_in_names = not any(re.search(r'^"|,(?! +[^\W\d])|@', line) for line in sample)

    def merit(separator: str) -> tuple[int, int]:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in sample]
        split = [row for row in rows if len(row) > 1]
        header = max(map(headings.score, split), default=0)
        if not header and (2 * len(split) < len(rows) or (separator == "," and commas_are_in_names)):
            return 0, 0
        return header, len(split)

    return max("\t;|,", key=merit)


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _as_one_cell(record: str) -> str:
    body = record.rstrip("\r\n")
    if "," not in body:
        return record
    return (
        _in_quotes(next(csv.reader([body], delimiter="\t", skipinitialspace=True))[0]) + record[len(body) :]
    )


def _tidied(rows: Iterable[list[str]]) -> list[list[str]]:
    kept: list[list[str]] = []
    cells = 0
    for row in rows:
        cells += len(row)
        if len(kept) == MAX_ROWS:
            raise too_many()
        if cells > _MAX_CELLS:
            raise Problem(
                "This table has too many cells", "save just the class's names in a file of their own"
            )
        kept.append([cell and tidy(cell.strip()[:_CELL_READ]) for cell in row])
        while kept[-1] and not kept[-1][-1]:
            kept[-1].pop()
    return kept


def _texts(values: Iterable[object]) -> list[str]:
    return ["" if value is None else str(value) for value in values]


@contextmanager
def _workbook(data: bytes, to_read: bool, formulas: bool = False) -> Iterator["Workbook"]:
    import openpyxl

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _check_size(sum(part.file_size for part in archive.infolist()))
            book = openpyxl.load_workbook(
                io.BytesIO(data), to_read, data_only=not formulas, rich_text=not to_read
            )
            with closing(book):
                yield book
    except Problem:
        raise
    except Exception as error:  # a damaged workbook can fail in any layer: zip, zlib, XML or openpyxl
        raise Problem("This file is damaged or is not an Excel workbook", _RESAVE) from error
