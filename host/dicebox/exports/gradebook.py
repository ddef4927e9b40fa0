"""Fills one column of a teacher's gradebook export with each pupil's mark."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from dicebox.classroom import row_pupils
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.known_as import KnownAs
from dicebox.common.errors import Action, Advice, Problem
from dicebox.common.text import counted, loosely, quoted
from dicebox.exports import grade_columns, grade_headings, grade_rows
from dicebox.exports.csv_and_json import as_text
from dicebox.exports.grade_sheet import PERCENT, GradeSheet
from dicebox.reports import progress
from dicebox.reports.evidence import MIN_ANSWERS
from dicebox.reports.levels import level_of
from dicebox.sheets import class_list, decoding, headings, tables
from dicebox.sheets.entry import Entry
from dicebox.sheets.grid import Grid
from dicebox.sheets.layout import Layout
from dicebox.sheets.questions import Question
from dicebox.store.connection import Store

_EXCUSED = ("ex", "excused")


@dataclass(frozen=True)
class Result:
    """What a pupil's chosen answers come to."""

    answer_count: int = 0
    level: float | None = None
    percent: int | None = None

    @property
    def why_blank(self) -> str:
        """Why there is no mark, in words that complete "they have …". Empty if there is a mark."""
        if self.percent is not None:
            return ""
        if self.level is not None:
            return "had nothing as hard as the expected step (give them the Quiz)"
        return f"fewer than {MIN_ANSWERS} marked divisions" if self.answer_count else "no marked divisions"


@dataclass(frozen=True)
class MarkRow:
    name: str
    pupil: Pupil | None  # None for a name in the file that matches nobody
    result: Result
    cell: str  # the mark, or what the cell held before if the pupil has none
    entry: Entry | None = None  # its row, if it is from a file
    question: Question | None = None  # unanswered: the row is like a pupil, but not certainly them

    @property
    def is_excused(self) -> bool:
        return self.cell.casefold() in _EXCUSED


class NobodyMatched(Problem):
    """No row is certain. The teacher can still match them by hand."""

    def __init__(self, school_class: SchoolClass, marks: list[MarkRow], advice: list[Advice]) -> None:
        self.marks = marks
        cause = f"Nobody in this file is certainly a pupil of {school_class.name}"
        super().__init__(cause, "check the class and the file, or {action}", Action.MATCH_ROWS)
        self.advice += advice


@dataclass(frozen=True)
class Filled:
    data: bytes
    suffix: str  # .xlsx for a workbook, else .csv
    target: grade_columns.Target
    marks: list[MarkRow]  # in the file's order
    notes: list[str]  # sentences that the teacher should read; they name everyone who was not matched
    doubts: list[Advice]  # what the teacher should check, and how to change it
    encoding: str | None  # of a text file
    to_remember: list[KnownAs]  # who the teacher says each row is

    @property
    def count(self) -> int:
        """How many marks were written."""
        return sum(not mark.result.why_blank and not mark.is_excused for mark in self.marks)


def marks(report: progress.ClassProgress, latest: int | None = None) -> list[MarkRow]:
    """Each listed pupil's `Level.mark` (reports/levels.py), in order of number."""
    return [
        MarkRow(pupil.label, pupil, result, str(_as_points(result, PERCENT)))
        for pupil, result in _results(report, latest).items()
        if pupil.listed
    ]


def _results(report: progress.ClassProgress, latest: int | None) -> dict[Pupil, Result]:
    """From each pupil's `latest` answers, or from all of them."""
    if latest is not None and latest < 1:
        raise Problem(f"A mark cannot rest on {latest} answers", "give a number from 1 up, such as 20")
    results = {}
    for own in report.pupils:
        answers = own.figures.answers[-latest:] if latest else own.figures.answers
        level = level_of(answers) if latest else own.level
        if level:
            results[own.pupil] = Result(len(answers), level.value, level.mark(own.expected_step))
        else:
            results[own.pupil] = Result(len(answers))
    return results


