"""Each game turn by turn, and the teacher's corrections."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from dicebox.box_names import box_name
from dicebox.classroom import classes, edits, sessions
from dicebox.classroom.selection import count, keys
from dicebox.errors import Problem
from dicebox.store.connection import transaction
from dicebox.web.views.common import back, day, selection, store

pages = Blueprint("sessions", __name__, url_prefix="/sessions")

PAGE = 30
GUEST = "guest"


@pages.get("")
def index() -> str:
    with store() as db:
        known, chosen = classes.all_classes(db), selection(db)
        total = count(db, chosen)
        first = min(max(0, request.args.get("first", 0, int)), total)
        shown = list(sessions.read(db, keys(db, chosen, newest=first + PAGE)[first:]))
    return render_template(
        "sessions.html",
        sessions=shown,
        first=first,
        total=total,
        PAGE=PAGE,
        classes=known,
        selection=chosen,
    )


@pages.get("/<key>")
def one(key: str) -> str:
    with store() as db:
        session = sessions.get(db, key)
        return render_template(
            "session.html",
            session=session,
            box=box_name(session.box),
            turns=sessions.turns(db, session),
            history=edits.history(db, key),
            lists=[(each, classes.pupils(db, each)) for each in classes.all_classes(db)],
            GUEST=GUEST,
        )


@pages.post("/<key>")
def correct(key: str) -> ResponseReturnValue:
    """A field that is left empty changes nothing."""
    with store() as db, transaction(db):
        session, made = sessions.get(db, key), []
        if number := request.form.get("class", type=int):
            made.append(edits.move_session(db, key, classes.find(db, number)))
        if played := day("date"):
            made.append(edits.set_date(db, key, played))
        pupils = {pupil.id: pupil for each in classes.all_classes(db) for pupil in classes.pupils(db, each)}
        for player in session.players:
            if wanted := request.form.get(f"seat-{player.seat}"):
                if wanted not in (GUEST, *pupils):
                    raise Problem("That pupil is no longer on a class list", "choose another")
                made.append(edits.move_player(db, key, player.seat, pupils.get(wanted)))
    return back("Saved. The box’s own record is unchanged." if made else "Nothing was changed.")


@pages.post("/<key>/leave-out")
def leave_out(key: str) -> ResponseReturnValue:
    out = request.args.get("out") == "True"
    with store() as db:
        edits.leave_out(db, key, request.args.get("seat", type=int), out)
    return back("Left out of reports and files." if out else "Back in reports and files.")


@pages.post("/undo/<int:edit>")
def undo(edit: int) -> ResponseReturnValue:
    with store() as db:
        edits.undo(db, edit)
    return back("Undone.")
