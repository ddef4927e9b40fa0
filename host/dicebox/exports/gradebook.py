"""Gives a teacher's own gradebook export back, with first-try accuracy in one column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.matching import match
from dicebox.errors import Problem
from dicebox.exports import grade_columns
from dicebox.exports.plain import as_text
from dicebox.reports import progress
from dicebox.reports.evidence import ENOUGH, Rate
from dicebox.reports.judgement import in_games
from dicebox.sheets import class_list, tables
from dicebox.sheets.layout import Layout
from dicebox.store.connection import Store
from dicebox.text import counted, loosely, quoted

_EXCUSED = ("ex", "excused")


@dataclass(frozen=True)
class Mark:
    name: str
    pupil: Pupil | None  # None for a name in the file that matches nobody
    accuracy: Rate
    cell: str  # what stands in the column; as it was, for a pupil with no turns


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


def marks(report: progress.ClassProgress, latest: int | None = None) -> list[Mark]:
    """Out of 100, for each pupil on the list, by number."""
    rates = [(pupil, rate) for pupil, rate in _rates(report, latest).items() if pupil.listed]
    return [Mark(pupil.label, pupil, rate, str(_grade(rate, Decimal(100)))) for pupil, rate in rates]


def _rates(report: progress.ClassProgress, latest: int | None) -> dict[Pupil, Rate]:
    """Of each pupil's latest answers, or of them all."""
    if latest is not None and latest < 1:
        raise Problem(f"A mark cannot rest on {latest} answers", "give a number from 1 up, such as 20")
    return {each.pupil: Rate.of(in_games(each.figures.answers)[-(latest or 0) :]) for each in report.pupils}


def only_practised(report: progress.ClassProgress) -> list[str]:
    """Why a pupil who has been busy may have no mark."""
    names = [
        each.pupil.label for each in report.pupils if each.figures.answers and not each.figures.accuracy.turns
    ]
    why = "Practice gives no mark, as it keeps everybody at about four right in five. Only practised so far"
    return [f"{why}: {'; '.join(names)}."] if names else []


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
    latest: int | None = None,
) -> Filled:
    """Fills the column called `title`, adding it if need be. `columns` are as for `class_list.read`."""
    table = tables.read(data)
    layout = Layout(table, columns)
    entries = class_list.from_table(table, layout).entries
    target = grade_columns.find(table, layout, title)
    report = progress.of_class(db, school_class, first_day, last_day)
    rates = _rates(report, latest)
    matched = match(entries, list(rates), trust_ids=True).pupils
    if not matched:
        raise Problem(
            f"Nobody in this file is on the list of {school_class.name}",
            "check the class and the file, or import this file as the class list first",
        )
    changes, filled, replaced = dict(target.making), [], 0
    for at, entry in enumerate(entries):
        pupil, cells = matched.get(at), []
        rate = rates[pupil] if pupil else Rate()
        for row in (entry.row, *entry.repeats):
            cells.append("" if target.making else table.cell(row, target.column))
            if rate.turns and cells[-1].casefold() not in _EXCUSED:
                grade = changes[row, target.column] = _grade(rate, target.out_of)
                replaced += cells[-1].replace(",", ".") not in ("", "-", str(grade))
                cells[-1] = str(grade)
        filled.append(Mark(entry.name, pupil, rate, cells[0]))
    notes = table.notes + list(_notes(filled, [pupil for pupil in rates if pupil.listed]))
    notes += only_practised(report)
    if replaced:
        notes.append(f"This replaces {counted(replaced, 'mark')} that the column already held.")
    if target.out_of != 100:
        notes.append(f"{quoted(target.title)} is out of {target.out_of} points, so the marks are too.")
    if report.simulated:
        notes.append("These marks come from simulated games.")
    return Filled(table.changed(changes), table.suffix, target.title, filled, notes)


def _grade(rate: Rate, out_of: Decimal) -> Decimal | str:
    if rate.percent is None:
        return ""
    # Two places at most: some importers read three as a thousands mark.
    grade = (rate.percent * out_of / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return Decimal(f"{grade.normalize():f}")


def _notes(filled: list[Mark], listed: list[Pupil]) -> Iterator[str]:
    seen = {mark.pupil for mark in filled}
    matched = [mark for mark in filled if mark.pupil]
    graded = [mark for mark in matched if mark.cell.casefold() not in _EXCUSED]
    unmarked = [mark for mark in graded if not mark.accuracy.turns]
    groups = {
        "Not matched to one pupil of the class, so not filled in": [m.name for m in filled if not m.pupil],
        "In the class, but not matched in this file": [pupil.label for pupil in listed if pupil not in seen],
        "Matched by id, though the names differ": [
            f"{mark.name} as {mark.pupil.label}"
            for mark in filled
            if mark.pupil and loosely(mark.name) != loosely(mark.pupil.label)
        ],
        "Still excused": [mark.name for mark in matched if mark.cell.casefold() in _EXCUSED],
        "Blank, as they have no marked divisions": [m.name for m in unmarked if m.cell in ("", "-")],
        "Left with your own mark, as they have no marked divisions": [
            mark.name for mark in unmarked if mark.cell not in ("", "-")
        ],
        f"Marked on fewer than {ENOUGH} turns": [m.name for m in graded if 0 < m.accuracy.turns < ENOUGH],
    }
    return (f"{what}: {'; '.join(names)}." for what, names in groups.items() if names)
