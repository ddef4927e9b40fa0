"""Scores going out: a column for the gradebook, and spreadsheets."""

from datetime import date
from pathlib import PurePath

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox import exports
from dicebox.classroom import classes, waiting
from dicebox.errors import Problem
from dicebox.exports import gradebook as gradebooks
from dicebox.reports import progress
from dicebox.sheets import class_list
from dicebox.web.views.common import choice, download, go, hub, link, selection, store, upload, whole_number

pages = Blueprint("files", __name__, url_prefix="/files")

# By the end of the file's name: what the teacher is offered.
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
        school_class = selection(db).school_class or abort(404)
    key = hub().keep(upload()) if request.files.get("file") else request.form.get("key")
    if not key and "show" not in request.form:
        raise Problem("No file was chosen", "choose one first")
    title, latest = request.form.get("title") or None, whole_number("latest")
    return go(link(".gradebook", school_class, key=key, title=title, latest=latest))


@pages.get("/gradebook")
def gradebook() -> ResponseReturnValue:
    """The marks by pupil number; or, given the teacher's own export, in its order and ready to download."""
    with store() as db:
        known, chosen = classes.all_classes(db), selection(db)
        latest = whole_number("latest")
        if not chosen.school_class:
            return go(
                link(".gradebook", last, latest=latest)
                if (last := progress.played_last(db))
                else url_for(".index")
            )
        scope = chosen.school_class, chosen.first_day, chosen.last_day
        page = {"classes": known, "selection": chosen, "latest": latest, "waiting": len(waiting.games(db))}
        given, problem = hub().kept(request.args["key"]) if request.args.get("key") else None, None
        try:
            filled = given and gradebooks.fill(
                db, given.data, *scope, request.args.get("title"), request.args.getlist("column"), latest
            )
        except class_list.Ambiguous as doubt:
            return render_template("columns.html", doubt=doubt)
        except Problem as refusal:
            filled, problem = None, refusal
        if not (given and filled):
            marks = gradebooks.marks(report := progress.of_class(db, *scope), latest)
            form = {
                "filled": None,
                "given": given,
                "problem": problem,
                "notes": gradebooks.only_practised(report),
            }
            return render_template(
                "gradebook.html", marks=marks, column=gradebooks.column(marks), **form, **page
            )
    if "file" in request.args:
        return download(f"{PurePath(given.name).stem} (filled){filled.suffix}", filled.data)
    return render_template("gradebook.html", marks=filled.marks, column=filled.column, filled=filled, **page)
