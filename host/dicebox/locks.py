"""Locks between processes. Each ends with its process, however that dies."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dicebox.errors import Problem


class Taken(Exception):
    """Somebody else holds the lock."""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    import filelock  # slow to load, and most commands take no lock

    lock = filelock.FileLock(path, blocking=False, thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout as error:
        raise Taken from error
    except OSError as error:
        raise Problem(
            f"Cannot write in {path.parent} ({error.strerror})", "choose a folder that is yours"
        ) from error
    try:
        yield
    finally:
        lock.release()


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
