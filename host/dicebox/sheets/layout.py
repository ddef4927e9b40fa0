"""Finds a table's header, and the columns that hold names, numbers and ids. Asks when in doubt."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from dicebox.common.errors import Problem
from dicebox.common.text import quoted, some, words
from dicebox.sheets import headings
from dicebox.sheets.grid import Grid
from dicebox.sheets.headings import FIRST, LAST, NAME, PARTICLE, PREFERRED, PREFERRED_LAST, PUPIL

LINE_NUMBER = re.compile(r"#?([0-9]{1,4})(?:[.)]|\.0)?")
_INSTRUCTION = re.compile(
    r"[(*\[ ]*(required|optional|mandatory|compulsory|enter|type|must|format|example|e\.g|do not|pflicht\w*|"
    r"z\. ?b|obligat\w+|facultati\w+|opcional)\b",
    re.IGNORECASE,
)
EMAIL = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
SAMPLE = 200  # rows: enough to judge a column by
_LEGAL_INSTEAD = {PREFERRED: (FIRST, PUPIL, NAME), PREFERRED_LAST: (LAST,)}  # see `_legal_column`


@dataclass(frozen=True)
class Column:
    number: int  # from 1
    heading: str
    examples: list[str]


class Ambiguous(Problem):
    """The teacher must say which columns hold the names. The page asks with `why` and `choices`."""

    def __init__(self, why: str, choices: list[Column]) -> None:
        self.why = why
        self.choices = choices
        listed = [f"{choice.number} for {quoted(choice.heading or choice.examples[0])}" for choice in choices]
        cure = (
            f"add --column and the column's number ({some(listed)}), "
            "or give it twice to join first and last names, as in --column 1 --column 2"
        )
        super().__init__(why, cure)


def could_be_name(cell: str) -> bool:
    """Not a number, a date, a ruled line or an email address."""
    return not (re.fullmatch(r"[\d\s.,:;/%#()–—-]*|[*_=`|+ -]*", cell) or EMAIL.fullmatch(cell[:200]))


def _may_be_half_a_name(name: str) -> bool:
    """One word, or capitals as in `LE GALL`. A whole Chinese or Korean name is one word, though."""
    is_east_asian = unicodedata.east_asian_width(name[0]) == "W"
    return (" " not in name or name.isupper()) and not (is_east_asian and len(name) > 2)


def _is_majority(votes: Sequence[object]) -> bool:
    return 2 * sum(map(bool, votes)) > len(votes)


def _is_instructions(row: list[str]) -> bool:
    """A template may explain each column in the row under its heading."""
    cells = [cell for cell in row if cell]
    return _is_majority([_INSTRUCTION.match(cell) or len(cell.split()) > 6 for cell in cells])


def _is_form_field(row: list[str]) -> bool:
    """Among other cells, a lone `Student` or `Name:` may be a pupil, or a label on a form."""
    is_form = row[0].endswith(":") or not all(could_be_name(cell) for cell in row if cell)
    return is_form and headings.score(row) == 1


class Layout:
    """Where a table has its header, names and ids. Rows and columns count from 0.

    The teacher may give the name columns in `chosen`, by heading or by number from 1, and say with
    `header` whether there is a row of headings.
    """

    def __init__(self, table: Grid, chosen: Sequence[str] = (), header: bool | None = None) -> None:
        self.table = table
        self.columns = range(min(table.width, headings.WIDEST))
        filled = [at for at, row in enumerate(table.rows) if row]
        top = filled[: headings.DEEPEST]
        self.first_row = self._first_row_below_title(top)  # the header, if the teacher says that there is one
        self.header_row = None if header is False else self._find_header(top, chosen)
        if header and self.header_row is None and filled:
            self.header_row = self.first_row
        self.may_have_header = header is None and self.header_row is None
        self._meanings = [headings.meaning(self.heading(at)) for at in self.columns]
        self.body = filled
        if self.header_row is not None:
            self.body = [at for at in filled if at > self.header_row]
            while len(self.body) > 1 and _is_instructions(table.rows[self.body[0]]):
                del self.body[0]

        self.is_chosen = bool(chosen)
        self.name_columns = [self._chosen_column(column) for column in chosen] or self._find_names()
        preferred = set(self.columns_of(PREFERRED, PREFERRED_LAST))
        self.uses_preferred = not chosen or not preferred.isdisjoint(self.name_columns)
        self.name_columns = [self._legal_column(at) for at in self.name_columns]
        self.preferred_columns: dict[str, int] = {}
        for meaning in (PREFERRED, PREFERRED_LAST):
            found = self.columns_of(meaning)
            if found and found[0] not in self.name_columns:
                self.preferred_columns[meaning] = found[0]

        self.body = [row for row in self.body if not self._continues_row_above(row)]
        self._name_parts = [] if chosen else self._find_possible_name_parts()
        self.id_columns = {headings.key(self.heading(at)): at for at in self.columns if self._holds_ids(at)}
        self.number_column = self._find_number()

    def heading(self, column: int) -> str:
        return "" if self.header_row is None else self.table.cell(self.header_row, column)

    def columns_of(self, *meanings: str) -> list[int]:
        """The columns whose headings mean any of these, such as `headings.FIRST`."""
        return [at for at, meaning in enumerate(self._meanings) if meaning in meanings]

    def name(self, row: int) -> str:
        return " ".join(cell for column in self.name_columns if (cell := self.table.cell(row, column)))

    def preferred_name(self, row: int, legal: str) -> str:
        """Returns the legal name, with any part that the pupil prefers in its place."""
        cells = {kind: self.value(row, at) for kind, at in self.preferred_columns.items()}
        cells = {kind: cell for kind, cell in cells.items() if cell.casefold() not in ("n/a", "none", "null")}
        first, last = cells.get(PREFERRED, ""), cells.get(PREFERRED_LAST, "")
        if not (first or last):
            return legal
        given_columns = [at for at in self.name_columns if self._meanings[at] in (FIRST, PREFERRED)]
        given = " ".join(self.value(row, at) for at in given_columns)
        has_comma = len(self.name_columns) == 1 and "," in legal
        if has_comma:
            given = legal.partition(",")[2].strip()
        elif not given:  # the first word that is not a surname in capitals
            given = next((word for word in legal.split() if legal.isupper() or not word.isupper()), "")
        family = last or legal.replace(given, "", 1).strip(", ").removeprefix(f"{first} ")
        if set(words(first)[1:]) & set(words(family)):  # it is a whole name
            return first
        return f"{family}, {first or given}" if has_comma else f"{first or given} {family}".strip()

    def column_called(self, choice: str) -> int | None:
        """Finds a column by its heading, or its number from 1."""
        for at in self.columns:
            if choice == str(at + 1) or (choice and headings.key(choice) == headings.key(self.heading(at))):
                return at
        return None

    def value(self, row: int, column: int) -> str:
        """The cell's text, but empty for the dash that some systems write in an empty cell."""
        cell = self.table.cell(row, column)
        return "" if cell == "-" else cell

    def ask_for_names(self, why: str, columns: Sequence[int]) -> Ambiguous:
        """Asks which of these columns hold the names."""
        choices = [
            Column(at + 1, self.heading(at), self._values(at)[:3])
            for at in columns
            if self._values(at) and not headings.is_secret(self.heading(at))
        ]
        return Ambiguous(why, choices)

    def check_names_are_whole(self) -> None:
        """Asks if half of each name is probably in a column whose heading we do not know."""
        if self._name_parts:
            why = f"The column {quoted(self.heading(self.name_columns[0]))} may hold only half of each name"
            raise self.ask_for_names(why, sorted([*self.name_columns, *self._name_parts]))

    def _values(self, column: int) -> list[str]:
        return [cell for row in self.body[:SAMPLE] if (cell := self.table.cell(row, column))]

    def _mostly(self, test: Callable[[str], object], column: int) -> bool:
        return _is_majority([test(value) for value in self._values(column)])

    def _first_row_below_title(self, top: list[int]) -> int:
        """A row of one cell is a title, unless most rows have only one."""
        wide = self._rows_of_several_cells(top)
        rows = wide if 2 * len(wide) >= len(top) else top
        return rows[0] if rows else 0

    def _find_header(self, top: list[int], chosen: Sequence[str]) -> int | None:
        likeliest_first = chain(
            self._rows_headed(top, chosen), self._rows_of_known_words(top), self._rows_over_numbers(top)
        )
        return next(likeliest_first, None)

    def _rows_headed(self, top: list[int], chosen: Sequence[str]) -> Iterator[int]:
        """Yields the rows that have every heading that the teacher named."""
        wanted = {headings.key(column) for column in chosen if not column.isdecimal()}
        for at in top:
            if wanted and wanted <= {headings.key(cell) for cell in self.table.rows[at][: headings.WIDEST]}:
                yield at

    def _rows_of_known_words(self, top: list[int]) -> Iterator[int]:
        rows = self.table.rows
        below = dict(pairwise(top))
        for at in sorted(top, key=lambda at: -headings.score(rows[at])):
            if headings.score(rows[at]) and (at == top[0] or not _is_form_field(rows[at])):
                # A title such as `Pupils` may stand over `Name`.
                is_title = at in below and len(rows[at]) == 1 and headings.score(rows[below[at]])
                yield below[at] if is_title else at

    def _rows_over_numbers(self, top: list[int]) -> Iterator[int]:
        """If no heading is known, a row of text above numbers or email addresses is the header."""
        wide = self._rows_of_several_cells(top)
        for column, cell in enumerate(self.table.rows[wide[0]][: headings.WIDEST] if wide else ()):
            under = [value for at in wide[1:] if (value := self.table.cell(at, column))]
            if could_be_name(cell) and under and not any(map(could_be_name, under)):
                yield wide[0]

    def _rows_of_several_cells(self, rows: list[int]) -> list[int]:
        return [at for at in rows if sum(map(bool, self.table.rows[at])) > 1]

    def _chosen_column(self, choice: str) -> int:
        if (column := self.column_called(choice)) is None:
            raise self.ask_for_names(f"The list has no column {quoted(choice)}", self.columns)
        return column

    def _legal_column(self, column: int) -> int:
        """Most pupils have no preferred name, so the legal one is read first."""
        kinds = _LEGAL_INSTEAD.get(self._meanings[column] or "", ())
        has_gaps = len(self._values(column)) < len(self.body[:SAMPLE])
        legal = [at for kind in kinds for at in self.columns_of(kind) if at not in self.name_columns]
        return legal[0] if legal and (has_gaps or self._meanings[legal[0]] in (FIRST, LAST)) else column

    def _holds_ids(self, column: int) -> bool:
        values = self._values(column)
        is_distinct = len(set(values)) == len(values)
        return self._meanings[column] == headings.ID or (
            is_distinct and headings.mentions_id(self.heading(column))
        )

    def _find_names(self) -> list[int]:
        texts = [at for at in self.columns if self._mostly(could_be_name, at)]
        first = self.columns_of(FIRST)
        last = self.columns_of(LAST) or self.columns_of(PREFERRED_LAST)
        name = [at for at in self.columns_of(NAME) if at in texts]
        pupil = [at for at in self.columns_of(PUPIL) if at in texts]
        if not (first or name or pupil):
            first = self.columns_of(PREFERRED)[:1]
        if len(name) == 1 and bool(first) != bool(last):
            if self._repeats(name[0], (first + last)[0]):
                return name
            first = first or name  # `Name` is whichever half has no column of its own
            last = last or name
        if len(first) == 1 and last:
            return first + self.columns_of(PARTICLE) + last
        candidates = pupil + name or first + last
        if not candidates:
            candidates = [at for at in texts if not self._meanings[at]]
            candidates = [at for at in candidates if not self._is_label(at, texts)] or candidates
        elif (beside := candidates[0] + 1) in texts and self._is_second_half(beside):
            candidates.append(beside)
        if len(candidates) > 1 and self.body:
            raise self.ask_for_names("More than one column could hold the pupils' names", candidates)
        return candidates

    def _find_possible_name_parts(self) -> list[int]:
        """Finds columns under unknown headings that may be the other half of the names."""
        if len(self.name_columns) != 1 or not (meaning := self._meanings[self.name_columns[0]]):
            return []
        found = self.name_columns[0]
        if meaning in (FIRST, LAST):
            nearby = list(self.columns)
            most_words = 2
        elif self._mostly(_may_be_half_a_name, found):
            nearby = [at for at in (found - 1, found + 1) if at in self.columns]
            most_words = 1
        else:
            return []

        def is_name_part(cell: str) -> bool:
            is_words = could_be_name(cell) and not re.search(r"\d", cell) and not cell.islower()
            return is_words and len(cell) > 1 and len(cell.split()) <= most_words

        def holds_names(column: int) -> bool:
            different = {cell for cell in self._values(column) if is_name_part(cell)}
            return 2 * len(different) > len(self._values(found))

        # Beside `Rufname`, `Name` is the surname. Beside `Nickname`, it is not.
        unknown = [
            at for at in nearby if not self._meanings[at] or headings.key(self.heading(at)) == "rufname"
        ]
        return [at for at in unknown if holds_names(at)]

    def _continues_row_above(self, row: int) -> bool:
        """True if the name is merged with the one above, as when a pupil has a row for each parent."""
        cells = {(row, column) for column in self.name_columns}
        return bool(cells) and cells <= self.table.merged_down

    def _is_second_half(self, column: int) -> bool:
        """True for a well-filled column with no heading, as one heading may span both halves of a name."""
        return not self.heading(column) and 2 * len(self._values(column)) > len(self._values(column - 1))

    def _is_label(self, column: int, texts: list[int]) -> bool:
        """Such as a class or an id, with a digit in every cell, or a title that has a column to itself."""
        values = self._values(column)
        fullest = max(len(self._values(at)) for at in texts)
        return all(re.search(r"\d", value) for value in values) or (len(values) == 1 and fullest > 2)

    def _repeats(self, whole: int, part: int) -> bool:
        """True if the column `whole` has full names, of which the column `part` repeats a part."""
        pairs = [(self.table.cell(row, whole), self.table.cell(row, part)) for row in self.body[:SAMPLE]]
        return _is_majority([half and half in name and half != name for name, half in pairs])

    def _find_number(self) -> int | None:
        unnamed = [at for at in range(min(self.name_columns, default=0)) if not self.heading(at)]
        candidates = self.columns_of(headings.NUMBER) + unnamed
        return next((at for at in candidates if self._mostly(LINE_NUMBER.fullmatch, at)), None)
