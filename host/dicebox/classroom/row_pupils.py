"""Asks the teacher which pupil a row of a list, gradebook or backup is, where matching.py is in doubt."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from dicebox.classroom import classes, known_as
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.known_as import KnownAs
from dicebox.classroom.matching import PLACE, Doubt, Matches, match
from dicebox.common.errors import Problem
from dicebox.common.text import counted, digest, loosely, quoted, some
from dicebox.sheets.entry import Entry
from dicebox.sheets.questions import Question, row_field
from dicebox.store.connection import Store

NEW = "new"  # in place of a pupil's id: a new child in a list, and nobody in a gradebook


@dataclass(frozen=True)
class Identified:
    """All by `Entry.row`."""

    pupils: dict[int, Pupil]
    questions: dict[int, Question]
    answers: dict[int, KnownAs]  # to remember; `pupil_id` may be NEW


def identify(
    db: Store,
    school_class: SchoolClass,
    entries: Sequence[Entry],
    who: Mapping[int, str],
    flags: Sequence[str] = (),
    is_gradebook: bool = False,
) -> Identified:
    """`who` has the page's answers, by row. `flags` has the command's, each as `NAME IN THE FILE=PUPIL`."""
    everyone = {pupil.id: pupil for pupil in classes.pupils(db, school_class, leavers=True) if pupil.name}
    placed = _with_places(entries, everyone.values())
    known = known_as.of_class(db, school_class.id)
    matches = match(list(placed.values()), list(everyone.values()), known, is_gradebook)
    answers = {row: said for row, said in who.items() if row in placed and (said == NEW or said in everyone)}
    answers |= _from_flags(db, school_class, entries, matches, flags)
    doubts, uses = dict(matches.doubts), Counter(answers.values())
    for row, said in list(answers.items()):
        if said != NEW and uses[said] > 1:  # a pupil has only one row, so ask again
            del answers[row]
            doubts[row] = Doubt([everyone[said]], [everyone[said]])
    pupils = {
        row: pupil for row, pupil in matches.pupils.items() if row not in answers and not uses[pupil.id]
    }
    pupils |= {row: everyone[said] for row, said in answers.items() if said != NEW}
    taken, rows_called = set(pupils.values()), Counter(loosely(entry.name) for entry in entries)
    claims = Counter(pupil for doubt in doubts.values() for pupil in doubt.likely)
    questions = {}
    for entry in entries:
        if doubt := doubts.get(entry.row):
            place = f"row {entry.row + 1}"
            name = place if rows_called[loosely(entry.name)] > 1 else entry.name
            asked = ask(
                row_field(entry.row), with_ids(entry.name, entry.school_ids, place), name, doubt, claims
            )
            by_elimination = NEW if taken.issuperset(doubt.candidates) else ""
            questions[entry.row] = replace(asked, answer=answers.get(entry.row, by_elimination))
    to_remember = {
        row: KnownAs(said, placed[row].name, placed[row].school_ids, by_teacher=True)
        for row, said in answers.items()
    }
    return Identified(pupils, questions, to_remember)


def _with_places(entries: Sequence[Entry], pupils: Collection[Pupil]) -> dict[int, Entry]:
    """An answer about a namesake with no id holds only while the file's names keep their order."""
    order = digest(*(entry.name for entry in entries))
    rows_called = Counter(loosely(entry.name) for entry in entries)
    called = rows_called | Counter(loosely(pupil.label) for pupil in pupils if pupil.listed)
    return {
        entry.row: replace(entry, school_ids={PLACE: f"{order} {at}"})
        if called[loosely(entry.name)] > 1 and not entry.school_ids
        else entry
        for at, entry in enumerate(entries)
    }


def with_ids(name: str, school_ids: Mapping[str, str], *more: str) -> str:
    details = [*more, *(f"id {value}" for value in list(school_ids.values())[:2])]
    return f"{name} ({', '.join(details)})" if details else name


def ask(field: str, child: str, name: str, doubt: Doubt, claims: Counter[Pupil]) -> Question:
    """`child` describes the row, and --match calls it `name`. `claims` counts each pupil's likely rows."""
    labels = {}
    for pupil in doubt.candidates[:6]:
        standing = f"number {pupil.number}" if pupil.listed else f"number {pupil.number}, has left"
        labels[pupil.id] = with_ids(pupil.label, pupil.school_ids, standing)
    text = f"Is {child} the same child as {' or '.join(labels.values())}?"
    number = (doubt.likely or doubt.candidates)[0].number
    flags = (
        f'add --match "{name}={number}" for number {number}, or --match "{name}={NEW}" for a different child'
    )
    likely = "" if doubt.likely else NEW
    if len(doubt.likely) == 1 and claims[doubt.likely[0]] == 1 and not doubt.is_respelt:
        likely = doubt.likely[0].id
    return Question(field, text, flags, labels, likely)


def parse(flag: str) -> tuple[str, str]:
    """Splits `NAME IN THE FILE=PUPIL`."""
    name, _, child = (part.strip() for part in flag.rpartition("="))
    if not (name and child):
        raise Problem(f"{quoted(flag)} does not say who a row is", f'write "Sam Lee=7" or "Sam Lee={NEW}"')
    return name, child


def _from_flags(
    db: Store, school_class: SchoolClass, entries: Sequence[Entry], matches: Matches, flags: Sequence[str]
) -> dict[int, str]:
    """A row is given by its name, an id, or as `row 7`. One name given twice answers for two rows in turn."""
    said: defaultdict[str, list[str]] = defaultdict(list)
    for name, child in map(parse, flags):
        said[name].append(pupil_id(db, school_class, child))
    answers: dict[int, str] = {}
    for name, children in said.items():
        rows = [
            entry.row
            for entry in entries
            if name.casefold() in (entry.name.casefold(), f"row {entry.row + 1}")
        ]
        rows = rows or [
            entry.row
            for entry in entries
            if name.casefold() in entry.school_ids.values()
            or loosely(name) in map(loosely, (entry.name, *entry.other_names))
        ]
        if not rows:
            raise Problem(f"The file has no pupil {quoted(name)}", "write the name as it is in the file")
        unsure = [row for row in rows if row not in matches.pupils]
        rows = unsure if len(rows) > len(children) and unsure else rows
        if set(children) == {NEW} and matches.doubts.keys().isdisjoint(rows):
            children = [NEW] * len(rows)
        if len(rows) != len(children):
            raise Problem(
                f"{quoted(name)} is on {counted(len(rows), 'row')} ({some([row + 1 for row in rows])}), "
                f"but has {counted(len(children), 'answer')}",
                f'give one for each row, as in --match "row {rows[0] + 1}={NEW}"',
            )
        answers.update(zip(rows, children, strict=True))
    for child, uses in Counter(answers.values()).items():
        if child != NEW and uses > 1:
            raise Problem(
                f"{uses} rows are matched to one pupil", f"match only one, and make the others {NEW}"
            )
    return answers


def pupil_id(db: Store, school_class: SchoolClass, text: str) -> str:
    """Takes a pupil's number or name, or NEW."""
    if text.casefold() == NEW:
        return NEW
    alike = [pupil for pupil in classes.pupils(db, school_class) if loosely(pupil.label) == loosely(text)]
    pupil = alike[0] if len(alike) == 1 else classes.find_pupil(db, school_class, text)
    if not pupil.name:
        raise Problem(f"The name of pupil {pupil.number} is erased, so no row can be matched to them")
    return pupil.id
