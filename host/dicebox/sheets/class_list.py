"""Reads the pupils out of a class list, and says what it left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from dicebox.errors import Problem
from dicebox.sheets import grid, headings, tables
from dicebox.sheets.grid import Grid
from dicebox.sheets.layout import LINE_NUMBER, Ambiguous, Column, Layout, could_be_name
from dicebox.text import MAX_NAME, loosely, quoted, some, words

__all__ = ["Ambiguous", "ClassList", "Column", "Entry", "Wanted", "from_table", "read"]

POINTS_ROWS = {"points possible", "points", "max points"}
_NOT_PUPILS = {loosely(name) for name in (*POINTS_ROWS, "test student", "date", "class average", "average")}
_SECTIONS = set(words("boys girls jungen mädchen garçons filles niños niñas chicos chicas jongens meisjes"))
_LEFT = set(
    words(
        """withdrawn withdrew inactive dropped left leaver transferred exited graduated unenrolled former
        archived tobedeleted ausgetreten abgemeldet inaktiv radié sorti baja inactivo"""
    )
)
_NO = {"no", "n", "false", "0", "nein"}  # under a heading such as `Active`
_ALSO_SURNAMES = set(words("list liste lista klass klasse klas klasa grade register room schüler schule"))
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
_BARE_NUMBER = re.compile(r"[0-9]+(?: |-|–)(?![ .):–-])")


@dataclass(frozen=True)
class Entry:
    """A pupil as a list gives them."""

    name: str
    number: int | None = None  # as written beside the name
    school_ids: dict[str, str] = field(default_factory=dict)
    row: int = 0  # of the table, from 0
    repeats: tuple[int, ...] = ()  # other rows that are the same pupil
    group: str = ""  # their class, if the file says


@dataclass(frozen=True)
class ClassList:
    entries: list[Entry]
    notes: list[str] = field(default_factory=list)  # sentences that the teacher should read
    left_out: list[Entry] = field(default_factory=list)  # rows that the teacher could put back
    groups: list[str] = field(default_factory=list)  # the classes that the file covers


@dataclass(frozen=True)
class Wanted:
    """The teacher's word on which rows are pupils."""

    put_back: frozenset[int] = frozenset()
    take_out: frozenset[int] = frozenset()
    group: str = ""  # only this class of the file's


AS_READ = Wanted()


def read(data: bytes | str, columns: Sequence[str] = (), wanted: Wanted = AS_READ) -> ClassList:
    """From a file's bytes or pasted text. `columns`, by heading or number from 1, make up each name."""
    table: Grid = tables.read(data)
    filled = [row for row in table.rows if row]
    if len(filled) == 1 and not columns and not headings.score(filled[0]):
        names = filled[0] if len(filled[0]) > 1 else filled[0][0].split(", ")
        if len(names) > 2 and all(map(could_be_name, names)):
            note = "The list is all on one line, so each part of it was taken as one pupil."
            table = Grid([[name] for name in names], [*table.notes, note])
    return from_table(table, Layout(table, columns), wanted)


def from_table(table: Grid, layout: Layout, wanted: Wanted = AS_READ) -> ClassList:
    if len(layout.body) > grid.MAX_PUPILS + 2 * headings.DEEPEST:
        raise grid.too_many()
    rows = [_entry(table, layout, row) for row in layout.body]
    gone = [entry for entry in rows if _has_left(table, layout, entry)]
    found = [
        entry for entry in rows if _is_pupil(table, layout, entry) and not _has_left(table, layout, entry)
    ]
    found = _once_each(_without_titles(table, layout, found))
    chosen = {entry.row: entry for entry in [*(each for each in rows if each.row in wanted.put_back), *found]}
    groups = sorted({entry.group for entry in found} - {""})
    if wanted.group and wanted.group.casefold() not in map(str.casefold, groups):
        cure = (
            f"choose from {some([quoted(each) for each in groups], 30)}"
            if groups
            else "it has no such column"
        )
        raise Problem(f"The list has no class {quoted(wanted.group)}", cure)
    in_group = [entry for entry in rows if wanted.group.casefold() in ("", entry.group.casefold())]
    entries = [
        chosen[each.row] for each in in_group if each.row in chosen and each.row not in wanted.take_out
    ]
    entries = _with_bare_numbers_as_names(table, layout, [entry for entry in entries if entry.name])
    if not entries:
        raise Problem("No names were found in this list", "put one pupil on each line, or in each row")
    if len(entries) > grid.MAX_PUPILS:
        raise grid.too_many()
    for entry in entries:
        if len(entry.name) > MAX_NAME:
            raise Problem(
                f"Row {entry.row + 1}, {quoted(entry.name)}, is too long for a name (the limit is {MAX_NAME} "
                "characters)",
                "put one pupil on each line",
            )
    used = {entry.row for entry in entries}
    gone = [entry for entry in gone if entry.row not in used]
    told = {row for entry in chosen.values() for row in (entry.row, *entry.repeats)} | {
        each.row for each in gone
    }
    notes = [*table.notes, *_notes(table, layout, entries, told), *_register_notes(entries, gone)]
    left_out = [entry for entry in in_group if entry.row not in used and could_be_name(entry.name)]
    return ClassList(entries, notes, left_out, groups)


