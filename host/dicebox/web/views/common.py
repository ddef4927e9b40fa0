"""What every view needs: the store, the request's values, and ways to answer."""

import io
from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import date
from typing import Any, cast
from urllib.parse import unquote, urlencode

from flask import abort, current_app, g, redirect, request, send_file, url_for
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from dicebox.classroom import classes
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.edits import Save
from dicebox.classroom.house_settings import house_settings
from dicebox.classroom.selection import BadDays, Selection
from dicebox.common.errors import Problem
from dicebox.store.connection import Store
from dicebox.web.hub import Hub, Notice, Upload
from shared_rules import settings

_PAGE_WITH_DAYS = {"/files/export": "/files"}  # for a form that leads away from its own page


def hub() -> Hub:
    return cast(Hub, current_app.config["HUB"])


def store() -> AbstractContextManager[Store]:
    return hub().open_store(current_app.config["HOME"])


def is_refresh() -> bool:
    """Whether a page is only keeping itself up to date; see page.js."""
    return "X-Refresh" in request.headers


def go(address: str, notice: str = "", ok: bool = True, undo: int | None = None) -> Response:
    if notice:
        hub().notices.append(Notice(notice, ok, undo))
    return redirect(address, 303)


def back(notice: str = "", ok: bool = True, undo: int | None = None) -> Response:
    referrer = request.referrer or ""
    return go(referrer if referrer.startswith(request.host_url) else "/", notice, ok, undo)


def saved(save: Save, notice: str) -> Response:
    return back(notice, undo=save.id) if save.changed else back("Nothing was changed.")


def typed(address: str) -> MultiDict[str, str]:
    """What was in the form that goes to this address, if it has just been refused. It is shown once."""
    if "refused" not in g:
        g.refused = hub().refused or ("", None)
        hub().refused = None
    refused_at, fields = g.refused
    return cast(MultiDict[str, str], fields) if refused_at == unquote(address) else MultiDict()


def back_to_days(notice: str) -> Response:
    """Shows the page that has From and To again, for all days, with her refused days still in the fields."""
    hub().refused = ("days", request.args)
    page = request.script_root + _PAGE_WITH_DAYS.get(request.path, request.path)
    others = [pair for pair in request.args.items(multi=True) if pair[0] not in ("from", "to", "file")]
    return go(f"{page}?{urlencode(others)}", notice, ok=False)


def class_meant(db: Store, class_number: int) -> SchoolClass:
    """A form names its class by id, as an old tab's number may since have gone to another class."""
    return classes.with_id(db, request.form["id"]) if "id" in request.form else classes.find(db, class_number)


def class_chosen(db: Store, value: str) -> SchoolClass:
    """By its id or, from a program, its number."""
    if value.isdecimal() and len(value) < 5:
        return classes.find(db, int(value))
    return classes.with_id(db, value)


def class_lists(db: Store) -> list[tuple[SchoolClass, list[Pupil]]]:
    return [(school_class, classes.pupils(db, school_class)) for school_class in classes.all_classes(db)]


def pupil_chosen(db: Store, pupil_id: str) -> Pupil:
    for _, pupils in class_lists(db):
        for pupil in pupils:
            if pupil.id == pupil_id:
                return pupil
    raise Problem("That pupil is no longer on a class list", "choose another")


def choice(name: str, choices: Sequence[str]) -> str:
    """The first choice is the default."""
    value = request.values.get(name) or choices[0]
    return value if value in choices else abort(404)


def upload() -> Upload:
    file = request.files.get("file")
    if not file or not file.filename:
        raise Problem("No file was chosen", "choose one first")
    return Upload(file.filename, file.read())


def her_settings() -> dict[str, str]:
    with store() as db:
        return house_settings(db)


def with_house_rules(*others: str) -> dict[str, str]:
    """The teacher's rules, but the address may change a house rule, the form of answer or `others`."""
    names = (*settings.HOUSE_RULES, "form", *others)
    asked = {name: request.args[name] for name in names if request.args.get(name)}
    return her_settings() | asked if settings.all_known(asked) else abort(404)


def whole_number(name: str) -> int | None:
    value = request.values.get(name)
    if value and not (value.isdecimal() and len(value) < 10):
        raise Problem(f"“{value}” is not a whole number", "choose one from the list")
    return int(value) if value else None


def day(name: str) -> date | None:
    value = request.values.get(name)
    try:
        return date.fromisoformat(value) if value else None
    except ValueError:
        raise BadDays(
            f"“{value}” is not a date", "write it as year, month and day, like 2026-09-30"
        ) from None


def selection(db: Store) -> Selection:
    """What the filters above a page ask for."""
    number = request.values.get("class", type=int)
    school_class = None if number is None else classes.find(db, number)
    return Selection(school_class, request.values.get("game") or None, day("from"), day("to"))


def pupil_of(db: Store, class_number: int, number: int) -> tuple[SchoolClass, Pupil]:
    school_class = classes.find(db, class_number)
    return school_class, classes.find_pupil(db, school_class, number)


def link(
    endpoint: str, school_class: SchoolClass, who: Pupil | list[Pupil] | None = None, **more: Any
) -> str:
    """The address of a page about this class, pupil or group, over the same days as this page."""
    about: dict[str, object] = {"class_number": school_class.number}
    if who is None:
        about = {"class": school_class.number}
    elif isinstance(who, list):
        about["pupil"] = [pupil.number for pupil in who]
    else:
        about["number"] = who.number
    days = {name: request.values.get(name) or None for name in ("from", "to")}
    values: dict[str, Any] = {**about, **days, **more}
    return url_for(endpoint, **values)


def download(name: str, data: bytes) -> Response:
    return send_file(io.BytesIO(data), as_attachment=True, download_name=" ".join(name.split()))
