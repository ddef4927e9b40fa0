"""Tells pupils from other rows by the table's structure and in any language."""

import re
from collections import Counter
from collections.abc import Sequence

from dicebox.sheets.layout import EMAIL, SAMPLE, Layout, could_be_name

_MOST_ROWS_ABOVE = 6


class TypicalPupil:
    """What nearly all of these rows have in common. Another row can then be compared with it."""

    def __init__(self, layout: Layout, rows: Sequence[int]) -> None:
        self._layout = layout
        rows = [row for row in rows[:SAMPLE] if could_be_name(layout.name(row))]
        # There may be a newcomer or a total among them.
        nearly_all = len(rows) - max(1, len(rows) // 10) if len(rows) > 3 else len(rows)
        self._id_columns, self._empty_columns = [], []
        for column in layout.columns:
            values = [cell for row in rows if (cell := layout.value(row, column))]
            if not values:
                self._empty_columns.append(column)
            elif len(values) >= nearly_all and self._are_ids(column, values):
                self._id_columns.append(column)
        traits = Counter(trait for row in rows for trait in self._name_traits(row))
        self._traits = {trait for trait, count in traits.items() if count >= nearly_all}

    def lacks_id(self, row: int) -> bool:
        """True if the pupils have an id or email address, and this row has none."""
        return bool(self._id_columns) and not self._has_id(row)

    def has_odd_name(self, row: int) -> bool:
        """True for `Puntos` among names of two words, or `Puntos posibles` among `Vela, Iker`."""
        return not self._traits <= self._name_traits(row)

    def rules_out(self, row: int) -> bool:
        """One difference is not enough: a newcomer may have no id yet, and a child may have no surname."""
        has_lone_number = any(re.search(r"\d", self._layout.value(row, at)) for at in self._empty_columns)
        differences = [self.lacks_id(row), self.has_odd_name(row), has_lone_number]
        return not self._has_id(row) and differences.count(True) >= 2

    def _has_id(self, row: int) -> bool:
        return any(self._layout.value(row, column) for column in self._id_columns)

    def _are_ids(self, column: int, values: list[str]) -> bool:
        if column in self._layout.name_columns:
            return False
        if column in self._layout.id_columns.values() or column == self._layout.number_column:
            return True
        are_distinct = len(set(values)) == len(values)
        return are_distinct and all(EMAIL.fullmatch(value) or re.search(r"\d{3}", value) for value in values)

    def _name_traits(self, row: int) -> set[str]:
        name = self._layout.name(row)
        traits = {
            "a comma": "," in name,
            "several words": " " in name,
            "last word not in lower case": not name.rpartition(" ")[2].islower(),
            "no digits": not re.search(r"\d", name),
            **{f"column {at}": bool(self._layout.value(row, at)) for at in self._layout.name_columns},
        }
        return {trait for trait, is_present in traits.items() if is_present}


def rows_above_pupils(layout: Layout) -> list[int]:
    """Finds rows between the header and the first pupil, such as each assignment's date and maximum."""
    body = layout.body
    for count in range(min(_MOST_ROWS_ABOVE, len(body) - 2), 0, -1):
        typical = TypicalPupil(layout, body[count:])
        is_followed_by_pupils = sum(could_be_name(layout.name(row)) for row in body[count:][:SAMPLE]) > 1
        if is_followed_by_pupils and all(
            not could_be_name(layout.name(row)) or typical.rules_out(row) for row in body[:count]
        ):
            return body[:count]
    return []
