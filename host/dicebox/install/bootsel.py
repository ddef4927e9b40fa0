"""Copies MicroPython to a board in BOOTSEL mode, in which the board appears as a USB drive."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dicebox.errors import Problem
from dicebox.install.uf2 import CHIPS, Chip, Image


@dataclass(frozen=True)
class Drive:
    path: Path
    chip: Chip


def drive_at(path: Path) -> Drive | None:
    with suppress(OSError):
        info = (path / "INFO_UF2.TXT").read_text(encoding="ascii", errors="replace")
        for chip in CHIPS:
            if f"Board-ID: {chip.board_id}" in info.splitlines():
                return Drive(path, chip)
    return None


def copy(image: Image, drive: Drive) -> Problem | None:
    """Returns any error in place of raising it, as a board disconnects when a copy succeeds too."""
    if image.chip != drive.chip:  # the board would take it without a word, and do nothing
        raise Problem(
            f"That image is for a {image.chip.board}, but the board at {drive.path} is a {drive.chip.board}",
            f"choose the {drive.chip.build} image, or name no file and it will be downloaded",
        )
    try:
        with (drive.path / "micropython.uf2").open("wb") as file:
            file.write(image.content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        return Problem(
            f"Cannot copy MicroPython to {drive.path} ({error.strerror})",
            "if this computer forbids writing to USB drives, do this first install on another",
        )
    return None
