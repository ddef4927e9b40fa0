"""The Files page, and its exports of scores. Backups and the gradebook have views of their own."""

from datetime import date
from pathlib import PurePath

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from dicebox import exports
from dicebox.classroom import classes
from dicebox.web.views.common import (
    choice,
    download,
    selection,
    store,
)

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
