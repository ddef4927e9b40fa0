"""Writes the firmware's files to a board, in an order that is safe against a power cut."""

import os
import secrets
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from dicebox.errors import Problem
from dicebox.files import OfferFile
from dicebox.install.bundle import FOLDER, MAIN, Bundle, folder_run_by
from dicebox.install.repl import CHUNK, NeedsMicroPython, Repl

DATA = "data/"  # the box's games and settings


@dataclass(frozen=True)
class InstallCallbacks:
    """How an install talks to the user: progress messages, yes-or-no questions, and files to save."""

    progress: Callable[[str], None] = lambda step: None
    confirm: Callable[[str], bool] = lambda question: False
    offer_file: OfferFile = str


def deploy(board: Repl, bundle: Bundle, home: Path, callbacks: InstallCallbacks) -> None:
    """Writes the new program's folder beside the old one, switches main.py to it, and removes the old."""
    version, present = board.micropython_version(), board.paths()
    if version < bundle.oldest_micropython:
        # No file can be read in BOOTSEL mode, and the wrong image would erase them all.
        if files := [path for path in present if not path.endswith("/") and not FOLDER.match(path)]:
            _back_up(board, files, home, callbacks)
        cause = f"MicroPython {version[0]}.{version[1]} on {board.port} is too old"
        raise NeedsMicroPython(cause, board.machine())
    main = board.read(MAIN) if MAIN in present else b""  # an interrupted first install may leave it empty
    running = folder_run_by(main)
    foreign = [MAIN] if main and not running else []
    foreign += filter(_is_foreign_file, present)
    if foreign:
        _ask_to_replace(board, foreign, callbacks)
        _back_up(board, foreign, home, callbacks)
        # Their start files go first, so that a power cut does not leave half of their program running.
        for path in sorted(foreign, key=lambda path: path not in (MAIN, "boot.py")):
            board.remove(path)

    _remove_stale(board, bundle, spare=running)  # an interrupted install may have left files behind
    total = sum(map(len, bundle.files.values()))

    def report_progress(sent: int) -> None:
        if sent and sent % (8 * CHUNK) == 0:
            callbacks.progress(f"Copying and checking the program: {100 * sent // total}%")

    for path, content in bundle.files.items():
        if not board.holds(path, content):
            board.write(path, content, report_progress)
    _remove_stale(board, bundle, spare=None)


def _is_foreign_file(path: str) -> bool:
    top = path.partition("/")[0]
    return not (path == MAIN or path.endswith("/") or path.startswith(DATA) or FOLDER.fullmatch(top))


def _remove_stale(board: Repl, bundle: Bundle, spare: str | None) -> None:
    """Removes every file but the bundle's, the box's data, and those in the folder `spare`."""
    for path in reversed(board.paths()):
        wanted = path in bundle.files or (
            path.endswith("/") and any(name.startswith(path) for name in bundle.files)
        )
        if not (wanted or path.startswith(DATA) or (spare and path.startswith(f"{spare}/"))):
            board.remove(path)


def _ask_to_replace(board: Repl, files: list[str], callbacks: InstallCallbacks) -> None:
    names = ", ".join(files[:5]) + (f" and {len(files) - 5} more" if len(files) > 5 else "")
    if not callbacks.confirm(
        f"The board on {board.port} holds somebody else's files ({names}). "
        "Replace them, keeping a copy on this computer?"
    ):
        raise Problem(
            f"The board on {board.port} was left as it was, with its own files",
            "to replace them, install again and answer yes",
        )


def _back_up(board: Repl, files: list[str], home: Path, callbacks: InstallCallbacks) -> None:
    callbacks.progress("Keeping a copy of the board's files.")
    copy = home / "replaced" / f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}.zip"
    _write_archive(copy, {path: board.read(path) for path in files})
    callbacks.progress(f"The copy is {callbacks.offer_file(copy)}")


def _write_archive(path: Path, files: dict[str, bytes]) -> None:
    # An archive, since a board allows file names that a laptop does not.
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            with zipfile.ZipFile(file, "w") as archive:
                for name, content in files.items():
                    archive.writestr(name, content)
            file.flush()
            os.fsync(file.fileno())  # the originals are about to go
    except OSError as error:
        raise Problem(
            f"Cannot keep a copy in {path.parent} ({error.strerror}), so the board was left as it was",
            "make room on this computer and install again",
        ) from error
