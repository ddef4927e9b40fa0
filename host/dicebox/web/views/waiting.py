"""The page "Whose games are these?", where the teacher assigns the games that wait."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from dicebox.classroom import edits, waiting
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.common.errors import Problem
from dicebox.store.connection import Store
from dicebox.web.views.common import class_chosen, class_lists, pupil_chosen, saved, store

pages = Blueprint("waiting", __name__, url_prefix="/sessions/waiting")


@pages.get("")
def index() -> str:
    with store() as db:
        batches = [(batch, waiting.candidates(db, batch)) for batch in waiting.batches(db)]
        return render_template("waiting.html", batches=batches, lists=class_lists(db))


@pages.post("")
def give() -> ResponseReturnValue:
    """Only the games that were shown, and ticked: more may have come in since."""
    ticked = set(request.form.getlist("session"))
    number = request.form.get("number", type=int)
    if not ticked:
        raise Problem("No game was ticked", "tick at least one")
    with store() as db, edits.saving(db) as save:
        owner = _owner(db)
        for batch in waiting.batches(db):
            if batch.number == number and any(game.id in ticked for game in batch.games):
                waiting.give_batch(save, batch, owner, ticked)
    return saved(save, waiting.outcome(save, owner))


def _owner(db: Store) -> SchoolClass | Pupil | None:
    if "nobody" in request.form:
        return None
    if chosen := request.form.get("class"):
        return class_chosen(db, chosen)
    if chosen := request.form.get("pupil"):
        return pupil_chosen(db, chosen)
    raise Problem("No pupil was chosen", "choose one first")
