"""Checks that a file is a Dice Box database that this version can read.

The same checks serve the laptop's own database, a backup, and a save of dicebox.html. The Problems here
have only a cause, as the cure depends on what the file was wanted for.
"""

from collections.abc import Iterable
from typing import NamedTuple

from dicebox.common.errors import Problem
from dicebox.store import migrations
from dicebox.store.connection import Store

APPLICATION_ID = int.from_bytes(b"DICE", "big")
FORMAT = len(migrations.SCRIPTS)
HEADER_BYTES = 100  # SQLite's header has a counter that every change increases


class Source(NamedTuple):
    """A file to read once. In a browser it has no path."""

    name: str
    size: int  # 0 if it is not known
    chunks: Iterable[bytes]


class Damaged(Problem):
    """The file holds no data that can be read."""


class NotOurs(Damaged):
    """The file is empty, or is another program's."""


class NewerFile(Problem):
    """A later release saved the file."""


def check_header(header: bytes, name: str) -> None:
    """For a file that is not open as a database. The offsets are those of SQLite's file format."""
    if not header:
        raise NotOurs(f"{name} is empty")
    application_id = int.from_bytes(header[68:72], "big")
    file_format = int.from_bytes(header[60:64], "big")
    _check(application_id, file_format, name)


def check_open(db: Store, name: str) -> None:
    """It asks SQLite, because opening and closing the file again would release SQLite's locks on it."""
    is_new = not db.table_names()  # so it is not yet marked as ours
    application_id = APPLICATION_ID if is_new else db.value("PRAGMA application_id")
    _check(application_id, db.value("PRAGMA user_version"), name)


def _check(application_id: int, file_format: int, name: str) -> None:
    if application_id != APPLICATION_ID:
        raise NotOurs(f"{name} is not from Dice Box")
    if file_format > FORMAT:
        raise NewerFile(f"{name} was saved by a newer Dice Box")
