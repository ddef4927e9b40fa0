"""Gives a teacher's own gradebook export back, with first-try accuracy in one column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from dicebox.classroom.classes import Pupil, SchoolClass, checked_name
from dicebox.classroom.matching import match
from dicebox.errors import Problem
from dicebox.exports.plain import as_text
from dicebox.reports import progress
from dicebox.reports.progress import ENOUGH, Rate
from dicebox.sheets import class_list, tables
from dicebox.sheets.class_list import Entry
from dicebox.sheets.layout import Layout
from dicebox.sheets.tables import Grid
from dicebox.store.connection import Store
from dicebox.text import counted, quoted, words

TITLE = "Dice Division"
_EXCUSED = ("ex", "excused")


@dataclass(frozen=True)
class Mark:
    name: str
    pupil: Pupil | None  # None for a name in the file that matches nobody
    accuracy: Rate
    cell: str  # what stands in the column; blank for a pupil with no turns


@dataclass(frozen=True)
class Filled:
    data: bytes
    suffix: str  # .xlsx for a workbook, else .csv
    title: str
    marks: list[Mark]  # in the file's order
    notes: list[str]  # sentences that the teacher should read; they name everyone who was not matched

    @property
    def column(self) -> str:
        return column(self.marks)

    @property
    def count(self) -> int:
        """How many marks were written."""
        return sum(mark.accuracy.turns > 0 and mark.cell.casefold() not in _EXCUSED for mark in self.marks)


def marks(
    db: Store,
    school_class: SchoolClass,
    first_day: date | None = None,
    last_day: date | None = None,
) -> list[Mark]:
    """Out of 100, for each pupil on the list, by number."""
    report = progress.of_class(db, school_class, first_day, last_day)
    rates = [(each.pupil, each.figures.accuracy) for each in report.pupils if each.pupil.listed]
    return [Mark(pupil.label, pupil, rate, str(_grade(rate, Decimal(100)))) for pupil, rate in rates]


def column(marks: Sequence[Mark]) -> str:
    """To paste: a line a pupil."""
    return "\n".join(as_text(mark.cell) if mark.cell != "-" else "-" for mark in marks)


def fill(
    db: Store,
    data: bytes,
    school_class: SchoolClass,
    first_day: date | None = None,
    last_day: date | None = None,
    title: str | None = None,
    columns: Sequence[str] = (),
) -> Filled:
    """Fills the column called `title`, adding it if need be. `columns` are as for `class_list.read`."""
    table = tables.read(data)
    layout = Layout(table, columns)
    entries = class_list.from_table(table, layout).entries
    target, title = _target(table, layout, title)
    is_new = target >= table.width
    out_of = Decimal(100) if is_new else _out_of(table, layout, target)
    report = progress.of_class(db, school_class, first_day, last_day)
    rates = {each.pupil: each.figures.accuracy for each in report.pupils}
    matched = match(entries, list(rates)).pupils
    if not matched:
        raise Problem(
            f"Nobody in this file is on the list of {school_class.name}",
            "check the class and the file, or import this file as the class list first",
        )
    changes = _new_column(table, layout, target, title) if is_new else {}
    filled = []
    for at, entry in enumerate(entries):
        pupil, cell = matched.get(at), table.cell(entry.row, target)
        rate = rates[pupil] if pupil else Rate()
        if pupil and cell.casefold() not in _EXCUSED:
            grade = changes[entry.row, target] = _grade(rate, out_of)
            cell = str(grade)
        filled.append(Mark(entry.name, pupil, rate, cell))
    notes = table.notes + list(_notes(filled, [pupil for pupil in rates if pupil.listed]))
    notes += _overwritten(table, entries, filled, target)
    if out_of != 100:
        notes.append(f"{quoted(title)} is out of {out_of} points, so the marks are too.")
    if report.simulated:
        notes.append("These marks come from simulated games.")
    return Filled(table.changed(changes), table.suffix, title, filled, notes)


def _grade(rate: Rate, out_of: Decimal) -> Decimal | str:
    if rate.percent is None:
        return ""
    # Two places at most: some importers read three as a thousands mark.
    grade = (rate.percent * out_of / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return Decimal(f"{grade.normalize():f}")


def _target(table: Grid, layout: Layout, title: str | None) -> tuple[int, str]:
    """The column and its title. Canvas writes an assignment's id after its title, which is ignored here."""
    is_template = _label(table, layout, "points possible") is not None
    title = checked_name(title) if title else "Score" if is_template else TITLE
    if as_text(title) != title or re.fullmatch(
        r"(?i)(unposted )?(final|current) (score|points|grade)", title
    ):
        raise Problem(
            f"A gradebook would not take {quoted(title)} as a title", f"choose one such as {quoted(TITLE)}"
        )
    titles = [layout.heading(at) for at in range(table.width)]
    found = [
        at
        for at, each in enumerate(titles)
        if words(title) in (words(each), words(re.sub(r"\(\d+\)$", "", each)))
        or words(each) == ["assignment", *words(title), "real"]  # as Moodle writes it
    ]
    if len(found) > 1:
        raise Problem(
            f"The file has {len(found)} columns called {quoted(title)}",
            f"give one's whole title, such as {quoted(titles[found[0]])}, or a new one",
        )
    if found and found[0] in (*layout.names, *layout.ids.values(), layout.number):
        raise Problem(
            f"The column {quoted(title)} says who each pupil is", "choose another title for the marks"
        )
    return (found[0], titles[found[0]]) if found else (table.first_free_column(), title)


