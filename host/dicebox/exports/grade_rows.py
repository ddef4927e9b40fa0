"""Keeps the marks out of other assignments' rows, in a gradebook that has a row for each score."""

from dicebox.common.errors import Problem
from dicebox.common.text import quoted, some, words
from dicebox.exports import grade_headings
from dicebox.sheets import class_list, headings, questions
from dicebox.sheets.entry import Entry
from dicebox.sheets.layout import Layout, could_be_name


def keep_assignment(layout: Layout, title: str) -> None:
    """If a column names each row's assignment, drops the others' rows from the layout."""
    entries = class_list.from_layout(layout).entries
    first = entries[0].row
    scores = [row for row in layout.body if row >= first]
    has_column = any(grade_headings.contains_title(layout.heading(at), title) for at in layout.columns)
    for column in layout.columns_of(headings.ASSIGNMENT) or (() if has_column else layout.columns):
        ours = [row for row in scores if (cell := layout.value(row, column)) and words(cell) == words(title)]
        if ours and could_be_name(title) and column not in layout.columns_of(headings.REMARK, headings.GROUP):
            if not all(map(layout.name, ours)):  # each name is only on the pupil's first row
                raise _other_assignments(title)
            layout.body = [row for row in layout.body if row < first] + ours
            return
    if questions.is_log(layout, entries) and not has_column:
        raise _other_assignments(title)


def check_is_one_assignment(layout: Layout, entries: list[Entry], column: int, title: str) -> None:
    """Refuses to fill a column that other assignments may share."""
    if grade_headings.contains_title(layout.heading(column), title):
        return
    for at in layout.columns_of(headings.ASSIGNMENT):
        others = sorted(filter(_is_title, {layout.value(entry.row, at) for entry in entries}))
        if at != column and any(words(other) != words(title) for other in others):
            raise _other_assignments(title, f" ({some([quoted(other) for other in others])})")
    if _has_several_scores(layout, entries):
        raise _other_assignments(title)


def _is_title(cell: str) -> bool:
    """A column that is headed `Task` may hold that task's marks instead."""
    return len(cell) > 2 and could_be_name(cell)


def _has_several_scores(layout: Layout, entries: list[Entry]) -> bool:
    """A pupil who is in two sections has two rows for one mark. Rows that differ otherwise are two marks."""
    compared = [at for at in layout.columns if not headings.mentions_class(layout.heading(at))]
    return questions.is_log(layout, entries) or any(
        layout.value(row, at) != layout.value(entry.row, at)
        for entry in entries
        for row in entry.repeats
        for at in compared
    )


def _other_assignments(title: str, examples: str = "") -> Problem:
    return Problem(
        f"This file has a row for each score{examples}, and it is unclear which are for {quoted(title)}",
        "give the assignment's title exactly as the file has it, or export that assignment alone",
    )
