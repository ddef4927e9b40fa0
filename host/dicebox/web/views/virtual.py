"""The virtual box: its display and switches, and a short way from its games to a spreadsheet."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from dicebox import exports
from dicebox.common import languages
from dicebox.common.errors import NotPersisted
from dicebox.common.languages import _
from dicebox.virtual.live import BadRequest
from dicebox.web.action_words import as_sentence
from dicebox.web.views.common import download, hub, store

pages = Blueprint("virtual", __name__, url_prefix="/virtual")


@pages.get("")
def box() -> str:
    return render_template("virtual.html")


@pages.post("/view")
@pages.post("/switch")
@pages.post("/type")
@pages.post("/shake")
def play() -> ResponseReturnValue:
    """Starts the box if need be, and passes the request on to it."""
    box = hub().virtual_box()
    try:
        with languages.using(box.language):
            answer = box.answer(request.path.rpartition("/")[2], request.form)
            answer["asleep"] = _("Asleep. Press any button to wake it.")
    except BadRequest:
        abort(400)
    if request.form.get("name") == "OK" and (plugged := hub().watcher.plugged.get(box.port)):
        plugged.due = 0  # OK may have entered an answer, which should reach the scores at once
    return answer


@pages.post("/power")
def power() -> ResponseReturnValue:
    hub().virtual_box().reboot()
    return {}


@pages.post("/sync")
def sync() -> ResponseReturnValue:
    return {"sentences": _sync()}


@pages.post("/scores")
def scores() -> ResponseReturnValue:
    _sync()
    with store() as db:
        return download("scores.csv", exports.to_bytes(db, ".csv"))


def _sync() -> list[str]:
    hub().virtual_box()
    try:
        synced = hub().sync_virtual_box()
    except NotPersisted as problem:
        return ["Its games are on the box, and in this tab.", as_sentence(problem)]
    return [synced.headline, *map(as_sentence, synced.notes)]
