"""Takes in a class list: paste or choose it, see and correct what was understood, and only then save."""

import re
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, roster, waiting
from dicebox.errors import Problem
from dicebox.sheets import class_list
from dicebox.text import counted
from dicebox.web.hub import Upload
from dicebox.web.views.common import go, hub, store, upload
from dicebox.web.words import told

pages = Blueprint("lists", __name__, url_prefix="/classes/list")

TAKE_OUT, PUT_BACK = "out", "back"  # what a row's field may say, besides whose the row is
_MOST_ASKED = 200  # rows: a longer list is no class, and its page would be huge


@pages.get("")
def form(problem: str = "") -> str:
    """Also shown again, with all that was typed, when a list is refused."""
    given = hub().uploads.get(request.args.get("key", ""))
    pasted = given.data.decode() if given and not given.name else ""
    return render_template("list_form.html", pasted=pasted, file=given and given.name, problem=problem)


@pages.post("")
def take() -> ResponseReturnValue:
    pasted, key = request.form.get("names", ""), request.form.get("key")
    if request.files.get("file") or pasted.strip() or not key:
        key = hub().keep(upload() if request.files.get("file") else Upload("", pasted.encode()))
    asked = {name: request.form.get(name) or None for name in ("name", "number", "year")}
    return go(url_for(".preview", key=key, name=asked["name"], number=asked["number"], year=asked["year"]))


@pages.get("/preview")
def preview() -> ResponseReturnValue:
    try:
        with store() as db:
            listed = _listed()
            plan = roster.preview(db, listed, *_asked())
            known = [each for each in classes.pupils(db, plan.school_class, leavers=True) if each.name]
    except class_list.Ambiguous as doubt:
        return render_template("columns.html", doubt=doubt)
    except roster.MaybeNewYear as doubt:
        return render_template("new_year.html", school_class=doubt.school_class)
    except Problem as problem:
        return form(told(problem)), 400
    return render_template(
        "list_preview.html",
        plan=plan,
        listed=listed,
        known=known,
        is_corrected=bool(_rows()),
        can_correct=len(listed.entries) + len(listed.left_out) <= _MOST_ASKED,
        says={"new": roster.NEW_CHILD, "out": TAKE_OUT, "back": PUT_BACK},
    )


@pages.post("/preview")
def save() -> ResponseReturnValue:
    """The address holds what the preview showed, so a correction that is only in the form is shown first."""
    shown = {name: value for name, value in request.args.items() if _is_correction(name) and value}
    corrected = {name: value for name, value in request.form.items() if _is_correction(name) and value}
    if "corrections" in request.form and corrected != shown:
        kept = [(name, value) for name, value in request.args.items(multi=True) if not _is_correction(name)]
        return go(f"{url_for('.preview')}?{urlencode([*kept, *corrected.items()])}")
    with store() as db:
        plan = roster.save(db, _listed(), *_asked())
        waits = waiting.notice(db)
    hub().uploads.pop(request.args["key"], None)
    notice = f"{plan.school_class.name} is saved, with {counted(len(plan.pupils), 'pupil')}."
    return go(
        url_for("classes.one", class_number=plan.school_class.number),
        f"{notice} {told(waits)}" if waits else notice,
    )


def _is_correction(name: str) -> bool:
    return name == "only" or name.startswith("row-")


def _rows() -> dict[int, str]:
    return {
        int(name[4:]): value
        for name, value in request.args.items()
        if value and re.fullmatch(r"row-[0-9]{1,6}", name)
    }


def _listed() -> class_list.ClassList:
    given = hub().kept(request.args["key"])
    if not (given.name or given.data.strip()):
        raise Problem("There are no names yet", "paste them in, or choose a file")
    take_out = frozenset(row for row, said in _rows().items() if said == TAKE_OUT)
    wanted = class_list.Wanted(frozenset(_rows()) - take_out, take_out, request.args.get("only", ""))
    return class_list.read(
        given.data if given.name else given.data.decode(), request.args.getlist("column"), wanted
    )


def _asked() -> tuple[str, int | None, roster.Answers]:
    answers = roster.Answers({"new": True, "same": False}.get(request.args.get("year", "")), _rows())
    return classes.checked_name(request.args.get("name", "")), request.args.get("number", type=int), answers
