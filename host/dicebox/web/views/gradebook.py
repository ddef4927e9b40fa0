"""The page that fills a column of the teacher's gradebook with marks.

Her file stays in memory, and her choices are in the page's address. So each form leads to a new address.
"""

from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, known_as, row_pupils, waiting
from dicebox.classroom.classes import SchoolClass
from dicebox.classroom.selection import Selection
from dicebox.common.errors import Problem
from dicebox.exports import gradebook
from dicebox.exports.grade_columns import ColumnInDoubt, Target
from dicebox.reports import progress
from dicebox.sheets.layout import Ambiguous
from dicebox.store.connection import Store
from dicebox.web.hub import Upload
from dicebox.web.views.common import download, go, hub, link, selection, store, typed, upload, whole_number
from dicebox.web.views.table_options import encoding_choices, header_chosen, row_answers

pages = Blueprint("gradebook", __name__, url_prefix="/files/gradebook")


@dataclass(frozen=True)
class _Attempt:
    """How far the filling of her file got."""

    filled: gradebook.Filled | None = None
    problem: Problem | None = None  # why it is not filled
    target: Target | None = None  # the column for the marks, or the likeliest one
    rows: list[gradebook.MarkRow] = field(default_factory=list)  # for her to match by hand


@pages.get("")
def index() -> ResponseReturnValue:
    """Shows the marks by pupil number or, given her file, in its order and ready to download."""
    latest = whole_number("latest")
    with store() as db:
        chosen = selection(db)
        school_class = chosen.school_class
        if not school_class:
            last = progress.played_last(db)
            return go(link(".index", last, latest=latest) if last else url_for("files.index"))
        key = request.args.get("key")
        given = hub().cached_upload(key) if key else None
        attempt = _Attempt()
        if given and not typed("days"):  # if her days have just been refused, nothing is filled
            try:
                attempt = _try_to_fill(db, given, school_class, chosen, latest)
            except Ambiguous as doubt:
                return render_template("columns.html", doubt=doubt)
        filled = attempt.filled
        if given and filled and "file" in request.args:
            return download(f"{PurePath(given.name).stem} (filled){filled.suffix}", filled.data)
        if filled:
            marks = filled.marks
        else:
            report = progress.of_class(db, school_class, chosen.first_day, chosen.last_day)
            marks = gradebook.marks(report, latest)
        return render_template(
            "gradebook.html",
            classes=classes.all_classes(db),
            selection=chosen,
            latest=latest,
            waiting=len(waiting.games(db)),
            given=given,
            marks=marks,
            pupils=[pupil for pupil in classes.pupils(db, school_class, leavers=True) if pupil.name],
            nobody=row_pupils.NEW,
            with_ids=row_pupils.with_ids,
            column=gradebook.text_to_paste(marks),
            encodings=encoding_choices(filled.encoding if filled else None),
            **vars(attempt),
        )


def _try_to_fill(
    db: Store, given: Upload, school_class: SchoolClass, chosen: Selection, latest: int | None
) -> _Attempt:
    try:
        filled = gradebook.fill(
            db,
            given.data,
            school_class,
            chosen.first_day,
            chosen.last_day,
            latest=latest,
            out_of=request.args.get("out_of"),
            pupil_ids=row_answers(request.args),
            **_how_to_read(),
        )
    except Ambiguous:
        raise  # this Problem has a page of its own
    except ColumnInDoubt as doubt:
        return _Attempt(problem=doubt, target=doubt.guess)
    except gradebook.NobodyMatched as nobody:
        return _Attempt(problem=nobody, rows=nobody.marks)
    except Problem as problem:
        return _Attempt(problem=problem)
    return _Attempt(filled, target=filled.target, rows=filled.marks)


def _how_to_read() -> dict[str, Any]:
    """The address's arguments for `gradebook.read` and `gradebook.fill`."""
    return {
        "title": request.args.get("title") or None,
        "columns": request.args.getlist("column"),
        "into": request.args.get("into"),
        "header": header_chosen(request.args),
        "encoding": request.args.get("encoding"),
    }


@pages.post("")
def take() -> ResponseReturnValue:
    """Takes a new file, or new choices for the file that is here."""
    with store() as db:
        # The next page checks the days, so that refusing them does not lose her file.
        school_class = classes.find(db, whole_number("class") or abort(404))
    if request.files.get("file"):
        choices: dict[str, Any] = {"key": hub().cache_upload(upload())}
    elif request.form.get("key") or "show" in request.form:
        choices = _choices_in_form()
    else:
        raise Problem("No file was chosen", "choose one first")
    title = request.form.get("title") or None
    return go(link(".index", school_class, title=title, latest=whole_number("latest"), **choices))


def _choices_in_form() -> dict[str, Any]:
    """Which file to fill, and how."""
    form = request.form
    choices: dict[str, Any] = {
        name: form.get(name) or None for name in ("key", "into", "out_of", "header", "encoding")
    }
    is_other_column = form.get("into") != form.get("shown_into")
    if is_other_column and form.get("out_of") == form.get("shown_out_of"):
        choices["out_of"] = None  # that maximum was the previous column's
    rows = {name: answer for name, answer in form.items() if name.startswith("row-")}
    return choices | rows | {"column": form.getlist("column")}


@pages.post("/matches")
def match_rows() -> ResponseReturnValue:
    """Remembers who the teacher says the rows are."""
    answers = row_answers(request.args) | row_answers(request.form)
    with store() as db:
        school_class = selection(db).school_class or abort(404)
        given = hub().cached_upload(request.args["key"])
        _, entries = gradebook.read(given.data, **_how_to_read())
        identified = row_pupils.identify(db, school_class, entries, answers)
        known_as.remember(db, school_class.id, identified.answers.values())
    # A row that is nobody is not stored, so the address carries it.
    arguments: dict[str, Any] = request.args.to_dict(flat=False)
    arguments |= {f"row-{row}": answer for row, answer in answers.items()}
    return go(url_for(".index", **arguments))
