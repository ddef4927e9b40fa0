"""Repairs a database whose damage lies only in the derived tables.

SQLite cannot drop a damaged table. So the other tables are copied out, and the copy overwrites the file.
"""

import sqlite3
from contextlib import closing

from dicebox.store import derived
from dicebox.store.connection import Store, is_disk_failure


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """Python raises DatabaseError itself for a corrupt file, and a subclass for every other failure."""
    return type(error) is sqlite3.DatabaseError


def is_sound(db: Store, table: str | None = None) -> bool:
    try:
        return bool(db.execute(f"PRAGMA integrity_check({table or 1})").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def drop_derived_tables(db: Store) -> bool:
    """Rewrites the file without its derived tables, which are rebuilt when it is next opened.

    Returns False if other tables are damaged too. Close `db` afterwards, as it keeps the file locked.
    """
    try:
        with db.write_lock(), closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            # Nobody may write between copying out and copying back.
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
            db.execute("COMMIT")
            if not _copy_source_tables(db, copy):
                return False
            copy.backup(db)
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if is_disk_failure(error):
            raise  # it may still be repairable, once there is room
        return False
    return True


def _copy_source_tables(db: Store, copy: sqlite3.Connection) -> bool:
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
