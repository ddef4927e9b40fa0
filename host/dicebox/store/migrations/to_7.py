"""Finishes migration 7: labels each list, keeps pupils' names out of labels, and keeps chosen steps."""

import json
import sqlite3

from dicebox.store import game_pupils, labels, pupil_names
from dicebox.store.connection import Store
from shared_rules import class_lists
from shared_rules.class_steps import move_on

_FIRST_TRIES = """SELECT step, first_mistake IS NULL FROM turns JOIN players USING (session, seat)
    WHERE session = ? AND pupil_number = ? AND note != 'again' ORDER BY turns.number"""


def run(db: Store) -> None:
    _label_lists(db)
    _end_passed_on_lists(db)
    _drop_pupils_names(db)
    for pupil in db.execute("SELECT * FROM pupils").fetchall():
        if choices := _choices(db, pupil):
            db.execute("UPDATE pupils SET step_choices = ? WHERE id = ?", (json.dumps(choices), pupil["id"]))
    db.execute("UPDATE pupils SET plan_step = NULL, step_sent = NULL, step_used_in = NULL")


def _label_lists(db: Store) -> None:
    """A list kept its token when its label changed, so a box may still show it under an earlier label."""
    today = dict(
        db.tuples("SELECT token, label FROM lists JOIN classes ON id = class WHERE label IS NOT NULL")
    )
    shown = dict(today)
    for (data,) in db.tuples("SELECT classes FROM boxes WHERE classes IS NOT NULL"):
        for held in class_lists.decode(data):
            if not labels.look_alike(held.label, today.get(held.token, held.label)):
                shown[held.token] = held.label
    for token, label in shown.items():
        db.execute("UPDATE lists SET label_hash = ? WHERE token = ?", (labels.hash_of(label), token))


def _end_passed_on_lists(db: Store) -> None:
    """A list whose label passed to another class is ended, as of the time that it passed."""
    labelled_at = "SELECT max(began_at, labelled_at / 1000000) FROM classes WHERE id = ?"
    for token, holder in labels.passed_on(db).items():
        game_pupils.end_list(db, token, db.value(labelled_at, holder))


def _drop_pupils_names(db: Store) -> None:
    """A label that was made from a class's name could hold a pupil's. It keeps its date, as in a backup."""
    made = "SELECT id FROM classes WHERE name IS NOT NULL AND NOT label_chosen ORDER BY number"
    for class_id in db.column(made):
        if labels.gives_away(db, class_id, pupil_names.of_classes(db, class_id)):
            db.execute(
                "UPDATE classes SET label = ? WHERE id = ?", (labels.suggested(db, class_id), class_id)
            )


def _choices(db: Store, pupil: sqlite3.Row) -> list[tuple[int, int]]:
    """A choice that had been taken up was forgotten, except for the game in which that happened."""
    choices, planned_at = [], pupil["planned_at"] // 1_000_000
    if tries := db.tuples(_FIRST_TRIES, pupil["step_used_in"], pupil["number"]).fetchall():
        began = db.value("SELECT not_before FROM sessions WHERE id = ?", pupil["step_used_in"])
        choices.append((max(0, min(began, planned_at - 1)), _last_jump(tries)))
    if pupil["plan_step"] is not None:
        choices.append((planned_at, pupil["plan_step"]))
    return choices


def _last_jump(tries: list[tuple[int, bool]]) -> int:
    """The last step of a game that the answers before it do not explain."""
    jump, step, run = 0, None, 0
    for asked, is_right in tries:
        if asked != step:
            jump, run = asked, 0
        step, run = move_on(asked, run, asked, is_right)
    return jump
