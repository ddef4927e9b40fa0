"""What the teacher's page needs from the computer that it runs on: a desktop, or a browser tab."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from dicebox.install.board_ports import BoardPorts
from dicebox.virtual.live import LiveBox


class Icon(Protocol):
    """A desktop shortcut that starts the page."""

    name: str

    def exists(self) -> bool: ...

    def add(self) -> None: ...


@dataclass(frozen=True)
class NoFolder:
    """No folder has been chosen yet, so nothing can be saved. The fields are about earlier visits."""

    had_folder: bool = False
    old_file: str | None = None  # the data file that she used before release 2.0; "" if its name is not known

    @property
    def has_data_elsewhere(self) -> bool:
        return self.had_folder or self.old_file is not None


class Platform(Protocol):
    home: Path  # the data folder
    can_quit: bool
    max_data_bytes: int | None  # a larger database takes no more games; see web/size_limit.py

    @property
    def ports(self) -> BoardPorts: ...

    @property
    def icon(self) -> Icon | None: ...

    @property
    def no_folder(self) -> NoFolder | None: ...

    def now(self) -> float:
        """Unix seconds."""

    def persist(self, is_only_copy: bool = False) -> None:
        """Returns once the whole database is on the teacher's disk. Otherwise raises NotPersisted.

        `is_only_copy` says that the teacher made the latest change, so no sync could bring it back.
        """

    def offer_file(self, path: Path) -> str:
        """Makes a file in the data folder available to the teacher, and says where to find it."""

    def begin(self, work: Callable[[], None]) -> None:
        """Runs `work` in the background."""

    def repeating(self, work: Callable[[], None], every_s: float) -> AbstractContextManager[None]:
        """Runs `work` again and again in the background. Its exceptions are logged."""

    def live_box(self) -> AbstractContextManager[LiveBox]:
        """Runs the virtual box."""
