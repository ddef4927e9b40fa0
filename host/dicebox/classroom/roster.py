"""Makes or updates a class from an imported list. Pupils keep their numbers, which are never reused."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, islice, product

from dicebox.classroom import classes, years
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.matching import looks_like, match
from dicebox.errors import Action, Problem
from dicebox.sheets.class_list import ClassList, Entry
from dicebox.store import labels, owners
from dicebox.store.connection import Store, transaction
from dicebox.text import counted, loosely, quoted, some
from shared_rules.settings import DEFAULTS, MAX_PUPIL

NEW_CHILD = "new"  # in place of a pupil's id, in `Answers.who`
_MOST_COMPARED = 2000
_FEW_NAMES = 0.2  # a list that shares no more than this with its class may be another year's


@dataclass(frozen=True)
class Answers:
    """The teacher's answers to the questions that an import can raise."""

    new_year: bool | None = None  # finish the class of this name, and give its name and number to these
    who: Mapping[int, str] = field(default_factory=dict)  # by the list's row: a pupil's id, or NEW_CHILD
    label: str | None = None  # for the boxes
    replaces: str | None = None  # the id of the class to finish, if the new one has another name


@dataclass(frozen=True)
class Plan:
    """What saving a list will do."""

    school_class: SchoolClass
    is_new: bool
    replaces: SchoolClass | None  # the class that is to be finished
    pupils: list[Pupil]  # in the list's order
    newcomers: list[Pupil]
    leavers: list[Pupil]  # on the list until now; they keep their numbers and games
    notes: list[str]  # sentences that the teacher should read, the list's own included


class MaybeNewYear(Problem):
    """The list may hold a new year's children, and the teacher has not chosen whether it does."""

    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class = school_class
        cause = f"This list shares almost no names with {school_class.name}, so nothing was changed"
        super().__init__(cause, "{action}", Action.NEW_YEAR)


def preview(
    db: Store, listed: ClassList, name: str, number: int | None = None, answers: Answers | None = None
) -> Plan:
    """What `save` would do. Changes nothing."""
    answers = answers or Answers()
    existing, replaces = _classes_meant(db, name, answers)
    school_class = existing or _new_class(db, name, number, replaces)
    if answers.label is not None:
        label = labels.checked(db, school_class.id, answers.label, replaces.id if replaces else "")
        school_class = replace(school_class, label=label)
    _check_number(db, school_class, number, replaces)
    known = classes.pupils(db, school_class, leavers=True)
    matched = _match(listed.entries, known, answers.who)
    smaller = min(len(listed.entries), sum(pupil.listed for pupil in known))
    if answers.new_year is None and smaller > 1 and len(matched) <= _FEW_NAMES * smaller:
        raise MaybeNewYear(school_class)
    unmatched = [entry for at, entry in enumerate(listed.entries) if at not in matched]
    numbers, pupils, newcomers = _new_numbers(unmatched, known), [], []
    for at, entry in enumerate(listed.entries):
        if old := matched.get(at):
            pupils.append(
                replace(old, name=entry.name, school_ids=old.school_ids | entry.school_ids, listed=True)
            )
        else:
            newcomers.append(
                Pupil(classes.new_id(), school_class.id, next(numbers), entry.name, entry.school_ids)
            )
            pupils.append(newcomers[-1])
    staying = {pupil.id for pupil in pupils}
    absent = [pupil for pupil in known if pupil.name and pupil.id not in staying]
    notes = [*listed.notes, *_changes(listed.entries, matched), *_lookalikes(unmatched, absent)]
    notes += [
        *_cautions(listed.entries, pupils),
        *_about_boxes(db, school_class, existing, replaces, newcomers),
    ]
    leavers = [pupil for pupil in absent if pupil.listed]
    return Plan(school_class, not existing, replaces, pupils, newcomers, leavers, notes)


def save(
    db: Store, listed: ClassList, name: str, number: int | None = None, answers: Answers | None = None
) -> Plan:
    with transaction(db):
        plan = preview(db, listed, name, number, answers)
        if plan.replaces:
            years.finish(db, plan.replaces)
        if plan.is_new and (namesake := classes.named(db, name)):
            classes.give_up_name(db, namesake)
        classes.put_class(db, plan.school_class)
        if answers and answers.label is not None:
            labels.choose(db, plan.school_class.id, answers.label)
        for pupil in plan.pupils + [replace(leaver, listed=False) for leaver in plan.leavers]:
            classes.put_pupil(db, pupil)
        owners.assign(db)  # games that were played before their list was added
    return plan


def make_class(db: Store, name: str, names: Iterable[str], number: int | None = None) -> SchoolClass:
    """In a new class the pupils are numbered from 1, in the order given."""
    return save(
        db,
        ClassList([Entry(classes.checked_name(each), row=at) for at, each in enumerate(names)]),
        name,
        number,
    ).school_class


def _classes_meant(db: Store, name: str, answers: Answers) -> tuple[SchoolClass | None, SchoolClass | None]:
    """The class that the list updates, or else the one that its new class takes over from."""
    namesake = classes.named(db, name)
    active = namesake if namesake and not namesake.is_finished else None
    if not answers.replaces:
        return (active, None) if active and not answers.new_year else (None, namesake)
    if active and active.id != answers.replaces:
        raise Problem(f"There is already a class {quoted(active.name)}", "choose another name")
    return None, classes.with_id(db, answers.replaces)


