"""What the installer needs from a platform besides serial ports: the drives of boards in BOOTSEL mode."""

from typing import Protocol

from dicebox.boards import BoardModel
from dicebox.common.errors import Problem
from dicebox.install.bootsel import Drive
from dicebox.install.known_boards import bootloader_button
from dicebox.sync.ports import Ports


class BoardPorts(Ports, Protocol):
    sees_drives: bool  # False in a browser

    def drives(self) -> list[Drive]:
        """The boards that are in BOOTSEL mode."""

    def hidden_drive(self) -> Problem | None:
        """Why a board that is in BOOTSEL mode has no readable drive, if there is such a board."""


def why_no_board(ports: BoardPorts, board: BoardModel | None = None) -> Problem:
    cure = "plug it in with a USB cable that carries data, as many only charge"
    if ports.needs_permission:
        cure += ", and press “Add a box” at the top"
    if not ports.sees_drives:
        return Problem(
            "No board was found", cure + ". A new one needs MicroPython first, as “Set up a board” explains"
        )
    cure += f"; if it is new, hold down {bootloader_button(board)} while you plug it in"
    return ports.hidden_drive() or Problem("No board was found", cure)
