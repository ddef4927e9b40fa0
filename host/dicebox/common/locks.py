"""Locks between processes. The operating system releases each one when its process ends, even in a crash."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from dicebox.common.errors import Problem


class LockHeld(Exception):
    """Somebody else holds the lock."""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Holds a lock on this file, or raises LockHeld at once. SQLite does the locking, as it is portable."""
    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(sqlite3.connect(path, 0, check_same_thread=False)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if isinstance(error, sqlite3.Error) and "locked" in str(error):  # Python 3.10 gives no code
                raise LockHeld from error
            raise _cannot_write(path.parent, error) from error
        yield


class ProcessRegistry:
    """A folder where each process records what it is using, such as a port or a draft file.

    An entry is a text file, beside a lock that its process holds. If the lock is free, the process has died.
    """

    def __init__(self, folder: Path, suffix: str) -> None:
        self._folder, self._suffix = folder, suffix

    @contextmanager
    def registered(self, text: str) -> Iterator[None]:
        """Registers `text` for the length of the block."""
        entry = self._folder / (secrets.token_hex(4) + self._suffix)
        try:
            with locked(entry.with_suffix(".lock")):
                try:
                    entry.touch(0o600)
                    entry.write_bytes(text.encode(errors="surrogateescape"))
                except OSError as error:
                    raise _cannot_write(self._folder, error) from error
                yield
        finally:
            _delete(entry)

    def read(self, clean_up: Callable[[str], object] = lambda text: None) -> list[str]:
        """Returns the entries of running processes.

        A dead process's entry is passed to `clean_up` and then deleted, unless that raises OSError.
        """
        running = []
        for entry in sorted(self._folder.glob("*" + self._suffix)):
            with suppress(OSError, Problem):
                text = entry.read_bytes().decode(errors="surrogateescape")
                try:
                    with locked(entry.with_suffix(".lock")):
                        clean_up(text)
                    _delete(entry)
                except LockHeld:
                    running.append(text)
        return [text for text in running if text]


def _delete(entry: Path) -> None:
    for path in (entry, entry.with_suffix(".lock")):
        with suppress(OSError):
            path.unlink()


def _cannot_write(folder: Path, error: Exception) -> Problem:
    return Problem(
        f"Cannot write in {folder} ({getattr(error, 'strerror', error)})",
        "check that its disk has room and that the folder is yours",
    )
