"""Writes a file atomically, through a temporary draft, and leaves no draft behind.

A draft may hold pupils' names. So each is registered in the data folder (`home`) before it is made, and
`sweep` deletes the drafts of a process that was killed.
"""

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from dicebox.errors import Problem
from dicebox.locks import ProcessRegistry
from dicebox.paths import DATABASE_NAME

_PREFIX = ".dicebox-"
# Makes a file in the data folder available to the teacher, and returns where to find it.
OfferFile = Callable[[Path], str]


@contextmanager
def replacing(path: Path, home: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Yields a draft path to write to, which replaces `path` if the block succeeds.

    It never replaces the database, or one of `inputs`, which are the files that the command reads.
    """
    try:
        _refuse_if_in_use(path, home, inputs)
        with _draft(path.parent, path.suffix, home) as draft:
            yield draft
            os.replace(draft, path)
    except OSError as error:
        cure = (
            "close it if it is open in another program, or choose a folder that exists, has room and is yours"
        )
        if error.errno == errno.ENOSPC:
            cure = "make room on the disk that it is going to, or save it on another"
        raise Problem(f"Cannot write {path} ({error.strerror or error})", cure) from error


def _refuse_if_in_use(path: Path, home: Path, inputs: Iterable[Path]) -> None:
    if _is_same_file(path, home / DATABASE_NAME):
        raise Problem(f"{path} is where dicebox keeps its data", "choose another name")
    if any(_is_same_file(path, source) for source in inputs):
        raise Problem(f"{path} is a file that this command reads", "choose another name for the new file")


def _is_same_file(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return path.resolve() == other.resolve()


def refuse_other_kind(path: Path, kind: str, is_kind: Callable[[Path], bool]) -> None:
    """Raises a Problem if `path` holds something other than `kind`, such as "a class card"."""
    if path.is_file() and path.stat().st_size and not is_kind(path):
        raise Problem(
            f"{path} is not {kind}, so it was left as it is",
            "choose another name, or add --force to replace it",
        )


@contextmanager
def scratch(home: Path) -> Iterator[Path]:
    """Yields an empty folder inside `home`, and deletes it afterwards."""
    try:
        with _draft(home, "", home) as folder:
            folder.mkdir()
            yield folder
    except OSError as error:
        raise Problem(
            f"Cannot work in {home} ({error.strerror or error})",
            "check that its disk has room, then try again",
        ) from error


def sweep(home: Path) -> None:
    _drafts(home).read(clean_up=lambda draft: _remove(Path(draft)))


def _drafts(home: Path) -> ProcessRegistry:
    return ProcessRegistry(home / "drafts", ".draft")


@contextmanager
def _draft(folder: Path, suffix: str, home: Path) -> Iterator[Path]:
    draft = folder.absolute() / f"{_PREFIX}{secrets.token_hex(4)}{suffix}"
    with ExitStack() as registration:
        # A full data disk must not stop a backup to another disk, which is when one is needed most.
        with suppress(Problem):
            registration.enter_context(_drafts(home).registered(str(draft)))
        try:
            yield draft
        finally:
            with suppress(OSError):
                _remove(draft)


def _remove(draft: Path) -> None:
    if not draft.name.startswith(_PREFIX):
        return
    draft.parent.stat()  # raises if its USB stick is unplugged, so that a later sweep tries again
    if draft.is_dir():
        shutil.rmtree(draft)
    for file in (draft, draft.with_name(draft.name + "-journal")):  # SQLite makes one beside a backup
        file.unlink(missing_ok=True)
