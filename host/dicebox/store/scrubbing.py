"""Rewrites the database file after an erase, so that no copy of an erased name is left in it.

`PRAGMA secure_delete` misses the copies that SQLite leaves when it moves rows between pages. VACUUM removes
them, but needs free space as large as the database. So an empty marker file stays until it has succeeded.
"""

import shutil
import sqlite3
from contextlib import suppress

from dicebox.store.connection import Store

_MARKER = "scrub-needed"
_JOURNAL_OVERHEAD = 1.01  # SQLite's journal holds every page, each with a number and a checksum


def mark_needed(db: Store) -> None:
    """Call this inside the transaction that erases, so that a crash just after it is covered too."""
    (db.home / _MARKER).touch()


def scrub(db: Store) -> None:
    with db.write_lock():
        db.execute("VACUUM")
        (db.home / _MARKER).unlink(missing_ok=True)


def bytes_needed(db: Store) -> int:
    return round(db.value("PRAGMA page_count") * db.value("PRAGMA page_size") * _JOURNAL_OVERHEAD)


def retry(db: Store) -> None:
    """Finishes a scrub that an earlier erase could not, if there is now room."""
    marker = db.home / _MARKER
    with suppress(OSError, sqlite3.DatabaseError):  # the marker stays for the next try
        if marker.exists() and shutil.disk_usage(db.home).free >= bytes_needed(db):
            with db.write_lock():
                if marker.exists():  # another thread may have scrubbed while we waited
                    scrub(db)
