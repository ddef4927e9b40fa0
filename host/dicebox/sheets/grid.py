"""A table as rows of text cells, whatever kind of file it came from."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice

from dicebox.common.errors import Problem
from dicebox.common.text import quoted, tidy
from dicebox.sheets import headings, limits
from dicebox.sheets.decoding import Decoded

_CELL_LENGTH = 300  # characters kept: more than any name, and normalising a long run of accents is slow
_SHEETS_SEARCHED = 20
RESAVE = "save the list as CSV or Excel (.xlsx), or paste the names"

Rows = Iterable[list[str]]
Changes = Mapping[tuple[int, int], str | Decimal]  # new values by row and column, from 0


@dataclass
class Grid:
    rows: list[list[str]]  # tidied, and with no empty cells at the end
    notes: list[str] = field(default_factory=list)
    source: Decoded = field(default_factory=lambda: Decoded(""))  # has an encoding only for a text file
    # The (row, column) of each cell that repeats the one above, because the two are merged.
    merged_down: set[tuple[int, int]] = field(default_factory=set)

    suffix = ""  # of a changed copy; empty for a kind of file that is only read

    def changed(self, changes: Changes) -> bytes:
        """Returns a copy of the file with these cells changed. Only a grid with a `suffix` can."""
        raise NotImplementedError

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def first_free_column(self) -> int:
        return self.width

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""


def best_sheet(sheets: Mapping[str, Callable[[], Rows]]) -> tuple[str, Grid]:
    """Returns the title and cells of the first sheet with a heading for names, or else with any text."""
    has_heading = {}
    cells = 0
    for title, rows in islice(sheets.items(), _SHEETS_SEARCHED):
        top = list(islice(rows(), headings.DEEPEST))
        cells += sum(map(len, top))
        limits.CELLS.check(cells)
        if any(top := tidied(row[: headings.WIDEST] for row in top)):
            has_heading[title] = any(map(headings.score, top))
    title = max(has_heading, key=has_heading.__getitem__, default=next(iter(sheets), ""))
    grid = Grid(tidied(sheets[title]()) if sheets else [])
    if len(has_heading) > 1:
        grid.notes.append(
            f"Only the sheet {quoted(title)} was read: for another, save that one in a file of its own."
        )
    return title, grid


@contextmanager
def reading(kind: str) -> Iterator[None]:
    """Reports any failure inside as a damaged file of this kind, such as "an Excel workbook"."""
    try:
        yield
    except Problem:
        raise
    except Exception as error:  # a damaged file can fail in any layer: zip, zlib, XML or its library
        if isinstance(error.__cause__, Problem):  # one of our limits, wrapped by a library
            raise error.__cause__ from None
        raise Problem(f"This file is damaged or is not {kind}", RESAVE) from error


def tidied(rows: Rows) -> list[list[str]]:
    """Makes each cell one printable line, drops empty cells from each row's end, and applies the limits."""
    kept: list[list[str]] = []
    cells = characters = 0
    for row in rows:
        limits.ROWS.check(len(kept) + 1)
        limits.CELLS.check(cells := cells + len(row))
        limits.CHARACTERS.check(characters := characters + sum(map(len, row)))
        kept.append([cell and tidy(cell.strip()[:_CELL_LENGTH]) for cell in row])
        while kept[-1] and not kept[-1][-1]:
            kept[-1].pop()
        limits.COLUMNS.check(len(kept[-1]))
    return kept


def texts(values: Iterable[object]) -> list[str]:
    """Turns a spreadsheet's values into text. The number 7, which is stored as 7.0, becomes "7"."""
    plain = (int(value) if isinstance(value, float) and value.is_integer() else value for value in values)
    return ["" if value is None else str(value) for value in plain]
