"""The interface by which a platform offers serial ports: a list of them, and a byte stream to each."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from dicebox.common.errors import Action, Problem

CLOSE_OTHERS = "close any other program that is using it, such as Thonny or a serial monitor"


@dataclass(frozen=True)
class Timeouts:
    """How long to wait, in seconds."""

    # For each try of a request: short for a damaged line, then enough for a box that is erasing its flash.
    replies: tuple[float, ...] = (0.5, 1.0, 1.0, 2.0)
    prompt: float = 5  # for MicroPython itself
    busy: float = 2  # for a port: the teacher's page may be in the middle of its own sync
    restart: float = 30  # Windows can take this long to give a new board its port
    poll: float = 1  # between the page's searches for boards
    resync: float = 8  # between the page's syncs of a box that stays plugged in


class Stream(Protocol):
    """Both methods raise OSError once the board is unplugged."""

    def write(self, data: bytes) -> None:
        """Raises TimeoutError if the board takes nothing in."""

    def read(self, wait: bool = True) -> bytes:
        """Returns the bytes that have arrived. If there are none, it may wait a moment for some."""


class Ports(Protocol):
    timeouts: Timeouts
    needs_permission: bool  # a board is seen only once the teacher has pressed "Add a box" for it

    def boards(self) -> list[str]:
        """The ports of the boards that run MicroPython."""

    def virtual(self) -> list[str]:
        """The ports of the virtual boxes that are running."""

    def open(self, port: str) -> AbstractContextManager[Stream]: ...


def candidates(ports: Ports) -> list[str]:
    return ports.boards() + ports.virtual()


def named_or_found(ports: Ports, named: Iterable[str]) -> list[str]:
    if found := list(dict.fromkeys(named)) or candidates(ports):
        return found
    raise Problem(
        "No box was found", "plug one in with a data cable (some only charge), or {action}", Action.DOCTOR
    )
