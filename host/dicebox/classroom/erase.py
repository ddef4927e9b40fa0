"""Erases names for good. The games stay, as a box's records hold nothing but numbers."""

import math
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from dicebox.classroom import classes, years
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.common import files
from dicebox.common.errors import Problem
from dicebox.common.text import quoted, words
from dicebox.store import boxes, labels, pupil_names, scrubbing
from dicebox.store.connection import Store, is_disk_failure, transaction

_SHORTEST_SCHOOL_ID = 5  # a shorter one is probably a number in a class's own list


class NotScrubbed(Problem):
    """The erase is stored, but the database file may still hold old copies of the names."""


@dataclass(frozen=True)
class Namesake:
    """A pupil who may be the same child as one who is being erased, such as in last year's class."""

    school_class: SchoolClass
    pupil: Pupil

    def __str__(self) -> str:
        return f"{self.pupil.label}, number {self.pupil.number} in {self.school_class.name}"


def namesakes(db: Store, going: Sequence[Pupil]) -> list[Namesake]:
    """Only the teacher can know whether they are the same children, so ask her."""
    return [
        Namesake(school_class, other)
        for school_class in classes.all_classes(db)
        for other in classes.pupils(db, school_class, leavers=True)
        if other not in going and any(_may_be_same_child(pupil, other) for pupil in going)
    ]


def _may_be_same_child(pupil: Pupil, other: Pupil) -> bool:
    """Lists differ from year to year, so "Zoë" and "Okafor, Zoe A." may both be "Zoë Okafor"."""
    shorter, longer = sorted((set(words(pupil.name or "")), set(words(other.name or ""))), key=len)
    shared_ids = set(pupil.school_ids.values()) & set(other.school_ids.values())
    return bool(shorter and shorter <= longer) or any(len(key) >= _SHORTEST_SCHOOL_ID for key in shared_ids)


def erase_pupil(db: Store, pupil: Pupil, also: Sequence[Pupil] = ()) -> list[str]:
    """The pupil's number stays taken, so nobody inherits the scores. Returns what to tell the teacher."""
    with _erasing(db, "The name is"):
        return _remove_pupils(db, [pupil, *also])


def erase_class(db: Store, school_class: SchoolClass, also: Sequence[Pupil] = ()) -> list[str]:
    """Its games then belong to no class, and its number is free. `also` are pupils of other classes."""
    with _erasing(db, "The class and its names are"):
        for pupil in classes.pupils(db, years.finish(db, school_class), leavers=True):
            _remove_name(db, pupil)
        db.execute(
            "UPDATE classes SET name = NULL, number = NULL, label = NULL WHERE id = ?", (school_class.id,)
        )
        boxes.forget_erased_classes(db)
        return _remove_pupils(db, also)


def _remove_pupils(db: Store, pupils: Sequence[Pupil]) -> list[str]:
    """Their classes stay, and may be named after them."""
    notes = []
    for before in classes.all_classes(db):
        if not (names := [pupil.name for pupil in pupils if pupil.name and pupil.class_id == before.id]):
            continue
        labels.keep_out(db, before.id, names)
        if (label := classes.with_id(db, before.id).label) != before.label:
            boxes.forget_label(db, before.id)
            notes.append(
                f"A label had the name in it, so {quoted(label)} takes its place. Sync each box, and "
                "replace any class card or wall sheet."
            )
        if pupil_names.found_in(before.name, names):
            notes.append(f"A class is still called {quoted(before.name)}: rename it if that is their name.")
    for pupil in pupils:
        _remove_name(db, pupil)
    return notes


def _remove_name(db: Store, pupil: Pupil) -> None:
    if pupil.name:
        classes.put_pupil(db, replace(pupil, name=None, school_ids={}, listed=False))
        db.execute(
            "UPDATE pupils SET trace = ?, language = NULL, language_at = 0 WHERE id = ?",
            (classes.trace_of(pupil.name), pupil.id),
        )


@contextmanager
def _erasing(db: Store, erased: str) -> Iterator[None]:
    """A transaction, followed by a scrub of the file. A failure says which of the two was done."""
    files.sweep(db.home)  # drafts that a killed run left behind may hold names too
    try:
        with transaction(db):
            yield
            scrubbing.mark_needed(db)
    except (OSError, sqlite3.OperationalError) as error:
        if not is_disk_failure(error):
            raise
        raise Problem(
            f"Nothing was erased, because no change can be saved in {db.home}",
            "check that its disk has room and that the folder is yours, then erase again",
        ) from error
    try:
        scrubbing.scrub(db)
    except (OSError, sqlite3.DatabaseError) as error:
        cure = "Dice Box will try again by itself when you next use it"
        if is_disk_failure(error):
            megabytes = math.ceil(scrubbing.bytes_needed(db) / 1_000_000)
            cure = f"free {megabytes} MB on that disk, and Dice Box will wipe them when you next use it"
        raise NotScrubbed(
            f"{erased} erased, but hidden traces could not yet be wiped from the data file in {db.home}",
            f"{cure}. Backups and exports that you saved earlier are unchanged, so delete them too",
        ) from error
