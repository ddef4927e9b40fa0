"""Says which pupil each row of a class list, gradebook or backup is. What is not certain is left in doubt."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from dicebox.classroom import names
from dicebox.classroom.classes import Pupil
from dicebox.classroom.known_as import KnownAs
from dicebox.classroom.names import Name
from dicebox.sheets.entry import Entry

PLACE = "@"  # in place of a namesake's ids: their row, in a file that has just these names in this order
_NUMBER = "#"  # a list's own numbers are compared like ids, under this heading
_LONGEST_HOME_MADE_ID = 4  # a teacher may give a leaver's short id to a newcomer
_MOST_NAMESAKES = 20  # compared with one row
_MOST_COMPARED = 50_000  # pairs, in search of names that look alike


@dataclass(frozen=True)
class Doubt:
    candidates: list[Pupil]
    likely: list[Pupil]  # those whose name is the row's or nearly so, with no id against them
    is_respelt: bool = False  # as `Pam Lee` is from `Sam Lee`: a slip mended, or just as likely a newcomer


@dataclass(frozen=True)
class Matches:
    """Both are by `Entry.row`. A row that is in neither is like nobody in the class."""

    pupils: dict[int, Pupil]
    doubts: dict[int, Doubt]


def match(
    entries: Sequence[Entry],
    pupils: Sequence[Pupil],
    known_as: Sequence[KnownAs] = (),
    is_gradebook: bool = False,
) -> Matches:
    """A class list has pupils' own names. In a gradebook, a name that the teacher has matched comes first."""
    people = {pupil.id: _Person(pupil) for pupil in pupils if pupil.name}
    for known in known_as:
        if known.pupil_id in people:
            people[known.pupil_id].add(known.name, known.school_ids, known.by_teacher)
    return _Matcher([_Row(entry) for entry in entries], list(people.values())).run(is_gradebook)


@dataclass(eq=False)
class _Known:
    """Every name and id that a row or a pupil has."""

    names: list[Name] = field(default_factory=list)
    ids: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by heading
    answers: list[tuple[str, dict[str, str]]] = field(default_factory=list)  # rows that the teacher matched

    def add(self, name: str, ids: dict[str, str], by_teacher: bool = False) -> None:
        spellings = names.spellings(name)
        self.names += spellings
        for heading, value in ids.items():
            if heading != PLACE:
                self.ids[heading].add(value)
        if by_teacher:
            self.answers.append((spellings[0].key, ids))

    @property
    def key(self) -> str:
        return self.names[0].key

    def search_keys(self) -> set[object]:
        ids = {value for heading, values in self.ids.items() if heading != _NUMBER for value in values}
        return {
            *ids,
            *(name.key for name in self.names),
            *((name.parts[0], name.parts[-1]) for name in self.names),
        }


class _Row(_Known):
    def __init__(self, entry: Entry) -> None:
        super().__init__()
        self.entry = entry
        for name in (entry.name, *entry.other_names):
            self.add(name, entry.school_ids | ({_NUMBER: str(entry.number)} if entry.number else {}))


class _Person(_Known):
    def __init__(self, pupil: Pupil) -> None:
        super().__init__()
        self.pupil = pupil
        self.add(pupil.label, pupil.school_ids | {_NUMBER: str(pupil.number)})


_Pair = tuple[_Row, _Person]


def _any_names(test: Callable[[Name, Name], bool], row: _Row, person: _Person) -> bool:
    return any(test(*pair) for pair in product(row.names, person.names))


def _is_alike(row: _Row, person: _Person) -> bool:
    """False if the names plainly disagree."""
    tests = (names.shares_first_name, names.shares_surname, names.is_variant)
    return any(_any_names(test, row, person) for test in tests)


def _unique(pairs: Iterable[_Pair]) -> list[_Pair]:
    """Keeps the pairs whose row and pupil are in no other."""
    pairs = list(pairs)
    uses = Counter(side for pair in pairs for side in pair)
    return [(row, person) for row, person in pairs if uses[row] == uses[person] == 1]


