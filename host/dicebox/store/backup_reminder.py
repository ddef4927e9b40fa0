"""Remembers the last backup, and says when another is due."""

import sqlite3
from contextlib import suppress

from dicebox.store import preferences
from dicebox.store.connection import Store, transaction

REMIND_AFTER_S = 14 * 86400


def note_backup(db: Store) -> None:
    """Never fails: a backup matters most when the database's own disk is full."""
    with suppress(sqlite3.Error), transaction(db):
        preferences.put(db, "backup_at", str(db.now()))
        preferences.put(db, "backup_held", _contents(db))


def last_backup(db: Store) -> int | None:
    """In Unix seconds."""
    at = preferences.get(db, "backup_at")
    return int(at) if at else None


def is_due(db: Store) -> bool:
    """Once there are real games: if there is no backup yet, or the last is old and lacks something."""
    if not db.value("SELECT EXISTS (SELECT 1 FROM sessions)") or db.value("SELECT max(simulated) FROM boxes"):
        return False
    last = last_backup(db)
    if last is None:
        return True
    # A backup that seems to be in the future was dated by a wrong clock.
    return abs(db.now() - last) > REMIND_AFTER_S and preferences.get(db, "backup_held") != _contents(db)


def _contents(db: Store) -> str:
    """Changes whenever a game, a pupil or a correction is added."""
    return " ".join(
        str(db.value(f"SELECT count(*) FROM {table}")) for table in ("sessions", "pupils", "edits")
    )
