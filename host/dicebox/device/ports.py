"""The interface by which a platform offers serial ports: a list of them, and a byte stream to each."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from dicebox.device.bootsel import Drive
from dicebox.errors import Action, Problem


@dataclass(frozen=True)
class Patience:
    """How long to wait, in seconds."""

    # For each try of a request: short for a damaged line, then enough for a box that is erasing its flash.
    replies: tuple[float, ...] = (0.5, 1.0, 1.0, 2.0)
    prompt: float = 5  # for MicroPython itself
    busy: float = 2  # for a port: the teacher's page may be in the middle of its own sync
    restart: float = 30  # Windows can take this long to give a new board its port
    look: float = 1  # between the page's searches for boards
    resync: float = 8  # between the page's syncs of a box that stays plugged in


class Stream(Protocol):
    """Both methods raise OSError once the board is unplugged."""

    def write(self, data: bytes) -> None:
        """Raises TimeoutError if the board takes nothing in."""

    def read(self, wait: bool = True) -> bytes:
        """Returns the bytes that have arrived. If there are none, it may wait a moment for some."""


class Ports(Protocol):
    patience: Patience
    needs_allowing: bool  # a board is seen only once the teacher has pressed "Add a box" for it
    sees_drives: bool

    def boards(self) -> list[str]:
        """The ports of the boards that run MicroPython."""

    def virtual(self) -> list[str]:
        """The ports of the virtual boxes that are running."""

    def open(self, port: str) -> AbstractContextManager[Stream]: ...

    def drives(self) -> list[Drive]:
        """The boards that are in BOOTSEL mode."""

    def hidden_drive(self) -> Problem | None:
        """What keeps a board that is in BOOTSEL mode from being seen."""


def candidates(ports: Ports) -> list[str]:
    return ports.boards() + ports.virtual()


def named_or_found(ports: Ports, named: Iterable[str]) -> list[str]:
    if found := list(dict.fromkeys(named)) or candidates(ports):
        return found
    raise Problem(
        "No box was found", "plug one in with a data cable (some only charge), or {action}", Action.DOCTOR
    )


def why_no_board(ports: Ports) -> Problem:
    cure = "plug it in with a USB cable that carries data, as many only charge"
    if ports.needs_allowing:
        cure += ", and press “Add a box” at the top"
    if not ports.sees_drives:
        return Problem(
            "No board was found", cure + ". A new one needs MicroPython first, as “Set up a board” explains"
        )
    cure += "; if it is new, hold its BOOTSEL button while you plug it in"
    return ports.hidden_drive() or Problem("No board was found", cure)