def text_to_paste(marks: Sequence[MarkRow]) -> str:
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
    *,
    into: str | None = None,
    out_of: str | None = None,
    pupil_ids: Mapping[int, str] | None = None,
    matches: Sequence[str] = (),
    header: bool | None = None,
    encoding: str | None = None,
) -> Filled:
    """Fills the column called `title`, adding it if need be.

    The teacher says who a row is in `pupil_ids` (by row, from the page) or in `matches` (the --match flags).
    See `grade_columns.Request` for `into` and `out_of`, and `Layout` for `columns` and `header`.
    It stores nothing: see `known_as.remember`.
    """
    layout, entries = read(data, title, columns, into, header, encoding)
    table = layout.table
    report = progress.of_class(db, school_class, first_day, last_day)
    results = _results(report, latest)
    identified = row_pupils.identify(db, school_class, entries, pupil_ids or {}, matches, is_gradebook=True)
    asked = {row: question for row, question in identified.questions.items() if not question.answer}
    row_marks = []
    for entry in entries:
        pupil = identified.pupils.get(entry.row)
        result = results[pupil] if pupil and pupil in results else Result()
        row_marks.append(MarkRow(entry.name, pupil, result, "", entry, asked.get(entry.row)))
    doubts = decoding.advice(table.source)
    if not identified.pupils:
        layout.check_names_are_whole()
        raise NobodyMatched(school_class, row_marks, doubts)
    sheet = GradeSheet(layout, [entry.row for entry in entries], list(identified.pupils))
    target = grade_columns.find(sheet, grade_columns.Request(title, into, out_of))
    if not target.is_new:
        grade_rows.check_is_one_assignment(layout, entries, target.column, title or grade_columns.TITLE)
    changes = dict(target.new_cells)
    replaced = 0
    for at, (entry, mark) in enumerate(zip(entries, row_marks, strict=True)):
        points = _as_points(mark.result, target.out_of)
        for row in (entry.row, *entry.repeats):
            cell = "" if target.is_new else table.cell(row, target.column)
            if not mark.result.why_blank and cell.casefold() not in _EXCUSED:
                replaced += cell.replace(",", ".") not in ("", "-", str(points))
                changes[row, target.column] = points
                cell = str(points)
            if row == entry.row:
                row_marks[at] = replace(mark, cell=cell)
    listed = [pupil for pupil in results if pupil.listed]
    notes = table.notes + list(_notes(row_marks, listed, bool(first_day or last_day)))
    if replaced:
        notes.append(f"This replaces {counted(replaced, 'mark')} that the column already held.")
    if target.out_of != 100:
        notes.append(f"{quoted(target.title)} is out of {target.out_of} points, so the marks are too.")
    if report.simulated:
        notes.append("These marks come from simulated games.")
    copy = table.changed(changes)
    to_remember = list(identified.answers.values())
    return Filled(copy, table.suffix, target, row_marks, notes, doubts, table.source.encoding, to_remember)


def read(
    data: bytes,
    title: str | None,
    columns: Sequence[str],
    into: str | None,
    header: bool | None,
    encoding: str | None,
) -> tuple[Layout, list[Entry]]:
    """Returns the gradebook's layout, and the rows that could take a mark."""
    table = tables.read(data, encoding)
    title = title or grade_columns.TITLE
    if not table.suffix:
        raise Problem(
            "This kind of file can be read, but not filled in",
            "save it as Excel (.xlsx) or CSV, and use that",
        )
    if header is None and _has_heading(table, [title, into or ""]):
        header = True
    layout = Layout(table, columns, header)
    grade_rows.keep_assignment(layout, title)
    return layout, class_list.from_layout(layout).entries


def matching_hints(marks: Sequence[MarkRow]) -> Iterator[str]:
    """Tells the command's user how to match each row that is not matched."""
    yield from (f"{mark.question.sentence()}." for mark in marks if mark.question)
    if strangers := [mark.name for mark in marks if not (mark.pupil or mark.question)]:
        yield f'If a row is a pupil after all, add --match "{strangers[0]}=PUPIL", with their name or number.'


def _has_heading(table: Grid, titles: list[str]) -> bool:
    """Our own title reveals that there is a header, even when no other heading is a word that we know."""
    top = next((row for row in table.rows[: headings.DEEPEST] if sum(map(bool, row)) > 1), [])
    wanted = [title for title in titles if not title.isdecimal() and title != grade_columns.NEW]
    return any(grade_headings.contains_title(cell, title) for cell in top for title in wanted)


def _as_points(result: Result, out_of: Decimal) -> Decimal | str:
    if result.percent is None:
        return ""
    # Two places at most: some importers read three as a thousands mark.
    points = (result.percent * out_of / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return Decimal(f"{points.normalize():f}")


def _notes(marks: list[MarkRow], listed: list[Pupil], has_days: bool) -> Iterator[str]:
    seen = {mark.pupil for mark in marks}
    matched = [mark for mark in marks if mark.pupil]
    groups = {
        "Not matched to one pupil of the class, so not filled in": [m.name for m in marks if not m.pupil],
        "In the class, but not matched in this file": [pupil.label for pupil in listed if pupil not in seen],
        "Matched, though the names differ": [
            f"{mark.name} as {mark.pupil.label}"
            for mark in marks
            if mark.pupil and loosely(mark.name) != loosely(mark.pupil.label)
        ],
        "Still excused": [mark.name for mark in matched if mark.is_excused],
    }
    for mark in matched:
        if mark.result.why_blank and not mark.is_excused:
            outcome = "Blank" if mark.cell in ("", "-") else "Left with your own mark"
            days = " on these days" if has_days else ""
            groups.setdefault(f"{outcome}, as{days} they have {mark.result.why_blank}", []).append(mark.name)
    return (f"{what}: {'; '.join(names)}." for what, names in groups.items() if names)
