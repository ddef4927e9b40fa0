"""Finds the drives of boards that are in BOOTSEL mode."""

import re
import string
import sys
from contextlib import suppress
from pathlib import Path

LINUX_MOUNTS = Path("/proc/mounts")
LINUX_USB = Path("/sys/bus/usb/devices")


def mount_points(table: Path = LINUX_MOUNTS) -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]]
    if not table.exists():
        return sorted(Path("/Volumes").glob("*"))
    mounts = [line.split() for line in table.read_text(errors="surrogateescape").splitlines()]
    # Only FAT drives are opened, as a dead network drive would hang. Spaces come as octal escapes.
    return [
        Path(re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), place))
        for _, place, kind, *_ in mounts
        if kind in ("vfat", "msdos")
    ]


def on_usb(devices: Path = LINUX_USB) -> bool:
    """Whether Linux, which does not always mount a drive by itself, sees a board in BOOTSEL mode."""
    for device in devices.glob("*"):
        with suppress(OSError):
            vendor, product = ((device / name).read_text().strip() for name in ("idVendor", "idProduct"))
            if vendor == "2e8a" and product in ("0003", "000f"):
                return True
    return False
