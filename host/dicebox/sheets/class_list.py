"""Reads the pupils out of a class list, and says what it left out and what it must ask."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dicebox.common.errors import Problem
from dicebox.common.text import MAX_NAME, digest, quoted, some
from dicebox.sheets import groups, headings, limits, non_pupils, questions, structure, tables
from dicebox.sheets.entry import Entry, merge_repeats, read_entry, with_bare_numbers_as_names
from dicebox.sheets.grid import Grid
from dicebox.sheets.layout import Layout, could_be_name
from dicebox.sheets.questions import PUT_BACK, TAKE_OUT, Question, row_field

_GARBLED = re.compile(r"[?\ufffd]|Ã[\xa0-\xbf]")  # what a wrong encoding leaves of a letter


@dataclass(frozen=True)
class ImportedList:
    entries: list[Entry]
    notes: list[str] = field(default_factory=list)  # sentences that the teacher should read
    left_out: list[Entry] = field(default_factory=list)  # rows that the teacher could put back
    splits: list[groups.Split] = field(default_factory=list)  # by which she could keep only some rows
    chosen: groups.Chosen = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    layout: Layout | None = None  # how the table was read, if the list came from one
    to_remember: dict[str, Any] = field(default_factory=dict)  # for the next file's `Wanted.earlier`


@dataclass(frozen=True)
class Wanted:
    """The teacher's answers about which rows are pupils."""

    answers: Mapping[str, str] = field(default_factory=dict)  # by `Question.field`, which any row has
    only: Sequence[str] = ()  # see `groups.choose`
    as_shown: bool = False  # answers every question about rows and columns
    earlier: Mapping[str, Any] = field(default_factory=dict)  # her answers about this class's earlier files


AS_READ = Wanted()


def read(
    data: bytes | str,
    columns: Sequence[str] = (),
    wanted: Wanted = AS_READ,
    *,
    header: bool | None = None,
    encoding: str | None = None,
) -> ImportedList:
    """Reads a file's bytes, or pasted text. See `Layout` for `columns` and `header`."""
    table = tables.read(data, encoding)
    filled = [row for row in table.rows if row]
    if len(filled) == 1 and not columns and not headings.score(filled[0]):
        names = filled[0] if len(filled[0]) > 1 else filled[0][0].split(", ")
        if len(names) > 2 and all(map(could_be_name, names)):
            note = "The list is all on one line, so each part of it was taken as one pupil."
            table = Grid([[name] for name in names], [*table.notes, note], table.source)
    key = digest("columns", *max(filled[: headings.DEEPEST], key=len, default=[]))  # the headings, if any
    old_columns, old_header, was_accepted = wanted.earlier.get(key, ((), None, False))
    columns = columns or old_columns
    header = old_header if header is None else header
    layout = Layout(table, columns, header)
    is_accepted = wanted.as_shown or was_accepted
    if not is_accepted:
        layout.check_names_are_whole()
    listed = from_layout(layout, wanted)
    listed.to_remember[key] = columns, header, is_accepted
    return listed


def from_layout(layout: Layout, wanted: Wanted = AS_READ) -> ImportedList:
    limits.PUPILS.check(len(layout.body) - 2 * headings.DEEPEST)  # some rows may be titles or totals
    rows = [read_entry(layout, row) for row in layout.body]
    leavers = {entry.row for entry in rows if non_pupils.has_left(layout, entry)}
    skipped = {*leavers, *structure.rows_above_pupils(layout)}
    found = [entry for entry in rows if entry.row not in skipped and non_pupils.is_pupil(layout, entry)]
    found = non_pupils.without_titles(layout, found)
    splits = list(groups.splits(layout, found))
    recalled = {} if wanted.only or wanted.as_shown else groups.recall(splits, wanted.earlier)
    chosen = recalled or groups.choose(layout, wanted.only, splits)
    in_groups = [
        entry for entry in rows if all(groups.keeps(chosen, at, layout.value(entry.row, at)) for at in chosen)
    ]

    shown = {entry.row for entry in in_groups}
    asked = [
        _answered(question, wanted)
        for question in questions.about_ends(layout, found)
        if question.rows[0] in shown
    ]
    answers = {**wanted.answers, **{question.field: question.answer for question in asked}}
    answered = {entry.row for entry in rows if row_field(entry.row) in answers}
    taken_out = {row for row in answered if answers[row_field(row)] == TAKE_OUT}
    pupils = {entry.row for entry in found} | (answered - taken_out)
    used = pupils - taken_out
    kept = [entry for entry in in_groups if entry.row in used]
    left_out = [entry for entry in in_groups if could_be_name(entry.name) and entry.row not in used]
    entries = with_bare_numbers_as_names(layout, [entry for entry in kept if entry.name])
    entries = merge_repeats(entries, needs_ids=True)
    _check_entries(entries)

    classes = [split for split in splits if split.holds_classes and split.column in chosen]
    classes = classes or list(groups.splits(layout, kept))
    asked = [*questions.about_classes(classes, entries, chosen), *asked]
    for question in (*questions.about_surnames(layout, entries), *questions.about_repeats(layout, entries)):
        asked.append(_answered(question, wanted))
    if any(question.answer == questions.ONE for question in asked):
        entries = merge_repeats(entries, needs_ids=False)
    gone = [entry for entry in left_out if entry.row in leavers]
    notes = [*layout.table.notes, *_notes(layout, entries, gone, explained=pupils | leavers)]
    if recalled and len(in_groups) < len(rows):
        columns = some([quoted(split.heading) for split in splits if split.column in recalled])
        notes.append(f"As last time, only some rows are kept, by their {columns}.")
    to_remember: dict[str, Any] = {question.key: question.answer for question in asked if question.key}
    for split in splits:
        to_remember |= {split.key(value): groups.keeps(chosen, split.column, value) for value in split.counts}
    return ImportedList(
        entries, notes, left_out, splits, chosen, [] if wanted.as_shown else asked, layout, to_remember
    )


def _answered(question: Question, wanted: Wanted) -> Question:
    as_shown = PUT_BACK if PUT_BACK in question.choices else question.likely
    usual = as_shown if wanted.as_shown else wanted.earlier.get(question.key, "")
    return replace(question, answer=wanted.answers.get(question.field, usual))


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


def _notes(layout: Layout, entries: list[Entry], leavers: list[Entry], explained: set[int]) -> Iterator[str]:
    """Says which rows were left out or look damaged. `explained` rows are pupils or leavers."""
    rows = layout.table.rows
    header = layout.header_row

    def text(at: int) -> str:
        name = layout.name(at) if at > (header or -1) else ""
        return name or next(filter(None, rows[at]))

    if skipped := [at for at, row in enumerate(rows) if row and at not in explained and at != header]:
        yield f"Left out, as not pupils: {some([f'row {at + 1} {quoted(text(at))}' for at in skipped], 10)}."
    if leavers:
        names = some([entry.name for entry in leavers], 40)
        yield f"Left out, as the file says that they have left: {names}."
    if repeated := [entry.name for entry in entries if entry.repeats]:
        yield f"On more than one row, and taken once: {some(repeated, 40)}."
    usual = max(len(rows[entries[len(entries) // 2].row]), len(rows[header or 0]))
    wide = [quoted(entry.name) for entry in entries if len(rows[entry.row]) > usual]
    if wide and header is not None:
        yield f"There are more cells than headings beside {some(wide)}: check for names cut at a comma."
    if garbled := [quoted(entry.name) for entry in entries if _GARBLED.search(entry.name)]:
        yield f"Letters seem to be lost in {some(garbled)}: save the original as Excel (.xlsx) instead."
