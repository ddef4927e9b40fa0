"""Pages that export scores: as spreadsheets, or as a column in the teacher's gradebook."""

from datetime import date
from pathlib import PurePath
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox import exports
from dicebox.classroom import classes, known_as, waiting, who
from dicebox.common.errors import Problem
from dicebox.exports import gradebook as gradebooks
from dicebox.exports.grade_columns import ColumnInDoubt
from dicebox.reports import progress
from dicebox.sheets import class_list
from dicebox.web.views.common import (
    choice,
    download,
    go,
    hub,
    link,
    selection,
    store,
    typed,
    upload,
    whole_number,
)
from dicebox.web.views.table_options import encoding_choices, header_chosen, row_answers

pages = Blueprint("files", __name__, url_prefix="/files")

# The label of each export, by the end of its file name.
FORMATS = {
    "scores.xlsx": "Excel: scores, turns and pupils",
    "scores.csv": "CSV: a row for each player’s game",
    "turns.csv": "CSV: a row for each turn",
    "scores.json": "JSON: a row for each player’s game",
    "turns.json": "JSON: a row for each turn",
}


@pages.get("")
def index() -> str:
    with store() as db:
        return render_template(
            "files.html", classes=classes.all_classes(db), selection=selection(db), formats=FORMATS
        )


@pages.get("/export")
def export() -> ResponseReturnValue:
    name = PurePath(choice("format", list(FORMATS)))
    with store() as db:
        data = exports.to_bytes(db, name.suffix, name.stem == "turns", selection(db))
    return download(f"dicebox-{name.stem}-{date.today()}{name.suffix}", data)


@pages.post("/gradebook")
def take_gradebook() -> ResponseReturnValue:
    with store() as db:
        # The next page checks the days, so that refusing them does not lose her file.
        school_class = classes.find(db, whole_number("class") or abort(404))
    key = hub().cache_upload(upload()) if request.files.get("file") else request.form.get("key")
    if not key and "show" not in request.form:
        raise Problem("No file was chosen", "choose one first")
    title, latest = request.form.get("title") or None, whole_number("latest")
    options = {} if request.files.get("file") else _file_options()  # a new file starts afresh
    return go(link(".gradebook", school_class, key=key, title=title, latest=latest, **options))


def _file_options() -> dict[str, Any]:
    """Returns what the form says about how to read and fill the file."""
    form = request.form
    options: dict[str, Any] = {
        name: form.get(name) or None for name in ("into", "out_of", "header", "encoding")
    }
    is_other_column = form.get("into") != form.get("shown_into")
    if is_other_column and form.get("out_of") == form.get("shown_out_of"):
        options["out_of"] = None  # that maximum was the previous column's
    rows = {name: said for name, said in form.items() if name.startswith("row-")}
    return options | rows | {"column": form.getlist("column")}


@pages.post("/gradebook/matches")
def match_rows() -> ResponseReturnValue:
    """Remembers who the teacher says the rows are."""
    answers = row_answers(request.args) | row_answers(request.form)
    with store() as db:
        school_class = selection(db).school_class or abort(404)
        given, args = hub().cached_upload(request.args["key"]), request.args
        _, entries = gradebooks.read(
            given.data,
            args.get("title"),
            args.getlist("column"),
            args.get("into"),
            header_chosen(args),
            args.get("encoding"),
        )
        known_as.remember(
            db, school_class.id, who.identify(db, school_class, entries, answers).answers.values()
        )
    # A row that is nobody is not stored, so the address carries it.
    values: dict[str, Any] = request.args.to_dict(flat=False) | {
        f"row-{row}": said for row, said in answers.items()
    }
    return go(url_for(".gradebook", **values))


@pages.get("/gradebook")
def gradebook() -> ResponseReturnValue:
    """Shows the marks by pupil number or, given the teacher's export, in its order and ready to download."""
    args, latest = request.args, whole_number("latest")
    with store() as db:
        chosen = selection(db)
        if not chosen.school_class:
            last = progress.played_last(db)
            return go(link(".gradebook", last, latest=latest) if last else url_for(".index"))
        scope = chosen.school_class, chosen.first_day, chosen.last_day
        given = hub().cached_upload(args["key"]) if args.get("key") else None
        filled, target, rows = None, None, []
        problem: Problem | None = None
        try:
            if given and not typed("days"):
                filled = gradebooks.fill(
                    db,
                    given.data,
                    *scope,
                    args.get("title") or None,
                    args.getlist("column"),
                    latest,
                    into=args.get("into"),
                    out_of=args.get("out_of"),
                    answers=row_answers(args),
                    header=header_chosen(args),
                    encoding=args.get("encoding"),
                )
        except class_list.Ambiguous as doubt:
            return render_template("columns.html", doubt=doubt)
        except ColumnInDoubt as doubt:
            problem, target = doubt, doubt.guess
        except gradebooks.NobodyMatched as nobody:
            problem, rows = nobody, nobody.marks
        except Problem as refusal:
            problem = refusal
        if given and filled:
            if "file" in args:
                return download(f"{PurePath(given.name).stem} (filled){filled.suffix}", filled.data)
            marks = rows = filled.marks
            notes, target = filled.notes, filled.target
        else:
            report = progress.of_class(db, *scope)
            marks, notes = gradebooks.marks(report, latest), []
        return render_template(
            "gradebook.html",
            classes=classes.all_classes(db),
            selection=chosen,
            latest=latest,
            waiting=len(waiting.games(db)),
            given=given,
            filled=filled,
            target=target,
            problem=problem,
            notes=notes,
            marks=marks,
            rows=rows,
            pupils=[pupil for pupil in classes.pupils(db, chosen.school_class, leavers=True) if pupil.name],
            nobody=who.NEW,
            with_ids=who.with_ids,
            column=gradebooks.column(marks),
            encodings=encoding_choices(filled.encoding if filled else None),
        )
