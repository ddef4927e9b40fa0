"""The folder that serves as a virtual box's flash, and the registry of running virtual boxes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from dicebox import boards
from dicebox.common import paths
from dicebox.common.errors import Problem
from dicebox.common.files import replacing
from dicebox.common.locks import LockHeld, ProcessRegistry, locked


@contextmanager
def claim(home: Path, state: Path | None) -> Iterator[Path]:
    """Locks the folder `state`, or else the first free one under `home`, and yields it."""
    folders = [state.absolute()] if state else (home.absolute() / "virtual" / f"box-{n}" for n in count(1))
    for folder in folders:
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(folder / "lock"))
            except LockHeld:
                continue
            yield folder
            return
    raise Problem(
        f"A virtual box is already running in {state}", "close it, or choose another --state folder"
    )


def flash(state: Path, littlefs: bool) -> Path:
    image, folder = state / "flash.img", state / "flash"
    if (folder if littlefs else image).exists():
        advice = "leave --micropython out" if littlefs else "add --micropython PATH"
        raise Problem(
            f"The box in {state} was made under the other interpreter", f"{advice}, or choose another --state"
        )
    return image if littlefs else folder


def board(home: Path, state: Path, chosen: boards.BoardModel | None) -> boards.BoardModel:
    """Remembers the `chosen` board or, if there is none, returns the one that this box last was."""
    path = state / boards.STORED_AS
    if chosen:
        with replacing(path, home, public=True) as draft:
            draft.write_text(chosen.to_json(), encoding="ascii")
        return chosen
    try:
        return boards.from_json(path.read_bytes())
    except FileNotFoundError:
        return boards.load(boards.DEFAULT)
    except (OSError, Problem) as error:
        cure = "run `dicebox virtual` with --board to say which board that box is"
        raise Problem(f"Cannot read {path}", cure) from error


def languages(state: Path) -> Path:
    """The folder of the box's translations. The browser pages have it ready made, to start sooner."""
    if (ready_made := paths.FIRMWARE / "languages").is_dir():
        return ready_made
    from dicebox.common.languages import box_tables  # the pupils' page has no polib

    box_tables.write(state / "languages")
    return state / "languages"


def running(home: Path) -> ProcessRegistry:
    """The running boxes' ports. A killed box's port is left out, as its name may have been reused."""
    return ProcessRegistry(home / "virtual" / "running", ".port")
