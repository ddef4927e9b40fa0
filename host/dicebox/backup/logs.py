"""Joins another laptop's records and syncs to this one's, as if its boxes had been plugged in here."""

from dicebox.store import copies, dates, derived
from dicebox.store import lines as log
from dicebox.store.connection import Store

_SYNC_COLUMNS = "log_end, first_at, last_at, boot, uptime, chip, of_copy, behind"
_LAST_SEEN = "SELECT max(last_at) FROM syncs WHERE box = ?"


def join_logs(db: Store, theirs: Store) -> dict[str, str]:
    """Returns this laptop's id for each session that the other knows by another.

    Those differ when the laptops met copied boxes in another order.
    """
    renamed, ours = {}, set()
    for box in theirs.execute("SELECT * FROM boxes ORDER BY length(id), id").fetchall():
        own = list(log.stored(theirs, box["id"]))
        placed = copies.place(db, copies.id_of(box["id"]), copies.inherited(theirs, box["id"]) + own)
        for holder, added in placed.added.items():
            derived.derive(db, holder, added[0].position)
        if theirs.value(_LAST_SEEN, box["id"]) > db.value(_LAST_SEEN, placed.box) and box["firmware"]:
            db.execute(
                "UPDATE boxes SET firmware = :firmware, room = :room, filled_at = :filled_at WHERE id = :id",
                dict(box, id=placed.box),
            )
        ours |= _join_syncs(db, theirs, box["id"], placed.box) | set(placed.added)
        last_lines = {line.session: line.position for line in own if line.is_whole}
        for session, position in last_lines.items():
            if (holder := copies.holder(db, placed.box, position)) != box["id"]:
                renamed[f"{box['id']}-{session}"] = f"{holder}-{session}"
    dates.settle(db, ours)
    return renamed


def _join_syncs(db: Store, theirs: Store, their_box: str, our_box: str) -> set[str]:
    """Returns the boxes that they went to."""
    holders = set()
    for sync in theirs.execute(f"SELECT {_SYNC_COLUMNS} FROM syncs WHERE box = ?", (their_box,)).fetchall():
        holders.add(holder := copies.holder(db, our_box, sync["log_end"] - 1))
        db.execute(
            f"INSERT INTO syncs (box, {_SYNC_COLUMNS}) VALUES (?{', ?' * len(sync)})"
            " ON CONFLICT (box, log_end, first_at) DO UPDATE SET last_at = max(last_at, excluded.last_at)",
            (holder, *sync),
        )
    return holders