def _new_class(db: Store, name: str, number: int | None, replaces: SchoolClass | None) -> SchoolClass:
    if number is None:
        in_use = {each.number for each in classes.current(db) if each != replaces}
        number = (
            replaces.box_number if replaces and replaces.box_number not in in_use else classes.free_number(db)
        )
    key, name = classes.new_id(), classes.checked_name(name)
    return SchoolClass(
        key, number, name, number, labels.from_name(db, key, name, replaces.id if replaces else "")
    )


def _check_number(
    db: Store, school_class: SchoolClass, number: int | None, replaces: SchoolClass | None
) -> None:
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
        if other.number == number and other not in (school_class, replaces):
            raise Problem(f"Class number {number} belongs to {other.name}", "choose another, or leave it out")


def _match(all_entries: list[Entry], all_known: list[Pupil], who: Mapping[int, str]) -> dict[int, Pupil]:
    """Maps each entry's index to the pupil that it means. The teacher's choices in `who` come first."""
    by_id = {pupil.id: pupil for pupil in all_known if pupil.name}
    chosen = {
        at: by_id[who[entry.row]] for at, entry in enumerate(all_entries) if who.get(entry.row) in by_id
    }
    for pupil, rows in Counter(chosen.values()).items():
        if rows > 1:
            raise Problem(f"{rows} rows are marked as {pupil.label}", "mark only one, and the others as new")
    rest = [
        at for at, entry in enumerate(all_entries) if at not in chosen and who.get(entry.row) != NEW_CHILD
    ]
    named = set(chosen.values())
    matches = match([all_entries[at] for at in rest], [pupil for pupil in all_known if pupil not in named])
    for places, namesakes in matches.namesakes:
        if len(places) < len(namesakes):
            name, numbers = namesakes[0].label, [pupil.number for pupil in namesakes]
            raise Problem(
                f"The class has {len(namesakes)} pupils called {quoted(name)} (numbers {some(numbers)}) and "
                f"this list has {len(places)}",
                f'show who stays by writing their number first, as in "{numbers[0]}. {name}"',
            )
        matches.pupils.update(zip(places, namesakes, strict=False))
    return chosen | {rest[at]: pupil for at, pupil in matches.pupils.items()}


def _changes(entries: list[Entry], matched: dict[int, Pupil]) -> Iterator[str]:
    """Yields a note for each pupil who is renamed, or is back after leaving."""
    for at, old in sorted(matched.items()):
        if loosely(old.label) != loosely(entries[at].name):
            yield (
                f"Number {old.number}, {old.label}, is now called {entries[at].name}, and keeps their games."
            )
        elif not old.listed:
            yield f"{entries[at].name} is back, with number {old.number} and their old games."


def _lookalikes(unmatched: list[Entry], absent: list[Pupil]) -> Iterator[str]:
    """Yields a note for each new name that resembles a pupil who is missing from the list."""
    for entry, pupil in islice(product(unmatched, absent), _MOST_COMPARED):
        if looks_like(entry, pupil):
            yield (
                f"{entry.name} is taken to be a new child, with no games, and not {pupil.label} (number "
                f'{pupil.number}). If they are the same, write "{pupil.number}. {pupil.label}" in the list.'
            )


def _about_boxes(
    db: Store,
    school_class: SchoolClass,
    existing: SchoolClass | None,
    replaces: SchoolClass | None,
    newcomers: list[Pupil],
) -> Iterator[str]:
    """Yields what the teacher must do to the boxes before this class plays."""
    others = [each.name for each in classes.current(db) if each not in (existing, replaces)]
    if replaces and not replaces.is_finished:
        yield (
            f"The old {replaces.name} is finished, and keeps its games. Sync each box before the "
            "new class plays."
        )
    elif existing:
        if newcomers and db.value("SELECT 1 FROM lists WHERE class = ?", existing.id):
            yield "Sync each box before they play, so that it offers the new numbers."
    elif others:
        yield (
            f"Sync each box before {school_class.name} plays, and it will ask which class is playing; a box "
            f"that does not ask must be set to class {school_class.number}. If {some(others)} has "
            "left, finish it."
        )
    elif school_class.number != int(DEFAULTS["class"]):
        yield (
            f"A new box plays as class {DEFAULTS['class']}: before {school_class.name} plays, "
            f"set the class to {school_class.number} in the box's settings."
        )


def _new_numbers(newcomers: list[Entry], known: list[Pupil]) -> Iterator[int]:
    """The list's own numbers, if a box can use every one that it gives. The rest get the next unused ones."""
    taken = {pupil.number for pupil in known}
    own = [entry.number for entry in newcomers if entry.number]
    if len(set(own) - taken) != len(own) or max(own, default=0) > MAX_PUPIL:
        own = []
    unused = count(max([*taken, *own], default=0) + 1)
    return (entry.number if own and entry.number else next(unused) for entry in newcomers)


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
