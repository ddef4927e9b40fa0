"""Adds one newcomer to a class, or takes one leaver off it, without importing the whole list again."""

from dataclasses import replace

from dicebox.classroom import classes
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.common.errors import Problem
from dicebox.common.text import loosely
from dicebox.store.connection import Store, transaction
from shared_rules.settings import MAX_PUPIL


class DuplicateName(Problem):
    """The newcomer may be a child whom the class already has."""

    def __init__(self, pupil: Pupil) -> None:
        self.pupil = pupil
        where = "is already on the list" if pupil.listed else "was on the list before"
        self.cause = f"{pupil.label} {where}, as number {pupil.number}, so nobody was added"
        super().__init__(self.cause)


def add(db: Store, school_class: SchoolClass, name: str, is_namesake: bool = False) -> Pupil:
    """A new child, with a number that nobody has had. `is_namesake` allows a duplicate name."""
    name = classes.checked_name(name)
    with transaction(db):
        everyone = classes.pupils(db, school_class, leavers=True)
        namesakes = [other for other in everyone if other.name and loosely(other.name) == loosely(name)]
        if namesakes and not is_namesake:
            raise DuplicateName(max(namesakes, key=lambda other: other.listed))
        number = max((other.number for other in everyone), default=0) + 1
        pupil = Pupil(classes.new_id(), school_class.id, number, name)
        classes.put_pupil(db, pupil)
    return pupil


def set_listed(db: Store, pupil: Pupil, listed: bool) -> Pupil:
    """Takes a leaver off the list, or puts one back. Either way they keep their number and games."""
    if not pupil.name:
        raise Problem(f"The name of pupil {pupil.number} is erased, so nothing was changed")
    changed = replace(pupil, listed=listed)
    with transaction(db):
        classes.put_pupil(db, changed)
    return changed


def outcome(pupil: Pupil) -> str:
    """What to tell the teacher after either change."""
    if not pupil.listed:
        return f"{pupil.label} is off the list, and keeps their games. Sync each box to tell it."
    if pupil.number > MAX_PUPIL:
        return f"{pupil.label} is number {pupil.number}, but a box offers numbers only up to {MAX_PUPIL}."
    return f"{pupil.label} is number {pupil.number}. Sync each box before they play, so that it knows."