def _entry(table: Grid, layout: Layout, row: int) -> Entry:
    name = _written_name(table, layout, row)
    if written := _NUMBERED.match(name):
        name = name[written.end() :]
    if layout.number is not None:
        written = LINE_NUMBER.fullmatch(table.cell(row, layout.number)) or written
    ids = {key: cell.casefold() for key, at in layout.ids.items() if (cell := table.cell(row, at)).strip("-")}
    group = next((table.cell(row, column) for column in layout.meaning(headings.GROUP)), "")
    return Entry(name, int(written[1]) if written and written[1] else None, ids, row, (), group)


def _written_name(table: Grid, layout: Layout, row: int) -> str:
    return " ".join(cell for column in layout.names if (cell := table.cell(row, column)))


def _with_bare_numbers_as_names(table: Grid, layout: Layout, entries: list[Entry]) -> list[Entry]:
    """`6. Sam` is pupil 6 in any list, but `50 Cent` is a name unless the whole list is numbered."""
    written = [_written_name(table, layout, entry.row) for entry in entries]
    if all(map(_NUMBERED.match, written)):
        return entries
    return [
        replace(entry, name=name, number=entry.number if layout.number is not None else None)
        if _BARE_NUMBER.match(name) and name != entry.name
        else entry
        for entry, name in zip(entries, written, strict=True)
    ]


def _once_each(entries: list[Entry]) -> list[Entry]:
    """Rows with the same name and the same ids are one pupil. With no ids they may be namesakes."""
    first: dict[object, Entry] = {}
    for entry in entries:
        key = (loosely(entry.name), *sorted(entry.school_ids.items())) if entry.school_ids else entry.row
        first[key] = replace(first[key], repeats=(*first[key].repeats, entry.row)) if key in first else entry
    return list(first.values())


def _has_left(table: Grid, layout: Layout, entry: Entry) -> bool:
    for column in layout.meaning(headings.STATUS):
        said = words(table.cell(entry.row, column))
        is_yes_or_no = "stat" not in headings.key(layout.heading(column))
        if _LEFT.intersection(said) or said[:1] == ["not"] or (is_yes_or_no and _NO.intersection(said)):
            return True
    return False


def _is_pupil(table: Grid, layout: Layout, entry: Entry) -> bool:
    def says(meaning: str) -> set[str]:
        return {headings.key(table.cell(entry.row, column)) for column in layout.meaning(meaning)}

    return (
        could_be_name(entry.name)
        and loosely(entry.name) not in _NOT_PUPILS
        and (layout.header is None or table.rows[entry.row] != table.rows[layout.header])
        and not says(headings.ROLE) & _STAFF
        and not _is_section(entry.name)
    )


def _is_section(name: str) -> bool:
    """Such as `Girls:` or `Boys (12)`."""
    said = [word for word in words(name) if not word.isdecimal()]
    return len(said) == 1 and said[0] in _SECTIONS


def _is_name_with_odd_surname(name: str) -> bool:
    """`Franz List` and `Klass, Anna`, but not `Class List` or `Klasse Sonne`."""
    said = words(" ".join(reversed(name.split(","))))
    is_plain = len(said) > 1 and all(map(str.isalpha, said)) and _TITLE_WORDS.isdisjoint(said[:-1])
    return is_plain and said[-1] in _ALSO_SURNAMES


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
        if _is_name_with_odd_surname(entry.name) and not (apart or unlike):
            return False
        return not (entry.school_ids or entry.number) and bool(
            worded or (marked and (apart or unlike or ":" in entry.name))
        )

    start, end = 0, len(entries)
    while layout.header is None and start < end - 1 and is_title(entries[start], entries[start + 1]):
        start += 1
    while start < end - 1 and is_title(entries[end - 1], entries[end - 2]):
        end -= 1
    return entries[start:end]


def _notes(table: Grid, layout: Layout, entries: list[Entry], told: set[int]) -> Iterator[str]:
    """`told` are the rows that are pupils, or that another note accounts for."""
    used = told | {layout.header}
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
    if garbled := [
        quoted(entry.name) for entry in entries if re.search(r"[?\ufffd]|Ã[\xa0-\xbf]", entry.name)
    ]:
        yield f"Letters seem to be lost in {some(garbled)}: save the original as Excel (.xlsx) instead."


def _register_notes(entries: list[Entry], gone: list[Entry]) -> Iterator[str]:
    if gone:
        yield f"Left out, as the file says that they have left: {some([each.name for each in gone], 40)}."
    if repeated := [each.name for each in entries if each.repeats]:
        yield f"On more than one row with the same id, and taken once: {some(repeated, 40)}."
    if len(groups := sorted({entry.group for entry in entries} - {""})) > 1:
        yield (
            f"The list covers {len(groups)} classes ({some([quoted(each) for each in groups])}), "
            "all read as one: to keep them apart, take one at a time."
        )


def _gist(table: Grid, layout: Layout, row: int) -> str:
    name = " ".join(table.cell(row, column) for column in layout.names).strip()
    is_above = layout.header is not None and row < layout.header
    return name if name and not is_above else next(cell for cell in table.rows[row] if cell)
