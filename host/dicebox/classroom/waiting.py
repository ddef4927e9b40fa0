"""The games that wait for the teacher to say who played. They are grouped into batches with one cause."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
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
_CANDIDATES = """
    SELECT id FROM sessions WHERE NOT EXISTS (SELECT 1 FROM owners WHERE session = id AND class IS NOT NULL)
    UNION SELECT session FROM owners WHERE instr(seats, 'null')
    UNION SELECT session FROM edits WHERE instr(seats, 'null') AND NOT undone"""
_WITH_NO_CLASS_YET = """SELECT session FROM owners WHERE class IS NULL
    UNION SELECT id FROM sessions WHERE token IS NOT NULL"""
_NO_LIST = "They were not played under a class list, so nothing says whose numbers these are."
_OTHER_LAPTOP = (
    "That list came from another laptop. Restore that laptop's backup, and they go to the right children "
    "by themselves."
)
_OUT_OF_DATE = (
    "The box or class card was out of date: since it was told, you had finished or moved up that class, or "
    "added a new one. So other children may have played."
)


class _Cause(NamedTuple):
    """What the games of a batch have in common."""

    list_of: str = ""  # the token's first six digits, which identify the class
    class_number: int | None = None
    box: str = ""
    school_class: SchoolClass | None = None  # with `number`: the class is known, but not the pupil
    number: int | None = None


@dataclass(frozen=True)
class Batch:
    key: str  # for a command to name it by
    games: list[Session]  # oldest first
    played_as: str  # such as "class 3"
    reason: str
    school_class: SchoolClass | None  # set if only one pupil number is in question
    number: int | None

    @property
    def boxes(self) -> list[str]:
        return sorted({box_name(game.box) for game in self.games})


def games(db: Store) -> list[Session]:
    """Oldest first. While there is no class at all, games that only lack a class list are left out."""
    keys = [key for (key,) in db.tuples(_CANDIDATES if classes.all_classes(db) else _WITH_NO_CLASS_YET)]
    found = [game for game in sessions.read(db, keys) if any(player.waits for player in game.players)]
    return sorted(found, key=lambda game: (game.day, game.not_after or 0, game.box))


def notice(db: Store) -> Advice | None:
    if not (count := len(games(db))):
        return None
    cause = f"{counted(count, 'game waits', 'games wait')} to be given to the right children"
    return Advice(cause, "{action}", Action.SETTLE)


def batches(db: Store) -> list[Batch]:
    runs: dict[_Cause, list[list[Session]]] = defaultdict(list)
    for game in games(db):
        for cause in _causes(db, game):
            if not runs[cause] or game.day - runs[cause][-1][-1].day > _LONGEST_GAP:
                runs[cause].append([])
            runs[cause][-1].append(game)
    return [_batch(db, cause, run) for cause, found in runs.items() for run in found]


def candidates(db: Store, batch: Batch) -> list[SchoolClass]:
    """The classes that the batch can be given to, likeliest first."""
    first, last = batch.games[0], batch.games[-1]
    numbers = {player.number for game in batch.games for player in game.players if player.number}

    def likelihood(school_class: SchoolClass) -> tuple[bool, ...]:
        lifetime = "SELECT began_at, ended_at FROM classes WHERE id = ?"
        began_at, ended_at = db.execute(lifetime, (school_class.id,)).fetchone()
        # With "Another class", the box's number is that of a class that the players turned down.
        has_number = (school_class.box_number == first.class_number) != (first.token == UNLISTED)
        return (
            not ended_at or ended_at > (first.not_before or 0),
            numbers <= {pupil.number for pupil in classes.pupils(db, school_class, leavers=True)},
            bool(db.value("SELECT 1 FROM lists WHERE token = ? AND class = ?", first.token, school_class.id)),
            has_number,
            began_at <= (last.not_after or db.now()),
        )

    others = [each for each in classes.all_classes(db) if each != batch.school_class]
    return sorted(others, key=likelihood, reverse=True)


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
        seat = next((each.seat for each in game.players if each.waits and each.number == batch.number), None)
        if isinstance(owner, SchoolClass):
            save.move(game, owner)
        elif owner and seat is not None:
            save.give(game, seat, owner)
        else:
            save.dismiss(game, seat)


def outcome(save: Save, owner: SchoolClass | Pupil | None) -> str:
    name = owner.label if isinstance(owner, Pupil) else owner.name if owner else "nobody"
    return f"{counted(len(save.changed), 'game')} went to {name}." if save.changed else "No game was changed."


def _causes(db: Store, game: Session) -> Iterator[_Cause]:
    if game.school_class:
        numbers = {player.number for player in game.players if player.waits}
        yield from (_Cause(school_class=game.school_class, number=number) for number in numbers)
    elif game.token:
        yield _Cause(class_of(game.token), game.class_number)
    else:
        is_shared = db.value("SELECT shared FROM boxes WHERE id = ?", game.box)
        yield _Cause("", game.class_number, game.box if is_shared else "")  # each may be another teacher's


def _batch(db: Store, cause: _Cause, run: list[Session]) -> Batch:
    key = f"{crc32(f'{run[0].id} {cause.number}'.encode()):08x}"[:5]
    if cause.school_class:
        reason = "That number was on no list when these games came in."
        return Batch(key, run, f"pupil {cause.number} of {cause.school_class.name}", reason, *cause[-2:])
    return Batch(key, run, *_played_as_and_why(db, cause, run[0]), None, None)


def _played_as_and_why(db: Store, cause: _Cause, game: Session) -> tuple[str, str]:
    numbered = f"class {cause.class_number}"
    if not game.token:
        return numbered, _NO_LIST
    if game.token == UNLISTED:
        return "another class", _NO_LIST
    query = "SELECT name FROM lists JOIN classes ON id = class WHERE token = ?"
    if ours := db.execute(query, (game.token,)).fetchone():
        return f"the class that is now {ours['name'] or 'erased'}", _OUT_OF_DATE
    for box in boxes.known(db):
        for held in box.classes:
            if class_of(held.token) == cause.list_of:
                return f"{held.label} ({numbered})", _OTHER_LAPTOP
    return numbered, _OTHER_LAPTOP
