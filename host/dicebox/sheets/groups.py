"""Finds the columns that split a list's rows into groups, such as classes, and keeps the chosen groups."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dicebox.common.errors import Problem
from dicebox.common.text import digest, quoted, some, tidy
from dicebox.sheets import headings
from dicebox.sheets.entry import Entry
from dicebox.sheets.layout import Layout

_FEW = 8  # groups; a column of classes may have more
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "ja", "nein", "oui", "non", "sí", "x"}

Chosen = dict[int, set[str]]  # the casefolded values to keep, by column


@dataclass(frozen=True)
class Split:
    column: int  # from 0
    heading: str
    counts: dict[str, int]  # rows, by value
    holds_classes: bool

    def choice(self, value: str) -> str:
        """What `choose` takes, to keep this value."""
        return f"{self.column + 1}={value.casefold()}"

    def key(self, value: str) -> str:
        """Under which it is remembered whether this value was kept."""
        return digest(self.heading, value)

    def __str__(self) -> str:
        return some([f"{quoted(value)} {count}" for value, count in self.counts.items()], 12)


def splits(layout: Layout, entries: Sequence[Entry]) -> Iterator[Split]:
    """Yields each unused column that puts the pupils in a few groups. It never says who is in which."""
    for column in _unused_columns(layout):
        heading = layout.heading(column)
        values = [layout.value(entry.row, column) for entry in entries]
        spellings = {value.casefold(): value for value in reversed(values)}
        counts = Counter(spellings[value.casefold()] for value in values)
        holds_classes = _are_classes(heading, [value.casefold() for value in values if value])
        if holds_classes or 1 < len(counts) <= min(_FEW, (len(values) + 1) // 2):
            label = heading or f"Column {column + 1}"
            yield Split(column, label, dict(sorted(counts.items())), holds_classes)


def _are_classes(heading: str, values: list[str]) -> bool:
    different = set(values)
    if len(different) < 2 or not headings.mentions_class(heading):
        return False
    look_like_classes = all(re.search(r"\d[\W_º]*[^\W\d]", value) for value in different)  # 4A and 4B
    if headings.meaning(heading) == headings.GROUP or look_like_classes:
        return True
    is_about_work = headings.mentions_work(heading) or different <= _YES_OR_NO
    return 2 * len(different) <= len(values) + 1 and not is_about_work


def choose(layout: Layout, only: Sequence[str], offered: Sequence[Split]) -> Chosen:
    """Each of `only` is a value, or COLUMN=VALUE with the column's heading or its number from 1."""
    chosen: Chosen = {}
    cells = {at: {layout.value(row, at).casefold() for row in layout.body} for at in _unused_columns(layout)}
    for text in only:
        heading, is_paired, value = text.partition("=")
        column = layout.column_called(heading.strip()) if is_paired else None
        value = tidy(text if column is None else value).casefold()
        found = [at for at in cells if value in cells[at] and column in (None, at)]
        found = [at for at in found if headings.mentions_class(layout.heading(at))][:1] or found
        if len(found) > 1:
            raise Problem(
                f"{len(found)} columns have {quoted(text)}",
                f"put the column first, as in {quoted(f'{layout.heading(found[0]) or found[0] + 1}={text}')}",
            )
        if not found:
            likely = [split for split in offered if split.holds_classes] or offered
            values = some([quoted(value) for split in likely for value in split.counts if value], 30)
            raise Problem(f"No row of the list has {quoted(text)}", values and f"choose from {values}")
        chosen.setdefault(found[0], set()).add(value)
    return chosen


def recall(offered: Sequence[Split], earlier: Mapping[str, object]) -> Chosen:
    """Leaves out the values that were left out before. A class that is new to the file is asked about."""
    chosen = {}
    for split in offered:
        was_kept = {value.casefold(): earlier.get(split.key(value)) for value in split.counts}
        answers = set(was_kept.values())
        if True in answers and (None not in answers if split.holds_classes else False in answers):
            chosen[split.column] = {value for value in was_kept if was_kept[value] is not False}
    return chosen


def keeps(chosen: Chosen, column: int, value: str) -> bool:
    return column not in chosen or value.casefold() in chosen[column]


def _unused_columns(layout: Layout) -> list[int]:
    used = {*layout.name_columns, layout.number_column}
    used.update(layout.preferred_columns.values(), layout.id_columns.values())
    return [at for at in layout.columns if at not in used and not headings.is_secret(layout.heading(at))]
