"""Serial ports on the desktop, through pyserial, with an explanation when one will not open."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import serial
from serial.tools import list_ports

from dicebox.common.errors import Action, Problem
from dicebox.install.bootsel import Drive, drive_at
from dicebox.install.known_boards import usb_ids
from dicebox.platforms.desktop import drives
from dicebox.sync.ports import CLOSE_OTHERS, Stream, Timeouts
from dicebox.virtual import folders

_READ_TIMEOUT_S, _BLOCK = 0.05, 8192


class PortBusy(Problem):
    pass


class UsbPorts:
    needs_permission, sees_drives = False, True

    def __init__(self, home: Path) -> None:
        self.timeouts = Timeouts()
        self._home = home

    def boards(self) -> list[str]:
        found = list_ports.comports()
        ours = usb_ids(self._home)
        return sorted(port.device for port in found if (port.vid, port.pid) in ours)

    def virtual(self) -> list[str]:
        return folders.running(self._home).read()

    def drives(self) -> list[Drive]:
        return [drive for path in drives.mount_points() if (drive := drive_at(path))]

    def hidden_drive(self) -> Problem | None:
        return None if self.drives() else drives.why_hidden(drives.mount_points(), drives.on_usb())

    @contextmanager
    def open(self, port: str) -> Iterator[Stream]:
        with self._connect(port) as connection:
            yield _SocketStream(connection) if port.startswith("socket://") else _SerialStream(connection)

    def _connect(self, port: str) -> serial.Serial:
        """pyserial raises DTR as it opens, without which a Pico does not send."""
        give_up = time.monotonic() + self.timeouts.busy
        while True:
            try:
                return serial.serial_for_url(
                    port, 115200, timeout=_READ_TIMEOUT_S, write_timeout=3, exclusive=True
                )
            except (OSError, ValueError) as error:
                problem = explain(port, error)
                if not isinstance(problem, PortBusy) or time.monotonic() > give_up:
                    raise problem from error
            time.sleep(0.1)


class _SerialStream:
    def __init__(self, connection: serial.Serial) -> None:
        self._connection = connection

    def write(self, data: bytes) -> None:
        try:
            self._connection.write(data)
        except serial.SerialTimeoutException as error:
            raise TimeoutError from error

    def read(self, wait: bool = True) -> bytes:
        count = self._connection.in_waiting or int(wait)  # this raises once the board is unplugged
        try:
            return self._connection.read(count)
        except serial.SerialException:  # as it does when another program takes the bytes first
            return b""


class _SocketStream(_SerialStream):
    """On a socket, pyserial never counts more than one byte as waiting."""

    def read(self, wait: bool = True) -> bytes:
        self._connection.timeout = _READ_TIMEOUT_S if wait else 0
        first = self._connection.read(1)
        self._connection.timeout = 0
        return first + self._connection.read(_BLOCK)


def explain(port: str, error: Exception, system: str = sys.platform) -> Problem:
    code = getattr(error, "errno", None)
    # On Windows a port is always exclusive, and pyserial gives its cause only as text.
    if code in (errno.EBUSY, errno.EAGAIN) or (system == "win32" and "PermissionError" in str(error)):
        return PortBusy(f"{port} is busy", f"{CLOSE_OTHERS}, and try again")
    if code in (errno.EACCES, errno.EPERM):
        return Problem(f"You have no permission to use {port}", _permission_cure(port, system))
    if os.path.exists(port) and system != "win32":
        return Problem(f"{port} is not a serial port", "{action}", Action.FIND_PORT)
    return Problem(
        f"There is no port {port}", "plug the box in with a data cable, or {action}", Action.FIND_PORT
    )


def _permission_cure(port: str, system: str) -> str:
    if system != "linux":
        return "allow the accessory when the computer asks, or ask whoever looks after it"
    group = "dialout"
    with suppress(OSError, KeyError):
        group = Path(port).group().replace("root", group)
    return f"run `sudo usermod -aG {group} $USER`, then log out and in again"
