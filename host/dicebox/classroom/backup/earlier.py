"""Checks that a new backup loses nothing by replacing an earlier file.

The earlier backup is only read, and is not upgraded, so this works on a full disk. It uses only the columns
that every release's backups have.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from dicebox.common.errors import Problem
from dicebox.common.files import first_bytes
from dicebox.common.text import counted
from dicebox.store import copies, data_file
from dicebox.store.connection import Store

_CURE = "choose another name, or add --force to replace it"
_RECORDS = "SELECT box, session, position, line FROM records WHERE session NOT NULL"  # NULL if damaged


def refuse_to_lose(db: Store, path: Path) -> None:
    if not (path.exists() and path.stat().st_size):
        return
    try:
        data_file.check_header(first_bytes(path, data_file.HEADER_BYTES), str(path))
        lacking = _lacking(db, path)
    except data_file.NotOurs as error:
        raise _left(f"{path} is not a backup") from error
    except data_file.NewerFile as error:
        raise _left(f"{path} was saved by a newer dicebox") from error
    except sqlite3.DatabaseError as error:
        raise _left(f"{path} is a backup that cannot be read ({error})") from error
    if lacking:
        cure = f"use `dicebox restore` to bring them here. To save a backup, {_CURE}"
        raise _left(f"{path} is a backup with {lacking} that this laptop lacks", cure)


def _left(cause: str, cure: str = _CURE) -> Problem:
    return Problem(f"{cause}, so it was left as it is", cure)


def _lacking(db: Store, path: Path) -> str:
    """What only the backup has, such as "3 games, 1 class", or ""."""
    our_ids = "SELECT id FROM classes UNION SELECT id FROM pupils UNION SELECT theirs FROM aliases"
    known = set(db.column(our_ids))
    # Hashes, as a school year has 90,000 records.
    ours = {_fingerprint(box, position, line) for box, _, position, line in db.tuples(_RECORDS)}
    with closing(sqlite3.connect(path)) as theirs:
        games = {
            (box, session)
            for box, session, position, line in theirs.execute(_RECORDS)
            if _fingerprint(box, position, line) not in ours
        }
        classes = _named(theirs, "classes") - known
        pupils = _named(theirs, "pupils") - known
    found = {"game": len(games), "class": len(classes), "pupil": len(pupils)}
    return ", ".join(counted(count, noun) for noun, count in found.items() if count)


def _fingerprint(box: str, position: int, line: bytes) -> int:
    """The same on two laptops, even if they numbered a box's copies in a different order."""
    return hash((copies.id_of(box), position, line))


def _named(theirs: sqlite3.Connection, table: str) -> set[str]:
    return {key for (key,) in theirs.execute(f"SELECT id FROM {table} WHERE name NOT NULL")}
