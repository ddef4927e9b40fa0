"""The teacher's corrections. They never change the boxes' records, so each can be undone."""

import sqlite3
from dataclasses import dataclass
from datetime import date, datetime

from dicebox.classroom import sessions
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.errors import Problem
from dicebox.store.connection import Store, transaction

_MICROSECONDS = 1_000_000


@dataclass(frozen=True)
class Edit:
    id: int
    made_at: datetime
    session: str
    what: str  # such as "Moved the game to 4A"


def move_session(db: Store, session: str, school_class: SchoolClass) -> int:
    """Like every edit, returns the id to give to `undo`."""
    return _correct(db, session, None, "class", school_class.id)


def move_player(db: Store, session: str, seat: int, pupil: Pupil | None) -> int:
    """The pupil may be of any class. None makes the player a guest."""
    return _correct(db, session, seat, "pupil", pupil.id if pupil else None)


def set_date(db: Store, session: str, day: date) -> int:
    if not date(2000, 1, 1) <= day <= date.fromtimestamp(db.now()):
        raise Problem(f"The game cannot have been played on {day}", "choose today or a day not long past")
    return _correct(db, session, None, "date", day.isoformat())


def leave_out(db: Store, session: str, seat: int | None = None, out: bool = True) -> int:
    """Takes a session, or one player of it, out of every report and export; or puts it back."""
    return _correct(db, session, seat, "left_out", "yes" if out else "no")


def undo(db: Store, edit: int) -> None:
    with transaction(db):
        db.execute("UPDATE edits SET undone = 1 WHERE id = CAST(? AS INTEGER) AND by_teacher", (str(edit),))


def history(db: Store, session: str | None = None) -> list[Edit]:
    """What can be undone, newest first."""
    rows = db.execute(
        """SELECT edits.*, label, classes.name AS class,
            coalesce(pupils.name, 'Pupil ' || pupils.number) AS pupil
        FROM edits LEFT JOIN players USING (session, seat)
            LEFT JOIN classes ON classes.id = value LEFT JOIN pupils ON pupils.id = value
        WHERE by_teacher AND NOT undone AND session = coalesce(?, session) ORDER BY edits.id DESC""",
        (session,),
    )
    return [
        Edit(row["id"], datetime.fromtimestamp(row["id"] // _MICROSECONDS), row["session"], _describe(row))
        for row in rows
    ]


def add(db: Store, session: str, seat: int | None, field: str, value: str | None, by_teacher: bool) -> int:
    """See `edits` in the migrations. It comes after every other edit, even if the clock was set back."""
    added = db.execute(
        "INSERT INTO edits (id, session, seat, field, value, by_teacher)"
        " VALUES (max(?, (SELECT coalesce(max(id), 0) + 1 FROM edits)), ?, ?, ?, ?, ?)",
        (int(db.clock() * _MICROSECONDS), session, seat, field, value, by_teacher),
    )
    return added.lastrowid or 0


def _correct(db: Store, session: str, seat: int | None, field: str, value: str | None) -> int:
    with transaction(db):
        people = [player.seat for player in sessions.get(db, session).players if player.kind != "box"]
        if seat is not None and seat not in people:
            raise Problem("No child played in that seat", "choose one of the game's pupils or guests")
        return add(db, session, seat, field, value, by_teacher=True)


def _describe(row: sqlite3.Row) -> str:
    who = row["label"] or "the game"
    if row["field"] == "class":
        return f"Moved the game to {row['class'] or 'a class that is now erased'}"
    if row["field"] == "pupil":
        return f"Gave the turns of {who} to {row['pupil'] or 'a guest'}"
    if row["field"] == "date":
        return f"Dated the game {row['value']}"
    return f"Left {who} out" if row["value"] == "yes" else f"Put {who} back in"