class _Matcher:
    def __init__(self, rows: list[_Row], people: list[_Person]) -> None:
        self._rows, self._people = rows, people
        index = defaultdict(list)
        for person in people:
            for key in person.search_keys():
                index[key].append(person)
        self._near = {  # the pupils who share a name or an id with each row
            row: {person for key in row.search_keys() for person in index[key][:_MOST_NAMESAKES]}
            for row in rows
        }
        self._pairs = [(row, person) for row in rows for person in self._near[row]]
        self._rows_called = Counter(row.key for row in rows)
        self._pupils_called = Counter(person.key for person in people if person.pupil.listed)
        self._line_numbers = {
            heading
            for heading in (list(rows[0].ids) if rows else ())
            if all(row.ids.get(heading) == {str(line)} for line, row in enumerate(rows, 1))
        }
        # The pairs that a name alone picks out show how this file writes names, and what its ids mean.
        named = _unique(
            pair for pair in self._pairs if pair[0].key == pair[1].key or _any_names(names.fits, *pair)
        )
        turned = [
            row
            for row, person in named
            if row.key == person.key and names.is_reversed(row.names[0], person.names[0])
        ]
        self._reverses_names = 2 * len(turned) > len(named)
        self._systems = self._id_systems(named)

    def run(self, is_gradebook: bool) -> Matches:
        """Tries the strongest evidence first. Each test must pick out one row and one pupil."""
        found: dict[_Row, _Person] = {}
        free = dict.fromkeys(self._people)
        by_name = (self._shares_number, self._is_spelt_alike, self._has_same_name)
        answered = (self._was_answered, self._was_named) if is_gradebook else (self._was_answered,)
        for test in (*answered, self._shares_id, *by_name, self._was_named, self._fits):
            for row, person in _unique(pair for pair in self._pairs if test(*pair)):
                is_enough = test not in (*by_name, self._fits) or self._name_is_enough(row, person)
                if is_enough and row not in found and person in free:
                    found[row] = person
                    del free[person]
        rest, doubts = [row for row in self._rows if row not in found], {}
        for row in rest:
            among = free if len(rest) * len(free) <= _MOST_COMPARED else self._near[row] & free.keys()
            if alike := [person for person in among if self._may_be(row, person)]:
                likely = [person for person in alike if _any_names(names.is_variant, row, person)]
                doubts[row.entry.row] = Doubt(
                    [person.pupil for person in alike],
                    [person.pupil for person in likely if not self._ids_differ(row, person)],
                    not any(_any_names(names.is_shortened, row, person) for person in likely),
                )
        return Matches({row.entry.row: person.pupil for row, person in found.items()}, doubts)

    def _id_systems(self, named: list[_Pair]) -> dict[tuple[str, str], bool]:
        """Finds the (file's, class's) headings that hold one system's ids, and whether the names bear it out.

        Two systems may each have their own `ID`, and line numbers pass from child to child.
        """
        support: Counter[tuple[str, str]] = Counter()
        for row, person in self._pairs:
            for theirs, ours in product(row.ids, person.ids):
                if (shared := row.ids[theirs] & person.ids[ours]) and _NUMBER not in (theirs, ours):
                    # Another class with the same short ids may well have a Ben in the same place.
                    is_short = len(min(shared)) <= _LONGEST_HOME_MADE_ID
                    agree = _any_names(names.is_variant, row, person) if is_short else _is_alike(row, person)
                    support[theirs, ours] += 1 if agree else -1
        in_file, in_class = (
            {(heading, value) for child in side for heading in child.ids for value in child.ids[heading]}
            for side in (self._rows, self._people)
        )
        is_this_class = len(named) >= min(len(self._rows) / 2, self._pupils_called.total() / 2, 3)
        systems = {}
        for theirs, ours in {*support, *((heading, heading) for heading, _ in in_file)}:
            both = [
                (row.ids[theirs], person.ids[ours])
                for row, person in named
                if theirs in row.ids and ours in person.ids
            ]
            differ = [(new, old) for new, old in both if not new & old]
            has_moved = any(
                theirs in self._line_numbers or (ours, min(new)) in in_class or (theirs, min(old)) in in_file
                for new, old in differ
            )
            most_differ = len(differ) > max(1, len(both) / 2) or 0 < len(differ) == len(named)
            is_other = is_this_class and (has_moved or most_differ)
            if not is_other and (theirs == ours or support[theirs, ours] > 0):
                systems[theirs, ours] = support[theirs, ours] > 0
        return systems

    def _shared_ids(self, row: _Row, person: _Person) -> dict[str, tuple[str, str]]:
        return {
            value: (theirs, ours)
            for theirs, ours in self._systems
            if theirs != _NUMBER
            for value in row.ids.get(theirs, set()) & person.ids.get(ours, set())
        }

    def _ids_differ(self, row: _Row, person: _Person) -> bool:
        return not self._shared_ids(row, person) and any(
            theirs in row.ids and ours in person.ids and not row.ids[theirs] & person.ids[ours]
            for theirs, ours in self._systems
        )

    def _was_answered(self, row: _Row, person: _Person) -> bool:
        return bool(row.entry.school_ids) and (row.key, row.entry.school_ids) in person.answers

    def _shares_id(self, row: _Row, person: _Person) -> bool:
        """Another class may have the same short ids, and a brother the same parent's address."""
        shared = self._shared_ids(row, person)
        if shared and (row.key == person.key or self._fits(row, person)):
            return True
        proven = [value for value, system in shared.items() if self._systems[system]]
        if any(len(value) > _LONGEST_HOME_MADE_ID and "@" not in value for value in proven):
            return _is_alike(row, person)
        tests = (names.shares_first_name, names.is_variant)
        return bool(proven) and person.pupil.listed and any(_any_names(test, row, person) for test in tests)

    def _shares_number(self, row: _Row, person: _Person) -> bool:
        """`7. Sam Lee` says which Sam Lee, but a line number does not once a namesake has come or gone."""
        is_steady = (_NUMBER, _NUMBER) in self._systems and self._rows_called[row.key] == self._pupils_called[
            row.key
        ]
        is_same = (row.key, row.entry.number) == (person.key, person.pupil.number)
        return is_same and (is_steady or _NUMBER not in self._line_numbers)

    def _is_spelt_alike(self, row: _Row, person: _Person) -> bool:
        """This parts Zoë Lee from Zoe Lee, if the file has both."""
        has_all = self._rows_called[row.key] >= self._pupils_called[row.key]
        return has_all and person.pupil.listed and row.entry.name == person.pupil.name

    def _has_same_name(self, row: _Row, person: _Person) -> bool:
        return person.pupil.listed and all(
            any(self._is_same(name, ours) for ours in person.names) for name in row.names
        )

    def _was_named(self, row: _Row, person: _Person) -> bool:
        return not row.entry.school_ids and (row.key, {}) in person.answers

    def _fits(self, row: _Row, person: _Person) -> bool:
        return _any_names(self._is_same, row, person) or _any_names(names.fits, row, person)

    def _is_same(self, one: Name, other: Name) -> bool:
        return one.key == other.key and (self._reverses_names or not names.is_reversed(one, other))

    def _name_is_enough(self, row: _Row, person: _Person) -> bool:
        """A leaver's first name alone is not, as many children share one."""
        is_first_name = len(row.names[0].parts) == 1 and row.entry.name.isascii()
        is_back = not person.pupil.listed and row.entry.number != person.pupil.number
        return not (is_back and is_first_name) and not self._ids_differ(row, person)

    def _may_be(self, row: _Row, person: _Person) -> bool:
        if any(len(value) > _LONGEST_HOME_MADE_ID for value in self._shared_ids(row, person)):
            return True
        return _is_alike(row, person) if person.pupil.listed else _any_names(names.is_variant, row, person)
