"""Reads the pupils out of a class list, and says what it left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from dicebox.errors import Problem
from dicebox.sheets import headings, tables
from dicebox.sheets.layout import LINE_NUMBER, Ambiguous, Column, Layout, could_be_name
from dicebox.sheets.tables import Grid
from dicebox.text import MAX_NAME, loosely, quoted, some, words

__all__ = ["Ambiguous", "ClassList", "Column", "Entry", "from_table", "read"]

POINTS_ROWS = {"points possible", "points", "max points"}
_NOT_PUPILS = {loosely(name) for name in (*POINTS_ROWS, "test student", "date", "class average", "average")}
_STAFF = {"teacher", "aide", "administrator", "guardian", "parent", "relative", "proctor", "staff", "lehrer"}
_TITLE_WORDS = set(
    words(
        """class grade year room period list roster register pupils students children school teacher term
        maths math total mr mrs ms miss klasse klassenliste schüler schule classe liste élèves école clase
        lista alumnos curso elenco turma alunos klas groep leerlingen klass klasa класс список exported
        printed generated"""
    )
)
_NUMBERED = re.compile(r"(?:[(#]?([0-9]{1,4})(?: ?[.):–-] ?| )|[-*•·–] )(?=[^\d\s])")


@dataclass(frozen=True)
class Entry:
    """A pupil as a list gives them."""

    name: str
    number: int | None = None  # as written beside the name
    school_ids: dict[str, str] = field(default_factory=dict)
    row: int = 0  # of the table, from 0


@dataclass(frozen=True)
class ClassList:
    entries: list[Entry]
    notes: list[str] = field(default_factory=list)  # sentences that the teacher should read


def read(data: bytes | str, columns: Sequence[str] = ()) -> ClassList:
    """From a file's bytes or pasted text. `columns`, by heading or number from 1, make up each name."""
    table: Grid = tables.read(data)
    filled = [row for row in table.rows if row]
    if len(filled) == 1 and not columns and not headings.score(filled[0]):
        names = filled[0] if len(filled[0]) > 1 else filled[0][0].split(", ")
        if len(names) > 2 and all(map(could_be_name, names)):
            note = "The list is all on one line, so each part of it was taken as one pupil."
            table = Grid([[name] for name in names], [*table.notes, note])
    return from_table(table, Layout(table, columns))


def from_table(table: Grid, layout: Layout) -> ClassList:
    if len(layout.body) > tables.MAX_PUPILS + 2 * headings.DEEPEST:
        raise tables.too_many()
    rows = [_entry(table, layout, row) for row in layout.body]
    entries = _without_titles(table, layout, [entry for entry in rows if _is_pupil(table, layout, entry)])
    if not entries:
        raise Problem("No names were found in this list", "put one pupil on each line, or in each row")
    if len(entries) > tables.MAX_PUPILS:
        raise tables.too_many()
    for entry in entries:
        if len(entry.name) > MAX_NAME:
            raise Problem(
                f"Row {entry.row + 1}, {quoted(entry.name)}, is too long for a name (the limit is {MAX_NAME} "
                "characters)",
                "put one pupil on each line",
            )
    return ClassList(entries, table.notes + list(_notes(table, layout, entries)))


def _entry(table: Grid, layout: Layout, row: int) -> Entry:
    name = " ".join(cell for column in layout.names if (cell := table.cell(row, column)))
    if written := _NUMBERED.match(name):
        name = name[written.end() :]
    if layout.number is not None:
        written = LINE_NUMBER.fullmatch(table.cell(row, layout.number)) or written
    ids = {key: cell.casefold() for key, at in layout.ids.items() if (cell := table.cell(row, at)).strip("-")}
    return Entry(name, int(written[1]) if written and written[1] else None, ids, row)


def _is_pupil(table: Grid, layout: Layout, entry: Entry) -> bool:
    def says(meaning: str) -> set[str]:
        return {headings.key(table.cell(entry.row, column)) for column in layout.meaning(meaning)}

    return (
        could_be_name(entry.name)
        and loosely(entry.name) not in _NOT_PUPILS
        and (layout.header is None or table.rows[entry.row] != table.rows[layout.header])
        and not says(headings.ROLE) & _STAFF
        and "tobedeleted" not in says(headings.STATUS)
    )


def _without_titles(table: Grid, layout: Layout, entries: list[Entry]) -> list[Entry]:
    """Drops lines such as `Class 4A` and `24 pupils` from the two ends of the list."""

    def is_title(entry: Entry, neighbour: Entry) -> bool:
        middle = entries[len(entries) // 2] if len(entries) > 2 else neighbour
        cells = [cell for cell in table.rows[entry.row] if cell]
        said = set(words(entry.name))
        # Whatever the middle row has too is how this list writes a pupil: `Pupil 1`, or `Ana (year 4)`.
        worded = (said & _TITLE_WORDS) - set(words(middle.name))
        marked = re.search(r"[\d:]|^#", entry.name) and not re.search(r"[\d:]", middle.name)
        unlike = (middle.number and not entry.number) or (len(cells) == 1 < len(table.rows[middle.row]))
        if len(cells) > 1 and not unlike:
            return "total" in worded
        apart = abs(neighbour.row - entry.row) > 1
        return not (entry.school_ids or entry.number) and bool(
            worded or (marked and (apart or unlike or ":" in entry.name))
        )

    start, end = 0, len(entries)
    while layout.header is None and start < end - 1 and is_title(entries[start], entries[start + 1]):
        start += 1
    while start < end - 1 and is_title(entries[end - 1], entries[end - 2]):
        end -= 1
    return entries[start:end]


def _notes(table: Grid, layout: Layout, entries: list[Entry]) -> Iterator[str]:
    used = {entry.row for entry in entries} | {layout.header}
    if skipped := [at for at, row in enumerate(table.rows) if row and at not in used]:
        shown = [f"row {at + 1} {quoted(_gist(table, layout, at))}" for at in skipped]
        yield f"Left out, as not pupils: {some(shown, 10)}."
    if layout.header is None and [entry.row - entries[0].row for entry in entries[:3]] == [0, 2, 3]:
        yield f"{quoted(entries[0].name)} was taken as a pupil: if it is a title, delete it and try again."
    usual = max(len(table.rows[entries[len(entries) // 2].row]), len(table.rows[layout.header or 0]))
    if layout.header is not None and (
        wide := [each for each in entries if len(table.rows[each.row]) > usual]
    ):
        names = some([quoted(each.name) for each in wide])
        yield f"There are more cells than headings beside {names}: check that no name was cut at a comma."
    for column in layout.meaning(headings.GROUP):
        if len(groups := sorted({table.cell(entry.row, column) for entry in entries} - {""})) > 1:
            yield (
                f"The list covers {len(groups)} classes ({some([quoted(each) for each in groups])}), "
                "all read as one: to keep them apart, give each a file of its own."
            )
    if garbled := [
        quoted(entry.name) for entry in entries if re.search(r"[?\ufffd]|Ã[\xa0-\xbf]", entry.name)
    ]:
        yield f"Letters seem to be lost in {some(garbled)}: save the original as Excel (.xlsx) instead."


def _gist(table: Grid, layout: Layout, row: int) -> str:
    name = " ".join(table.cell(row, column) for column in layout.names).strip()
    is_above = layout.header is not None and row < layout.header
    return name if name and not is_above else next(cell for cell in table.rows[row] if cell)
