"""Takes in a class list: paste or choose it, see and correct what was understood, and only then save."""

import re
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, roster, waiting
from dicebox.errors import Action, Problem
from dicebox.sheets import class_list
from dicebox.text import counted
from dicebox.web.action_words import as_sentence
from dicebox.web.hub import Upload
from dicebox.web.views.common import go, hub, store, upload
from dicebox.web.views.table_options import encoding_choices, header_chosen

pages = Blueprint("lists", __name__, url_prefix="/classes/list")

TAKE_OUT, PUT_BACK = "out", "back"  # values of a row's field, which may also be a pupil's id
_CLASS_FIELDS = ("name", "number", "year", "replaces")
_MOST_CORRECTABLE = 200  # rows: a longer list is not one class, and its page would be huge


@pages.get("")
def form(problem: str = "") -> str:
    """Also shown again, with all that was typed, when a list is refused."""
    given = hub().uploads.get(request.args.get("key", ""))
    pasted = given.data.decode() if given and not given.name else ""
    with store() as db:
        replaced = [each for each in classes.current(db) if each.id == request.args.get("replaces")]
    return render_template(
        "list_form.html",
        replaced=replaced,
        pasted=pasted,
        file=given and given.name,
        problem=problem,
        encodings=encoding_choices(),
    )


@pages.post("")
def take() -> ResponseReturnValue:
    pasted, key = request.form.get("names", ""), request.form.get("key")
    encoding = request.form.get("encoding") or None
    if request.files.get("file") or pasted.strip() or not key:
        encoding = None  # it was chosen for the file before
        key = hub().cache_upload(upload() if request.files.get("file") else Upload("", pasted.encode()))
    asked: dict[str, Any] = {name: request.form.get(name) or None for name in _CLASS_FIELDS}
    return go(url_for(".preview", key=key, encoding=encoding, **asked))


@pages.get("/preview")
def preview() -> ResponseReturnValue:
    try:
        with store() as db:
            listed = _read_list()
            layout = listed.layout
            if layout and "choose" in request.args:
                raise layout.question("Nothing is saved yet", layout.columns)
            plan = roster.preview(db, listed, *_class_details())
            known = [each for each in classes.pupils(db, plan.school_class, leavers=True) if each.name]
    except class_list.Ambiguous as doubt:
        return render_template("columns.html", doubt=doubt)
    except roster.MaybeNewYear as doubt:
        return render_template("new_year.html", school_class=doubt.school_class)
    except Problem as problem:
        return form(as_sentence(problem)), 400
    return render_template(
        "list_preview.html",
        plan=plan,
        listed=listed,
        known=known,
        layout=layout,
        encodings=encoding_choices(layout.table.source.encoding if layout else None),
        is_corrected=bool(_row_corrections()),
        suggests_taking_out=any(doubt.action is Action.TAKE_OUT for doubt in listed.doubts),
        can_correct=len(listed.entries) + len(listed.left_out) <= _MOST_CORRECTABLE,
        says={"new": roster.NEW_CHILD, "out": TAKE_OUT, "back": PUT_BACK},
    )


@pages.post("/preview")
def save() -> ResponseReturnValue:
    """Saves what the preview showed. If the form has new corrections, it shows the preview again."""
    shown = {name: value for name, value in request.args.items() if _is_correction(name) and value}
    corrected = {name: value for name, value in request.form.items() if _is_correction(name) and value}
    if "corrections" in request.form and corrected != shown:
        kept = [(name, value) for name, value in request.args.items(multi=True) if not _is_correction(name)]
        return go(f"{url_for('.preview')}?{urlencode([*kept, *corrected.items()])}")
    with store() as db:
        plan = roster.save(db, _read_list(), *_class_details())
        waits = waiting.notice(db)
    hub().uploads.pop(request.args["key"], None)
    notice = f"{plan.school_class.name} is saved, with {counted(len(plan.pupils), 'pupil')}."
    return go(
        url_for("classes.one", class_number=plan.school_class.number),
        f"{notice} {as_sentence(waits)}" if waits else notice,
    )


def _is_correction(name: str) -> bool:
    return name in ("only", "header", "encoding") or name.startswith("row-")


def _row_corrections() -> dict[int, str]:
    return {
        int(name[4:]): value
        for name, value in request.args.items()
        if value and re.fullmatch(r"row-[0-9]{1,6}", name)
    }


def _read_list() -> class_list.ClassList:
    given = hub().cached_upload(request.args["key"])
    if not (given.name or given.data.strip()):
        raise Problem("There are no names yet", "paste them in, or choose a file")
    take_out = frozenset(row for row, said in _row_corrections().items() if said == TAKE_OUT)
    wanted = class_list.Wanted(
        frozenset(_row_corrections()) - take_out, take_out, request.args.get("only", "")
    )
    return class_list.read(
        given.data if given.name else given.data.decode(),
        request.args.getlist("column"),
        wanted,
        header=header_chosen(),
        encoding=request.args.get("encoding"),
    )


def _class_details() -> tuple[str, int | None, roster.Answers]:
    answers = roster.Answers(
        {"new": True, "same": False}.get(request.args.get("year", "")),
        _row_corrections(),
        replaces=request.args.get("replaces"),
    )
    return classes.checked_name(request.args.get("name", "")), request.args.get("number", type=int), answers
