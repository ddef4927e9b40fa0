"""What each box reported at its last sync: its firmware, free room, settings and classes."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from dicebox.store import dates
from dicebox.store.connection import Store, transaction
from dicebox.store.log_lines import ENDLESS
from dicebox.store.logs import BYTES_PER_TURN
from dicebox.store.timeline import DAY
from shared_rules import class_lists
from shared_rules.class_lists import ClassList

_FULL_IS_NEWS_FOR_S = 14 * DAY


@dataclass(frozen=True)
class KnownBox:
    id: str
    room: int  # in turns
    synced_at: int | None  # None if no sync's time is believed
    filled_at: int | None  # if a recent sync found it full
    settings: dict[str, str]
    classes: list[ClassList]
    firmware: str
    steps_checksum: int | None  # of the Practice steps that it was last sent


def needs_update(firmware: str) -> bool:
    """Whether a box with this version is too old to be sent classes and Practice steps."""
    return firmware.startswith(("0.", "1."))


def known(db: Store) -> list[KnownBox]:
    """The boxes that have been synced. One that is known only through a copy or a hand-in is left out."""
    rows = db.execute(
        """SELECT id, room / ?,
            (SELECT max(last_at) FROM syncs WHERE box = id AND first_at <= ? AND NOT behind),
            CASE WHEN abs(? - filled_at) < ? THEN filled_at END, last_settings, classes,
            firmware, steps_checksum
        FROM boxes WHERE length(firmware)""",
        (
            BYTES_PER_TURN,
            ENDLESS if dates.clock_is_behind(db) else db.now() + DAY,
            db.now(),
            _FULL_IS_NEWS_FOR_S,
        ),
    )
    return [
        KnownBox(
            key,
            room,
            synced_at,
            filled_at,
            json.loads(settings or "{}"),
            class_lists.decode(held or b""),
            *rest,
        )
        for key, room, synced_at, filled_at, settings, held, *rest in rows
    ]


def note_state(db: Store, box: str, firmware: str, room: int | None) -> None:
    with transaction(db):
        db.execute(
            "UPDATE boxes SET firmware = ?, room = coalesce(?, room) WHERE id = ?", (firmware, room, box)
        )


def note_settings(db: Store, box: str, settings: dict[str, str]) -> None:
    with transaction(db):
        db.execute("UPDATE boxes SET last_settings = ? WHERE id = ?", (json.dumps(settings), box))


def last_classes(db: Store, box: str) -> list[ClassList]:
    """The class lists that the box held at the end of its last sync."""
    (data,) = db.execute("SELECT classes FROM boxes WHERE id = ?", (box,)).fetchone()
    return class_lists.decode(data or b"")


def note_classes(db: Store, box: str, held: list[ClassList]) -> None:
    """Leaves out erased classes, as a label is usually the class's name."""
    erased = db.column("SELECT token FROM lists JOIN classes ON id = class WHERE name IS NULL")
    data = class_lists.encode([class_list for class_list in held if class_list.token not in erased])
    with transaction(db):
        db.execute("UPDATE boxes SET classes = ? WHERE id = ?", (data, box))


def note_steps(db: Store, box: str, checksum: int) -> None:
    with transaction(db):
        db.execute("UPDATE boxes SET steps_checksum = ? WHERE id = ?", (checksum, box))


def forget_label(db: Store, class_id: str) -> None:
    """For a label that had an erased name. Its boxes then count as out of date, as they still show it."""
    tokens = set(db.column("SELECT token FROM lists WHERE class = ?", class_id))
    for box in db.column("SELECT id FROM boxes WHERE classes IS NOT NULL"):
        held = last_classes(db, box)
        for class_list in held:
            if class_list.token in tokens:
                class_list.label = "?"
        note_classes(db, box, held)


def forget_erased_classes(db: Store) -> None:
    db.execute(
        "UPDATE lists SET label_hash = NULL WHERE class IN (SELECT id FROM classes WHERE name IS NULL)"
    )
    for box in db.column("SELECT id FROM boxes WHERE classes IS NOT NULL"):
        note_classes(db, box, last_classes(db, box))


def has_erased_class(db: Store, box: KnownBox) -> bool:
    """An erase also takes the class out of our note of what the box holds, so this goes by the time."""
    query = "SELECT 1 FROM classes WHERE name IS NULL AND began_at <= ? AND ended_at > ?"
    return bool(db.value(query, box.synced_at, box.synced_at))


def latest_arrival(db: Store, box: str) -> int:
    """The log position at which the most recently fetched records begin."""
    ends = "SELECT DISTINCT log_end FROM syncs WHERE box = ? ORDER BY log_end DESC LIMIT 1 OFFSET 1"
    return db.value(ends, box)


def games_since(db: Store, box: str, position: int, most: int) -> list[str]:
    """The ids of the newest games that have a record at or after this log position."""
    query = """SELECT id FROM sessions WHERE box = ? AND max(played_to - 1, position) >= ?
        ORDER BY position DESC LIMIT ?"""
    return db.column(query, box, position, most)


def rolls(db: Store, box: str | None) -> Iterable[tuple[str, str, str]]:
    """For each game on this box, or on any: its name, its settings as JSON, and a digit for each face."""
    query = "SELECT game, settings, rolls FROM sessions WHERE box = coalesce(?, box) AND rolls != ''"
    return db.tuples(query, box)


def note_full(db: Store, box: str) -> None:
    with transaction(db):
        db.execute("UPDATE boxes SET filled_at = ? WHERE id = ?", (db.now(), box))


def mark_simulated(db: Store) -> None:
    with transaction(db):
        db.execute("UPDATE boxes SET simulated = 1")
