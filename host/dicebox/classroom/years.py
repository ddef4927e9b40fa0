"""A class's lifetime. Once it is finished its games stay, and its number is free for another."""

from dicebox.classroom import classes
from dicebox.classroom.classes import SchoolClass
from dicebox.errors import Problem
from dicebox.store import owners
from dicebox.store.connection import Store, transaction

_CHANGE = "UPDATE classes SET number = ?, ended_at = ?, listed_at = max(listed_at + 1, ?) WHERE id = ?"


def finish(db: Store, school_class: SchoolClass) -> SchoolClass:
    with transaction(db):
        if not classes.with_id(db, school_class.id).is_finished:
            db.execute(_CHANGE, (shelf_number(db), owners.moment(db), db.microseconds(), school_class.id))
        return classes.with_id(db, school_class.id)


def reopen(db: Store, school_class: SchoolClass) -> SchoolClass:
    with transaction(db):
        for other in classes.current(db):
            if other.number == school_class.box_number and other.id != school_class.id:
                raise Problem(
                    f"{other.name} now has class number {other.number}", "finish or erase that class first"
                )
        db.execute(_CHANGE, (school_class.box_number, None, db.microseconds(), school_class.id))
        return classes.with_id(db, school_class.id)


def move_up(db: Store, school_class: SchoolClass, name: str) -> SchoolClass:
    """The same children under a new name, with their numbers and their games."""
    with transaction(db):
        classes.rename_class(db, school_class, name)
        return reopen(db, school_class)


def shelf_number(db: Store) -> int:
    return max(classes.NUMBERS[-1], db.value("SELECT max(number) FROM classes")) + 1
