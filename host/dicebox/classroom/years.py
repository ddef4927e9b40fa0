"""Finishing, reopening and moving up a class. A finished class keeps its games, and frees its number."""

from dicebox.classroom import classes
from dicebox.classroom.classes import SchoolClass
from dicebox.store import game_pupils, labels
from dicebox.store.connection import Store, transaction

_CHANGE = "UPDATE classes SET number = ?, ended_at = ?, listed_at = max(listed_at + 1, ?) WHERE id = ?"


def finish(db: Store, school_class: SchoolClass) -> SchoolClass:
    with transaction(db):
        if not classes.with_id(db, school_class.id).is_finished:
            db.execute(
                _CHANGE,
                (archive_number(db), game_pupils.class_change_time(db), db.microseconds(), school_class.id),
            )
        return classes.with_id(db, school_class.id)


def reopen(db: Store, school_class: SchoolClass) -> SchoolClass:
    """Undoes `finish`. The class gets a new number or label if another class has taken its old one."""
    with transaction(db):
        school_class = classes.with_id(db, school_class.id)
        number = school_class.box_number
        if any(other.number == number and other.id != school_class.id for other in classes.current(db)):
            number = classes.free_number(db)
            db.execute("UPDATE classes SET box_number = ? WHERE id = ?", (number, school_class.id))
        db.execute(_CHANGE, (number, None, db.microseconds(), school_class.id))
        labels.make_unique(db, school_class.id)
        return classes.with_id(db, school_class.id)


def move_up(db: Store, school_class: SchoolClass, name: str) -> SchoolClass:
    """The same children under a new name, with their numbers and their games.

    Their lists end, as next year's children would pick the old name on a box or a card that still has it.
    """
    with transaction(db):
        now = game_pupils.class_change_time(db)
        for token in db.column("SELECT token FROM lists WHERE class = ?", school_class.id):
            game_pupils.end_list(db, token, now)
        classes.rename_class(db, school_class, name)
        return reopen(db, school_class)


def on_the_boxes(school_class: SchoolClass) -> str:
    """What to tell the teacher after a class has been renamed, relabelled or reopened."""
    if school_class.is_finished:
        return "It is finished, so the boxes do not offer it."
    return (
        f'On the boxes it is "{school_class.label}", class number {school_class.number}. '
        "Sync each box to tell it, and make a new card if you use them."
    )


def archive_number(db: Store) -> int:
    """A finished class needs a number for its pages' addresses. These are above any that a box can use."""
    return max(classes.NUMBERS[-1], db.value("SELECT max(number) FROM classes")) + 1
