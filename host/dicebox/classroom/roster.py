"""Makes or updates a class from an imported list. Pupils keep their numbers, which are never reused."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from dicebox.classroom import classes, known_as, row_pupils, years
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.known_as import KnownAs
from dicebox.common.errors import Action, Problem
from dicebox.common.text import counted, digest, loosely, quoted, some
from dicebox.sheets.class_list import ImportedList
from dicebox.sheets.entry import Entry
from dicebox.sheets.questions import Question
from dicebox.sheets.questions import Unanswered as Unanswered
from dicebox.store import game_pupils, labels, preferences
from dicebox.store.connection import Store, transaction
from shared_rules.settings import MAX_PUPIL

_FEW_NAMES = 0.2  # a list that shares no more than this with its class may be another year's


@dataclass(frozen=True)
class Answers:
    """The teacher's answers to the questions that an import can raise."""

    new_year: bool | None = None  # finish the class of this name, and give its name and number to these
    who: Mapping[int, str] = field(default_factory=dict)  # by the list's row: a pupil's id, or row_pupils.NEW
    label: str | None = None  # for the boxes
    replaces: str | None = None  # the id of the class to finish, if the new one has another name
    matches: Sequence[str] = ()  # as `who`, but each as the command takes it: NAME IN THE FILE=PUPIL


@dataclass(frozen=True)
class RosterChange:
    """What saving a list will do."""

    school_class: SchoolClass
    is_new: bool
    replaces: SchoolClass | None  # the class that is to be finished
    pupils: list[Pupil]  # in the list's order
    newcomers: list[Pupil]
    leavers: list[Pupil]  # on the list until now; they keep their numbers and games
    notes: list[str]  # sentences that the teacher should read, the list's own included
    questions: list[Question]  # until all are answered, this is only a draft
    answers: list[KnownAs]  # to remember: who each row is
    other_names: list[KnownAs]  # to remember: legal names, and those that the list replaces


class MaybeNewYear(Problem):
    """The list may hold a new year's children, and the teacher has not chosen whether it does."""

    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class = school_class
        cause = f"This list shares almost no names with {school_class.name}, so nothing was changed"
        super().__init__(cause, "{action}", Action.NEW_YEAR)


def preview(
    db: Store, listed: ImportedList, name: str, number: int | None = None, answers: Answers | None = None
) -> RosterChange:
    """What `save` would do. Changes nothing."""
    answers = answers or Answers()
    existing, replaces = _classes_meant(db, name, answers)
    school_class = existing or _new_class(db, name, number, replaces, listed)
    if answers.label is not None:
        label = labels.checked(db, school_class.id, answers.label, replaces.id if replaces else "")
        school_class = replace(school_class, label=label)
    _check_number(db, school_class, number, replaces)
    known = classes.pupils(db, school_class, leavers=True)
    identified = row_pupils.identify(db, school_class, listed.entries, answers.who, answers.matches)
    matched, asked = identified.pupils, dict(identified.questions)
    for row, pupil in _same_namesakes(listed.entries, known, identified):
        matched[row] = pupil
        asked.pop(row, None)
    smaller = min(len(listed.entries), sum(pupil.listed for pupil in known))
    if answers.new_year is None and smaller > 1 and len(matched) <= _FEW_NAMES * smaller:
        raise MaybeNewYear(school_class)
    unmatched = [entry for entry in listed.entries if entry.row not in matched]
    numbers = _new_numbers(unmatched, known)
    pupils, newcomers, other_names = [], [], []
    for entry in listed.entries:
        if old := matched.get(entry.row):
            if old.name != entry.name or entry.row in identified.answers:
                # Her answer holds both ways, should the earlier list be imported again.
                is_answer = entry.row in identified.answers and bool(old.school_ids)
                other_names.append(KnownAs(old.id, old.label, old.school_ids if is_answer else {}, is_answer))
            pupils.append(
                replace(old, name=entry.name, school_ids=old.school_ids | entry.school_ids, listed=True)
            )
        else:
            newcomers.append(
                Pupil(classes.new_id(), school_class.id, next(numbers), entry.name, entry.school_ids)
            )
            pupils.append(newcomers[-1])
        other_names += [KnownAs(pupils[-1].id, name, {}) for name in entry.other_names]
    staying = {pupil.id for pupil in pupils}
    leavers = [pupil for pupil in known if pupil.listed and pupil.name and pupil.id not in staying]
    notes = [*listed.notes, *_changes(listed.entries, matched), *_cautions(listed.entries, pupils)]
    notes += _about_boxes(db, school_class, existing, replaces, newcomers)
    if caution := labels.caution(school_class.label, [pupil.label for pupil in pupils]):
        notes.append(f"{caution} You can keep it, or change the label.")
    settled = {*matched, *identified.answers}
    questions = [
        _with_likely_class(question, listed, name, matched)
        for question in listed.questions
        if question.answer or not settled.issuperset(question.rows)
    ]
    questions += asked.values()
    said = list(identified.answers.values())
    return RosterChange(
        school_class, not existing, replaces, pupils, newcomers, leavers, notes, questions, said, other_names
    )


