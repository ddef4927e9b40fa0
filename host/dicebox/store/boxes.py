"""What the store knows of each box, apart from its games."""

from dataclasses import dataclass

from dicebox.store import dates
from dicebox.store.connection import Store, transaction
from dicebox.store.lines import ENDLESS
from dicebox.store.logs import BYTES_PER_TURN
from dicebox.store.timeline import DAY

_FULL_IS_NEWS_FOR_S = 14 * DAY


@dataclass(frozen=True)
class KnownBox:
    id: str
    room: int  # in turns
    synced_at: int | None  # None if only a wrong clock has seen it
    filled_at: int | None  # if a recent sync found it full


def known(db: Store) -> list[KnownBox]:
    """Those that have been plugged in themselves, and not only copied from."""
    rows = db.execute(
        """SELECT id, room / ?,
            (SELECT max(last_at) FROM syncs WHERE box = id AND first_at <= ? AND NOT behind),
            CASE WHEN abs(? - filled_at) < ? THEN filled_at END
        FROM boxes WHERE length(firmware)""",
        (
            BYTES_PER_TURN,
            ENDLESS if dates.clock_is_behind(db) else db.now() + DAY,
            db.now(),
            _FULL_IS_NEWS_FOR_S,
        ),
    )
    return [KnownBox(*row) for row in rows]


def note_state(db: Store, box: str, firmware: str, room: int | None) -> None:
    with transaction(db):
        db.execute(
            "UPDATE boxes SET firmware = ?, room = coalesce(?, room) WHERE id = ?", (firmware, room, box)
        )


def note_full(db: Store, box: str) -> None:
    with transaction(db):
        db.execute("UPDATE boxes SET filled_at = ? WHERE id = ?", (db.now(), box))


def mark_simulated(db: Store) -> None:
    with transaction(db):
        db.execute("UPDATE boxes SET simulated = 1")
