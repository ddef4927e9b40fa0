"""Gives each new game its class and pupils, in the table `owners`, or leaves it to wait for the teacher.

A box knows only numbers. It logs those that the players picked, and the token of the class list that it
showed. If this laptop issued that list, and the game was played before the list or its class was replaced,
`pupils_by_seat` turns the numbers into pupils. A game with no list gets its class from `_only_class`.

A game is in one of three states:
- undecided: it has no row, and `assign` will look at it again;
- waiting: its row has no class, and the teacher is asked;
- assigned: its row has a class. Only the teacher can change that.

classroom/sessions.py adds the pupils' names and the teacher's corrections when a game is read.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping

from dicebox.store.connection import Store
from dicebox.store.timeline import DAY, SLACK_S
from shared_rules import class_lists
from shared_rules.class_lists import UNLISTED

Seats = dict[int, str | None]  # by seat: a pupil's id, or None if the number picked is on no list

_ANOTHER_YEAR_S = 120 * DAY  # a class that is added this long after another may be its successor
_UNDECIDED = """SELECT sessions.id, box, position, class_number, token, not_after, shared, hands_in, classes
    FROM sessions JOIN boxes ON boxes.id = box
    WHERE box = ? AND sessions.id NOT IN (SELECT session FROM owners)"""
_LIST = """SELECT id, began_at, coalesce(lists.ended_at, classes.ended_at) AS ended_at
    FROM lists JOIN classes ON id = class WHERE token = ?"""


def assign(db: Store, boxes: Iterable[str] | None = None) -> None:
    """Decides the undecided games of these boxes, or of all. Needs a transaction.

    A game stays undecided if its list is unknown here, as a backup may bring it. So does one with no list,
    until there is a class.
    """
    has_classes = db.value("SELECT count(*) FROM classes")
    if boxes is None:
        boxes = db.column("SELECT id FROM boxes")
    for box in boxes:
        for game in db.execute(_UNDECIDED, (box,)).fetchall():
            if game["token"] not in (None, UNLISTED):
                if found := db.execute(_LIST, (game["token"],)).fetchone():
                    _decide(db, game, found)
            elif game["token"] == UNLISTED or game["shared"] or game["hands_in"]:
                # They chose "Another class", or another laptop syncs the box, or it is a pupil's computer.
                _decide(db, game, None)
            elif has_classes:
                _decide(db, game, _only_class(db, game))


def _decide(db: Store, game: sqlite3.Row, played_as: sqlite3.Row | None) -> None:
    """`played_as` is the class that was chosen on the box, with the time at which it or its list ended."""
    if played_as and not any(_may_be_after(db, game, end) for end in _ends(db, game, played_as)):
        save(db, game["id"], played_as["id"], pupils_by_seat(db, game["id"], played_as["id"]))
    else:
        save(db, game["id"], None, {})


def _only_class(db: Store, game: sqlite3.Row) -> sqlite3.Row | None:
    """The only class that this laptop has ever had, if the game logged that class's number."""
    dismissed = (
        "SELECT 1 FROM edits WHERE session = ? AND field = 'dismissed' AND seat IS NULL AND NOT undone"
    )
    if db.value("SELECT count(*) FROM classes") > 1 or db.value(dismissed, game["id"]):
        return None
    query = "SELECT id, began_at, ended_at FROM classes WHERE box_number = ?"
    found: sqlite3.Row | None = db.execute(query, (game["class_number"],)).fetchone()
    return found


def count_for_first_class(db: Store, number: int) -> int:
    """How many games a class with this number would take if it were added now."""
    query = """SELECT count(*) FROM sessions WHERE token IS NULL AND class_number = ?
        AND id NOT IN (SELECT session FROM owners)
        AND id IN (SELECT session FROM players WHERE kind = 'pupil')"""
    return 0 if db.value("SELECT count(*) FROM classes") else db.value(query, number)


