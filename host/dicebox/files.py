"""Writing a file whole or not at all, and leaving no draft behind.

A draft may hold pupils' names. So each is noted in the data folder before it is made, and `sweep`
removes those of a run that was killed.
"""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dicebox.errors import Problem
from dicebox.locks import Noticeboard

_PREFIX = ".dicebox-"
HandOver = Callable[[Path], str]  # puts a file of the data folder within the teacher's reach, and says where


@contextmanager
def replacing(path: Path, home: Path) -> Iterator[Path]:
    """Gives a draft path to write to, which takes the place of `path` if all goes well."""
    try:
        with _draft(path.parent, path.suffix, home) as draft:
            yield draft
            os.replace(draft, path)
    except OSError as error:
        raise Problem(
            f"Cannot write {path} ({error.strerror or error})",
            "close it if it is open in another program, "
            "or choose a folder that exists, has room and is yours",
        ) from error


@contextmanager
def scratch(home: Path) -> Iterator[Path]:
    """An empty folder, for the length of one job."""
    try:
        with _draft(home, "", home) as folder:
            folder.mkdir()
            yield folder
    except OSError as error:
        raise Problem(
            f"Cannot work in {home} ({error.strerror or error})",
            "check that the disk has room, then try again",
        ) from error


def sweep(home: Path) -> None:
    _drafts(home).read(tidy_up=lambda noted: _remove(Path(noted)))


def _drafts(home: Path) -> Noticeboard:
    return Noticeboard(home / "drafts", ".draft")


@contextmanager
def _draft(folder: Path, suffix: str, home: Path) -> Iterator[Path]:
    draft = folder.absolute() / f"{_PREFIX}{secrets.token_hex(4)}{suffix}"
    with _drafts(home).pinned(str(draft)):
        try:
            yield draft
        finally:
            with suppress(OSError):
                _remove(draft)


def _remove(draft: Path) -> None:
    if not draft.name.startswith(_PREFIX):
        return
    draft.parent.stat()  # raises for a stick that is not plugged in, which keeps the note for another day
    if draft.is_dir():
        shutil.rmtree(draft)
    for file in (draft, draft.with_name(draft.name + "-journal")):  # SQLite's, beside a backup
        file.unlink(missing_ok=True)
