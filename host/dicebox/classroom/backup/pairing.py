"""Matches a backup's classes and pupils to this laptop's, for a restore. It changes nothing.

Throughout this package, "theirs" is the backup and "ours" is this laptop.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from dicebox.classroom import classes, known_as, row_pupils
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.known_as import KnownAs
from dicebox.classroom.matching import Doubt, match
from dicebox.common.errors import Problem
from dicebox.common.text import loosely, quoted
from dicebox.sheets.entry import Entry
from dicebox.sheets.questions import Question
from dicebox.store.connection import Store

APART = row_pupils.NEW  # in place of an id: this laptop has no such class or child


@dataclass(frozen=True)
class Side:
    """A class and its pupils, in one database. An erased class has an empty name and the number 0."""

    school_class: SchoolClass
    pupils: list[Pupil]
    known_as: list[KnownAs]


@dataclass(frozen=True)
class Pair:
    """One of the backup's classes, and the class here that is the same one, if there is any."""

    theirs: Side
    ours: Side | None
    same: dict[str, Pupil]  # this laptop's pupil, by the backup's id
    is_certain: bool  # they have the same id, or an earlier restore joined them
    certain_pupils: set[str]  # backup ids of pupils matched by id, or by an earlier restore
    doubts: dict[str, Doubt]  # by the backup's id: pupils who may be ours, and are kept apart as yet
    questions: list[Question]  # about those, and about any whom the teacher has settled


def sides(db: Store) -> list[Side]:
    """Every class in the database: active, then finished, then erased."""
    erased = db.tuples("SELECT id, 0, '', coalesce(box_number, 0) FROM classes WHERE name IS NULL").fetchall()
    everyone = classes.all_classes(db) + [SchoolClass(*row) for row in erased]
    return [
        Side(found, classes.pupils(db, found, leavers=True), known_as.of_class(db, found.id))
        for found in everyone
    ]


def known_ids(db: Store, theirs: Store) -> dict[str, str]:
    """Maps each class or pupil id that is certainly one of ours to our id for it."""
    own = set(db.column("SELECT id FROM classes UNION ALL SELECT id FROM pupils"))
    known = dict(db.tuples("SELECT theirs, ours FROM aliases")) | {key: key for key in own}
    return {
        key: known[other]
        for other, key in theirs.tuples("SELECT theirs, ours FROM aliases")
        if other in known
    } | known


def pair_up(db: Store, theirs: Store, choices: Mapping[str, str]) -> list[Pair]:
    """`choices` are the teacher's corrections: for an id in the backup, our id or APART."""
    known = known_ids(db, theirs)
    ours = {side.school_class.id: side for side in sides(db)}
    incoming = {side.school_class.id: side for side in sides(theirs)}
    chosen = {key: known.get(key) or choices[key] for key in incoming if key in known or key in choices}
    for key, side in incoming.items():
        if key not in chosen:
            free = [other for our_key, other in ours.items() if our_key not in chosen.values()]
            chosen[key] = _most_similar(side, free)
    pairs = []
    for key, side in incoming.items():
        our_side = ours.get(chosen[key])
        same, doubts = _same_pupils(side, our_side, {**choices, **known}) if our_side else ({}, {})
        unaided = _same_pupils(side, our_side, known)[1] if our_side else {}
        asked = list(_questions(side, unaided | doubts, same, doubts))
        certain = {pupil.id for pupil in side.pupils} & set(known)
        pairs.append(Pair(side, our_side, same, key in known, certain, doubts, asked))
    return pairs


def _questions(
    theirs: Side, doubts: dict[str, Doubt], same: dict[str, Pupil], still_open: dict[str, Doubt]
) -> Iterator[Question]:
    """Each question's field is the pupil's id in the backup."""
    claims = Counter(pupil for doubt in doubts.values() for pupil in doubt.likely)
    for pupil in (pupil for pupil in theirs.pupils if pupil.id in doubts):
        child = row_pupils.with_ids(pupil.label, pupil.school_ids, f"number {pupil.number} in the backup")
        question = row_pupils.ask(pupil.id, child, pupil.label, doubts[pupil.id], claims)
        answer = same[pupil.id].id if pupil.id in same else APART
        yield question if pupil.id in still_open else replace(question, answer=answer)


def from_flags(db: Store, pairs: list[Pair], flags: Sequence[str]) -> dict[str, str]:
    """Turns each `NAME IN THE BACKUP=PUPIL` into a choice. Namesakes are answered for in turn."""
    choices: dict[str, str] = {}
    for name, child in map(row_pupils.parse, flags):
        found = [
            (pupil.id, pair.ours.school_class)
            for pair in pairs
            for pupil in pair.theirs.pupils
            if pair.ours
            and pupil.id in pair.doubts.keys() - choices
            and loosely(pupil.label) == loosely(name)
        ]
        if not found:
            raise Problem(f"There is no question about {quoted(name)}", "write the name as the backup has it")
        key, school_class = found[0]
        choices[key] = row_pupils.pupil_id(db, school_class, child)
    return choices


