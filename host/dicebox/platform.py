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
class NoDataFile:
    """The teacher has yet to open or start a data file, so nothing can be saved."""

    has_had_one: bool  # in this browser, on an earlier visit
    last_name: str = ""  # of that file, if known


class Platform(Protocol):
    home: Path  # the data folder
    can_quit: bool
    max_data_bytes: int | None  # a larger database takes no more games; see web/size_limit.py

    @property
    def ports(self) -> BoardPorts: ...

    @property
    def icon(self) -> Icon | None: ...

    @property
    def no_data_file(self) -> NoDataFile | None: ...

    def now(self) -> float:
        """Unix seconds."""

    def persist(self, is_only_copy: bool = False) -> None:
        """Returns once the whole database is in the teacher's own file. Otherwise raises NotPersisted.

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
