"""Takes in a class list: paste or choose it, see what was understood, and only then save."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, roster
from dicebox.errors import Problem
from dicebox.sheets import class_list
from dicebox.text import counted
from dicebox.web.hub import Upload
from dicebox.web.views.common import go, hub, store, upload
from dicebox.web.words import told

pages = Blueprint("lists", __name__, url_prefix="/classes/list")


@pages.get("")
def form(problem: str = "") -> str:
    """Also shown again, with all that was typed, when a list is refused."""
    given = hub().uploads.get(request.args.get("key", ""))
    pasted = given.data.decode() if given and not given.name else ""
    return render_template("list_form.html", pasted=pasted, problem=problem)


@pages.post("")
def take() -> ResponseReturnValue:
    given = upload() if request.files.get("file") else Upload("", request.form.get("names", "").encode())
    name, number = request.form.get("name"), request.form.get("number") or None
    return go(url_for(".preview", key=hub().keep(given), name=name, number=number))


@pages.get("/preview")
def preview() -> ResponseReturnValue:
    try:
        with store() as db:
            plan = roster.preview(db, *_asked())
    except class_list.Ambiguous as doubt:
        return render_template("columns.html", doubt=doubt)
    except Problem as problem:
        return form(told(problem)), 400
    return render_template("list_preview.html", plan=plan)


@pages.post("/preview")
def save() -> ResponseReturnValue:
    with store() as db:
        plan = roster.save(db, *_asked())
    hub().uploads.pop(request.args["key"], None)
    return go(
        url_for("classes.one", class_number=plan.school_class.number),
        f"{plan.school_class.name} is saved, with {counted(len(plan.pupils), 'pupil')}.",
    )


def _asked() -> tuple[class_list.ClassList, str, int | None]:
    given = hub().kept(request.args["key"])
    if not (given.name or given.data.strip()):
        raise Problem("There are no names yet", "paste them in, or choose a file")
    listed = class_list.read(
        given.data if given.name else given.data.decode(), request.args.getlist("column")
    )
    return listed, classes.checked_name(request.args.get("name", "")), request.args.get("number", type=int)
