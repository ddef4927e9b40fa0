"""Writes the firmware's files to a board, in an order that is safe against a power cut."""

import os
import secrets
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from dicebox import boards
from dicebox.boards import STORED_AS, BoardModel
from dicebox.common.errors import Problem
from dicebox.common.files import OfferFile
from dicebox.common.long_tasks import InstallStep, Transfer, listening, report
from dicebox.install.bundle import FOLDER, MAIN, Bundle, description_in, folder_run_by, version_in
from dicebox.install.repl import Repl

DATA = "data/"  # the box's games and settings


@dataclass(frozen=True)
class InstallCallbacks:
    """How an install asks the user a yes-or-no question, and offers a file to save."""

    confirm: Callable[[str], bool] = lambda question: False
    offer_file: OfferFile = str


@dataclass(frozen=True)
class Contents:
    """What is on a board before an install."""

    files: list[str]
    foreign: list[str]  # the files that belong to another program
    running: str | None  # the folder of the dice box program that main.py starts
    board: BoardModel | None  # the model and wiring that are saved on it
    is_board_unreadable: bool
    version: str = ""  # of the dice box program, if it is 2.0 or later


def survey(repl: Repl) -> Contents:
    files = [path for path in repl.paths() if not path.endswith("/")]
    # An interrupted install may leave either of these empty.
    main, stored = (repl.read(path) if path in files else b"" for path in (MAIN, STORED_AS))
    running = folder_run_by(main)
    in_main = description_in(main) if running else ""
    foreign = [MAIN] if main and not running else []
    foreign += filter(_is_foreign_file, files)
    board = _parsed(stored) or _parsed(in_main)
    if stored and not (board or running):
        foreign.append(STORED_AS)
    is_board_unreadable = bool(running and (stored or in_main) and not board)
    return Contents(files, foreign, running, board, is_board_unreadable, version_in(main) if running else "")


def _parsed(description: str | bytes) -> BoardModel | None:
    try:
        return boards.from_json(description)
    except Problem:
        return None


def files_for(board: BoardModel, bundle: Bundle) -> dict[str, bytes]:
    """All that an install writes, in order.

    The board's description is first, so that an interrupted install does not lose its wiring. main.py is
    last, as writing it switches to the new program. firmware/install_after_drag.py keeps the same order.
    """
    description = board.to_json()
    return {STORED_AS: description.encode(), **bundle.files, MAIN: bundle.main_for(description)}


def deploy(
    repl: Repl, contents: Contents, files: dict[str, bytes], home: Path, callbacks: InstallCallbacks
) -> None:
    """Writes the new program's folder beside the old one, switches main.py to it, and removes the old."""
    if foreign := contents.foreign:
        _ask_to_replace(repl, foreign, callbacks)
        back_up(repl, foreign, home, callbacks)
        # Their start files go first, so that a power cut does not leave half of their program running.
        for path in sorted(foreign, key=lambda path: path not in (MAIN, "boot.py")):
            repl.remove(path)

    _remove_stale(repl, files, spare=contents.running)  # an interrupted install may have left files behind
    total = sum(map(len, files.values()))

    def report_percent(transfer: Transfer) -> None:
        if transfer.done:
            report(InstallStep(f"Copying and checking the program: {100 * transfer.done // total}%"))

    with listening(Transfer, report_percent):
        for path, content in files.items():
            if not repl.holds(path, content):
                repl.write(path, content)
    _remove_stale(repl, files, spare=None)


def _is_foreign_file(path: str) -> bool:
    top = path.partition("/")[0]
    return not (path in (MAIN, STORED_AS) or path.startswith(DATA) or FOLDER.fullmatch(top))


def _remove_stale(repl: Repl, files: dict[str, bytes], spare: str | None) -> None:
    """Removes every file but `files`, the box's data, and those in the folder `spare`."""
    for path in reversed(repl.paths()):
        wanted = path in files or (path.endswith("/") and any(name.startswith(path) for name in files))
        if not (wanted or path.startswith(DATA) or (spare and path.startswith(f"{spare}/"))):
            repl.remove(path)


def _ask_to_replace(repl: Repl, files: list[str], callbacks: InstallCallbacks) -> None:
    names = ", ".join(files[:5]) + (f" and {len(files) - 5} more" if len(files) > 5 else "")
    if not callbacks.confirm(
        f"The board on {repl.port} holds somebody else's files ({names}). "
        "Replace them, keeping a copy on this computer?"
    ):
        raise Problem(
            f"The board on {repl.port} was left as it was, with its own files",
            "to replace them, install again and answer yes",
        )


def back_up(repl: Repl, files: list[str], home: Path, callbacks: InstallCallbacks) -> None:
    report(InstallStep("Keeping a copy of the board's files."))
    copy = home / "replaced" / f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}.zip"
    _write_archive(copy, {path: repl.read(path) for path in files})
    report(InstallStep(f"The copy is {callbacks.offer_file(copy)}"))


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
