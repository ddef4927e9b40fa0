"""Merges a backup's classes and pupils into this laptop's, once pairing.py has matched them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from sqlite3 import Row

from dicebox.classroom import classes, known_as, years
from dicebox.classroom.backup.pairing import Pair
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.common.text import MOST_NAMES, counted, quoted, some
from dicebox.store import game_pupils, labels
from dicebox.store.connection import Store
from shared_rules.class_lists import class_of
from shared_rules.settings import MAX_PUPIL

_PLAN = ("step_choices", "plan_focus", "planned_at")
_LANGUAGE = ("language", "language_at")


class People:
    """Call `join` inside a transaction. The attributes then say what was added."""

    def __init__(self, db: Store, theirs: Store) -> None:
        self._db, self._theirs = db, theirs
        self.classes = self.pupils = 0
        self.notes: list[str] = []
        self.ours: dict[str, str] = {}  # this laptop's id for each of the backup's classes and pupils
        # End times of classes that are finished in the backup but active here. Only their games are copied.
        self._ended_there: dict[str, int] = {}

    def join(self, pairs: list[Pair]) -> None:
        taken = {school_class.number for school_class in classes.current(self._db)}
        for pair in _in_order(pairs, taken):
            ours = self._update_class(pair, pair.ours.school_class) if pair.ours else self._add_class(pair)
            self._note_same(pair.theirs.school_class.id, ours.id)
            self._join_pupils(pair, ours)
        for pair in pairs:
            self._join_names(pair)
        for row in self._theirs.execute("SELECT token, class, pupils, ended_at, label_hash FROM lists"):
            self._join_list(*row)
        for other, key in self._theirs.execute("SELECT theirs, ours FROM aliases"):
            self._note_same(other, self.ours[key])

    def our_seats(self, their_json: str) -> game_pupils.Seats:
        """Translates a JSON map of the backup's pupil ids into ours."""
        return {at: self.ours.get(key or "") for at, key in game_pupils.from_json(their_json).items()}

    def _join_names(self, pair: Pair) -> None:
        """Adds the pupils' other names, unless this laptop knows them already, perhaps as another child's."""
        ours = [(known.name, known.school_ids) for known in pair.ours.known_as] if pair.ours else []
        new = [known for known in pair.theirs.known_as if (known.name, known.school_ids) not in ours]
        known_as.add(self._db, [replace(known, pupil_id=self.ours[known.pupil_id]) for known in new])

    def _join_list(
        self, token: str, their_class: str, pupils: str, ended_at: int | None, label_hash: int | None
    ) -> None:
        class_id = self.ours[their_class]
        erased_at = "SELECT ended_at FROM classes WHERE id = ? AND name IS NULL"
        ended_at = ended_at or self._theirs.value(erased_at, their_class) or None
        # An unsynced box may offer a colleague's list to her next class.
        if class_of(token) != class_of(class_id):
            ended_at = ended_at or self._ended_there.get(their_class)
        self._db.execute(
            """INSERT INTO lists (token, class, pupils, ended_at, label_hash) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (token) DO UPDATE SET ended_at = coalesce(ended_at, excluded.ended_at)""",
            (token, class_id, game_pupils.to_json(self.our_seats(pupils)), ended_at, label_hash),
        )

    def _note_same(self, theirs: str, ours: str) -> None:
        self.ours.setdefault(theirs, ours)
        if theirs != ours:
            self._db.execute("INSERT OR IGNORE INTO aliases (theirs, ours) VALUES (?, ?)", (theirs, ours))

    def _add_class(self, pair: Pair) -> SchoolClass:
        db, incoming = self._db, pair.theirs.school_class
        row = dict(_row(self._theirs, "classes", incoming.id))
        if incoming.name:
            namesake = classes.named(db, incoming.name)
            if namesake and namesake.is_finished and not incoming.is_finished:
                classes.give_up_name(db, namesake)
            row["name"] = classes.unused_name(db, incoming.name)
            if row["name"] != incoming.name:
                self.notes.append(
                    f"The backup's {incoming.name} has other children, so here it is {row['name']}."
                )
            if incoming.is_finished:
                row["number"] = years.archive_number(db)
            else:
                row |= self._number(incoming, row["name"])
            self.classes += 1
        db.insert("classes", row)
        if incoming.name:
            self._check_label(incoming.id, incoming.label)
        return replace(incoming, name=row["name"] or "", number=row["number"] or 0)

    def _number(self, incoming: SchoolClass, name: str) -> dict[str, int]:
        """Gives the incoming class a free number, if a class here has its own."""
        for other in classes.current(self._db):
            if other.number == incoming.number:
                number = classes.free_number(self._db)
                self.notes.append(
                    f"Class number {other.number} is {other.name} here, so {name} is now class {number}."
                )
                return {"number": number, "box_number": number}
        return {}

    def _update_class(self, pair: Pair, ours: SchoolClass) -> SchoolClass:
        db, incoming = self._db, pair.theirs.school_class
        if not ours.name:
            if incoming.name:
                self.notes.append(
                    f"The backup's {incoming.name} was erased on this laptop, and stays erased."
                )
            return ours
        if not incoming.name:
            return ours
        if not pair.is_certain:
            self.notes.append(
                f"{incoming.name} (class {incoming.box_number}) in the backup has the same children as "
                f"{ours.name} (class {ours.box_number}) here, so the two are joined."
            )
        here, there = _row(db, "classes", ours.id), _row(self._theirs, "classes", incoming.id)
        if incoming.is_finished and not ours.is_finished:
            if not self._has_ended_here_too(here, there):
                self._ended_there[incoming.id] = there["ended_at"]
                self.notes.append(
                    f"The backup's {incoming.name} is finished, but your {ours.name} carries on as it is."
                )
                return ours
            years.finish(db, ours)
            self._copy("classes", ours.id, there, "ended_at", "listed_at")
            self.notes.append(f"{ours.name} is finished, as it is in the backup.")
        elif ours.is_finished and not incoming.is_finished:
            if there["listed_at"] <= here["listed_at"]:
                self.notes.append(
                    f"{ours.name} was finished after the backup's last change to it, and stays so."
                )
                return ours
            if there["id"] == here["id"]:
                self._copy("classes", ours.id, there, "box_number")
            years.reopen(db, ours)
            self._copy("classes", ours.id, there, "listed_at")
            self.notes.append(
                f"{ours.name} is no longer finished, as in the backup. Sync each box to tell it."
            )
        self._update_name_and_label(here, there)
        self._update_expected_step(here, there)
        return classes.with_id(db, ours.id)

    def _has_ended_here_too(self, here: Row, there: Row) -> bool:
        """False if our class was created separately, or was moved up, or has played since it ended there."""
        played_since = "SELECT 1 FROM owners JOIN sessions ON id = session WHERE class = ? AND not_before > ?"
        return (
            there["id"] == here["id"]
            and there["listed_at"] > here["listed_at"]
            and (not here["named_at"] or there["name"].partition(" (until ")[0] == here["name"])
            and not self._db.value(played_since, here["id"], there["ended_at"])
        )

    def _update_name_and_label(self, here: Row, there: Row) -> None:
        """The later change counts."""
        db, key = self._db, here["id"]
        is_renamed = self._is_newer(there, here, "named_at", key)
        namesake = classes.named(db, there["name"])
        if is_renamed and namesake and namesake.id != key and namesake.is_finished and not there["ended_at"]:
            classes.give_up_name(db, namesake)
        if is_renamed and not classes.named(db, there["name"]):
            self._copy("classes", key, there, "name", "named_at")
            labels.follow_name(db, key)
            self.notes.append(f"{here['name']} is now called {there['name']}, as it is in the backup.")
        if there["id"] == key and there["labelled_at"] > here["labelled_at"]:
            self._copy("classes", key, there, "label", "label_chosen", "labelled_at")
        self._check_label(key, here["label"])

    def _update_expected_step(self, here: Row, there: Row) -> None:
        if self._is_newer(there, here, "expected_at", here["id"]):
            self._copy("classes", here["id"], there, "expected_step", "expected_at")
            if (step := there["expected_step"]) != here["expected_step"]:
                self.notes.append(f"{here['name']} is now expected to reach step {step}, as in the backup.")

    def _check_label(self, class_id: str, expected: str) -> None:
        school_class = classes.with_id(self._db, class_id)
        if not school_class.is_finished and (label := labels.make_unique(self._db, class_id)) != expected:
            self.notes.append(f"The label of {school_class.name} on the boxes is now {quoted(label)}.")

    def _join_pupils(self, pair: Pair, ours: SchoolClass) -> None:
        taken = {pupil.number for pupil in classes.pupils(self._db, ours, leavers=True)}
        unused = count(max(taken | {pupil.number for pupil in pair.theirs.pupils}, default=0) + 1)
        renumbered, changes, new = [], [], []
        is_past = pair.theirs.school_class.id in self._ended_there
        for pupil in pair.theirs.pupils:
            if not (here := pair.same.get(pupil.id)):
                number = next(unused) if pupil.number in taken else pupil.number
                here = self._add_pupil(replace(pupil, listed=pupil.listed and not is_past), ours, number)
                if here.listed and pair.ours:
                    new.append(here.label)
            elif not is_past:
                changes += self._update_pupil(pupil, here)
            self._note_same(pupil.id, here.id)
            if here.number != pupil.number and here.listed and not (ours.is_finished or is_past):
                unusable = ", which no box offers" if here.number > MAX_PUPIL else ""
                renumbered.append(f"{here.label} is now {here.number} (not {pupil.number}{unusable})")
        if new:
            self.notes.append(f"{ours.name} gains {counted(len(new), 'pupil')}: {some(new, MOST_NAMES)}.")
        if unsure := [
            f"{pupil.label} (like {pair.doubts[pupil.id].candidates[0].label})"
            for pupil in pair.theirs.pupils
            if pupil.id in pair.doubts
        ]:
            self.notes.append(f"Kept as different children: {some(unsure, MOST_NAMES)}.")
        if changes:
            self.notes.append(f"In {ours.name}, as in the backup: {some(changes, MOST_NAMES)}.")
        if renumbered:
            self.notes.append(
                f"In {ours.name} the backup's numbers differ from this laptop's, so a wall list "
                "printed there is now wrong: print it again. Each child keeps their own games. "
                f"{some(renumbered, MOST_NAMES)}."
            )

    def _add_pupil(self, pupil: Pupil, ours: SchoolClass, number: int) -> Pupil:
        added = replace(pupil, class_id=ours.id, number=number)
        if pupil.name and not ours.name:
            added = replace(added, name=None, school_ids={}, listed=False, trace=classes.trace_of(pupil.name))
        classes.put_pupil(self._db, added)
        there = _row(self._theirs, "pupils", pupil.id)
        self._copy("pupils", added.id, there, "named_at", "listed_at", *_PLAN)
        if added.name:
            self._copy("pupils", added.id, there, *_LANGUAGE)
            self.pupils += 1
        return added

    def _update_pupil(self, theirs: Pupil, ours: Pupil) -> list[str]:
        """Applies and describes the backup's newer changes. An erased name stays erased."""
        if not (theirs.name and ours.name):
            return []
        here, there = _row(self._db, "pupils", ours.id), _row(self._theirs, "pupils", theirs.id)
        classes.put_pupil(self._db, replace(ours, school_ids=theirs.school_ids | ours.school_ids))
        changes = []
        if self._is_newer(there, here, "planned_at", ours.class_id):
            self._copy("pupils", ours.id, there, *_PLAN)
        if there["language_at"] > here["language_at"]:
            self._copy("pupils", ours.id, there, *_LANGUAGE)
        if self._is_newer(there, here, "named_at", ours.class_id):
            self._copy("pupils", ours.id, there, "name", "named_at")
            if ours.name != theirs.name:
                changes.append(f"{ours.name} is now called {theirs.name}")
        if self._is_newer(there, here, "listed_at", ours.class_id):
            self._copy("pupils", ours.id, there, "listed", "listed_at")
            if ours.listed != theirs.listed:
                changes.append(f"{ours.name} {'is back' if theirs.listed else 'has left'}")
        return changes

    def _is_newer(self, there: Row, here: Row, column: str, class_id: str) -> bool:
        """A change to a colleague's own copy of a class or pupil must also be later than our class began."""
        began_at = 0 if there["id"] == here["id"] else _row(self._db, "classes", class_id)["began_at"]
        return bool(there[column] > max(here[column], began_at * 1_000_000))

    def _copy(self, table: str, key: str, source: Row, *columns: str) -> None:
        settings = ", ".join(f"{column} = ?" for column in columns)
        self._db.execute(
            f"UPDATE {table} SET {settings} WHERE id = ?", (*(source[column] for column in columns), key)
        )


def _in_order(pairs: list[Pair], taken: set[int]) -> Iterator[Pair]:
    """Yields each class after any that frees its number or name: 5A becomes 6A before 4A becomes 5A."""
    waiting = sorted(
        (pair for pair in pairs if pair.ours), key=lambda pair: not pair.theirs.school_class.is_finished
    )
    while waiting:
        holders = {pair.ours.school_class.name: pair for pair in waiting if pair.ours}
        pair = next(
            (pair for pair in waiting if holders.get(pair.theirs.school_class.name, pair) is pair), waiting[0]
        )
        waiting.remove(pair)
        yield pair
    yield from sorted(
        (pair for pair in pairs if not pair.ours), key=lambda pair: pair.theirs.school_class.number in taken
    )


def _row(db: Store, table: str, key: str) -> Row:
    row: Row = db.execute(f"SELECT * FROM {table} WHERE id = ?", (key,)).fetchone()
    return row
