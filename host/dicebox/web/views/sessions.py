"""The Sessions pages: the list of games, one game turn by turn, and the forms that correct them."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, edits, sessions, waiting
from dicebox.classroom.selection import Selection, count, keys
from dicebox.common.errors import Problem
from dicebox.common.text import counted, some
from dicebox.store.connection import Store
from dicebox.web.views.common import (
    back,
    class_chosen,
    class_lists,
    day,
    pupil_chosen,
    saved,
    selection,
    store,
)
from shared_rules.box_names import box_name

pages = Blueprint("sessions", __name__, url_prefix="/sessions")

PAGE = 30
_MOST_NAMED = 6
GUEST = "guest"
BY_NUMBER = "by-number"  # the pupil who has the player's number in the class that the game moves to


@pages.get("")
def index() -> str:
    with store() as db:
        known = classes.all_classes(db)
        chosen = selection(db)
        total = count(db, chosen)
        first = min(max(0, request.args.get("first", 0, int)), total)
        shown = list(sessions.read(db, keys(db, chosen, newest=first + PAGE)[first:]))
        lists = [
            (school_class, classes.pupils(db, school_class, leavers=True))
            for school_class in known
            if chosen.school_class in (None, school_class)
        ]
        all_lists = class_lists(db)
        history = edits.history(db, most=5)
        waits = len(waiting.games(db))
    return render_template(
        "sessions.html",
        sessions=shown,
        first=first,
        total=total,
        PAGE=PAGE,
        classes=known,
        played_by=lists,
        lists=all_lists,
        GUEST=GUEST,
        selection=chosen,
        history=history,
        waiting=waits,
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
            lists=class_lists(db),
            GUEST=GUEST,
            BY_NUMBER=BY_NUMBER,
        )


@pages.post("")
def correct_many() -> ResponseReturnValue:
    with store() as db, edits.saving(db) as save:
        wanted = request.form.getlist("session")
        if "all" in request.form:
            wanted = keys(db, _filter_of_form(db))
            if len(wanted) != request.form.get("all", type=int):
                raise Problem(
                    "More games have come in, so nothing was changed", "look at the list, and save again"
                )
        if not wanted:
            raise Problem("No game was ticked", "tick those that you want to change")
        games = list(sessions.read(db, list(dict.fromkeys(wanted))))
        _correct_games(db, save, games)
        _give_turns(db, save, games)
        now_others = _who_became_whom(db, games)
    return saved(save, f"{counted(len(save.changed), 'game is', 'games are')} changed.{now_others}")


def _who_became_whom(db: Store, before: list[sessions.Session]) -> str:
    """A game that moves to another class goes to the children who have its players' numbers there."""
    changes = {
        f"{old.name} to {new.name}": None
        for game, after in zip(before, sessions.read(db, [game.id for game in before]), strict=True)
        for old, new in zip(game.players, after.players, strict=True)
        if old.pupil and old.pupil != new.pupil
    }
    return f" Turns went from {some(list(changes), _MOST_NAMED)}." if changes else ""


def _give_turns(db: Store, save: edits.Save, games: list[sessions.Session]) -> None:
    old = request.form.get("from-pupil")
    new = request.form.get("to-pupil")
    if old and new:
        save.give_all(games, old, None if new == GUEST else pupil_chosen(db, new))
    elif old or new:
        raise Problem("Nothing was changed", "choose both whose turns to move, and whom to give them to")


def _filter_of_form(db: Store) -> Selection:
    """The list's filter. Its class is in `shown-class`, as `class` is where the games are to go."""
    shown = request.form.get("shown-class")
    return Selection(
        class_chosen(db, shown) if shown else None, request.form.get("game") or None, day("from"), day("to")
    )


def _correct_games(db: Store, save: edits.Save, games: list[sessions.Session]) -> None:
    """A field that is left empty changes nothing."""
    school_class = class_chosen(db, request.form["class"]) if request.form.get("class") else None
    played = day("date")
    counts = request.form.get("counts")
    for game in games:
        if school_class:
            save.move(game, school_class)
        if played:
            save.set_date(game, played)
        if counts:
            save.leave_out(game, out=counts == "no")


@pages.post("/<key>")
def correct(key: str) -> ResponseReturnValue:
    with store() as db, edits.saving(db) as save:
        before = sessions.get(db, key)
        _correct_games(db, save, [before])
        session = sessions.get(db, key)  # in its new class
        kept = []
        for old, player in zip(before.players, session.players, strict=True):
            wanted = request.form.get(f"seat-{player.seat}")
            if wanted and wanted != BY_NUMBER:
                save.give(session, player.seat, None if wanted == GUEST else pupil_chosen(db, wanted))
            elif not wanted and old.pupil and old.pupil != player.pupil:
                save.give(session, player.seat, old.pupil)
                kept.append(old.name)
        now_others = _who_became_whom(db, [before])
    still = f" It still counts for {some(kept)}, whom you left at “No change”." if kept else ""
    return saved(save, f"Saved.{now_others}{still} The box’s own record is unchanged.")


@pages.post("/<key>/leave-out")
def leave_out(key: str) -> ResponseReturnValue:
    out = request.args.get("out") == "True"
    with store() as db, edits.saving(db) as save:
        save.leave_out(sessions.get(db, key), request.args.get("seat", type=int), out)
    return saved(save, "Left out of reports and files." if out else "Back in reports and files.")


@pages.post("/undo/<int:edit>")
def undo(edit: int) -> ResponseReturnValue:
    with store() as db:
        return back("Undone." if edits.undo(db, edit) else "That change was already undone.")
