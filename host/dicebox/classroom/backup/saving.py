"""Saves a backup, which is a compacted copy of the database. This works even when the data disk is full."""

import errno
import io
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from dicebox.classroom.backup import earlier
from dicebox.common.errors import Problem
from dicebox.common.files import replacing, scratch
from dicebox.store import repair
from dicebox.store.connection import Store, is_busy


def write(db: Store, path: Path, force: bool = False) -> None:
    """Without `force`, the only file that it replaces is a backup whose contents are all here too."""
    _refuse_if_damaged(db)
    with replacing(path, db.home) as draft:
        if not force:
            earlier.refuse_to_lose(db, path)
        _copy_to_file(db, draft)


@contextmanager
def for_download(db: Store) -> Iterator[BinaryIO]:
    """Yields a backup as an open file, which is deleted afterwards. It stays readable after `db` closes."""
    _refuse_if_damaged(db)
    file: BinaryIO
    try:
        with ExitStack() as stack:
            path = stack.enter_context(scratch(db.home)) / "backup"
            _copy_to_file(db, path)
            file = stack.enter_context(path.open("rb"))
            cleanup = stack.pop_all()
    except Problem:  # the data disk has no room for it
        file, cleanup = io.BytesIO(_copy_to_memory(db)), ExitStack()
    with cleanup:
        yield file


def _refuse_if_damaged(db: Store) -> None:
    if not repair.is_sound(db):
        raise sqlite3.DatabaseError("it is damaged")  # `open_store` repairs it, or explains


def _copy_to_file(db: Store, path: Path) -> None:
    """The database has just been read from end to end, so a disk failure here is the destination's."""
    is_read_only = db.value("PRAGMA query_only")
    db.execute("PRAGMA query_only = OFF")  # SQLite counts VACUUM INTO as a write
    try:
        db.execute("VACUUM INTO ?", (str(path),))
    except sqlite3.OperationalError as error:
        if is_busy(error):
            raise
        if "disk is full" in str(error):
            raise OSError(errno.ENOSPC, "the disk is full") from error
        raise OSError(str(error)) from error
    finally:
        db.execute(f"PRAGMA query_only = {is_read_only}")


def _copy_to_memory(db: Store) -> bytes:
    if sys.version_info < (3, 11):  # which cannot serialize a database
        raise Problem(
            f"There is no room in {db.home} to prepare the backup",
            "make room on that disk, or run `dicebox backup FILE` with a file on another",
        )
    with closing(sqlite3.connect(":memory:")) as copy:
        db.backup(copy)
        copy.execute("PRAGMA temp_store = MEMORY")
        copy.execute("VACUUM")  # leaves out any traces of erased names
        return copy.serialize()
