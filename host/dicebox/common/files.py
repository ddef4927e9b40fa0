"""Writes a file atomically and privately, through a temporary draft, and leaves no draft behind.

A draft may hold pupils' names. So each is registered in the data folder (`home`) before it is made, and
`sweep` deletes the drafts of a process that was killed.
"""

import errno
import hashlib
import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from dicebox.common.errors import Problem
from dicebox.common.locks import ProcessRegistry
from dicebox.common.paths import DATABASE_NAME

_PREFIX = ".dicebox-"
_CHUNK_BYTES = 1 << 21
_PRIVATE, _PUBLIC = 0o600, 0o666  # before the umask. Windows ignores them, and uses the folder's permissions
_SIDE_FILES = ("-journal", "-wal", "-shm")  # SQLite deletes, or replays, whatever has these names
# Makes a file in the data folder available to the teacher, and returns where to find it.
OfferFile = Callable[[Path], str]


@contextmanager
def replacing(path: Path, home: Path, inputs: Iterable[Path] = (), *, public: bool = False) -> Iterator[Path]:
    """Yields an empty draft file to write to, which replaces `path` if the block succeeds.

    It never replaces the database, or one of `inputs`, which are the files that the command reads.
    Only its owner can read the file, unless it is `public`, which is for files with no names in them.
    """
    try:
        _refuse_if_in_use(path, home, inputs)
        with _draft(path.parent, path.suffix, home) as draft:
            if home in path.parents:  # the data folder's own folders are made as they are needed
                path.parent.mkdir(parents=True, exist_ok=True)
            draft.touch(_PUBLIC if public else _PRIVATE, exist_ok=False)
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
    if any(_is_same_file(path, file) for file in _database_files(home)):
        raise Problem(f"{path} is where dicebox keeps its data", "choose another name")
    if any(_is_same_file(path, source) for source in inputs):
        raise Problem(f"{path} is a file that this command reads", "choose another name for the new file")
    if path.exists() and not path.is_file():
        raise Problem(f"Cannot write {path}, which is a folder or a device", "give the name of a file")


def _database_files(home: Path) -> list[Path]:
    database = os.path.realpath(home / DATABASE_NAME)  # if it is a link, the side files are beside its target
    return [Path(database + ending) for ending in ("", *_SIDE_FILES)]


def _is_same_file(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    # Windows and macOS ignore case.
    return os.path.realpath(path).casefold() == os.path.realpath(other).casefold()


def refuse_other_kind(
    path: Path,
    kind: str,
    is_kind: Callable[[Path], bool],
    cure: str = "choose another name, or add --force to replace it",
) -> None:
    """Raises a Problem if `path` holds something other than `kind`, such as "a class card".

    Call it inside `replacing`, which first refuses what --force cannot replace, and explains an OSError.
    """
    if path.is_file() and path.stat().st_size and not is_kind(path):
        raise Problem(f"{path} is not {kind}, so it was left as it is", cure)


def first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def read_chunks(path: Path, name: str) -> Iterator[bytes]:
    """A failure names this file, and so is not mistaken for one in writing the chunks elsewhere."""
    try:
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk
    except OSError as error:
        raise Problem(f"Cannot read {name} ({error.strerror})", "check the file's name and folder") from error


def hash_of(paths: Iterable[Path]) -> str:
    """Of these files' contents, whatever their order."""
    contents = sorted(path.read_bytes() for path in paths)
    return hashlib.sha256(b"".join(contents)).hexdigest()


def make_data_folder(home: Path) -> None:
    """Creates the folder and an empty database if need be, and keeps other accounts out of both."""
    home.mkdir(parents=True, exist_ok=True)
    _make_private(home)
    with suppress(OSError):  # it exists, or else SQLite will say what is wrong
        (home / DATABASE_NAME).touch(_PRIVATE, exist_ok=False)  # SQLite gives its side files the same mode
    for file in _database_files(home):
        _make_private(file)


def _make_private(path: Path) -> None:
    with suppress(OSError):  # a USB stick has no permissions
        mode = stat.S_IMODE(path.stat().st_mode)
        # A sticky folder, such as /tmp, belongs to everybody.
        if mode & 0o077 and not mode & stat.S_ISVTX:
            path.chmod(mode & ~0o077)


@contextmanager
def scratch(home: Path) -> Iterator[Path]:
    """Yields an empty folder inside `home`, and deletes it afterwards."""
    try:
        with _draft(home, "", home) as folder:
            folder.mkdir()
            _make_private(folder)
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
