"""Joins another laptop's classes, pupils and edits to this one's. Every game stays with its own children.

The two may have used one number for different classes or children. The newcomer then gets a free
number, and its games are tied to it by edits.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from dicebox.classroom import classes, edits, selection, sessions
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.matching import match
from dicebox.classroom.sessions import Session
from dicebox.sheets.class_list import Entry
from dicebox.store.connection import Store
from dicebox.text import counted, some
from shared_rules.settings import MAX_PUPIL

_Owners = dict[int | None, str | None]  # a pupil's id by seat, with the class's under None


class Merge:
    """Make it before the other laptop's games are added, and run it afterwards, all in one transaction."""

    def __init__(self, db: Store, theirs: Store) -> None:
        self.db, self.theirs = db, theirs
        self.classes = self.pupils = self.edits = 0
        self.notes: list[str] = []
        self._before = _by_id(db)
        self._ours: dict[str, str] = {}  # this laptop's id for each of the other's classes and pupils
        self._renamed: dict[str, str] = {}
        self._corrected: set[str] = set()  # sessions whose players the other laptop's teacher has changed

    def run(self, renamed: dict[str, str]) -> None:
        """`renamed` has this laptop's id for each session that the other knows by another."""
        self._renamed = renamed
        self._join_classes()
        self._join_edits()
        self._tie(self._rightful_owners())

    def _join_classes(self) -> None:
        incoming = classes.all_classes(self.theirs)
        taken = {each.number for each in classes.all_classes(self.db)}
        for school_class in sorted(incoming, key=lambda each: each.number in taken):  # free numbers first
            self._join_class(school_class)
        erased = self.theirs.execute("SELECT id FROM classes WHERE name IS NULL")
        self.db.executemany("INSERT OR IGNORE INTO classes (id) VALUES (?)", erased)

    def _join_class(self, incoming: SchoolClass) -> None:
        pupils = classes.pupils(self.theirs, incoming, leavers=True)
        row = self.db.execute("SELECT id, number, name FROM classes WHERE id = ?", (incoming.id,)).fetchone()
        if row and row["name"] is None:
            self.notes.append("A class in the backup was erased on this laptop, and stays erased.")
            return
        ours = SchoolClass(*row) if row else self._twin(incoming, pupils) or self._add_class(incoming)
        self._ours[incoming.id] = ours.id
        self._join_pupils(ours, pupils)

    def _join_pupils(self, ours: SchoolClass, pupils: list[Pupil]) -> None:
        known = classes.pupils(self.db, ours, leavers=True)
        self._ours |= (same := _same_pupils(pupils, known))
        taken, moved = {pupil.number for pupil in known}, []
        unused = count(max(taken | {pupil.number for pupil in pupils}, default=0) + 1)
        for pupil in pupils:
            if pupil.id not in same:
                number = next(unused) if pupil.number in taken else pupil.number
                classes.put_pupil(self.db, replace(pupil, class_id=ours.id, number=number))
                self.pupils += 1
                if number != pupil.number and pupil.listed:
                    moved.append(
                        f"{pupil.label} is now {number}{', which no box offers' * (number > MAX_PUPIL)}"
                    )
        if moved:
            self.notes.append(
                f"In {ours.name}, the laptops gave one number to different children. Each keeps their own "
                f"games, and {some(moved, 40)}: tell them before they play again."
            )

    def _twin(self, incoming: SchoolClass, pupils: list[Pupil]) -> SchoolClass | None:
        """The same class, imported on each laptop: its name or its number, and most of its children."""
        for ours in classes.all_classes(self.db):
            if _look_alike(ours, incoming) and self._is_unpaired(ours) and self._shares_most(ours, pupils):
                if (ours.name, ours.number) != (incoming.name, incoming.number):
                    self.notes.append(
                        f"{incoming.name} (class {incoming.number}) in the backup has the same children "
                        f"as {ours.name} (class {ours.number}) here, so the two were joined: "
                        f"its boxes should be set to class {ours.number}."
                    )
                return ours
        return None

    def _is_unpaired(self, ours: SchoolClass) -> bool:
        is_theirs_too = self.theirs.value("SELECT 1 FROM classes WHERE id = ?", ours.id)
        return not is_theirs_too and ours.id not in self._ours.values()

    def _shares_most(self, ours: SchoolClass, pupils: list[Pupil]) -> bool:
        known = classes.pupils(self.db, ours, leavers=True)
        return 2 * len(_same_pupils(pupils, known)) > max(len(pupils), len(known))

    def _add_class(self, incoming: SchoolClass) -> SchoolClass:
        added = incoming
        for copy in count(2):
            if not classes.named(self.db, added.name):
                break
            added = replace(added, name=f"{incoming.name} ({copy})")
        if added != incoming:
            self.notes.append(f"The backup's {incoming.name} has other children, so here it is {added.name}.")
        for other in classes.all_classes(self.db):
            if other.number == incoming.number:
                added = replace(added, number=classes.free_number(self.db))
                self.notes.append(
                    f"Class number {other.number} is {other.name} here, so {added.name} keeps its games and "
                    f"is now class {added.number}: set its boxes to that number before it plays again."
                )
        classes.put_class(self.db, added)
        self.classes += 1
        return added

    def _join_edits(self) -> None:
        for row in self.theirs.execute("SELECT * FROM edits").fetchall():
            session = self._renamed.get(row["session"], row["session"])
            edit = dict(row, session=session, value=self._ours.get(row["value"], row["value"]))
            added = self.db.execute(
                "INSERT OR IGNORE INTO edits (id, session, seat, field, value, by_teacher, undone)"
                " VALUES (:id, :session, :seat, :field, :value, :by_teacher, :undone)",
                edit,
            )
            self.edits += bool(added.rowcount and row["by_teacher"] and not row["undone"])
            undone = self.db.execute("UPDATE edits SET undone = 1 WHERE id = :id AND undone < :undone", edit)
            if row["by_teacher"] and row["field"] in ("class", "pupil") and added.rowcount + undone.rowcount:
                self._corrected.add(session)

    def _rightful_owners(self) -> dict[str, _Owners]:
        """Each game's owners on the laptop that it came from. If both have it, this one decides."""
        there = {self._renamed.get(key, key): session for key, session in _by_id(self.theirs).items()}
        rightful, unowned, disputed = {}, [], 0
        for key in selection.keys(self.db):
            here = self._before.get(key)
            sources = [each for each in (here, there.get(key)) if each and each.school_class]
            if not sources:
                unowned.append(key)
                continue
            owners, others = self._owners(sources[0]), self._owners(sources[-1])
            if here and key in self._corrected and owners[None] in self._ours.values():
                continue  # the latest correction decides, whichever laptop it is from
            disputed += any(owner and others.get(seat) not in (None, owner) for seat, owner in owners.items())
            rightful[key] = owners
        self._tell_of_adopted(unowned)
        if disputed:
            self.notes.append(
                f"The laptops disagree on who played {counted(disputed, 'game')} that both have: "
                "this laptop's names were kept."
            )
        return rightful

    def _tell_of_adopted(self, unowned: list[str]) -> None:
        found = sessions.read(self.db, unowned)
        for name, games in Counter(each.school_class.name for each in found if each.school_class).items():
            self.notes.append(
                f"{counted(games, 'game')} had no class list and went to {name}, which has their class "
                "number: if other children played them, move them or leave them out."
            )

    def _owners(self, session: Session) -> _Owners:
        owners: dict[int | None, SchoolClass | Pupil | None] = {None: session.school_class}
        owners.update((player.seat, player.pupil) for player in session.players)
        return {seat: self._ours.get(each.id, each.id) if each else None for seat, each in owners.items()}

    def _tie(self, rightful: dict[str, _Owners]) -> None:
        """Classes first, as a game that is in its own class mostly has its own pupils too."""
        for session, seat, owner in self._misplaced(rightful):
            if seat is None:
                edits.add(self.db, session, None, "class", owner, by_teacher=False)
        for session, seat, owner in self._misplaced(rightful):
            if seat is not None:
                edits.add(self.db, session, seat, "pupil", owner, by_teacher=False)

    def _misplaced(self, rightful: dict[str, _Owners]) -> Iterator[tuple[str, int | None, str]]:
        for session in sessions.read(self.db, list(rightful)):
            now, is_erased = self._owners(session), session.class_number is None
            for seat, owner in rightful[session.id].items():
                if owner and now.get(seat) != owner and not is_erased:
                    yield session.id, seat, owner


def _look_alike(ours: SchoolClass, incoming: SchoolClass) -> bool:
    return ours.number == incoming.number or ours.name.casefold().startswith(incoming.name.casefold())


def _by_id(db: Store) -> dict[str, Session]:
    return {session.id: session for session in sessions.select(db)}


def _same_pupils(incoming: list[Pupil], known: list[Pupil]) -> dict[str, str]:
    """This laptop's id for each incoming pupil that it already has."""
    ids = {pupil.id for pupil in incoming} & {pupil.id for pupil in known}
    same = {each: each for each in ids}
    incoming, known = ([pupil for pupil in side if pupil.id not in ids] for side in (incoming, known))
    entries = [Entry(pupil.label, pupil.number, pupil.school_ids) for pupil in incoming]
    same |= {incoming[at].id: pupil.id for at, pupil in match(entries, known).pupils.items()}
    # An erased pupil has only a number to go by.
    by_number = {pupil.number: pupil for pupil in known if pupil.id not in same.values()}
    for pupil in incoming:
        ours = by_number.get(pupil.number)
        if ours and pupil.id not in same and not (ours.name and pupil.name):
            same[pupil.id] = ours.id
    return same
