"""Checks that a new backup loses nothing by replacing an earlier file.

The earlier backup is only read, and is not upgraded, so this works on a full disk. It uses only the columns
that every release's backups have.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from dicebox.common.errors import Problem
from dicebox.common.files import first_bytes, refuse_other_kind
from dicebox.common.text import counted
from dicebox.store import copies, database
from dicebox.store.connection import Store

_OR_FORCE = "or add --force to replace it"
_RECORDS = "SELECT box, session, position, line FROM records WHERE session NOT NULL"  # NULL if damaged


def refuse_to_lose(db: Store, path: Path) -> None:
    refuse_other_kind(path, "a backup", _is_backup)
    if path.exists() and _is_backup(path) and (lacking := _lacking(db, path)):
        raise Problem(
            f"{path} is a backup with {lacking} that this laptop lacks, so it was left as it is",
            f"use `dicebox restore` to bring them here. To save a backup, choose another name, {_OR_FORCE}",
        )


def _is_backup(path: Path) -> bool:
    header = first_bytes(path, 72)
    return header.startswith(b"SQLite format 3") and header[68:] == database.APPLICATION_ID.to_bytes(4, "big")


def _lacking(db: Store, path: Path) -> str:
    """What only the backup has, such as "3 games, 1 class", or ""."""
    our_ids = "SELECT id FROM classes UNION SELECT id FROM pupils UNION SELECT theirs FROM aliases"
    known = {key for (key,) in db.tuples(our_ids)}
    # Hashes, as a school year has 90,000 records.
    ours = {_fingerprint(box, position, line) for box, _, position, line in db.tuples(_RECORDS)}
    try:
        with closing(sqlite3.connect(path)) as theirs:
            if theirs.execute("PRAGMA user_version").fetchone()[0] > database.FORMAT:
                raise Problem(
                    f"{path} was saved by a newer dicebox, so it was left as it is",
                    f"choose another name, {_OR_FORCE}",
                )
            games = {
                (box, session)
                for box, session, position, line in theirs.execute(_RECORDS)
                if _fingerprint(box, position, line) not in ours
            }
            classes, pupils = (_named(theirs, table) - known for table in ("classes", "pupils"))
    except sqlite3.DatabaseError as error:
        raise Problem(
            f"{path} is a backup that cannot be read ({error}), so it was left as it is",
            f"choose another name, {_OR_FORCE}",
        ) from error
    found = {"game": len(games), "class": len(classes), "pupil": len(pupils)}
    return ", ".join(counted(count, noun) for noun, count in found.items() if count)


def _fingerprint(box: str, position: int, line: bytes) -> int:
    """The same on two laptops, even if they numbered a box's copies in a different order."""
    return hash((copies.id_of(box), position, line))


def _named(theirs: sqlite3.Connection, table: str) -> set[str]:
    return {key for (key,) in theirs.execute(f"SELECT id FROM {table} WHERE name NOT NULL")}
