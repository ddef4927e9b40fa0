"""All that the page needs from the computer that it runs on. A face is handed one, and never builds it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from dicebox.device.ports import Ports


class LiveBox(Protocol):
    """A virtual box that keeps real time, for a person to play."""

    port: str

    def switch(self, name: str, down: bool) -> None: ...

    def type(self, sign: str) -> str:
        """A key of the computer's, as virtual/typist.py takes it. Returns a word to the typist, if any."""

    def shake(self) -> None: ...

    def reboot(self) -> None: ...

    def view(self) -> tuple[bytes, str]:
        """Its pixels, and its screen as text."""


class Icon(Protocol):
    """A way to start the page without typing."""

    name: str

    def exists(self) -> bool: ...

    def add(self) -> None: ...


class Platform(Protocol):
    home: Path  # the data folder

    @property
    def ports(self) -> Ports: ...

    @property
    def icon(self) -> Icon: ...

    def now(self) -> float:
        """Unix seconds."""

    def begin(self, work: Callable[[], None]) -> None:
        """Does it in the background."""

    def repeating(self, work: Callable[[], None], every_s: float) -> AbstractContextManager[None]:
        """Does it again and again in the background, whatever it raises."""

    def live_box(self) -> AbstractContextManager[LiveBox]: ...
