"""Copies MicroPython to a board in BOOTSEL mode, in which the board appears as a USB drive."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dicebox.common.errors import Problem

# By chip. The name comes from the chip's boot ROM, so every board with that chip has the same.
DRIVE_NAMES = {"rp2040": "RPI-RP2", "rp2350": "RP2350"}


@dataclass(frozen=True)
class Drive:
    path: Path
    chip: str


def drive_at(path: Path) -> Drive | None:
    with suppress(OSError):
        info = (path / "INFO_UF2.TXT").read_text(encoding="ascii", errors="replace")
        for chip, name in DRIVE_NAMES.items():
            if f"Board-ID: {name}" in info.splitlines():
                return Drive(path, chip)
    return None


def copy(image: bytes, drive: Drive) -> Problem | None:
    """Returns any error in place of raising it, as a board disconnects when a copy succeeds too."""
    try:
        with (drive.path / "micropython.uf2").open("wb") as file:
            file.write(image)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        return Problem(
            f"Cannot copy MicroPython to {drive.path} ({error.strerror})",
            "if this computer forbids writing to USB drives, do this first install on another",
        )
    return None
