"""A gradebook's table, seen as columns of marks: what each holds, and what it is out of."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from dicebox.common.errors import Problem
from dicebox.common.text import quoted, words
from dicebox.exports import grade_headings
from dicebox.exports.grade_headings import number
from dicebox.sheets import headings
from dicebox.sheets.layout import SAMPLE, Layout
from dicebox.sheets.non_pupils import POINTS_ROWS
from dicebox.sheets.structure import TypicalPupil

PERCENT = Decimal(100)
_NUMBER_KINDS = ("", "score", "percentage", "numeric", "points", "percent")
_SMALLEST_GUESS = 5  # a smaller number on every row is a school year or a period
_LARGEST_GUESS = 1000  # a larger number is a year or an id
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_DATE = re.compile(r"\d+([-./])\d+\1\d+")
_NEARBY = 5  # columns
_MAXIMUM_WORD = re.compile(r"\b(m[aá]x|mak[sx]|макс|possible)", re.IGNORECASE)
_SMALL_SCALES = (Decimal(10), Decimal(20))


class Scale(NamedTuple):
    """What a column is out of. With a `doubt`, that is only a guess, which the teacher must confirm."""

    out_of: Decimal
    doubt: str = ""


class GradeSheet:
    """`pupil_rows` were read as pupils, and `matched_rows` are those of them who are in the class."""

    def __init__(self, layout: Layout, pupil_rows: list[int], matched_rows: list[int]) -> None:
        self.layout = layout
        self.table = layout.table
        self.header = [layout.heading(at) for at in range(self.table.width)]
        self._matched = sorted(matched_rows)[:SAMPLE]
        self._pupils = pupil_rows[:SAMPLE]
        self._about_the_pupil = {*layout.name_columns, *layout.columns_of(*headings.ABOUT_THE_PUPIL)}
        pupils = set(pupil_rows)
        others = [row for row in layout.body if row not in pupils]
        # Rows that are not pupils. Those above the pupils may hold each column's date or maximum.
        self._above = [row for row in others if row < pupil_rows[0]][: headings.DEEPEST]
        self._below = [row for row in others if row > pupil_rows[-1]][: headings.DEEPEST]
        self._over_header = [row for row in range(layout.header_row or 0) if self.table.rows[row]]

    def is_about_the_pupil(self, column: int) -> bool:
        return column in self._about_the_pupil

    def values(self, column: int) -> list[str]:
        """The class's cells in this column, but for the empty ones."""
        return [cell for row in self._matched if (cell := self.layout.value(row, column))]

    def could_take_marks(self, column: int) -> bool:
        """False for a column of names, ids, remarks or other words."""
        not_for_marks = self.layout.columns_of(headings.OTHER, headings.REMARK)
        if self.is_about_the_pupil(column) or column in not_for_marks:
            return False
        wordy = sum(len(cell) > 7 for cell in self.values(column))
        return bool(self.header[column]) and 2 * wordy <= len(self._matched)

    def form_field(self, label: str) -> str | None:
        """The value beside this label above the header, as in PowerSchool's template."""
        rows = (row for row in self._over_header if words(self.table.cell(row, 0)) == label.split())
        return next((self.table.cell(row, 1) for row in rows), None)

    def is_mentioned_above_pupils(self, title: str) -> bool:
        cells = (cell for row in self._over_header + self._above for cell in self.table.rows[row][:SAMPLE])
        return any(grade_headings.contains_title(cell, title) for cell in cells)

    def points_row(self) -> int | None:
        """The row above the pupils that gives each column's maximum, if just one could."""
        rows = self.table.rows
        for row in self._above:
            if any(" ".join(words(cell)) in POINTS_ROWS for cell in rows[row][: headings.WIDEST]):
                return row
        numeric = [row for row in self._above if any(map(_plausible_maximum, rows[row]))]
        return numeric[0] if len(numeric) == 1 else None

    def scale(self, column: int, title: str = "") -> Scale:
        """Numbers within `title`, such as the 3 of `Week 3`, are not taken for the maximum."""
        heading = self.header[column]
        points_row = self.points_row()
        points = "" if points_row is None else self.table.cell(points_row, column)
        kind = self.form_field("score type") or grade_headings.parse(heading).get("kind", "")
        if kind.casefold() not in _NUMBER_KINDS or "read only" in points:
            raise Problem(
                f"The column {quoted(heading)} does not take points ({kind or 'it is read only'})",
                "make one in your gradebook that does, and export that",
            )
        if kind.casefold() == "percent":
            return Scale(PERCENT)
        stated = (
            grade_headings.stated_maximum(heading)
            or number(self.form_field("points possible") or "")
            or number(points)
            or self._own_maximum_in_brackets(heading)
        )
        if stated:
            return Scale(stated)
        if beside := self.maximum_column(column):
            return Scale(PERCENT) if beside.out_of == PERCENT else beside
        guess = next(self._guesses(column, title), None)
        return guess if guess and guess.out_of != PERCENT else Scale(PERCENT)

    def maximum_column(self, column: int) -> Scale | None:
        """Looks for a column with one number all the way down, like Moodle's `Maximum grade`.

        It is the next one, or one nearby whose heading says that it is the maximum of this column.
        """
        nearby = range(max(0, column - _NEARBY), min(len(self.header), column + _NEARBY + 1))
        named = [
            at
            for at in nearby
            if at != column
            and _MAXIMUM_WORD.search(self.header[at])
            and grade_headings.contains_title(self.header[at], self.header[column])
        ]
        return next(filter(None, map(self._as_maximum, [*named, column + 1])), None)

    def _as_maximum(self, column: int) -> Scale | None:
        """Returns the number that this column repeats, unless it is an assignment of its own."""
        if not (0 <= column < len(self.header) and self.could_take_marks(column)):
            return None
        heading = self.header[column]
        if grade_headings.stated_maximum(heading) or any(self.table.cell(row, column) for row in self._above):
            return None
        values = Counter(number(self.table.cell(row, column)) for row in self._pupils)
        ((value, count),) = values.most_common(1)
        if not value or value > _LARGEST_GUESS:
            return None
        says_maximum = _MAXIMUM_WORD.search(heading)
        is_constant = len(values) == 1
        if says_maximum and is_constant:
            return Scale(value)
        is_likely = count > 1 and (value >= _SMALLEST_GUESS or self._has_program_written_numbers(column))
        if says_maximum or (is_constant and is_likely):
            return Scale(value, f"the column {quoted(heading)} has {value} all the way down")
        return None

    def is_worksheet_column(self, column: int) -> bool:
        """A file for one assignment has no title in it, but a column for marks and one with their maximum."""
        heading = self.header[column]
        marks = self.values(column)
        if grade_headings.stated_maximum(heading) or not all(re.match(r"\d", mark) for mark in marks):
            return False
        if not (scale := self.maximum_column(column)):
            return False
        if self._has_program_written_numbers(column + 1):
            return True
        is_round = scale.out_of >= 10 and scale.out_of % 5 == 0
        return not marks and (not scale.doubt or (is_round and len(self._pupils) > 2))

    def _has_program_written_numbers(self, column: int) -> bool:
        """10.00 suggests a system's export, as a teacher would type 10."""
        return any(re.search(r"[.,]00$", cell) for cell in self.values(column))

    def _own_maximum_in_brackets(self, heading: str) -> Decimal | None:
        """A teacher's `Quiz (20)` is out of 20, but in Canvas the number is the assignment's id."""
        if self.points_row() is not None or grade_headings.is_canvas(self.header[:9]):
            return None
        value = number(grade_headings.parse(heading).get("id", ""))
        return value if value and value <= PERCENT else None

    def _guesses(self, column: int, title: str) -> Iterator[Scale]:
        """Yields the numbers in the file that may be the column's maximum, likeliest first."""
        name = grade_headings.parse(self.header[column])["title"]
        extra = re.sub(re.escape(title), " ", name, count=1, flags=re.IGNORECASE) if title else name
        for text in reversed(_NUMBER.findall(_DATE.sub(" ", extra))):
            if (value := _plausible_maximum(text)) and words(name) != words(title):
                yield Scale(value, f"its heading has the number {value}")
        if (left := self._as_maximum(column - 1)) and left.out_of % 10 == 0:  # it may be another column's
            yield Scale(left.out_of, f"the column before it has {left.out_of} all the way down")
        marks = [mark for cell in self.values(column) if (mark := number(cell))]
        for row, at in self._cells_that_may_hold_maximum(column, has_marks=bool(marks)):
            numbers = _NUMBER.findall(self.table.cell(row, at))  # one in `10 pts`, but more in a date
            value = _plausible_maximum(numbers[0]) if len(numbers) == 1 else None
            if value and value >= max(marks, default=0):
                yield Scale(value, f"row {row + 1} has the number {value}")
        if len(marks) > 1 and max(marks) <= _SMALL_SCALES[-1]:
            scale = next(top for top in _SMALL_SCALES if max(marks) <= top)
            yield Scale(scale, f"none of its marks is over {scale}")

    def _cells_that_may_hold_maximum(self, column: int, has_marks: bool) -> Iterator[tuple[int, int]]:
        # A row that was read as a pupil may be the points row after all, if it is nobody in the class.
        strangers = [row for row in self._pupils[:3] if row < self._matched[0]]
        if has_marks:  # then a number may well be a pupil's mark, and one below the pupils an average
            typical = TypicalPupil(self.layout, self._matched)
            rows = [row for row in strangers if typical.lacks_id(row) or typical.has_odd_name(row)]
        else:
            rows = strangers + self._below
        points_row = self.points_row()
        above = self._above if points_row is None else [points_row]
        yield from ((row, column) for row in above + rows)
        # Above the header, a title such as `Class 4A` is far likelier than a maximum with words round it.
        yield from ((row, column) for row in self._over_header if number(self.table.cell(row, column)))
        for row in self._over_header:  # a form's field, such as `Puntos posibles:,10`
            label = self.table.cell(row, 0)
            if label.endswith(":") and not headings.meaning(label) and number(self.table.cell(row, 1)):
                yield row, 1


def _plausible_maximum(text: str) -> Decimal | None:
    value = number(text)
    return value if value and value <= _LARGEST_GUESS else None
