"""Chooses the gradebook column that the marks go in, or adds one. Asks when the choice is in doubt."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from dicebox.classroom.classes import checked_name
from dicebox.common.errors import Action, Problem
from dicebox.common.text import quoted, some, words
from dicebox.exports import grade_headings
from dicebox.exports.csv_and_json import as_text
from dicebox.exports.grade_sheet import PERCENT, GradeSheet
from dicebox.sheets import headings

TITLE = "Dice Division"
NEW = "new"  # as `Request.into`: add a column, whatever the file has
_WORKSHEET_WIDTH = 20  # columns: a file for one assignment has no more
_BRIGHTSPACE_LAST = "endoflineindicator"
_LAST_COLUMNS = (_BRIGHTSPACE_LAST, "lastdownloadedfromthiscourse")  # which must stay last
_CANVAS_TOTAL = re.compile(
    r"(current|final) (score|points|grade)|^override (score|grade|status)$", re.IGNORECASE
)
_CANVAS_OWN = ("student", "id", "sisuserid", "sisloginid", "integrationid", "rootaccount", "section")
# Moodle in any language: `Aufgabe: Dice Division (Punkte)`.
_TRANSLATED_MOODLE = re.compile(r"[^:]+: (?P<title>.+) \([^()\d]+\)")


@dataclass(frozen=True)
class Request:
    """What the teacher has said about the column."""

    title: str | None = None  # to look for, and to give a new column
    into: str | None = None  # a heading, a number from 1, or NEW
    out_of: str | None = None


@dataclass(frozen=True)
class Target:
    column: int  # from 0
    title: str
    out_of: Decimal
    choices: dict[str, str]  # each value that `Request.into` could take, with a label for it
    is_new: bool = False
    new_cells: dict[tuple[int, int], str | Decimal] = field(default_factory=dict)  # that make a new column

    @property
    def into(self) -> str:
        return NEW if self.is_new else str(self.column + 1)


class ColumnInDoubt(Problem):
    """The teacher must confirm the column or its maximum. `guess` is the likeliest answer."""

    def __init__(self, cause: str, cure: str, action: Action, guess: Target) -> None:
        super().__init__(cause, cure, action)
        self.guess = guess


def find(sheet: GradeSheet, request: Request) -> Target:
    is_template = sheet.form_field("points possible") is not None
    default_title = "Score" if is_template else TITLE
    title = checked_name(request.title) if request.title else default_title
    out_of = _checked_maximum(request.out_of) if request.out_of else None
    if request.into:
        columns = _chosen(sheet, request.into)
        is_sure = True
    else:
        columns, is_sure = _candidates(sheet, title, request.title is None)
    if not columns:
        _check_title(sheet, title)
        return _new_column(sheet, title, out_of)
    column = columns[0]
    heading = sheet.header[column]
    if sheet.is_about_the_pupil(column):
        raise Problem(f"The column {quoted(heading)} says who each pupil is", "choose another for the marks")
    _check_title(sheet, heading)
    scale = sheet.scale(column, title)
    target = Target(column, heading or f"Column {column + 1}", out_of or scale.out_of, _choices(sheet, title))
    if len(columns) > 1 or not is_sure:
        listed = some([f"column {at + 1} ({quoted(sheet.header[at])})" for at in columns])
        if len(columns) > 1:
            cause = f"The file has {len(columns)} columns that could be for these marks, {listed}"
        else:
            cause = f"It is not clear whether these marks belong in {listed}"
        raise ColumnInDoubt(cause, "to say where they go, {action}", Action.CHOOSE_MARK_COLUMN, target)
    if scale.doubt and not out_of:
        cause = f"{quoted(target.title)} may be out of {scale.out_of} and not 100, as {scale.doubt}"
        raise ColumnInDoubt(cause, "to say what it is out of, {action}", Action.GIVE_MAXIMUM, target)
    return target


def _checked_maximum(text: str) -> Decimal:
    if not (maximum := grade_headings.number(text.strip())):
        raise Problem(f"Marks cannot be out of {quoted(text)}", "give a number above 0 and below 10,000")
    return maximum


def _chosen(sheet: GradeSheet, into: str) -> list[int]:
    """Returns the columns that the teacher may mean, or none if she asks for a new one."""
    if into in [str(at + 1) for at in range(len(sheet.header))]:
        return [int(into) - 1]
    if into == NEW:
        return []
    if found := _with_title(sheet, into) or _containing_title(sheet, into):
        return found
    listed = [f"{at + 1} for {quoted(heading)}" for at, heading in enumerate(sheet.header) if heading]
    raise Problem(
        f"The file has no column {quoted(into)}",
        f"give its number ({some(listed, 30) or f'1 to {len(sheet.header)}'}), or {NEW} to add one",
    )


def _candidates(sheet: GradeSheet, title: str, is_default_title: bool) -> tuple[list[int], bool]:
    """Returns the columns that may be ours, and whether one alone can be filled without asking."""
    if found := _with_title(sheet, title):
        return found, True
    if found := _containing_title(sheet, title):
        # Marks that are there already may be another week's, as under `Dice Division 1`.
        moodle = _TRANSLATED_MOODLE.fullmatch(heading := sheet.header[found[0]])
        name = moodle["title"] if moodle else heading.partition(" (")[0]
        is_system_heading = moodle or grade_headings.stated_maximum(heading)
        is_same_title = is_system_heading and grade_headings.has_title(name, title)
        return found, bool(is_same_title) or not sheet.values(found[0])
    usable = [at for at in range(len(sheet.header)) if sheet.could_take_marks(at)]
    assignments = (cell for at in sheet.layout.columns_of(headings.ASSIGNMENT) for cell in sheet.values(at))
    if words(title) in map(words, assignments):
        scores = sheet.layout.columns_of(headings.MARK)  # each row is one score, and these rows are ours
        return scores or [at for at in usable if not sheet.values(at)], bool(scores)
    if is_default_title and sheet.points_row() is None:
        found = [at for at in usable[:_WORKSHEET_WIDTH] if sheet.is_worksheet_column(at)]
        if found:
            is_called_grade = found[0] in sheet.layout.columns_of(headings.MARK)
            return found, is_called_grade and not sheet.values(found[0])
    if sheet.is_mentioned_above_pupils(title):
        return [at for at in usable if not sheet.values(at)], False
    return [], True


def _with_title(sheet: GradeSheet, title: str) -> list[int]:
    exact = [at for at, heading in enumerate(sheet.header) if heading.casefold() == title.casefold()]
    formatted = [at for at, heading in enumerate(sheet.header) if grade_headings.has_title(heading, title)]
    return exact or formatted


def _containing_title(sheet: GradeSheet, title: str) -> list[int]:
    found = [at for at, heading in enumerate(sheet.header) if grade_headings.contains_title(heading, title)]
    return [at for at in found if sheet.could_take_marks(at)]


def _check_title(sheet: GradeSheet, title: str) -> None:
    """Refuses a title that a gradebook system keeps for itself, or that would be run as a formula."""
    bare = grade_headings.parse(title)["title"]
    if grade_headings.is_canvas(sheet.header):
        is_reserved = bool(_CANVAS_TOTAL.search(bare)) or headings.key(bare) in _CANVAS_OWN
    else:
        is_reserved = bool(_CANVAS_TOTAL.fullmatch(bare.lower().removeprefix("unposted ")))
    is_formula = as_text(title) != title
    is_ignored = grade_headings.is_sakai_extra(title) or headings.key(title) in _LAST_COLUMNS
    if is_reserved or is_formula or is_ignored:
        raise Problem(
            f"A gradebook would not take {quoted(title)} as a title", f"choose one such as {quoted(TITLE)}"
        )


def _choices(sheet: GradeSheet, title: str) -> dict[str, str]:
    existing = {
        str(at + 1): heading or f"Column {at + 1}"
        for at, heading in enumerate(sheet.header)
        if not sheet.is_about_the_pupil(at) and headings.key(heading) not in _LAST_COLUMNS
    }
    return existing | {NEW: f"A new column, “{title}”"}


def _new_column(sheet: GradeSheet, title: str, out_of: Decimal | None) -> Target:
    table = sheet.table
    layout = sheet.layout
    choices = _choices(sheet, title)
    column = table.first_free_column()
    last = headings.key(sheet.header[-1])
    out_of = out_of or grade_headings.stated_maximum(title) or PERCENT
    cells: dict[tuple[int, int], str | Decimal] = {}
    rows = layout.body if layout.header_row is None else [layout.header_row, *layout.body]
    if last in _LAST_COLUMNS:
        column = len(sheet.header) - 1
        cells |= {(row, column + 1): table.cell(row, column) for row in rows}
    if title == grade_headings.parse(title)["title"]:  # it is in no system's format yet
        if last == _BRIGHTSPACE_LAST:
            title += " Points Grade"
        elif any(map(grade_headings.is_sakai_item, sheet.header)):
            title += f" [{out_of}]"
    cells |= {(row, column): title if row == layout.header_row else "" for row in rows}
    if (points_row := sheet.points_row()) is not None:
        cells[points_row, column] = out_of
    return Target(column, title, out_of, choices, is_new=True, new_cells=cells)
