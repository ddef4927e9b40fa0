"""Locks between processes. Each ends with its process, however that dies."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from dicebox.errors import Problem


class Taken(Exception):
    """Somebody else holds the lock."""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """SQLite already knows how to lock a file on every system."""
    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(sqlite3.connect(path, 0, check_same_thread=False)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if isinstance(error, sqlite3.Error) and "locked" in str(error):  # Python 3.10 gives no code
                raise Taken from error
            reason = getattr(error, "strerror", error)
            raise Problem(
                f"Cannot write in {path.parent} ({reason})", "choose a folder that is yours"
            ) from error
        yield


class Noticeboard:
    """A folder where each process notes what it is using, so that others can tell if it has been killed."""

    def __init__(self, folder: Path, suffix: str) -> None:
        self._folder, self._suffix = folder, suffix

    @contextmanager
    def pinned(self, text: str) -> Iterator[None]:
        note = self._folder / (secrets.token_hex(4) + self._suffix)
        try:
            with locked(note.with_suffix(".lock")):
                note.write_bytes(text.encode(errors="surrogateescape"))
                yield
        finally:
            _take_down(note)

    def read(self, tidy_up: Callable[[str], object] = lambda text: None) -> list[str]:
        """The notes of living processes. A dead one's is taken down, unless `tidy_up` raises OSError."""
        living = []
        for note in sorted(self._folder.glob("*" + self._suffix)):
            with suppress(OSError, Problem):
                text = note.read_bytes().decode(errors="surrogateescape")
                try:
                    with locked(note.with_suffix(".lock")):
                        tidy_up(text)
                    _take_down(note)
                except Taken:
                    living.append(text)
        return [text for text in living if text]


def _take_down(note: Path) -> None:
    for path in (note, note.with_suffix(".lock")):
        with suppress(OSError):
            path.unlink()
