"""The games that wait for the teacher to say who played.

Either a game's class is not known, or its class is known but a number that was picked in it is not. Games
that wait for the same reason form a batch, so that she answers once for all of them.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from dicebox.classroom import classes, sessions
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.edits import Save
from dicebox.classroom.sessions import Session
from dicebox.common.errors import Action, Advice, Problem
from dicebox.common.text import counted
from dicebox.store import boxes
from dicebox.store.connection import Store
from shared_rules.box_names import box_name
from shared_rules.class_lists import UNLISTED, class_of

_LONGEST_GAP = timedelta(days=21)  # games with this long between them may be by different children
# These two only narrow down the games to load. `Player.waits` decides.
_WITH_NO_CLASS_OR_AN_EMPTY_SEAT = """
    SELECT id FROM sessions WHERE NOT EXISTS (SELECT 1 FROM owners WHERE session = id AND class IS NOT NULL)
    UNION SELECT session FROM owners WHERE instr(seats, 'null')
    UNION SELECT session FROM edits WHERE instr(seats, 'null') AND NOT undone"""
_NOT_FOR_A_FIRST_CLASS = """SELECT session FROM owners WHERE class IS NULL
    UNION SELECT id FROM sessions WHERE token IS NOT NULL"""

_UNKNOWN_NUMBER = "That number was on no list when these games came in."
_NO_LIST = "They were not played under a class list, so nothing says whose numbers these are."
_OTHER_LAPTOP = (
    "That list came from another laptop. Restore that laptop's backup, and they go to the right children "
    "by themselves."
)
_OUT_OF_DATE = (
    "The box or class card was out of date: since it was told, you had finished or moved up that class, or "
    "added a new one. So other children may have played."
)


class _UnknownClass(NamedTuple):
    """What the games of a batch have in common, if their class is not known."""

    list_of: str  # the start of their list's token, which identifies its class, or ""
    class_number: int | None
    shared_box: str = ""  # with no list, each box that another laptop syncs may be another teacher's


class _UnknownPupil(NamedTuple):
    """What the games of a batch have in common, if only one pupil number is in question."""

    school_class: SchoolClass
    number: int | None


_Unknown = _UnknownClass | _UnknownPupil


@dataclass(frozen=True)
class Batch:
    key: str  # for a command to name it by
    games: list[Session]  # oldest first
    played_as: str  # such as "class 3"
    reason: str
    school_class: SchoolClass | None = None  # both are set if only one pupil number is in question
    number: int | None = None

    @property
    def boxes(self) -> list[str]:
        return sorted({box_name(game.box) for game in self.games})


def games(db: Store) -> list[Session]:
    """Oldest first. Until she has a class, it leaves out the games that her first class may take."""
    query = _WITH_NO_CLASS_OR_AN_EMPTY_SEAT if classes.all_classes(db) else _NOT_FOR_A_FIRST_CLASS
    loaded = sessions.read(db, db.column(query))
    found = [game for game in loaded if any(player.waits for player in game.players)]
    return sorted(found, key=lambda game: (game.day, game.not_after or 0, game.box))


def notice(db: Store) -> Advice | None:
    if not (count := len(games(db))):
        return None
    cause = f"{counted(count, 'game waits', 'games wait')} to be given to the right children"
    return Advice(cause, "{action}", Action.SETTLE)


def batches(db: Store) -> list[Batch]:
    """A game with two unknown pupil numbers is in two batches."""
    alike: dict[_Unknown, list[Session]] = defaultdict(list)
    for game in games(db):
        for unknown in _unknowns(db, game):
            alike[unknown].append(game)
    return [_batch(db, unknown, run) for unknown in alike for run in _split_at_long_gaps(alike[unknown])]


def _unknowns(db: Store, game: Session) -> list[_Unknown]:
    if game.school_class:
        numbers = {player.number for player in game.players if player.waits}
        return [_UnknownPupil(game.school_class, number) for number in numbers]
    if game.token:
        return [_UnknownClass(class_of(game.token), game.class_number)]
    is_shared = db.value("SELECT shared FROM boxes WHERE id = ?", game.box)
    return [_UnknownClass("", game.class_number, game.box if is_shared else "")]


def _split_at_long_gaps(oldest_first: list[Session]) -> list[list[Session]]:
    runs = [oldest_first[:1]]
    for previous, game in pairwise(oldest_first):
        if game.day - previous.day > _LONGEST_GAP:
            runs.append([])
        runs[-1].append(game)
    return runs


def _batch(db: Store, unknown: _Unknown, run: list[Session]) -> Batch:
    first = run[0]
    if isinstance(unknown, _UnknownPupil):
        school_class, number = unknown
        played_as = f"pupil {number} of {school_class.name}"
        return Batch(_key(first, number), run, played_as, _UNKNOWN_NUMBER, school_class, number)
    played_as, reason = _played_as_and_why(db, first)
    return Batch(_key(first, None), run, played_as, reason)


def _key(first: Session, number: int | None) -> str:
    """Short enough to type, and the same after later games have joined the batch."""
    checksum = crc32(f"{first.id} {number}".encode())
    return f"{checksum:08x}"[:5]


def _played_as_and_why(db: Store, game: Session) -> tuple[str, str]:
    numbered = f"class {game.class_number}"
    if not game.token:
        return numbered, _NO_LIST
    if game.token == UNLISTED:
        return "another class", _NO_LIST
    query = "SELECT name FROM lists JOIN classes ON id = class WHERE token = ?"
    if ours := db.execute(query, (game.token,)).fetchone():
        return f"the class that is now {ours['name'] or 'erased'}", _OUT_OF_DATE
    for box in boxes.known(db):
        for held in box.classes:
            if class_of(held.token) == class_of(game.token):
                return f"{held.label} ({numbered})", _OTHER_LAPTOP
    return numbered, _OTHER_LAPTOP


def candidates(db: Store, batch: Batch) -> list[SchoolClass]:
    """The classes that the batch can be given to, likeliest first."""
    others = [other for other in classes.all_classes(db) if other != batch.school_class]
    return sorted(others, key=lambda other: _likelihood(db, batch, other), reverse=True)


def _likelihood(db: Store, batch: Batch, school_class: SchoolClass) -> tuple[bool, ...]:
    """The signs that this class played the batch, strongest first."""
    first, last = batch.games[0], batch.games[-1]
    lifetime = "SELECT began_at, ended_at FROM classes WHERE id = ?"
    began_at, ended_at = db.execute(lifetime, (school_class.id,)).fetchone()
    had_begun = began_at <= (last.not_after or db.now())
    had_not_ended = not ended_at or ended_at > (first.not_before or 0)

    picked = {player.number for game in batch.games for player in game.players if player.number}
    has_those_pupils = picked <= {pupil.number for pupil in classes.pupils(db, school_class, leavers=True)}

    query = "SELECT 1 FROM lists WHERE token = ? AND class = ?"
    was_its_list = bool(db.value(query, first.token, school_class.id))

    number_fits = school_class.box_number == first.class_number
    if first.token == UNLISTED:  # the players chose "Another class", so they turned that number down
        number_fits = not number_fits
    return had_not_ended, has_those_pupils, was_its_list, number_fits, had_begun


def give_batch(
    save: Save, batch: Batch, owner: SchoolClass | Pupil | None, only: set[str] | None = None
) -> None:
    """Gives the batch to a class or a pupil, or with None to nobody. `only` narrows it to these games."""
    if isinstance(owner, Pupil) and not batch.number:
        raise Problem("These are whole games, so one pupil cannot have them", "give them to a class")
    if isinstance(owner, SchoolClass) and owner == batch.school_class:
        raise Problem(
            f"These games are in {owner.name} already", f"say which pupil number {batch.number} was"
        )
    for game in batch.games:
        if only is not None and game.id not in only:
            continue
        seat = _seat_in_question(game, batch)
        if isinstance(owner, SchoolClass):
            save.move(game, owner)
        elif owner and seat is not None:
            save.give(game, seat, owner)
        else:
            save.dismiss(game, seat)


def _seat_in_question(game: Session, batch: Batch) -> int | None:
    """None if the whole game is in question."""
    for player in game.players:
        if player.waits and player.number == batch.number:
            return player.seat
    return None


def outcome(save: Save, owner: SchoolClass | Pupil | None) -> str:
    """What to tell the teacher after `give_batch`."""
    if not save.changed:
        return "No game was changed."
    name = "nobody"
    if isinstance(owner, Pupil):
        name = owner.label
    elif owner:
        name = owner.name
    return f"{counted(len(save.changed), 'game')} went to {name}."