def _ends(db: Store, game: sqlite3.Row, played_as: sqlite3.Row) -> list[int]:
    """The times from which the game's list no longer meant its class."""
    ends = [played_as["ended_at"]] if played_as["ended_at"] else []
    # A box passes on to next year's class. A pupil's computer, which hands in files, does not.
    if not game["hands_in"]:
        later = "SELECT id, began_at FROM classes WHERE ended_at IS NULL AND began_at > ?"
        for class_id, began_at in db.tuples(later, played_as["began_at"] + _ANOTHER_YEAR_S).fetchall():
            if not _box_held_class(db, game, class_id):
                ends.append(began_at)
    return ends


def _box_held_class(db: Store, game: sqlite3.Row, class_id: str) -> bool:
    """Whether the game's box held the class at the end of the sync before this one."""
    held = {class_list.token for class_list in class_lists.decode(game["classes"] or b"")}
    return not held.isdisjoint(db.column("SELECT token FROM lists WHERE class = ?", class_id))


def _may_be_after(db: Store, game: sqlite3.Row, time: int) -> bool:
    """True unless the game's date, or a sync that fetched it, shows that it was played before `time`."""
    if game["not_after"] is not None and game["not_after"] + SLACK_S < time:
        return False
    query = "SELECT 1 FROM syncs WHERE box = ? AND log_end > ? AND first_at BETWEEN ? AND ? - 1"
    return not db.value(query, game["box"], game["position"], game["not_after"], time)


def end_list(db: Store, token: str, time: int) -> None:
    """A list that ended with its class keeps that earlier time."""
    query = """UPDATE lists SET ended_at = coalesce((SELECT ended_at FROM classes WHERE id = class), ?)
        WHERE token = ? AND ended_at IS NULL"""
    db.execute(query, (time, token))


def hold_back_games_without_list(db: Store) -> None:
    """Makes the undecided games that had no list wait, as a class that is restored may be a colleague's."""
    db.execute("INSERT OR IGNORE INTO owners SELECT id, NULL, '{}' FROM sessions WHERE token IS NULL")


def save(db: Store, session: str, class_id: str | None, seats: Seats) -> None:
    """With no class, the game waits."""
    db.execute(
        "INSERT OR REPLACE INTO owners (session, class, seats) VALUES (?, ?, ?)",
        (session, class_id, to_json(seats)),
    )


def pupils_by_seat(db: Store, session: str, class_id: str) -> Seats:
    """Which pupil of this class sat in each seat.

    It uses the list that the box showed, if that was one of this class's, and otherwise today's numbers.
    """
    shown = db.execute(
        "SELECT pupils FROM sessions JOIN lists USING (token) WHERE id = ? AND class = ?", (session, class_id)
    ).fetchone()
    seated = db.tuples(
        """SELECT seat, pupil_number, id FROM players LEFT JOIN pupils ON class = ? AND number = pupil_number
        WHERE session = ? AND kind = 'pupil'""",
        class_id,
        session,
    )
    listed = from_json(shown["pupils"]) if shown else None
    return {seat: pupil if listed is None else listed.get(number) for seat, number, pupil in seated}


def to_json(ids: Mapping[int, str | None]) -> str:
    return json.dumps(ids, sort_keys=True, separators=(",", ":"))


def from_json(text: str) -> Seats:
    return {int(key): value for key, value in json.loads(text).items()}


def class_change_time(db: Store) -> int:
    """The time to record as a class's beginning or end: now, but after any sync in this same second."""
    now = db.now()
    return max(now, db.value("SELECT max(last_at) + 1 FROM syncs WHERE first_at <= ?", now + DAY))


def sync_time(db: Store) -> int:
    """The time to record for a sync: now, but not before any `class_change_time`."""
    now = db.now()
    latest = max(
        db.value("SELECT max(max(began_at, coalesce(ended_at, 0))) FROM classes"),
        db.value("SELECT max(ended_at) FROM lists"),
    )
    return latest if now < latest < now + 60 else now
