"""Copies a data file into the worker's memory, checks it, and upgrades the copy if it is an old one."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from dicebox.browser import shell
from dicebox.browser.data_file import HEADER_BYTES
from dicebox.errors import Problem
from dicebox.store import database, repair

_FROM_A_BACKUP = "press “Start a data file”, restore your latest backup under Files, and plug in the boxes"


def copy_checked(file: shell.Blob, name: str, folder: Path) -> bytes:
    """Leaves a usable database in `folder`, or raises a Problem. Returns the file's own header."""
    with shell.open_blob(file) as source:
        header = source.read(HEADER_BYTES)
        _check_header(header, name)
        source.seek(0)
        with (folder / database.FILE_NAME).open("wb") as copy:
            copy.truncate(file.size)  # a file in memory is copied each time that it grows
            shutil.copyfileobj(source, copy, shell.CHUNK_BYTES)
    try:
        _repair_and_upgrade(folder)
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise Problem(f"{name} is damaged, and is left untouched", _FROM_A_BACKUP) from error
    return header


def _check_header(header: bytes, name: str) -> None:
    """The offsets are those of SQLite's file format."""
    if not header:
        raise Problem(
            f"{name} is empty, so it was not opened",
            f"choose another file. If this was your only data file, {_FROM_A_BACKUP}",
        )
    if int.from_bytes(header[68:72], "big") != database.APPLICATION_ID:
        raise Problem(
            f"{name} is not a data file of Dice Box, and is left untouched",
            "choose the file whose name ends in .sqlite",
        )
    if int.from_bytes(header[60:64], "big") > database.FORMAT:
        raise Problem(
            f"{name} was saved by a newer Dice Box, and is left untouched",
            "open it with the newest dicebox.html",
        )


def _repair_and_upgrade(folder: Path) -> None:
    with closing(database.connect(folder, time.time)) as db:
        if not (repair.is_sound(db) or repair.drop_derived_tables(db)):
            raise sqlite3.DatabaseError
    with closing(database.connect(folder, time.time)) as db:
        # The journal and the unwritten pages would each be another copy of the data. This copy needs
        # neither, as nobody else reads it and it is thrown away after a failure.
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("PRAGMA cache_spill = ON")
        database.prepare(db)
