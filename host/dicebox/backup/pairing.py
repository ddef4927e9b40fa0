"""Decides which of a backup's classes and children are ones that this laptop has. Changes nothing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from dicebox.classroom import classes
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.matching import match
from dicebox.errors import Problem
from dicebox.sheets.class_list import Entry
from dicebox.store.connection import Store

APART = "apart"  # in place of this laptop's id: it has no such class or child


@dataclass(frozen=True)
class Side:
    """A class on one laptop. An erased one has an empty name, and the number 0."""

    school_class: SchoolClass
    pupils: list[Pupil]


@dataclass(frozen=True)
class Pair:
    theirs: Side
    ours: Side | None
    same: dict[str, Pupil]  # this laptop's pupil, by the backup's id
    is_certain: bool  # it is the very same class, or an earlier restore joined the two
    settled: set[str]  # likewise, the backup's ids of pupils


def sides(db: Store) -> list[Side]:
    """Current classes first, and erased ones last."""
    erased = db.tuples("SELECT id, 0, '', coalesce(box_number, 0) FROM classes WHERE name IS NULL").fetchall()
    everyone = classes.all_classes(db) + [SchoolClass(*row) for row in erased]
    return [Side(each, classes.pupils(db, each, leavers=True)) for each in everyone]


def known_ids(db: Store, theirs: Store) -> dict[str, str]:
    """This laptop's id for each class or pupil that either laptop already knows to be one of ours."""
    own = {key for (key,) in db.execute("SELECT id FROM classes UNION ALL SELECT id FROM pupils")}
    known = dict(db.tuples("SELECT theirs, ours FROM aliases")) | {key: key for key in own}
    return {
        key: known[other]
        for other, key in theirs.tuples("SELECT theirs, ours FROM aliases")
        if other in known
    } | known


def pair(db: Store, theirs: Store, said: Mapping[str, str]) -> list[Pair]:
    """`said` is the teacher's word: by the backup's id, this laptop's id or APART."""
    known, ours = known_ids(db, theirs), {side.school_class.id: side for side in sides(db)}
    incoming = {side.school_class.id: side for side in sides(theirs)}
    chosen = {key: known.get(key) or said[key] for key in incoming if key in known or key in said}
    for key, side in incoming.items():
        if key not in chosen:
            free = [each for our_key, each in ours.items() if our_key not in chosen.values()]
            chosen[key] = _twin(side, free)
    pairs = []
    for key, side in incoming.items():
        our_side = ours.get(chosen[key])
        same = _same_pupils(side.pupils, our_side.pupils, {**said, **known}) if our_side else {}
        pairs.append(Pair(side, our_side, same, key in known, {each.id for each in side.pupils} & set(known)))
    return pairs


def _twin(theirs: Side, candidates: list[Side]) -> str:
    """The class that has most of the same children, whatever its name and number."""

    def share(ours: Side) -> float:
        found = _same_pupils(theirs.pupils, ours.pupils, {}, by_number=False)
        return len(found) / max(len(theirs.pupils), len(ours.pupils), 1)

    best = max(candidates, key=share, default=None)
    return best.school_class.id if best and share(best) > 0.5 else APART


def _same_pupils(
    incoming: list[Pupil], ours: list[Pupil], settled: Mapping[str, str], by_number: bool = True
) -> dict[str, Pupil]:
    by_id = {pupil.id: pupil for pupil in ours}
    same = {pupil.id: by_id[settled[pupil.id]] for pupil in incoming if settled.get(pupil.id) in by_id}

    def unpaired() -> tuple[list[Pupil], list[Pupil]]:
        paired = {pupil.id for pupil in same.values()}
        left = [pupil for pupil in incoming if pupil.id not in same and settled.get(pupil.id) != APART]
        return left, [pupil for pupil in ours if pupil.id not in paired]

    left, free = unpaired()
    same |= _by_name([pupil for pupil in left if pupil.name], free)
    same |= _by_trace(*unpaired())
    if by_number:
        same |= _by_erased_number(*unpaired())
    return same


def _by_name(incoming: list[Pupil], ours: list[Pupil]) -> dict[str, Pupil]:
    """The two laptops numbered the children apart, so a number counts only between namesakes."""
    matches = match([Entry(pupil.label, None, pupil.school_ids) for pupil in incoming], ours)
    same = {incoming[at].id: pupil for at, pupil in matches.pupils.items()}
    for places, namesakes in matches.namesakes:
        by_number = {pupil.number: pupil for pupil in namesakes}
        same |= {
            incoming[at].id: by_number[incoming[at].number]
            for at in places
            if incoming[at].number in by_number
        }
    return same


def _by_trace(incoming: list[Pupil], ours: list[Pupil]) -> dict[str, Pupil]:
    """Where either name is erased."""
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


def _by_erased_number(incoming: list[Pupil], ours: list[Pupil]) -> dict[str, Pupil]:
    """1.0 left no trace of a name. A wrong guess here keeps a name out, but gives nobody another's marks."""
    erased = {pupil.number: pupil for pupil in ours if pupil.name is None and pupil.trace is None}
    return {pupil.id: erased[pupil.number] for pupil in incoming if pupil.number in erased}


def check(pairs: list[Pair]) -> None:
    for each in pairs:
        for pupil, uses in Counter(each.same.values()).items():
            if uses > 1:
                raise Problem(f"{uses} children in the backup are marked as {pupil.label}", "mark only one")
