"""Words what the teacher should know about how a class list was read, and what she should check."""

import re
from collections.abc import Iterator
from itertools import islice

from dicebox.errors import Action, Advice
from dicebox.sheets import structure
from dicebox.sheets.entry import Entry
from dicebox.sheets.layout import Layout
from dicebox.text import quoted, some

_MOST_UNUSUAL_COLUMNS = 8


def about_rows(layout: Layout, entries: list[Entry], explained: set[int]) -> Iterator[str]:
    """Says which rows were left out or look damaged. `explained` rows are pupils, or have another note."""
    table = layout.table
    used = explained | {layout.header}
    if skipped := [at for at, row in enumerate(table.rows) if row and at not in used]:
        shown = [f"row {at + 1} {quoted(_row_text(layout, at))}" for at in skipped]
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


def about_register(entries: list[Entry], leavers: list[Entry]) -> Iterator[str]:
    """Says how leavers, repeated pupils and several classes in one file were handled."""
    if leavers:
        yield f"Left out, as the file says that they have left: {some([each.name for each in leavers], 40)}."
    if repeated := [each.name for each in entries if each.repeats]:
        yield f"On more than one row with the same id, and taken once: {some(repeated, 40)}."
    if len(groups := sorted({entry.group for entry in entries} - {""})) > 1:
        yield (
            f"The list covers {len(groups)} classes ({some([quoted(each) for each in groups])}), "
            "all read as one: to keep them apart, take one at a time."
        )


def _row_text(layout: Layout, row: int) -> str:
    name = layout.name(row)
    is_above = layout.header is not None and row < layout.header
    return name if name and not is_above else next(cell for cell in layout.table.rows[row] if cell)


def doubts(layout: Layout, entries: list[Entry]) -> Iterator[Advice]:
    """Yields each thing that may have been misread, with the action that settles it."""
    yield from _about_first_and_last_rows(layout, entries)
    for column in layout.possible_name_parts[:1]:
        yield Advice(
            f"The names were read without {layout.describe(column)}",
            "if that is part of them, {action}",
            Action.CHOOSE_NAME_COLUMNS,
        )
    names = {entry.row: entry.name for entry in entries}
    for column, values in islice(structure.unusual_values(layout, list(names)), _MOST_UNUSUAL_COLUMNS):
        pupils = [f"{names[row]} ({quoted(value) if value else 'empty'})" for row, value in values.items()]
        yield Advice(
            f"Check {some(pupils, 40)}, who {'differs' if len(pupils) == 1 else 'differ'} from the others "
            f"in {layout.describe(column)}",
            "if it means that a pupil has left, {action}",
            Action.TAKE_OUT,
        )


def _about_first_and_last_rows(layout: Layout, entries: list[Entry]) -> Iterator[Advice]:
    if len(entries) < 2:
        return
    first, last, rows = entries[0], entries[-1], [entry.row for entry in entries]
    below, above = structure.TypicalPupil(layout, rows[1:]), structure.TypicalPupil(layout, rows[:-1])
    if layout.may_have_header and first.row == layout.first_row:
        # A header of several words cannot be told from a pupil, unless the rows have numbers too.
        cells = [cell for cell in layout.table.rows[first.row] if cell]
        is_only_words = len(cells) > 1 and not any(re.search(r"[\d@]", cell) for cell in cells)
        if is_only_words or below.has_odd_name(first.row):
            yield Advice(
                f"The first row, {quoted(first.name)}, was taken as a pupil",
                "if it is a heading, {action}",
                Action.SAY_HEADER,
            )
    if [entry for entry in entries if re.search(r"\d", entry.name)] == [last]:
        yield Advice(
            f"The last row, {quoted(last.name)}, was taken as a pupil",
            "if it is not one, {action}",
            Action.TAKE_OUT,
        )
    odd = [first] if below.lacks_id(first.row) else []
    odd += [last] if above.lacks_id(last.row) and above.has_odd_name(last.row) else []
    for entry in odd if len(entries) > 2 else ():
        yield Advice(
            f"{quoted(entry.name)} has no id or email address, unlike the others",
            "if it is not a pupil, {action}",
            Action.TAKE_OUT,
        )