def save(
    db: Store, listed: ImportedList, name: str, number: int | None = None, answers: Answers | None = None
) -> RosterChange:
    with transaction(db):
        change = preview(db, listed, name, number, answers)
        if unanswered := [question for question in change.questions if not question.answer]:
            # Who a row is can wait until it is known which rows are pupils.
            raise Unanswered([question for question in unanswered if question.rows] or unanswered)
        if change.replaces:
            years.finish(db, change.replaces)
        if change.is_new and (namesake := classes.named(db, name)):
            classes.give_up_name(db, namesake)
        classes.put_class(db, change.school_class)
        if answers and answers.label is not None:
            labels.choose(db, change.school_class.id, answers.label)
        for pupil in change.pupils + [replace(leaver, listed=False) for leaver in change.leavers]:
            classes.put_pupil(db, pupil)
        known_as.remember(db, change.school_class.id, change.answers)
        known_as.add(db, change.other_names)
        remembered = {digest(change.school_class.name): earlier_answers(db, name) | listed.to_remember}
        preferences.put(db, f"list answers {change.school_class.id}", json.dumps(remembered))
        game_pupils.assign(db)  # games that were played before their list was added
    return change


def earlier_answers(db: Store, name: str) -> dict[str, Any]:
    """For `Wanted.earlier`. They lapse when 4A moves up, as a register's 4A is then other children."""
    if not (school_class := classes.named(db, name)):
        return {}
    stored = preferences.get(db, f"list answers {school_class.id}")
    return dict(json.loads(stored or "{}").get(digest(school_class.name), {}))


def make_class(db: Store, name: str, names: Iterable[str], number: int | None = None) -> SchoolClass:
    """In a new class the pupils are numbered from 1, in the order given."""
    entries = [Entry(classes.checked_name(pupil), row=at) for at, pupil in enumerate(names)]
    return save(db, ImportedList(entries), name, number).school_class


def _classes_meant(db: Store, name: str, answers: Answers) -> tuple[SchoolClass | None, SchoolClass | None]:
    """The class that the list updates, or else the one that its new class takes over from."""
    namesake = classes.named(db, name)
    active = namesake if namesake and not namesake.is_finished else None
    if not answers.replaces:
        return (active, None) if active and not answers.new_year else (None, namesake)
    if active and active.id != answers.replaces:
        raise Problem(f"There is already a class {quoted(active.name)}", "choose another name")
    return None, classes.with_id(db, answers.replaces)


def _new_class(
    db: Store, name: str, number: int | None, replaces: SchoolClass | None, listed: ImportedList
) -> SchoolClass:
    if number is None:
        in_use = {other.number for other in classes.current(db) if other != replaces}
        if replaces and replaces.box_number not in in_use:
            number = replaces.box_number
        else:
            number = classes.free_number(db)
    key, name = classes.new_id(), classes.checked_name(name)
    pupils = [entry.name for entry in listed.entries]
    label = labels.from_name(db, key, name, number, replaces.id if replaces else "", pupils)
    return SchoolClass(key, number, name, number, label)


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


def _same_namesakes(
    entries: list[Entry], known: list[Pupil], identified: row_pupils.Identified
) -> Iterator[tuple[int, Pupil]]:
    """Pairs namesakes in order if all of them stay and the list gives no ids, as any order saves the same."""
    rows, pupils = defaultdict(list), defaultdict(list)
    for entry in entries:
        rows[loosely(entry.name)].append(entry)
    taken, decided = set(identified.pupils.values()), {*identified.pupils, *identified.answers}
    for pupil in known:
        if pupil.listed and pupil not in taken:
            pupils[loosely(pupil.label)].append(pupil)
    for name, same in rows.items():
        if len(same) == len(pupils[name]) > 1 and not any(
            entry.school_ids or entry.other_names or entry.row in decided for entry in same
        ):
            yield from zip([entry.row for entry in same], pupils[name], strict=True)


def _with_likely_class(question: Question, listed: ImportedList, name: str, rows: Iterable[int]) -> Question:
    """Of the file's classes, the likely one has most of our pupils' rows, or else our class's name."""
    if question.column is None or not listed.layout:
        return question
    ours = Counter(listed.layout.value(row, question.column) for row in rows)
    likely = max(ours, key=ours.__getitem__, default=name).casefold()
    return replace(
        question, likely="".join(key for key, value in question.choices.items() if value.casefold() == likely)
    )


def _changes(entries: list[Entry], matched: Mapping[int, Pupil]) -> Iterator[str]:
    """Yields a note for each pupil who is renamed, or is back after leaving."""
    for entry in entries:
        old = matched.get(entry.row)
        if old and loosely(old.label) != loosely(entry.name):
            yield f"Number {old.number}, {old.label}, is now called {entry.name}, and keeps their games."
        elif old and not old.listed:
            yield f"{entry.name} is back, with number {old.number} and their old games."


def _about_boxes(
    db: Store,
    school_class: SchoolClass,
    existing: SchoolClass | None,
    replaces: SchoolClass | None,
    newcomers: list[Pupil],
) -> Iterator[str]:
    """Yields what the teacher must do to the boxes before this class plays."""
    others = [other.name for other in classes.current(db) if other not in (existing, replaces)]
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
            f"Sync each box before {school_class.name} plays, and it will ask which class is playing. "
            f"If {some(others)} has left, finish it."
        )
    elif taken := game_pupils.count_for_first_class(db, school_class.number):
        yield (
            f"{school_class.name} is your first class, so it takes the {counted(taken, 'game')} that your "
            "boxes have brought in so far, by the numbers that the players picked."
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
    called = Counter(pupil.label for pupil in pupils)
    if shared := [quoted(name) for name, uses in called.items() if uses > 1]:
        yield f"More than one pupil is called {some(shared)}: each has their own number."
    if beyond := sum(pupil.number > MAX_PUPIL for pupil in pupils):
        yield (
            f"A box offers pupil numbers up to {MAX_PUPIL}, so {counted(beyond, 'pupil')} with a higher "
            "number cannot be picked on it: put them in a class of their own."
        )
