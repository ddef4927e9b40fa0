"""Erases names for good. The games stay, as a box's records hold nothing but numbers."""

from dicebox import files
from dicebox.classroom import edits, sessions
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.selection import Selection
from dicebox.store.connection import Store, transaction

_FORGET = "UPDATE pupils SET name = NULL, school_ids = '{}', listed = 0"


def erase_pupil(db: Store, pupil: Pupil) -> None:
    """The number stays taken, so nobody inherits the scores."""
    with transaction(db):
        db.execute(f"{_FORGET} WHERE id = ?", (pupil.id,))
    _scrub(db)


def erase_class(db: Store, school_class: SchoolClass) -> None:
    """Its games then belong to no class, and its number is free for a new one."""
    with transaction(db):
        for session in sessions.select(db, Selection(school_class)):
            if session.school_class == school_class:
                edits.add(db, session.id, None, "class", school_class.id, by_teacher=False)
        db.execute(f"{_FORGET} WHERE class = ?", (school_class.id,))
        db.execute("UPDATE classes SET name = NULL, number = NULL WHERE id = ?", (school_class.id,))
    _scrub(db)


def _scrub(db: Store) -> None:
    # secure_delete misses the stale copies that SQLite leaves when it moves rows between pages.
    with db.turn_to_write():
        db.execute("VACUUM")
    files.sweep(db.home)
