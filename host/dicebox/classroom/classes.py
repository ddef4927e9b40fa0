"""Reads, finds, adds and renames classes and pupils."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count
from typing import NamedTuple
from zlib import crc32

from dicebox.common import languages
from dicebox.common.errors import Problem
from dicebox.common.text import MAX_NAME, loosely, quoted, some, tidy
from dicebox.store import game_pupils, labels
from dicebox.store.connection import Store, transaction
from shared_rules import settings
from shared_rules.class_steps import TOP_STEP

NUMBERS = range(settings.RANGES["class"][0], settings.RANGES["class"][1] + 1)
EXPECTED_STEPS = range(1, TOP_STEP + 1)


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class SchoolClass:
    id: str
    number: int  # used in the pages' addresses; 100 or more once the class is finished
    name: str
    box_number: int = field(compare=False)  # its class number on the boxes, now or when it ran
    label: str = field(default="", compare=False)  # its short name on the boxes
    expected_step: int = field(default=4, compare=False)  # at which a pupil's mark is 100

    @property
    def is_finished(self) -> bool:
        return self.number not in NUMBERS


class StepChoice(NamedTuple):
    """A step of Practice that the teacher chose for a pupil."""

    at: int  # Unix time
    step: int


@dataclass(frozen=True)
class Pupil:
    id: str
    class_id: str
    number: int
    name: str | None  # None once erased
    school_ids: dict[str, str] = field(default_factory=dict, compare=False)
    listed: bool = True  # False for a leaver
    trace: int | None = field(default=None, compare=False)  # `trace_of` an erased name
    step_choices: tuple[StepChoice, ...] = field(default=(), compare=False)  # oldest first
    language: str | None = field(default=None, compare=False)  # of their home, if the teacher has set it
    focus: str | None = field(default=None, compare=False)  # of their Practice, if the teacher has set it

    @property
    def label(self) -> str:
        return self.name or f"Pupil {self.number}"


def all_classes(db: Store) -> list[SchoolClass]:
    """By number, so finished classes come last. Erased ones are left out."""
    rows = db.execute(
        "SELECT id, number, name, box_number, label, expected_step FROM classes"
        " WHERE name IS NOT NULL ORDER BY number"
    )
    return [SchoolClass(*row) for row in rows]


def current(db: Store) -> list[SchoolClass]:
    """The active classes: those that are not finished."""
    return [school_class for school_class in all_classes(db) if not school_class.is_finished]


def named(db: Store, name: str) -> SchoolClass | None:
    wanted = tidy(name).casefold()
    return next((found for found in all_classes(db) if found.name.casefold() == wanted), None)


def with_id(db: Store, class_id: str) -> SchoolClass:
    for school_class in all_classes(db):
        if school_class.id == class_id:
            return school_class
    raise Problem("That class has been erased, so nothing was changed")


def find(db: Store, name_or_number: str | int) -> SchoolClass:
    """Finds a class by name or, if no class has that name, by number."""
    if isinstance(name_or_number, str) and (found := named(db, name_or_number)):
        return found
    known = all_classes(db)
    for school_class in known:
        if str(school_class.number) == str(name_or_number):
            return school_class
    names = [quoted(school_class.name) for school_class in known]
    cure = f"choose from {some(names, 12)}" if names else "import its list first"
    raise Problem(f"There is no class {quoted(str(name_or_number))}", cure)


def free_number(db: Store) -> int:
    if free := set(NUMBERS) - {school_class.number for school_class in all_classes(db)}:
        return min(free)
    raise Problem(f"All {len(NUMBERS)} class numbers are in use", "finish a class that you no longer teach")


def pupils(db: Store, school_class: SchoolClass, leavers: bool = False) -> list[Pupil]:
    """In order of number."""
    rows = db.execute("SELECT * FROM pupils WHERE class = ? ORDER BY number", (school_class.id,))
    return [
        Pupil(
            row["id"],
            row["class"],
            row["number"],
            row["name"],
            json.loads(row["school_ids"]),
            bool(row["listed"]),
            row["trace"],
            tuple(StepChoice(*choice) for choice in json.loads(row["step_choices"])),
            row["language"],
            row["plan_focus"],
        )
        for row in rows
        if leavers or row["listed"]
    ]


def find_pupil(db: Store, school_class: SchoolClass, name_or_number: str | int) -> Pupil:
    """Finds a pupil by number or name. Leavers are included."""
    wanted = tidy(str(name_or_number))
    everyone = pupils(db, school_class, leavers=True)
    found = [pupil for pupil in everyone if str(pupil.number) == wanted] or [
        pupil for pupil in everyone if pupil.label.casefold() == wanted.casefold()
    ]
    if not found:
        raise Problem(
            f"{school_class.name} has no pupil {quoted(wanted)}", "give a name or number from its class list"
        )
    if len(found) > 1:
        raise Problem(
            f"{school_class.name} has {len(found)} pupils called {quoted(wanted)}",
            f"give the number instead ({some([pupil.number for pupil in found])})",
        )
    return found[0]


def checked_name(name: str) -> str:
    if not 0 < len(tidy(name)) <= MAX_NAME:
        raise Problem(f"{quoted(name)} cannot be a name", f"use from 1 to {MAX_NAME} characters")
    return tidy(name)


def trace_of(name: str) -> int:
    """Ten bits of a hash: enough to recognise an erased name in a backup, but too few to recover it."""
    return crc32(loosely(name).encode()) % 1024


def put_class(db: Store, school_class: SchoolClass) -> None:
    """Inserts the class, unless it is stored already."""
    db.execute(
        "INSERT OR IGNORE INTO classes (id, number, name, box_number, label, began_at)"
        " VALUES (:id, :number, :name, :box_number, :label, :now)",
        {**vars(school_class), "now": game_pupils.class_change_time(db)},
    )
    labels.end_passed_on(db)


def put_pupil(db: Store, pupil: Pupil) -> None:
    """Inserts or updates the pupil, and records when the name or the leaver status changed."""
    db.execute(
        """INSERT INTO pupils (id, class, number, name, school_ids, listed, trace)
        VALUES (:id, :class_id, :number, :name, :school_ids, :listed, :trace)
        ON CONFLICT (id) DO UPDATE SET name = :name, school_ids = :school_ids, listed = :listed,
            named_at = CASE WHEN name IS :name THEN named_at ELSE max(named_at + 1, :now) END,
            listed_at = CASE WHEN listed = :listed THEN listed_at ELSE max(listed_at + 1, :now) END""",
        {**vars(pupil), "school_ids": json.dumps(pupil.school_ids), "now": db.microseconds()},
    )


def rename_class(db: Store, school_class: SchoolClass, name: str) -> None:
    with transaction(db):
        if (other := named(db, name)) and other.id != school_class.id:
            if not other.is_finished:
                raise Problem(f"There is already a class {quoted(other.name)}", "choose another name")
            give_up_name(db, other)
        if checked_name(name) != with_id(db, school_class.id).name:
            _set_name(db, school_class, checked_name(name))
            labels.follow_name(db, school_class.id)


def _set_name(db: Store, school_class: SchoolClass, name: str) -> None:
    db.execute(
        "UPDATE classes SET name = ?, named_at = max(named_at + 1, ?) WHERE id = ?",
        (name, db.microseconds(), school_class.id),
    )


def expect(db: Store, school_class: SchoolClass, step: int) -> SchoolClass:
    """Sets the step that the class should reach."""
    if step not in EXPECTED_STEPS:
        raise Problem(f"A class cannot be expected to reach step {step}", f"choose from 1 to {TOP_STEP}")
    with transaction(db):
        db.execute(
            "UPDATE classes SET expected_step = ?, expected_at = max(expected_at + 1, ?) WHERE id = ?",
            (step, db.microseconds(), school_class.id),
        )
        return with_id(db, school_class.id)


def give_up_name(db: Store, finished: SchoolClass) -> None:
    """Renames a finished "4A" as "4A (until Jul 2027)", so that another class can have the name."""
    ended = date.fromtimestamp(db.value("SELECT ended_at FROM classes WHERE id = ?", finished.id))
    _set_name(db, finished, unused_name(db, f"{finished.name[: MAX_NAME - 25]} (until {ended:%b %Y})"))


def unused_name(db: Store, name: str) -> str:
    names = (f"{name} ({copy})" if copy > 1 else name for copy in count(1))
    return next(candidate for candidate in names if not named(db, candidate))


def rename_pupil(db: Store, pupil: Pupil, name: str) -> None:
    with transaction(db):
        put_pupil(db, replace(pupil, name=checked_name(name)))


def set_practice(db: Store, pupil: Pupil, choices: list[StepChoice], focus: str | None) -> None:
    db.execute(
        "UPDATE pupils SET step_choices = ?, plan_focus = ?, planned_at = max(planned_at + 1, ?)"
        " WHERE id = ?",
        (json.dumps(choices), focus, db.microseconds(), pupil.id),
    )


def set_languages(db: Store, chosen: Mapping[Pupil, str | None]) -> None:
    """Sets these pupils' home languages. None unsets one."""
    if unknown := {code for code in chosen.values() if code} - languages.available().keys():
        raise Problem(f"There is no language {quoted(min(unknown))}", "choose one from the list")
    with transaction(db):
        db.executemany(
            """UPDATE pupils SET language = :code, language_at = max(language_at + 1, :now)
            WHERE id = :id AND name IS NOT NULL AND language IS NOT :code""",
            [{"id": pupil.id, "code": code, "now": db.microseconds()} for pupil, code in chosen.items()],
        )
