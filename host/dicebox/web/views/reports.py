"""The Report pages, for a class, its growth and one pupil, and the teacher's choice of Practice plan."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, waiting
from dicebox.exports import report_file
from dicebox.reports import plans, progress
from dicebox.web.views.common import (
    back,
    choice,
    download,
    her_settings,
    pupil_chosen,
    pupil_of,
    selection,
    store,
    whole_number,
)
from shared_rules.class_steps import FOCUSES

pages = Blueprint("reports", __name__, url_prefix="/report")

_BY_ANSWERS = "auto"


@pages.get("")
def index() -> ResponseReturnValue:
    with store() as db:
        known = classes.all_classes(db)
        chosen = selection(db)
        school_class = chosen.school_class or progress.played_last(db)
        if not school_class:
            return render_template("report/class.html", report=None, waiting=len(waiting.games(db)))
        chosen = replace(chosen, school_class=school_class)
        if "file" in request.args:
            return download(f"Report {school_class.name}.html", report_file.render(db, chosen).encode())
        found = progress.of_class(db, school_class, chosen.first_day, chosen.last_day)
        waits = len(waiting.games(db))
    return render_template(
        "report/class.html",
        waiting=waits,
        report=found,
        classes=known,
        selection=chosen,
        notation=her_settings(),
    )


@pages.get("/<int:class_number>/<int:number>")
def pupil(class_number: int, number: int) -> ResponseReturnValue:
    with store() as db:
        school_class, pupil = pupil_of(db, class_number, number)
        chosen = replace(selection(db), school_class=school_class)
        if "file" in request.args:
            return download(f"Report {pupil.label}.html", report_file.render(db, chosen, pupil).encode())
        own = progress.of_pupil(db, pupil, chosen.first_day, chosen.last_day)
        plan = None if school_class.is_finished else plans.of_class(db, school_class).get(pupil)
    return render_template(
        "report/pupil.html",
        own=own,
        plan=plan,
        FOCUSES=FOCUSES,
        selection=chosen,
        notation=her_settings(),
    )


@pages.get("/growth/<int:class_number>")
def mastery(class_number: int) -> str:
    with store() as db:
        school_class = classes.find(db, class_number)
        chosen = selection(db)
        found = progress.of_class(db, school_class, chosen.first_day, chosen.last_day)
        waits = len(waiting.games(db))
    return render_template(
        "report/mastery.html",
        report=found,
        waiting=waits,
        has_names=choice("names", ("yes", "no")) == "yes",
        selection=chosen,
        notation=her_settings(),
    )


@pages.get("/practice/<int:class_number>")
def practice(class_number: int) -> str:
    with store() as db:
        school_class = classes.find(db, class_number)
        return render_template(
            "report/practice.html", school_class=school_class, plans=plans.of_class(db, school_class)
        )


@pages.post("/practice")
def overrule() -> ResponseReturnValue:
    focus = request.form.get("focus", _BY_ANSWERS)
    with store() as db:
        pupil = pupil_chosen(db, request.form["pupil"])
        plans.overrule(db, pupil, whole_number("step"), None if focus == _BY_ANSWERS else focus)
    return back("Saved. Each box learns of it when it is next plugged in.")
