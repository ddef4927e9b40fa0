"""Who needs help, and with what: for a class, and for one pupil."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, waiting
from dicebox.exports import report_file
from dicebox.reports import progress
from dicebox.web.views.common import download, notation, pupil_of, selection, store

pages = Blueprint("reports", __name__, url_prefix="/report")


@pages.get("")
def index() -> ResponseReturnValue:
    with store() as db:
        known, chosen = classes.all_classes(db), selection(db)
        if not known:
            return render_template("report/class.html", report=None, waiting=len(waiting.games(db)))
        school_class = chosen.school_class or known[0]
        chosen = replace(chosen, school_class=school_class)
        if "file" in request.args:
            return download(f"Report {school_class.name}.html", report_file.render(db, chosen).encode())
        found = progress.of_class(db, school_class, chosen.first_day, chosen.last_day)
        waits = len(waiting.games(db))
    return render_template(
        "report/class.html", waiting=waits, report=found, classes=known, selection=chosen, notation=notation()
    )


@pages.get("/<int:class_number>/<int:number>")
def pupil(class_number: int, number: int) -> ResponseReturnValue:
    with store() as db:
        school_class, pupil = pupil_of(db, class_number, number)
        chosen = replace(selection(db), school_class=school_class)
        if "file" in request.args:
            return download(f"Report {pupil.label}.html", report_file.render(db, chosen, pupil).encode())
        own = progress.of_pupil(db, pupil, chosen.first_day, chosen.last_day)
    return render_template("report/pupil.html", own=own, selection=chosen, notation=notation())
