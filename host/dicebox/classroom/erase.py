"""Erases names for good. The games stay, as a box's records hold nothing but numbers."""

from dataclasses import replace

from dicebox import files
from dicebox.classroom import classes, years
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.store.connection import Store, transaction


def erase_pupil(db: Store, pupil: Pupil) -> None:
    """The number stays taken, so nobody inherits the scores."""
    with transaction(db):
        _forget(db, pupil)
    _scrub(db)


def erase_class(db: Store, school_class: SchoolClass) -> None:
    """Its games are then nobody's, and its number is free for a new one."""
    with transaction(db):
        for pupil in classes.pupils(db, years.finish(db, school_class), leavers=True):
            _forget(db, pupil)
        db.execute("UPDATE classes SET name = NULL, number = NULL WHERE id = ?", (school_class.id,))
    _scrub(db)


def _forget(db: Store, pupil: Pupil) -> None:
    if pupil.name:
        classes.put_pupil(db, replace(pupil, name=None, school_ids={}, listed=False))
        db.execute("UPDATE pupils SET trace = ? WHERE id = ?", (classes.trace_of(pupil.name), pupil.id))


def _scrub(db: Store) -> None:
    # secure_delete misses the stale copies that SQLite leaves when it moves rows between pages.
    with db.write_lock():
        db.execute("VACUUM")
    files.sweep(db.home)
