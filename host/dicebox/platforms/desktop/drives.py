"""Finds the drives of boards that are in BOOTSEL mode."""

import ctypes
import os
import re
import string
import sys
from contextlib import suppress
from pathlib import Path

from dicebox.common.errors import Action, Problem
from dicebox.install.bootsel import DRIVE_NAMES

_REMOVABLE = 2  # Windows tells this without touching the drive, which if it is on a dead network would hang
LINUX_MOUNTS = Path("/proc/mounts")
LINUX_USB = Path("/sys/bus/usb/devices")


def mount_points(table: Path = LINUX_MOUNTS) -> list[Path]:
    if sys.platform == "win32":
        roots = (f"{letter}:\\" for letter in string.ascii_uppercase[2:])
        return [Path(root) for root in roots if ctypes.windll.kernel32.GetDriveTypeW(root) == _REMOVABLE]
    if not table.exists():
        return sorted(Path("/Volumes").glob("*"))
    mounts = [line.split() for line in table.read_text(errors="surrogateescape").splitlines()]
    # Only FAT drives are opened, as a dead network drive would hang. Spaces come as octal escapes.
    return [
        Path(re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), place))
        for _, place, kind, *_ in mounts
        if kind in ("vfat", "msdos")
    ]


def why_hidden(mounted: list[Path], is_on_usb: bool) -> Problem | None:
    """Explains why a board in BOOTSEL mode has no readable drive, if that is the case."""
    for path in mounted:
        if path.name in DRIVE_NAMES.values() and not os.access(path / "INFO_UF2.TXT", os.R_OK):
            return Problem(
                f"This program has no permission to use {path}",
                "on a Mac, allow Removable Volumes under System Settings, Privacy & Security, "
                "Files & Folders; "
                "then {action}",
                Action.INSTALL,
            )
    if is_on_usb:
        return Problem(
            "A board is in BOOTSEL mode, but its drive is not open",
            "click RPI-RP2 or RP2350 in the file manager, then {action}",
            Action.INSTALL,
        )
    return None


def on_usb(devices: Path = LINUX_USB) -> bool:
    """Whether Linux, which does not always mount a drive by itself, sees a board in BOOTSEL mode."""
    for device in devices.glob("*"):
        with suppress(OSError):
            vendor, product = ((device / name).read_text().strip() for name in ("idVendor", "idProduct"))
            if vendor == "2e8a" and product in ("0003", "000f"):
                return True
    return False
