"""What every view needs: the store, the request's values, and ways to answer."""

import io
from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import date
from typing import Any, cast

from flask import abort, current_app, redirect, request, send_file, url_for
from werkzeug import Response

from dicebox.classroom import classes
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.selection import Selection
from dicebox.errors import Problem
from dicebox.reports.wording import house_notation
from dicebox.store.connection import Store
from dicebox.web.hub import Hub, Notice, Upload


def hub() -> Hub:
    return cast(Hub, current_app.config["HUB"])


def store() -> AbstractContextManager[Store]:
    return hub().open_store(current_app.config["HOME"])


def is_refresh() -> bool:
    """Whether a page is only keeping itself up to date; see page.js."""
    return "X-Refresh" in request.headers


def go(address: str, notice: str = "", ok: bool = True) -> Response:
    if notice:
        hub().notices.append(Notice(notice, ok))
    return redirect(address, 303)


def back(notice: str = "", ok: bool = True) -> Response:
    referrer = request.referrer or ""
    return go(referrer if referrer.startswith(request.host_url) else "/", notice, ok)


def choice(name: str, choices: Sequence[str]) -> str:
    """The first choice is the default."""
    value = request.values.get(name) or choices[0]
    return value if value in choices else abort(404)


def upload() -> Upload:
    file = request.files.get("file")
    if not file or not file.filename:
        raise Problem("No file was chosen", "choose one first")
    return Upload(file.filename, file.read())


def notation() -> dict[str, str]:
    with store() as db:
        return house_notation(db)


def day(name: str) -> date | None:
    value = request.values.get(name)
    try:
        return date.fromisoformat(value) if value else None
    except ValueError:
        raise Problem(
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


def link(endpoint: str, school_class: SchoolClass, pupil: Pupil | None = None, **more: Any) -> str:
    """The address of a page about this class or pupil, over the same days as this page."""
    who = (
        {"class_number": school_class.number, "number": pupil.number}
        if pupil
        else {"class": school_class.number}
    )
    days = {name: request.args.get(name) or None for name in ("from", "to")}
    values: dict[str, Any] = {**who, **days, **more}
    return url_for(endpoint, **values)


def download(name: str, data: bytes) -> Response:
    return send_file(io.BytesIO(data), as_attachment=True, download_name=" ".join(name.split()))
