"""Reads the pupils out of a class list, and says what it left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dicebox.errors import Advice, Problem
from dicebox.sheets import decoding, headings, limits, list_notes, non_pupils, structure, tables
from dicebox.sheets.entry import Entry
from dicebox.sheets.grid import Grid
from dicebox.sheets.layout import LINE_NUMBER, Ambiguous, Layout, could_be_name
from dicebox.text import MAX_NAME, loosely, quoted, some

__all__ = ["Ambiguous", "ClassList", "Entry", "Wanted", "from_layout", "read"]

_NUMBERED = re.compile(r"(?:[(#]?([0-9]{1,4})(?: ?[.):–-] ?| )|[-*•·–] )(?=[^\d\s])")
_BARE_NUMBER = re.compile(r"[0-9]+(?: |-|–)(?![ .):–-])")


@dataclass(frozen=True)
class ClassList:
    entries: list[Entry]
    notes: list[str] = field(default_factory=list)  # sentences that the teacher should read
    left_out: list[Entry] = field(default_factory=list)  # rows that the teacher could put back
    groups: list[str] = field(default_factory=list)  # the classes that the file covers
    doubts: list[Advice] = field(default_factory=list)  # what the teacher should check, and how to change it
    layout: Layout | None = None  # how the table was read, if the list came from one


@dataclass(frozen=True)
class Wanted:
    """The teacher's corrections to which rows are pupils."""

    put_back: frozenset[int] = frozenset()
    take_out: frozenset[int] = frozenset()
    group: str = ""  # only this class of the file's


AS_READ = Wanted()


def read(
    data: bytes | str,
    columns: Sequence[str] = (),
    wanted: Wanted = AS_READ,
    *,
    header: bool | None = None,
    encoding: str | None = None,
) -> ClassList:
    """Reads a file's bytes, or pasted text. See `Layout` for `columns` and `header`."""
    table = tables.read(data, encoding)
    filled = [row for row in table.rows if row]
    if len(filled) == 1 and not columns and not headings.score(filled[0]):
        names = filled[0] if len(filled[0]) > 1 else filled[0][0].split(", ")
        if len(names) > 2 and all(map(could_be_name, names)):
            note = "The list is all on one line, so each part of it was taken as one pupil."
            table = Grid([[name] for name in names], [*table.notes, note], table.source)
    layout = Layout(table, columns, header)
    layout.check_names_are_whole()
    return from_layout(layout, wanted)


def from_layout(layout: Layout, wanted: Wanted = AS_READ) -> ClassList:
    limits.PUPILS.check(len(layout.body) - 2 * headings.DEEPEST)  # some rows may be titles or totals
    rows = [_entry(layout, row) for row in layout.body]
    leavers = {entry.row: entry for entry in rows if non_pupils.has_left(layout, entry)}
    skipped = {*leavers, *structure.rows_above_pupils(layout)}
    found = [entry for entry in rows if entry.row not in skipped and non_pupils.is_pupil(layout, entry)]
    found = _merge_repeats(non_pupils.without_titles(layout, found))
    groups = sorted({entry.group for entry in found} - {""})
    _check_group(wanted.group, groups)

    pupils = {entry.row: entry for entry in [*(each for each in rows if each.row in wanted.put_back), *found]}
    in_group = [entry for entry in rows if wanted.group.casefold() in ("", entry.group.casefold())]
    entries = [
        pupils[each.row] for each in in_group if each.row in pupils and each.row not in wanted.take_out
    ]
    entries = _with_bare_numbers_as_names(layout, [entry for entry in entries if entry.name])
    _check_entries(entries)

    used = {entry.row for entry in entries}
    explained = {row for entry in pupils.values() for row in (entry.row, *entry.repeats)} | set(leavers)
    notes = [
        *layout.table.notes,
        *list_notes.about_rows(layout, entries, explained),
        *list_notes.about_register(entries, [each for each in leavers.values() if each.row not in used]),
    ]
    left_out = [entry for entry in in_group if entry.row not in used and could_be_name(entry.name)]
    doubts = [*decoding.advice(layout.table.source), *list_notes.doubts(layout, entries)]
    return ClassList(entries, notes, left_out, groups, doubts, layout)


def _check_group(group: str, groups: list[str]) -> None:
    if group and group.casefold() not in map(str.casefold, groups):
        choices = some([quoted(each) for each in groups], 30)
        cure = f"choose from {choices}" if groups else "it has no such column"
        raise Problem(f"The list has no class {quoted(group)}", cure)


def _check_entries(entries: list[Entry]) -> None:
    if not entries:
        raise Problem("No names were found in this list", "put one pupil on each line, or in each row")
    limits.PUPILS.check(len(entries))
    for entry in entries:
        if len(entry.name) > MAX_NAME:
            raise Problem(
                f"Row {entry.row + 1}, {quoted(entry.name)}, is too long for a name (the limit is {MAX_NAME} "
                "characters)",
                "put one pupil on each line",
            )


def _entry(layout: Layout, row: int) -> Entry:
    table, name = layout.table, layout.name(row)
    if written := _NUMBERED.match(name):
        name = name[written.end() :]
    if layout.number is not None:
        written = LINE_NUMBER.fullmatch(table.cell(row, layout.number)) or written
    ids = {key: cell.casefold() for key, at in layout.ids.items() if (cell := table.cell(row, at)).strip("-")}
    group = next((table.cell(row, column) for column in layout.meaning(headings.GROUP)), "")
    return Entry(name, int(written[1]) if written and written[1] else None, ids, row, (), group)


def _with_bare_numbers_as_names(layout: Layout, entries: list[Entry]) -> list[Entry]:
    """`6. Sam` is pupil 6 in any list, but `50 Cent` is a name unless the whole list is numbered."""
    written = [layout.name(entry.row) for entry in entries]
    if all(map(_NUMBERED.match, written)):
        return entries
    return [
        replace(entry, name=name, number=entry.number if layout.number is not None else None)
        if _BARE_NUMBER.match(name) and name != entry.name
        else entry
        for entry, name in zip(entries, written, strict=True)
    ]


def _merge_repeats(entries: list[Entry]) -> list[Entry]:
    """Rows with the same name and the same ids are one pupil. With no ids they may be namesakes."""
    first: dict[object, Entry] = {}
    for entry in entries:
        key = (loosely(entry.name), *sorted(entry.school_ids.items())) if entry.school_ids else entry.row
        first[key] = replace(first[key], repeats=(*first[key].repeats, entry.row)) if key in first else entry
    return list(first.values())
