"""Works on a copy of a save, a backup or an old data file, so that the file itself is never changed."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from dicebox.classroom import backup, erase
from dicebox.classroom.backup import pairing
from dicebox.common.errors import Problem
from dicebox.common.files import scratch
from dicebox.platforms.data_folder.saves import HEADER_BYTES
from dicebox.store import database, preferences, repair
from dicebox.store.connection import Store

_CHUNK_BYTES = 1 << 21
_INCLUDED = "saves_included"
_ANOTHER = "choose a data file or a backup of Dice Box, whose name ends in .sqlite"


class Source(NamedTuple):
    name: str
    size: int
    chunks: Iterable[bytes]


class Damaged(Problem):
    """The file holds no data that can be read."""


class TooNew(Problem):
    """A later release saved the file."""


def load(source: Source, folder: Path) -> bytes:
    """Leaves a sound and upgraded database in `folder`, or raises a Problem. Returns the file's header."""
    path = folder / database.FILE_NAME
    chunks = iter(source.chunks)
    start = next(chunks, b"")
    check_header(start, source.name)
    with path.open("wb") as copy:
        copy.truncate(source.size)  # a file in a browser's memory is copied each time that it grows
        copy.write(start)
        copy.writelines(chunks)
    try:
        _repair_and_upgrade(folder)
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise Damaged(f"{source.name} is damaged", "choose your latest backup instead") from error
    return start[:HEADER_BYTES]


@contextmanager
def opened(source: Source, db: Store) -> Iterator[Store]:
    """A copy beside `db`, which is deleted afterwards."""
    with scratch(db.home) as folder:
        load(source, folder)
        with database.open_store(folder, db.clock) as copy:
            _save_memory(copy)
            yield copy


def check_header(header: bytes, name: str) -> None:
    """The offsets are those of SQLite's file format."""
    if not header:
        raise Damaged(f"{name} is empty", _ANOTHER)
    if int.from_bytes(header[68:72], "big") != database.APPLICATION_ID:
        raise Damaged(f"{name} is not from Dice Box", _ANOTHER)
    if int.from_bytes(header[60:64], "big") > database.FORMAT:
        raise TooNew(f"{name} was saved by a newer Dice Box", "open it with the newest dicebox.html")


def _repair_and_upgrade(folder: Path) -> None:
    with closing(database.connect(folder, time.time)) as db:
        if not (repair.is_sound(db) or repair.drop_derived_tables(db)):
            raise sqlite3.DatabaseError
    with closing(database.connect(folder, time.time)) as db:
        _save_memory(db)
        database.prepare(db)


def _save_memory(db: Store) -> None:
    """The journal and the unwritten pages would each be another copy of the data.

    A copy needs neither, as nobody else reads it and it is thrown away after a failure.
    """
    db.execute("PRAGMA journal_mode = OFF")
    db.execute("PRAGMA cache_spill = ON")


def chunks_of(db: Store) -> Iterator[bytes]:
    with (db.home / database.FILE_NAME).open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


def included_saves(db: Store) -> set[str]:
    """The ids of saves whose data is all in this database."""
    return set((preferences.get(db, _INCLUDED) or "").split())


def note_included_saves(db: Store, ids: set[str]) -> None:
    preferences.put(db, _INCLUDED, " ".join(sorted(ids)))


def merge(db: Store, other: Store, name: str) -> backup.Restored:
    """A restore, but between two copies of one teacher's data: a name erased in either is erased in both."""
    copy_erasures(db, other)
    restored = backup.restore(db, other.home / database.FILE_NAME, name, backup.Choices(is_own=True))
    copy_erasures(other, db)
    return restored


def count_erased(db: Store) -> int:
    """It never falls, as an erased class or pupil keeps a nameless row."""
    return sum(
        db.value(f"SELECT count(*) FROM {table} WHERE name IS NULL") for table in ("classes", "pupils")
    )


def copy_erasures(source: Store, target: Store) -> None:
    target_ids = pairing.known_ids(target, source)
    nameless = "SELECT id FROM classes WHERE name IS NULL UNION SELECT id FROM pupils WHERE name IS NULL"
    erased = {target_ids.get(key) for (key,) in source.execute(nameless)}
    for side in pairing.sides(target):
        if side.school_class.name and side.school_class.id in erased:
            erase.erase_class(target, side.school_class)
            continue
        for pupil in side.pupils:
            if pupil.name and pupil.id in erased:
                erase.erase_pupil(target, pupil)
