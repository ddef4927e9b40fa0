"""Merges a backup's log records and syncs into this laptop's, as if its boxes had been synced here."""

from dicebox.store import boxes, copies, dates, derived, gaps, log_lines, logs
from dicebox.store.connection import Store

_SYNC_COLUMNS = "log_end, first_at, last_at, boot, uptime, chip, of_copy, behind"
_LAST_SEEN = "SELECT max(last_at) FROM syncs WHERE box = ?"


def join_logs(db: Store, theirs: Store) -> dict[str, str]:
    """Returns our id for each game that has another id in the backup.

    Ids differ when the two laptops synced copied boxes in a different order. The boxes of a colleague's
    backup are marked as shared, as a game with no list on them may be of her class.
    """
    renamed, changed_boxes = {}, set()
    is_colleagues = class_ids(db) != class_ids(theirs)
    for box in theirs.execute("SELECT * FROM boxes ORDER BY length(id), id").fetchall():
        their_lines = list(log_lines.stored(theirs, box["id"]))
        placed = copies.place(db, copies.id_of(box["id"]), copies.inherited(theirs, box["id"]) + their_lines)
        for holder, added in placed.added.items():
            derived.derive(db, holder, added[0].position)
        if theirs.value(_LAST_SEEN, box["id"]) > db.value(_LAST_SEEN, placed.box) and box["firmware"]:
            db.execute(
                "UPDATE boxes SET firmware = :firmware, room = :room, filled_at = :filled_at,"
                " last_settings = :last_settings, classes = :classes, steps_checksum = :steps_checksum"
                " WHERE id = :id",
                dict(box, id=placed.box),
            )
        synced = _join_syncs(db, theirs, box["id"], placed.box)
        if box["shared"] or (synced and is_colleagues):
            logs.note_shared(db, {placed.box, *synced})
        if box["hands_in"]:
            logs.note_hands_in(db, {placed.box, *placed.added})
        changed_boxes |= synced | set(placed.added)
        last_lines = {line.session: line.position for line in their_lines if line.is_intact}
        for session, position in last_lines.items():
            if (holder := copies.holder(db, placed.box, position)) != box["id"]:
                renamed[f"{box['id']}-{session}"] = f"{holder}-{session}"
    dates.date_games(db, changed_boxes)
    gaps.join(db, theirs)
    boxes.forget_erased_classes(db)
    return renamed


def class_ids(db: Store) -> set[str]:
    return set(db.column("SELECT id FROM classes"))


def _join_syncs(db: Store, theirs: Store, their_box: str, our_box: str) -> set[str]:
    """Returns the boxes that gained a sync."""
    holders = set()
    for sync in theirs.execute(f"SELECT {_SYNC_COLUMNS} FROM syncs WHERE box = ?", (their_box,)).fetchall():
        holder = copies.holder(db, our_box, sync["log_end"] - 1)
        added = db.execute(
            f"INSERT INTO syncs (box, {_SYNC_COLUMNS}) VALUES (?{', ?' * len(sync)})"
            " ON CONFLICT (box, log_end, first_at) DO UPDATE SET last_at = excluded.last_at"
            " WHERE excluded.last_at > last_at",
            (holder, *sync),
        )
        if added.rowcount:
            holders.add(holder)
    return holders