def _most_similar(theirs: Side, candidates: list[Side]) -> str:
    """The id of the class that shares over half its pupils with this one, or APART.

    A finished class and a running one are different years of the same children. An erased class takes
    either, so that its names stay erased.
    """

    def share(ours: Side) -> float:
        if ours.school_class.name and ours.school_class.is_finished != theirs.school_class.is_finished:
            return 0
        incoming, here = _without_leavers(theirs), _without_leavers(ours)
        same, _ = _same_pupils(incoming, here, {}, by_number=False)
        return len(same) / max(len(incoming.pupils), len(here.pupils), 1)

    best = max(candidates, key=share, default=None)
    return best.school_class.id if best and share(best) > 0.5 else APART


def _without_leavers(side: Side) -> Side:
    """A colleague's leavers may be this teacher's whole class. Erased pupils stay, to be recognised."""
    return replace(side, pupils=[pupil for pupil in side.pupils if pupil.listed or not pupil.name])


def _same_pupils(
    theirs: Side, ours: Side, decided: Mapping[str, str], by_number: bool = True
) -> tuple[dict[str, Pupil], dict[str, Doubt]]:
    by_id = {pupil.id: pupil for pupil in ours.pupils}
    same = {pupil.id: by_id[decided[pupil.id]] for pupil in theirs.pupils if decided.get(pupil.id) in by_id}

    def unpaired() -> tuple[list[Pupil], list[Pupil]]:
        paired = {pupil.id for pupil in same.values()}
        left = [pupil for pupil in theirs.pupils if pupil.id not in same and decided.get(pupil.id) != APART]
        return left, [pupil for pupil in ours.pupils if pupil.id not in paired]

    left, free = unpaired()
    entries = [_as_entry(pupil, row, theirs.known_as) for row, pupil in enumerate(left) if pupil.name]
    matches = match(entries, free, ours.known_as)
    same |= {left[row].id: pupil for row, pupil in matches.pupils.items()}
    # Each laptop gave its own numbers. They part namesakes only if everybody else has the same on both.
    if all(same[pupil.id].number == pupil.number for pupil in theirs.pupils if pupil.id in same):
        same |= {
            left[row].id: pupil
            for row, doubt in matches.doubts.items()
            for pupil in doubt.likely
            if (pupil.number, pupil.name) == (left[row].number, left[row].name)
        }
    same |= _by_trace(*unpaired())
    if by_number:
        same |= _by_number(*unpaired())
    return same, {left[row].id: doubt for row, doubt in matches.doubts.items() if left[row].id not in same}


def _as_entry(pupil: Pupil, row: int, names: list[KnownAs]) -> Entry:
    others = tuple(known.name for known in names if known.pupil_id == pupil.id)
    return Entry(pupil.label, None, pupil.school_ids, row, other_names=others)


def _by_trace(incoming: list[Pupil], ours: list[Pupil]) -> dict[str, Pupil]:
    """Matches pupils whose name is erased on either side, by the short hash that an erase leaves."""
    traces = [
        [pupil.trace if pupil.name is None else classes.trace_of(pupil.name) for pupil in side]
        for side in (incoming, ours)
    ]
    uses, by_trace = Counter(traces[0] + traces[1]), dict(zip(traces[1], ours, strict=True))
    return {
        pupil.id: by_trace[trace]
        for pupil, trace in zip(incoming, traces[0], strict=True)
        if trace is not None
        and trace in by_trace
        and uses[trace] == 2
        and not (pupil.name and by_trace[trace].name)
    }


def _by_number(incoming: list[Pupil], ours: list[Pupil]) -> dict[str, Pupil]:
    """Release 1.0 left no hash of an erased name. A wrong guess leaves a name out, but moves no marks."""
    erased = {pupil.number: pupil for pupil in ours if not pupil.name and pupil.trace is None}
    return {pupil.id: erased[pupil.number] for pupil in incoming if pupil.number in erased}


def check(pairs: list[Pair]) -> None:
    """Refuses choices that would make two of the backup's children into one, or hide a running class."""
    for pair in pairs:
        theirs = pair.theirs.school_class
        ours = pair.ours and pair.ours.school_class
        if ours and ours.name and ours.is_finished and not (theirs.is_finished or pair.is_certain):
            raise Problem(
                f"The backup's {theirs.name} is running, but {ours.name} is finished",
                f"keep them apart, or reopen {ours.name} first",
            )
        for pupil, uses in Counter(pair.same.values()).items():
            if uses > 1:
                raise Problem(f"{uses} children in the backup are marked as {pupil.label}", "mark only one")