def _label(table: Grid, layout: Layout, label: str) -> int | None:
    """The row above the header that begins with this label, as in PowerSchool's template."""
    return next((at for at in range(layout.header or 0) if words(table.cell(at, 0)) == label.split()), None)


def _points_row(table: Grid, layout: Layout) -> int | None:
    rows = layout.body[:5]
    return next((at for at in rows if " ".join(words(table.cell(at, 0))) in class_list.POINTS_ROWS), None)


def _out_of(table: Grid, layout: Layout, target: int) -> Decimal:
    above, below = _label(table, layout, "points possible"), _points_row(table, layout)
    cell = table.cell(above, 1) if above is not None else "" if below is None else table.cell(below, target)
    if not re.fullmatch(r"[0-9]{1,4}([.,][0-9]{1,2})?", cell):
        return Decimal(100)
    return Decimal(f"{Decimal(cell.replace(',', '.')).normalize():f}") or Decimal(100)


def _new_column(table: Grid, layout: Layout, target: int, title: str) -> dict[tuple[int, int], str | Decimal]:
    changes: dict[tuple[int, int], str | Decimal] = {(row, target): "" for row in layout.body}
    if layout.header is not None:
        changes[layout.header, target] = title
    if (points := _points_row(table, layout)) is not None:
        changes[points, target] = Decimal(100)
    return changes


def _notes(filled: list[Mark], listed: list[Pupil]) -> Iterator[str]:
    seen = {mark.pupil for mark in filled}
    matched = [mark for mark in filled if mark.pupil]
    graded = [mark for mark in matched if mark.cell.casefold() not in _EXCUSED]
    groups = {
        "Not matched to one pupil of the class, so not filled in": [m.name for m in filled if not m.pupil],
        "In the class, but not matched in this file": [pupil.label for pupil in listed if pupil not in seen],
        "Still excused": [mark.name for mark in matched if mark.cell.casefold() in _EXCUSED],
        "Blank, as they have no marked divisions": [mark.name for mark in graded if not mark.accuracy.turns],
        f"Marked on fewer than {ENOUGH} turns": [m.name for m in graded if 0 < m.accuracy.turns < ENOUGH],
    }
    return (f"{what}: {'; '.join(names)}." for what, names in groups.items() if names)


def _overwritten(table: Grid, entries: list[Entry], filled: list[Mark], target: int) -> list[str]:
    before = [table.cell(entry.row, target) for entry in entries]
    count = sum(old not in ("", "-", mark.cell) for old, mark in zip(before, filled, strict=True))
    return [f"This replaces {counted(count, 'mark')} that the column already held."] if count else []
