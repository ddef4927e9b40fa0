"""Finds a table's header, and the columns that hold names, numbers and ids. Asks rather than guesses."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from dicebox.errors import Problem
from dicebox.sheets import headings
from dicebox.sheets.grid import Grid
from dicebox.sheets.headings import FIRST, LAST, NAME, PARTICLE, PUPIL
from dicebox.text import quoted, some

LINE_NUMBER = re.compile(r"#?([0-9]{1,4})(?:[.)]|\.0)?")
_INSTRUCTION = re.compile(
    r"[(*\[ ]*(required|optional|mandatory|compulsory|enter|type|must|format|example|e\.g|do not|pflicht\w*|"
    r"z\. ?b|obligat\w+|facultati\w+|opcional)\b",
    re.IGNORECASE,
)
_MOST_COLUMNS = 50  # names are never further to the right


@dataclass(frozen=True)
class Column:
    number: int  # from 1
    heading: str
    examples: list[str]


class Ambiguous(Problem):
    def __init__(self, why: str, choices: list[Column]) -> None:
        self.why, self.choices = why, choices
        listed = some([f"{each.number} for {quoted(each.heading or each.examples[0])}" for each in choices])
        super().__init__(
            why,
            f"add --column and the column's number ({listed}), "
            "or give it twice to join first and last names, as in --column 1 --column 2",
        )


def could_be_name(cell: str) -> bool:
    """Not a number, a date, a ruled line or an email address."""
    return not re.fullmatch(r"[\d\s.,:;/%#()–—-]*|[*_=`|+ -]*|[^\s@]+@[^\s@]+\.\w+", cell[:200])


def _is_instructions(row: list[str]) -> bool:
    """A template may explain each column in the row under its heading."""
    cells = [cell for cell in row if cell]
    return 2 * sum(bool(_INSTRUCTION.match(cell)) or len(cell.split()) > 6 for cell in cells) > len(cells)


def _is_form_field(row: list[str]) -> bool:
    """Among other cells, a lone `Student` or `Name:` may be a pupil, or a label on a form."""
    is_form = row[0].endswith(":") or not all(could_be_name(cell) for cell in row if cell)
    return is_form and headings.score(row) == 1


class Layout:
    """`chosen` are the name columns, by heading or by number from 1. All else here counts from 0."""

    def __init__(self, table: Grid, chosen: Sequence[str] = ()) -> None:
        self._table = table
        self._columns = range(min(table.width, _MOST_COLUMNS))
        filled = [at for at, row in enumerate(table.rows) if row]
        self.header = self._find_header(filled, chosen)
        self._meanings = [headings.meaning(self.heading(at)) for at in self._columns]
        self.body = [at for at in filled if self.header is None or at > self.header]
        while self.header is not None and len(self.body) > 1 and _is_instructions(table.rows[self.body[0]]):
            del self.body[0]
        self.names = [self._chosen(each) for each in chosen] or self._find_names()
        self.ids = {headings.key(self.heading(at)): at for at in self.meaning(headings.ID)}
        self.number = self._find_number()

    def heading(self, column: int) -> str:
        return "" if self.header is None else self._table.cell(self.header, column)

    def meaning(self, *meanings: str) -> list[int]:
        return [at for at, meaning in enumerate(self._meanings) if meaning in meanings]

    def _values(self, column: int) -> list[str]:
        return [cell for row in self.body[:200] if (cell := self._table.cell(row, column))]

    def _mostly(self, test: Callable[[str], object], column: int) -> bool:
        values = self._values(column)
        return 2 * sum(bool(test(value)) for value in values) > len(values)

    def _find_header(self, filled: list[int], chosen: Sequence[str]) -> int | None:
        top = filled[: headings.DEEPEST]
        found = chain(
            self._rows_headed(top, chosen), self._rows_of_known_words(top), self._rows_over_numbers(top)
        )
        return next(found, None)

    def _rows_headed(self, top: list[int], chosen: Sequence[str]) -> Iterator[int]:
        """Those that have every heading that the teacher named."""
        wanted = {headings.key(each) for each in chosen if not each.isdecimal()}
        for at in top if wanted else ():
            if wanted <= {headings.key(cell) for cell in self._table.rows[at][:_MOST_COLUMNS]}:
                yield at

    def _rows_of_known_words(self, top: list[int]) -> Iterator[int]:
        rows = self._table.rows
        below = dict(pairwise(top))
        for at in sorted(top, key=lambda at: -headings.score(rows[at])):
            if headings.score(rows[at]) and (at == top[0] or not _is_form_field(rows[at])):
                # A title such as `Pupils` may stand over `Name`.
                is_title = at in below and len(rows[at]) == 1 and headings.score(rows[below[at]])
                yield below[at] if is_title else at

    def _rows_over_numbers(self, top: list[int]) -> Iterator[int]:
        """With no word that we know, a header is text that stands over numbers or addresses."""
        wide = [at for at in top if sum(map(bool, self._table.rows[at])) > 1]
        for column, cell in enumerate(self._table.rows[wide[0]][:_MOST_COLUMNS] if wide else ()):
            under = [value for at in wide[1:] if (value := self._table.cell(at, column))]
            if could_be_name(cell) and under and not any(map(could_be_name, under)):
                yield wide[0]

    def _chosen(self, choice: str) -> int:
        for at in self._columns:
            if choice == str(at + 1) or (choice and headings.key(choice) == headings.key(self.heading(at))):
                return at
        raise self._ask(f"The list has no column {quoted(choice)}", self._columns)

    def _find_names(self) -> list[int]:
        texts = [at for at in self._columns if self._mostly(could_be_name, at)]
        first, last = self.meaning(FIRST), self.meaning(LAST)
        name, pupil = ([at for at in self.meaning(kind) if at in texts] for kind in (NAME, PUPIL))
        if len(name) == 1 and bool(first) != bool(last):
            if self._repeats(name[0], (first + last)[0]):
                return name
            first, last = first or name, last or name
        if len(first) == 1 and last:
            return first + self.meaning(PARTICLE) + last
        candidates = pupil + name or first + last
        if not candidates:
            candidates = [at for at in texts if not self._meanings[at]]
            candidates = [at for at in candidates if not self._is_label(at, texts)] or candidates
        elif (beside := candidates[0] + 1) in texts and self._continues(beside):
            candidates.append(beside)
        if len(candidates) > 1:
            raise self._ask("More than one column could hold the pupils' names", candidates)
        return candidates

    def _continues(self, column: int) -> bool:
        """One heading may span the two halves of a name."""
        return not self.heading(column) and 2 * len(self._values(column)) > len(self._values(column - 1))

    def _is_label(self, column: int, texts: list[int]) -> bool:
        """Such as a class or an id, with a digit in every cell, or a title that has a column to itself."""
        values = self._values(column)
        fullest = max(len(self._values(at)) for at in texts)
        return all(re.search(r"\d", value) for value in values) or (len(values) == 1 and fullest > 2)

    def _repeats(self, whole: int, part: int) -> bool:
        pairs = [(self._table.cell(row, whole), self._table.cell(row, part)) for row in self.body[:200]]
        return 2 * sum(bool(half) and half in name and half != name for name, half in pairs) > len(pairs)

    def _find_number(self) -> int | None:
        unnamed = [at for at in range(min(self.names, default=0)) if not self.heading(at)]
        candidates = self.meaning(headings.NUMBER) + unnamed
        return next((at for at in candidates if self._mostly(LINE_NUMBER.fullmatch, at)), None)

    def _ask(self, why: str, columns: Sequence[int]) -> Ambiguous:
        secret = [at for at in columns if "passwor" in headings.key(self.heading(at))]
        choices = [
            Column(at + 1, self.heading(at), self._values(at)[:3]) for at in columns if at not in secret
        ]
        return Ambiguous(why, [choice for choice in choices if choice.examples])
