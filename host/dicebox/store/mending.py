"""Repairs a database whose damage lies only in the derived tables.

SQLite cannot drop a damaged table. So the sound ones are copied out, and the copy is written over the file.
"""

import sqlite3
from contextlib import closing

from dicebox.store import derived
from dicebox.store.connection import Store


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """Python has a subclass for each of SQLite's other failures."""
    return type(error) is sqlite3.DatabaseError


def is_sound(db: Store, table: str | None = None) -> bool:
    try:
        return bool(db.execute(f"PRAGMA integrity_check({table or 1})").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def mend(db: Store) -> bool:
    """Leaves out the derived tables, for the next opening to make. False if that is no cure.

    The connection keeps the file locked, so close it afterwards.
    """
    try:
        with db.write_lock(), closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")  # nobody may write between the two copyings
            db.execute("BEGIN EXCLUSIVE")
            db.execute("COMMIT")
            if not _copy_kept_tables(db, copy):
                return False
            copy.backup(db)
    except (sqlite3.DatabaseError, UnicodeError):
        return False
    return True


def _copy_kept_tables(db: Store, copy: sqlite3.Connection) -> bool:
    for setting in ("page_size", "application_id", "user_version"):
        copy.execute(f"PRAGMA {setting} = {db.value(f'PRAGMA {setting}')}")
    parts = "SELECT type, tbl_name, sql FROM sqlite_master WHERE sql NOT NULL ORDER BY type != 'table'"
    for kind, table, statement in db.execute(parts).fetchall():
        if table in derived.TABLES:
            continue
        copy.execute(statement)
        if kind == "table":
            if not is_sound(db, table):
                return False
            rows = db.tuples(f"SELECT * FROM {table}")
            copy.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
    return True
