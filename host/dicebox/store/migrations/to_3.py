"""Finishes migration 3: assigns each game to the pupils that release 1.0 showed for it.

That release did not store who played a game. It looked up the game's class and pupil numbers each time, and
an erase or a restore fixed a game's pupils by adding edits, called pins here.
"""

from collections import defaultdict

from dicebox.store import game_pupils
from dicebox.store.connection import Store

_PINS = "FROM edits JOIN sessions ON sessions.id = session WHERE value = classes.id AND NOT by_teacher"


def run(db: Store) -> None:
    _estimate_lifetimes(db)
    pins = _take_pins(db)
    by_number = "SELECT sessions.id, classes.id FROM sessions LEFT JOIN classes ON number = class_number"
    for session, class_id in db.execute(by_number).fetchall():
        if class_id := pins[session].get(None, class_id):
            game_pupils.save(db, session, class_id, _seats(db, session, class_id, pins[session]))
    moves = db.execute("SELECT id, session, value FROM edits WHERE field = 'class'").fetchall()
    for edit, session, class_id in moves:
        seats = game_pupils.to_json(_seats(db, session, class_id, pins[session]))
        db.execute("UPDATE edits SET seats = ? WHERE id = ?", (seats, edit))


def _estimate_lifetimes(db: Store) -> None:
    """Estimates when each class began and ended, which 1.0 did not record."""
    db.execute(
        f"""UPDATE classes SET box_number = (SELECT class_number {_PINS}),
            ended_at = coalesce((SELECT max(edits.id) / 1000000 {_PINS}), ?)
        WHERE name IS NULL""",
        (game_pupils.class_change_time(db),),
    )
    first_game = "SELECT min(at) FROM sessions WHERE class_number = box_number"
    db.execute(f"UPDATE classes SET began_at = coalesce(({first_game}), ?)", (db.now(),))


def _take_pins(db: Store) -> dict[str, dict[int | None, str]]:
    """Deletes the automatic edits. Returns those in force, by game and seat (None for the class)."""
    pins: dict[str, dict[int | None, str]] = defaultdict(dict)
    latest = """SELECT session, seat, field, value, by_teacher, max(id) FROM edits
        WHERE field IN ('class', 'pupil') AND NOT undone GROUP BY session, seat, field"""
    for session, seat, field, value, by_teacher, _ in db.execute(latest).fetchall():
        if not by_teacher:
            pins[session][seat] = value
            overruled = "UPDATE edits SET undone = 1 WHERE session = ? AND seat IS ? AND field = ?"
            db.execute(overruled, (session, seat, field))
    db.execute("DELETE FROM edits WHERE NOT by_teacher")
    return pins


def _seats(db: Store, session: str, class_id: str, pins: dict[int | None, str]) -> game_pupils.Seats:
    pinned = {seat: pupil for seat, pupil in pins.items() if seat is not None}
    return {**game_pupils.pupils_by_seat(db, session, class_id), **pinned}
