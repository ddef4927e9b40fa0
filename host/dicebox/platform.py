"""All that the page needs from the computer that it runs on. A face is handed one, and never builds it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from dicebox.device.ports import Ports
from dicebox.virtual.live import LiveBox


class Icon(Protocol):
    """A way to start the page without typing."""

    name: str

    def exists(self) -> bool: ...

    def add(self) -> None: ...


class Platform(Protocol):
    home: Path  # the data folder
    can_quit: bool

    @property
    def ports(self) -> Ports: ...

    @property
    def icon(self) -> Icon | None: ...

    def now(self) -> float:
        """Unix seconds."""

    def persist(self, is_only_copy: bool = False) -> None:
        """Returns once all that is in the store is in the teacher's own file. If not, raises NotKept.

        `is_only_copy` says that the latest change is the teacher's, which no box could bring again.
        """

    def hand_over(self, path: Path) -> str:
        """Puts a file of the data folder within the teacher's reach, and says where it is."""

    def begin(self, work: Callable[[], None]) -> None:
        """Does it in the background."""

    def repeating(self, work: Callable[[], None], every_s: float) -> AbstractContextManager[None]:
        """Does it again and again in the background, whatever it raises."""

    def live_box(self) -> AbstractContextManager[LiveBox]: ...
