"""The doubts about which rows of a list are pupils, each worded once for both the page and the command."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dicebox.common.errors import Advice, Problem
from dicebox.common.text import digest, quoted, some, words
from dicebox.sheets import headings
from dicebox.sheets.entry import Entry
from dicebox.sheets.groups import Chosen, Split
from dicebox.sheets.layout import Layout
from dicebox.sheets.structure import TypicalPupil

PUT_BACK, TAKE_OUT = "back", "out"  # answers about a row
ONE, SEVERAL = "one", "several"  # how many pupils a repeated name is
_MOST_ASKED = 40


@dataclass(frozen=True)
class Question:
    """A doubt that would change who is in the class. Nothing is saved while one is unanswered."""

    field: str  # of the page's form
    text: str
    flags: str  # how to answer on the command line
    choices: dict[str, str]  # each answer's label on the page
    likely: str  # empty if no answer is likelier than another
    rows: Sequence[int] = ()  # if these are all pupils of the class already, she has answered it before
    answer: str = ""  # empty until there is one
    column: int | None = None  # of the classes, if it asks which class
    key: str = ""  # the same for the same doubt in a later file, if its answer is to be remembered

    def sentence(self) -> str:
        """For the command line, without its full stop."""
        return f"{self.text} To answer, {self.flags}"


class Unanswered(Problem):
    """Has a line for each question. The page asks them in its preview."""

    def __init__(self, questions: list[Question]) -> None:
        lines = [question.sentence() for question in questions[:_MOST_ASKED]]
        lines[0] = f"Nothing is saved yet. {lines[0]}"
        self.advice = [Advice(line) for line in lines]


def row_field(row: int) -> str:
    return f"row-{row}"


def about_classes(splits: Sequence[Split], entries: list[Entry], chosen: Chosen) -> Iterator[Question]:
    if split := next((split for split in splits if split.holds_classes), None):
        text = f"The column {quoted(split.heading)} has several classes: {split}. Which do you want?"
        flags = (
            f"add --only {quoted(max(split.counts, key=bool))} or another, or --yes to take them all as one"
        )
        choices = {split.choice(value): value for value in split.counts}
        rows = [entry.row for entry in entries]
        answer = "chosen" if split.column in chosen else ""
        yield Question("only", text, flags, choices, "", rows, answer, split.column)


def about_ends(layout: Layout, entries: list[Entry]) -> Iterator[Question]:
    """Asks about a first row that may be a heading or a title, and a last row that may be a total."""

    def ask(entry: Entry, other: str, flags: str, likely: str) -> Question:
        text = f"Is {quoted(entry.name)}, in row {entry.row + 1}, a pupil or {other}?"
        choices = {PUT_BACK: "A pupil", TAKE_OUT: other.capitalize()}
        key = digest(other, entry.name)
        return Question(row_field(entry.row), text, flags, choices, likely, [entry.row], key=key)

    if len(entries) < 2:
        return
    first = entries[0]
    last = entries[-1]
    rows = [entry.row for entry in entries]
    below = TypicalPupil(layout, rows[1:])
    above = TypicalPupil(layout, rows[:-1])
    cells = [cell for cell in layout.table.rows[first.row] if cell]
    # Headings cannot be told from a pupil's row, unless that has numbers too.
    is_only_words = len(cells) > 1 and not any(re.search(r"[\d@]", cell) for cell in cells)
    has_gap_below = rows[1:3] == [first.row + 2, first.row + 3]
    is_odd = below.has_odd_name(first.row) or has_gap_below
    may_be_heading = (is_odd or is_only_words) and not re.search(r"[=<>@]", first.name)
    or_delete = "add --yes if it is a pupil, or else delete that row"
    if layout.may_have_header and first.row == layout.first_row and may_be_heading:
        flags = "add --no-header if it is a pupil, or else --header"
        yield ask(first, "a heading", flags, TAKE_OUT if is_odd else PUT_BACK)
    elif len(rows) > 2 and below.lacks_id(first.row):
        yield ask(first, "a heading", or_delete, PUT_BACK)
    has_count = [entry for entry in entries if any(map(str.isdecimal, words(entry.name)))] == [last]
    if has_count or (len(rows) > 2 and above.lacks_id(last.row) and above.has_odd_name(last.row)):
        yield ask(last, "a total", or_delete, PUT_BACK)


def about_surnames(layout: Layout, entries: list[Entry]) -> Iterator[Question]:
    surnames = [at for at in layout.columns_of(headings.LAST) if at in layout.name_columns]
    alone = [
        entry
        for entry in entries
        if entry.name == " ".join(filter(None, (layout.table.cell(entry.row, at) for at in surnames)))
        and "," not in entry.name
    ]
    if 2 * len(alone) > len(entries) and not layout.is_chosen:
        text = f"The list has only surnames, such as {quoted(alone[0].name)}. Is that what you want?"
        flags = "add --yes if so, or else choose the names with --column, or use a file that has first names"
        key = digest("surnames", *map(layout.heading, layout.columns))
        yield Question("surnames", text, flags, {"yes": "Use surnames alone"}, "yes", [alone[0].row], key=key)


def about_repeats(layout: Layout, entries: list[Entry]) -> Iterator[Question]:
    """Asks about one name on several rows, with no id or number to part them."""
    rows: defaultdict[object, list[Entry]] = defaultdict(list)
    for entry in entries:
        rows[entry.identity()].append(entry)
    if repeated := [same for same in rows.values() if len(same) > 1]:
        names = some([f"{quoted(same[0].name)} is on {len(same):,} rows" for same in repeated])
        is_one = is_log(layout, entries)  # then other names will repeat in next week's file
        yield Question(
            "repeats",
            f"{names}. Is that one child on several rows, or several children with one name?",
            "add --merge-repeats for one child, or --keep-repeats for several",
            {ONE: "One child for each name", SEVERAL: "A child for each row"},
            ONE if is_one else SEVERAL,
            [entry.row for same in repeated for entry in same],
            key=digest("repeats", *(map(layout.heading, layout.columns) if is_one else [names])),
        )


def is_log(layout: Layout, entries: list[Entry]) -> bool:
    """True if names repeat too often to be namesakes, as with a row for each lesson or score."""
    repeats = len(entries) - len({entry.name for entry in entries})
    return layout.table.width > 1 and 3 * repeats > len(entries)
