"""Words the question of who a row is, and takes the teacher's answers, for class lists and gradebooks."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dicebox.classroom import classes, known_as
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.matching import Doubt, Matches, match
from dicebox.errors import Problem
from dicebox.sheets.entry import Entry
from dicebox.sheets.questions import Question, row_field
from dicebox.store.connection import Store, transaction
from dicebox.text import counted, loosely, quoted, some

NEW = "new"  # in place of a pupil's id: a new child in a list, and nobody in a gradebook


@dataclass(frozen=True)
class Identified:
    """All by `Entry.row`."""

    pupils: dict[int, Pupil]
    questions: dict[int, Question]
    answers: dict[int, str]  # a pupil's id, or NEW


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
    matches = match(entries, list(everyone.values()), known_as.of_class(db, school_class.id), is_gradebook)
    by_row = {entry.row: entry for entry in entries}
    answers = {row: said for row, said in who.items() if row in by_row and (said == NEW or said in everyone)}
    answers |= _from_flags(db, school_class, entries, matches, flags)
    doubts, uses = dict(matches.doubts), Counter(answers.values())
    for row, said in list(answers.items()):
        if said != NEW and uses[said] > 1:  # a pupil has only one row, so ask again
            doubts[row] = Doubt([everyone[answers.pop(row)]], [])
    pupils = {
        row: pupil for row, pupil in matches.pupils.items() if row not in answers and not uses[pupil.id]
    }
    pupils |= {row: everyone[said] for row, said in answers.items() if said != NEW}
    taken, rows_called = set(pupils.values()), Counter(loosely(entry.name) for entry in entries)
    wanted = Counter(pupil for doubt in doubts.values() for pupil in doubt.likely)
    questions = {}
    for row, doubt in sorted(doubts.items()):
        if len(doubt.likely) == 1 and wanted[doubt.likely[0]] == 1:
            likely = doubt.likely[0].id
        elif doubt.likely or row not in matches.doubts:
            likely = ""  # namesakes, or two rows that claim one pupil
        else:
            likely = NEW
        entry = by_row[row]
        is_answered = row in answers or taken.issuperset(doubt.candidates)
        questions[row] = _question(entry, doubt, likely, rows_called[loosely(entry.name)] > 1, is_answered)
    return Identified(pupils, questions, answers)


def remember(
    db: Store, school_class: SchoolClass, entries: Sequence[Entry], answers: Mapping[int, str]
) -> None:
    with transaction(db):
        for entry in entries:
            if entry.row in answers:
                known_as.remember(db, school_class.id, entry, answers[entry.row])


def with_ids(name: str, school_ids: Mapping[str, str], *more: str) -> str:
    details = [*more, *(f"id {value}" for value in list(school_ids.values())[:2])]
    return f"{name} ({', '.join(details)})" if details else name


def _question(entry: Entry, doubt: Doubt, likely: str, has_namesake: bool, is_answered: bool) -> Question:
    labels = {}
    for pupil in doubt.candidates[:6]:
        standing = f"number {pupil.number}" if pupil.listed else f"number {pupil.number}, has left"
        labels[pupil.id] = with_ids(pupil.label, pupil.school_ids, standing)
    place = f"row {entry.row + 1}"
    pupils = " or ".join(labels.values())
    text = f"Is {with_ids(entry.name, entry.school_ids, place)} the same child as {pupils}?"
    name = place if has_namesake else entry.name
    number = (doubt.likely or doubt.candidates)[0].number
    flags = (
        f'add --match "{name}={number}" for number {number}, or --match "{name}={NEW}" for a different child'
    )
    return Question(row_field(entry.row), text, flags, labels, likely, (), is_answered)


def _from_flags(
    db: Store, school_class: SchoolClass, entries: Sequence[Entry], matches: Matches, flags: Sequence[str]
) -> dict[int, str]:
    """A row is given by its name, an id, or as `row 7`. One name given twice answers for two rows in turn."""
    said: defaultdict[str, list[str]] = defaultdict(list)
    for flag in flags:
        name, _, child = (part.strip() for part in flag.rpartition("="))
        if not (name and child):
            raise Problem(
                f"{quoted(flag)} does not say who a row is", f'write "Sam Lee=7" or "Sam Lee={NEW}"'
            )
        said[name].append(NEW if child.casefold() == NEW else _pupil_called(db, school_class, child).id)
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


def _pupil_called(db: Store, school_class: SchoolClass, text: str) -> Pupil:
    alike = [pupil for pupil in classes.pupils(db, school_class) if loosely(pupil.label) == loosely(text)]
    pupil = alike[0] if len(alike) == 1 else classes.find_pupil(db, school_class, text)
    if not pupil.name:
        raise Problem(f"The name of pupil {pupil.number} is erased, so no row can be matched to them")
    return pupil
