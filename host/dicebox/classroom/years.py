"""Finishing, reopening and moving up a class. A finished class keeps its games, and frees its number."""

from dicebox.classroom import classes
from dicebox.classroom.classes import SchoolClass
from dicebox.errors import Problem
from dicebox.store import labels, owners
from dicebox.store.connection import Store, transaction

_CHANGE = "UPDATE classes SET number = ?, ended_at = ?, listed_at = max(listed_at + 1, ?) WHERE id = ?"


def finish(db: Store, school_class: SchoolClass) -> SchoolClass:
    with transaction(db):
        if not classes.with_id(db, school_class.id).is_finished:
            db.execute(_CHANGE, (archive_number(db), owners.moment(db), db.microseconds(), school_class.id))
        return classes.with_id(db, school_class.id)


def reopen(db: Store, school_class: SchoolClass) -> SchoolClass:
    """Undoes `finish`. The class gets a new number or label if another class has taken its old one."""
    with transaction(db):
        school_class = classes.with_id(db, school_class.id)
        number = school_class.box_number
        if _new_holder_of_number(db, school_class):
            # Add a placeholder ended class with the old number, so that games played with it still wait.
            past = {"id": classes.new_id(), "box_number": number, "ended_at": owners.moment(db)}
            db.insert("classes", past)
            number = classes.free_number(db)
            db.execute("UPDATE classes SET box_number = ? WHERE id = ?", (number, school_class.id))
        db.execute(_CHANGE, (number, None, db.microseconds(), school_class.id))
        labels.make_unique(db, school_class.id)
        return classes.with_id(db, school_class.id)


def move_up(db: Store, school_class: SchoolClass, name: str) -> SchoolClass:
    """The same children under a new name, with their numbers and their games."""
    with transaction(db):
        if other := _new_holder_of_number(db, school_class):
            raise Problem(
                f"{other.name} now has class number {other.number}",
                f"reopen {school_class.name} first, which gives it another number",
            )
        classes.rename_class(db, school_class, name)
        return reopen(db, school_class)


def _new_holder_of_number(db: Store, school_class: SchoolClass) -> SchoolClass | None:
    others = (each for each in classes.current(db) if each.id != school_class.id)
    return next((each for each in others if each.number == school_class.box_number), None)


def on_the_boxes(school_class: SchoolClass) -> str:
    """What to tell the teacher after a class has been renamed, relabelled or reopened."""
    if school_class.is_finished:
        return "It is finished, so the boxes do not offer it."
    return (
        f'On the boxes it is "{school_class.label}", class number {school_class.number}. '
        "Sync each box to tell it."
    )


def archive_number(db: Store) -> int:
    """A finished class needs a number for its pages' addresses. These are above any that a box can use."""
    return max(classes.NUMBERS[-1], db.value("SELECT max(number) FROM classes")) + 1
