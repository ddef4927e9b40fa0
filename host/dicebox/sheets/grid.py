"""Rows of cells, whatever file they came from, and the limits that every kind of file is held to."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice

from dicebox.errors import Problem
from dicebox.sheets import headings
from dicebox.text import quoted, tidy

MAX_BYTES = 5_000_000
MAX_PUPILS = 5_000
MAX_ROWS = 4 * MAX_PUPILS  # with room for empty ones
MAX_CELLS = 1_000_000
_CELL_READ = 300  # characters: more than any name, and normalising a long run of accents is slow
_MOST_SHEETS = 20
RESAVE = "save the list as CSV or Excel (.xlsx), or paste the names"

Rows = Iterable[list[str]]
Changes = Mapping[tuple[int, int], str | Decimal]  # by row and column, from 0


@dataclass
class Grid:
    rows: list[list[str]]  # tidied, and with no empty cells at the end
    notes: list[str] = field(default_factory=list)

    suffix = ""  # of a changed copy; empty for a kind of file that is only read

    def changed(self, changes: Changes) -> bytes:
        raise Problem(
            "This kind of file can be read, but not filled in",
            "save it as Excel (.xlsx) or CSV, and use that",
        )

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def first_free_column(self) -> int:
        return self.width

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""


def best_sheet(sheets: Mapping[str, Callable[[], Rows]]) -> tuple[str, Grid]:
    """The first that has a heading for names, or else the first that has anything."""
    headed = {}
    for title, rows in islice(sheets.items(), _MOST_SHEETS):
        if any(top := tidied(islice(rows(), headings.DEEPEST))):
            headed[title] = any(map(headings.score, top))
    title = max(headed, key=headed.__getitem__, default=next(iter(sheets), ""))
    note = f"Only the sheet {quoted(title)} was read: for another, save that one in a file of its own."
    return title, Grid(tidied(sheets[title]()) if sheets else [], [note] * (len(headed) > 1))


@contextmanager
def reading(kind: str) -> Iterator[None]:
    try:
        yield
    except Problem:
        raise
    except Exception as error:  # a damaged file can fail in any layer: zip, zlib, XML or its library
        raise Problem(f"This file is damaged or is not {kind}", RESAVE) from error


def unpacked(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_size(sum(part.file_size for part in archive.infolist()))
    return archive


def too_many() -> Problem:
    return Problem(
        f"This list has too many rows (the limit is {MAX_PUPILS:,} pupils)", "use one class at a time"
    )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Problem(
            f"This file is too large (the limit is {MAX_BYTES // 10**6} MB, once unpacked)",
            "save just the class's names in a file of their own",
        )


def tidied(rows: Iterable[list[str]]) -> list[list[str]]:
    kept: list[list[str]] = []
    cells = 0
    for row in rows:
        cells += len(row)
        if len(kept) == MAX_ROWS:
            raise too_many()
        if cells > MAX_CELLS:
            raise Problem(
                "This table has too many cells", "save just the class's names in a file of their own"
            )
        kept.append([cell and tidy(cell.strip()[:_CELL_READ]) for cell in row])
        while kept[-1] and not kept[-1][-1]:
            kept[-1].pop()
    return kept


def texts(values: Iterable[object]) -> list[str]:
    """A whole number is written as one, though most spreadsheets keep it as 7.0."""
    plain = (int(value) if isinstance(value, float) and value.is_integer() else value for value in values)
    return ["" if value is None else str(value) for value in plain]
