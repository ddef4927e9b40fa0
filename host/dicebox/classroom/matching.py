"""Matches the entries of a list to a class's pupils: by the school's ids if it has them, or else by name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import partial

from dicebox.classroom.classes import Pupil
from dicebox.sheets.class_list import Entry
from dicebox.text import loosely, words


@dataclass
class Matches:
    pupils: dict[int, Pupil] = field(default_factory=dict)  # by the entry's place in the list
    # Each group of entries and pupils that share a name, with nothing to tell which is which.
    namesakes: list[tuple[list[int], list[Pupil]]] = field(default_factory=list)


_Key = Callable[[Entry], Hashable]
_Test = Callable[[Entry, Pupil], bool]
_RESPELT = 0.8  # two spellings that are this similar may be one name
_LONGEST_HOME_MADE_ID = 4


def match(entries: Sequence[Entry], pupils: Sequence[Pupil], trust_ids: bool = False) -> Matches:
    """Matches each pupil at most once, using the strongest evidence first, and current pupils before leavers.

    With `trust_ids`, an equal id matches a current pupil whatever the name beside it.
    """
    return _Matcher(entries, [pupil for pupil in pupils if pupil.name]).run(trust_ids)


def looks_like(entry: Entry, pupil: Pupil) -> bool:
    """True if the two are alike enough to ask the teacher, even though they were not matched."""
    shares_id = bool(entry.school_ids.items() & pupil.school_ids.items())
    return shares_id or loosely(entry.name) == loosely(pupil.label) or _is_respelt(entry, pupil)


class _Matcher:
    def __init__(self, entries: Sequence[Entry], pupils: list[Pupil]) -> None:
        self._pupils = pupils
        self._known = [Entry(pupil.label, pupil.number, pupil.school_ids) for pupil in pupils]
        self._entries = entries = _with_known_id_headings(entries, self._known)
        self._headings = _trusted_headings(entries, self._known)
        self._unmatched_entries, self._unmatched_pupils = (
            dict(enumerate(entries)),
            dict(enumerate(self._known)),
        )
        self._matches = Matches()
        self._numbers_in_list = {entry.number for entry in entries} - {None}
        self._numbers_in_class = {pupil.number for pupil in pupils}
        self._is_renumbered, self._reverses_names = _list_style(entries, self._known)

    def run(self, trust_ids: bool) -> Matches:
        for heading in self._headings:
            self._pair(_by_id(heading), partial(_id_is_enough, heading), leavers=True)
            if trust_ids:
                self._pair(_by_id(heading), _always, leavers=False)
        for leavers in (False, True):
            self._pair(lambda each: each.name, self._name_is_enough, leavers)
            self._pair(lambda each: each.number and (loosely(each.name), each.number), _always, leavers)
            self._pair(lambda each: loosely(each.name), self._name_is_enough, leavers, last=True)
        if not self._is_renumbered:
            self._pair(lambda each: each.number, _is_respelt, leavers=True)
        return self._matches

    def _name_is_enough(self, entry: Entry, pupil: Pupil) -> bool:
        if entry.number == pupil.number:
            return True
        has_own_number = (
            entry.number
            and entry.number not in self._numbers_in_class
            and pupil.number not in self._numbers_in_list
        )
        if has_own_number and not self._is_renumbered:
            return False
        if not pupil.listed and len(words(entry.name)) < 2 and entry.name.isascii():
            return False  # many children share a first name
        return self._reverses_names or not _is_reversed(entry.name, pupil.label)

    def _pair(self, key: _Key, is_enough: _Test, leavers: bool, last: bool = False) -> None:
        """Matches an entry and a pupil who alone share a key. The `last` pass also records namesakes."""
        among = {
            at: each for at, each in self._unmatched_pupils.items() if leavers or self._pupils[at].listed
        }
        candidates = _grouped(among, key)
        for value, wanted in _grouped(self._unmatched_entries, key).items():
            found = candidates.get(value, [])
            entries, pupils = [self._entries[at] for at in wanted], [self._pupils[at] for at in found]
            if len(wanted) == len(found) == 1:
                if self._ids_allow(entries[0], pupils[0]) and is_enough(entries[0], pupils[0]):
                    self._matches.pupils[wanted[0]] = pupils[0]
                    del self._unmatched_entries[wanted[0]], self._unmatched_pupils[found[0]]
            elif found and last and not self._all_have_ids([*entries, *pupils]):
                self._matches.namesakes.append((wanted, pupils))
                for at in wanted:
                    del self._unmatched_entries[at]

    def _ids_allow(self, entry: Entry, pupil: Pupil) -> bool:
        ours, theirs = pupil.school_ids, entry.school_ids
        agree = [ours[each] == theirs[each] for each in self._headings if each in ours and each in theirs]
        return not agree or any(agree)

    def _all_have_ids(self, group: Sequence[Entry | Pupil]) -> bool:
        return any(all(heading in each.school_ids for each in group) for heading in self._headings)


def _always(entry: Entry, pupil: Pupil) -> bool:
    return True


def _id_is_enough(heading: str, entry: Entry, pupil: Pupil) -> bool:
    """A school's ids are permanent, but a teacher may reuse a leaver's short id for a newcomer."""
    if len(entry.school_ids[heading]) > _LONGEST_HOME_MADE_ID or loosely(entry.name) == loosely(pupil.label):
        return True
    shares_a_word = not set(words(entry.name)).isdisjoint(words(pupil.label))
    return pupil.listed and (shares_a_word or _is_respelt(entry, pupil))


def _is_respelt(entry: Entry, pupil: Pupil) -> bool:
    spellings = [(each(entry.name), each(pupil.label)) for each in (loosely, str.casefold)]
    return any(SequenceMatcher(None, *pair).ratio() >= _RESPELT for pair in spellings)


def _is_reversed(name: str, other: str) -> bool:
    """`James Thomas` is not `Thomas James`, but may be `Thomas, James` or `THOMAS James`."""
    is_marked = any(
        "," in each or (any(map(str.isupper, each.split())) and not each.isupper()) for each in (name, other)
    )
    return words(name) != words(other) and not is_marked


def _list_style(entries: Sequence[Entry], known: Sequence[Entry]) -> tuple[bool, bool]:
    """Returns whether the list numbers the pupils differently, and whether it reverses most names."""
    by_name = {loosely(each.name): each for each in known}
    pairs = [(entry, by_name[name]) for entry in entries if (name := loosely(entry.name)) in by_name]
    taken = {each.number for each in known}
    same_names = Counter(loosely(each.name) for each in known)
    are_line_numbers = all(entry.number == line for line, entry in enumerate(entries, 1))
    is_renumbered = any(
        (are_line_numbers or entry.number in taken)
        and entry.number != each.number
        and same_names[loosely(each.name)] == 1
        for entry, each in pairs
    )
    turned = sum(words(entry.name) != words(each.name) for entry, each in pairs)
    return is_renumbered, 2 * turned > len(pairs)


def _by_id(heading: str) -> _Key:
    return lambda each: each.school_ids.get(heading)


def _grouped(entries: dict[int, Entry], key: _Key) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for at, entry in entries.items():
        if value := key(entry):
            groups[value].append(at)
    return groups


def _same_name_pairs(entries: Sequence[Entry], known: Sequence[Entry]) -> list[tuple[Entry, Entry]]:
    """Pairs each entry with the known pupil of that name, where the name is unique on both sides."""
    ours, theirs = (
        _grouped(dict(enumerate(side)), lambda each: loosely(each.name)) for side in (known, entries)
    )
    return [
        (entries[places[0]], known[ours[name][0]])
        for name, places in theirs.items()
        if len(places) == len(ours.get(name, ())) == 1
    ]


def _with_known_id_headings(entries: Sequence[Entry], known: Sequence[Entry]) -> list[Entry]:
    """Copies ids to the heading that the class knows them by, such as `SIS User ID` to `ID`."""
    pairs = _same_name_pairs(entries, known)
    agreements: Counter[tuple[str, str]] = Counter()
    for entry, pupil in pairs:
        headings = {value: heading for heading, value in entry.school_ids.items()}
        agreements.update(
            (headings[value], ours) for ours, value in pupil.school_ids.items() if value in headings
        )
    # Short ids may agree by chance, so it takes most of the pupils, and at least two.
    same = [both for both, count in agreements.items() if count > max(1, len(pairs) / 2)]

    def copied(ids: dict[str, str]) -> dict[str, str]:
        return ids | {ours: ids[theirs] for theirs, ours in same if theirs in ids}

    return [replace(entry, school_ids=copied(entry.school_ids)) for entry in entries]


def _trusted_headings(entries: Sequence[Entry], known: Sequence[Entry]) -> list[str]:
    """Returns the id columns that mean the same in the list as in the class."""
    headings = {heading for entry in entries for heading in entry.school_ids}
    return sorted(headings - _other_kinds_of_id(entries, known) - _reassigned_ids(entries, known))


def _other_kinds_of_id(entries: Sequence[Entry], known: Sequence[Entry]) -> set[str]:
    """Two systems may each have their own `ID`. Then no value is shared, or most pupils' differ."""
    theirs, ours = ({pair for each in side for pair in each.school_ids.items()} for side in (entries, known))
    with_shared_value = {heading for heading, _ in theirs & ours}
    agree: Counter[str] = Counter()
    differ: Counter[str] = Counter()
    for entry, pupil in _same_name_pairs(entries, known):
        for heading in entry.school_ids.keys() & pupil.school_ids.keys():
            (agree if entry.school_ids[heading] == pupil.school_ids[heading] else differ)[heading] += 1
    mostly_differ = {heading for heading, count in differ.items() if count > max(1, agree[heading])}
    return ({heading for heading, _ in theirs} - with_shared_value) | mostly_differ


def _reassigned_ids(entries: Sequence[Entry], known: Sequence[Entry]) -> set[str]:
    """Finds id columns that are only line numbers, which pass from child to child as the list changes."""
    owners = {pair: loosely(each.name) for each in known for pair in each.school_ids.items()}
    names = [loosely(entry.name) for entry in entries]
    on_both = set(names) & {loosely(each.name) for each in known}
    headings = set()
    for line, (entry, name) in enumerate(zip(entries, names, strict=True), 1):
        for heading, value in entry.school_ids.items():
            owner = owners.get((heading, value), name)
            is_stranger = value == str(line) and set(owner.split()).isdisjoint(name.split())
            if owner != name and (owner in on_both or name in on_both or is_stranger):
                headings.add(heading)
    return headings
