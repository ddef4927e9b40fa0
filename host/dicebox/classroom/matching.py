"""Finds the pupils that a list means: by the school's ids where it has them, and else by name."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from dicebox.classroom.classes import Pupil
from dicebox.sheets.class_list import Entry
from dicebox.text import loosely


@dataclass
class Matches:
    pupils: dict[int, Pupil] = field(default_factory=dict)  # by the entry's place in the list
    # Entries, and the pupils of the same name that nothing tells apart.
    namesakes: list[tuple[list[int], list[Pupil]]] = field(default_factory=list)


_Key = Callable[[Entry], Hashable]


def match(entries: Sequence[Entry], pupils: Sequence[Pupil]) -> Matches:
    """No pupil is matched twice. Surer evidence is used first, and those on the list come before leavers."""
    named = [pupil for pupil in pupils if pupil.name]
    known = [Entry(pupil.label, pupil.number, pupil.school_ids) for pupil in named]
    headings = _trusted_headings(entries, known)
    matches = Matches()
    open_entries, open_pupils = dict(enumerate(entries)), dict(enumerate(known))

    def pair(key: _Key, leavers: bool, last: bool = False) -> None:
        candidates = _grouped(
            {at: each for at, each in open_pupils.items() if leavers or named[at].listed}, key
        )
        for value, wanted in _grouped(open_entries, key).items():
            found = candidates.get(value, [])
            if len(wanted) == len(found) == 1:
                ours, theirs = known[found[0]].school_ids, entries[wanted[0]].school_ids
                agree = [ours[each] == theirs[each] for each in headings if each in ours and each in theirs]
                if not agree or any(agree):
                    matches.pupils[wanted[0]] = named[found[0]]
                    del open_entries[wanted[0]], open_pupils[found[0]]
            elif (
                found
                and last
                and not all_have_ids([entries[at] for at in wanted] + [known[at] for at in found])
            ):
                matches.namesakes.append((wanted, [named[at] for at in found]))
                for at in wanted:
                    del open_entries[at]

    def all_have_ids(group: list[Entry]) -> bool:
        return any(all(heading in each.school_ids for each in group) for heading in headings)

    for heading in headings:
        pair(_by_id(heading), leavers=True)
    for leavers in (False, True):
        pair(lambda each: each.name, leavers)
        pair(lambda each: each.number and (loosely(each.name), each.number), leavers)
        pair(lambda each: loosely(each.name), leavers, last=True)
    return matches


def _by_id(heading: str) -> _Key:
    return lambda each: each.school_ids.get(heading)


def _grouped(entries: dict[int, Entry], key: _Key) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for at, entry in entries.items():
        if value := key(entry):
            groups[value].append(at)
    return groups


def _trusted_headings(entries: Sequence[Entry], known: Sequence[Entry]) -> list[str]:
    """A column of ids may be only line numbers, which pass from child to child as the list changes."""
    owners = {pair: loosely(each.name) for each in known for pair in each.school_ids.items()}
    names = [loosely(entry.name) for entry in entries]
    on_both = set(names) & {loosely(each.name) for each in known}
    headings = {heading for entry in entries for heading in entry.school_ids}
    for line, (entry, name) in enumerate(zip(entries, names, strict=True), 1):
        for heading, value in entry.school_ids.items():
            owner = owners.get((heading, value), name)
            is_stranger = value == str(line) and set(owner.split()).isdisjoint(name.split())
            if owner != name and (owner in on_both or name in on_both or is_stranger):
                headings.discard(heading)
    return sorted(headings)
