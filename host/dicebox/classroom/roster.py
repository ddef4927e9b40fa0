"""Makes or updates a class from a list. A pupil keeps their number, and no number is given out twice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from dicebox.classroom import classes
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.matching import match
from dicebox.errors import Problem
from dicebox.sheets.class_list import ClassList, Entry
from dicebox.store.connection import Store, transaction
from dicebox.text import counted, loosely, quoted, some
from shared_rules.settings import DEFAULTS, MAX_PUPIL


@dataclass(frozen=True)
class Plan:
    school_class: SchoolClass
    is_new: bool
    pupils: list[Pupil]  # in the list's order
    newcomers: list[Pupil]
    leavers: list[Pupil]  # on the list until now; they keep their numbers and games
    notes: list[str]  # sentences that the teacher should read, the list's own included


def preview(db: Store, listed: ClassList, name: str, number: int | None = None) -> Plan:
    """What `save` would do. Changes nothing."""
    existing = classes.named(db, name)
    school_class = existing or SchoolClass(
        classes.new_id(), classes.free_number(db) if number is None else number, classes.checked_name(name)
    )
    _check_number(db, school_class, number)
    known = classes.pupils(db, school_class, leavers=True)
    matched = _match(listed.entries, known)
    numbers = _new_numbers([entry for at, entry in enumerate(listed.entries) if at not in matched], known)
    pupils, newcomers, notes = [], [], list(listed.notes)
    for at, entry in enumerate(listed.entries):
        if old := matched.get(at):
            pupils.append(
                replace(old, name=entry.name, school_ids=old.school_ids | entry.school_ids, listed=True)
            )
            if loosely(old.label) != loosely(entry.name):
                notes.append(
                    f"Number {old.number}, {old.label}, is now called {entry.name}: the id is the same."
                )
            elif not old.listed:
                notes.append(f"{entry.name} is back, with number {old.number} and its old games.")
        else:
            newcomers.append(
                Pupil(classes.new_id(), school_class.id, next(numbers), entry.name, entry.school_ids)
            )
            pupils.append(newcomers[-1])
    staying = {pupil.id for pupil in pupils}
    leavers = [pupil for pupil in known if pupil.listed and pupil.id not in staying]
    notes += _cautions(listed.entries, pupils)
    if not existing and school_class.number != int(DEFAULTS["class"]):
        notes.append(
            f"A new box plays as class {DEFAULTS['class']}: before {school_class.name} plays, "
            f"set the class to {school_class.number} in the box's settings."
        )
    return Plan(school_class, not existing, pupils, newcomers, leavers, notes)


def save(db: Store, listed: ClassList, name: str, number: int | None = None) -> Plan:
    with transaction(db):
        plan = preview(db, listed, name, number)
        classes.put_class(db, plan.school_class)
        for pupil in plan.pupils + [replace(leaver, listed=False) for leaver in plan.leavers]:
            classes.put_pupil(db, pupil)
    return plan


def make_class(db: Store, name: str, names: Iterable[str], number: int | None = None) -> SchoolClass:
    """In a new class the pupils are numbered from 1, in the order given."""
    return save(
        db, ClassList([Entry(classes.checked_name(each)) for each in names]), name, number
    ).school_class


def _check_number(db: Store, school_class: SchoolClass, number: int | None) -> None:
    if number is None:
        return
    if number not in classes.NUMBERS:
        raise Problem(f"A box cannot be set to class {number}", f"choose from 1 to {classes.NUMBERS[-1]}")
    if number != school_class.number:
        raise Problem(
            f"{school_class.name} is already class number {school_class.number}, which its games are saved "
            "under",
            "leave the number out, or give the new class another name",
        )
    for other in classes.all_classes(db):
        if other.number == number and other != school_class:
            raise Problem(f"Class number {number} belongs to {other.name}", "choose another, or leave it out")


def _match(entries: list[Entry], known: list[Pupil]) -> dict[int, Pupil]:
    matches = match(entries, known)
    for places, namesakes in matches.namesakes:
        if len(places) < len(namesakes):
            name, numbers = namesakes[0].label, [pupil.number for pupil in namesakes]
            raise Problem(
                f"The class has {len(namesakes)} pupils called {quoted(name)} (numbers {some(numbers)}) and "
                f"this list has {len(places)}",
                f'show who stays by writing their number first, as in "{numbers[0]}. {name}"',
            )
        matches.pupils.update(zip(places, namesakes, strict=False))
    return matches.pupils


def _new_numbers(newcomers: list[Entry], known: list[Pupil]) -> Iterator[int]:
    """The list's own numbers, if all are there and a box can use them. Otherwise the next unused ones."""
    taken = {pupil.number for pupil in known}
    own = [entry.number for entry in newcomers if entry.number and entry.number <= MAX_PUPIL]
    if len(set(own) - taken) == len(newcomers):
        return iter(own)
    first = max(taken, default=0) + 1
    return iter(range(first, first + len(newcomers)))


def _cautions(entries: list[Entry], pupils: list[Pupil]) -> Iterator[str]:
    if any(entry.number not in (None, pupil.number) for entry, pupil in zip(entries, pupils, strict=True)):
        yield "Some numbers differ from those in your list: on the boxes, pupils use the ones shown here."
    if shared := [quoted(name) for name, uses in Counter(each.label for each in pupils).items() if uses > 1]:
        yield f"More than one pupil is called {some(shared)}: each has their own number."
    if beyond := sum(pupil.number > MAX_PUPIL for pupil in pupils):
        yield (
            f"A box offers pupil numbers up to {MAX_PUPIL}, so {counted(beyond, 'pupil')} with a higher "
            "number cannot be picked on it: put them in a class of their own."
        )
