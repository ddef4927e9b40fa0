"""The browser's ports: those of Web Serial that the teacher has allowed, and the virtual box's."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from dicebox.common.errors import Problem
from dicebox.install.bootsel import Drive
from dicebox.install.known_boards import usb_ids
from dicebox.platforms.browser import shell
from dicebox.sync.ports import Stream, Timeouts
from dicebox.virtual.live import LiveBox

VIRTUAL = "the virtual port"


class WebPorts:
    needs_permission, sees_drives = True, False

    def __init__(self) -> None:
        self.timeouts = Timeouts()
        self.live_box: LiveBox | None = None
        shell.notify("setUsbIds", [list(usb_id) for usb_id in usb_ids()])

    def boards(self) -> list[str]:
        return list(shell.call("ports"))

    def virtual(self) -> list[str]:
        return [VIRTUAL] if self.live_box else []

    def drives(self) -> list[Drive]:
        return []

    def hidden_drive(self) -> None:
        return None

    @contextmanager
    def open(self, port: str) -> Iterator[Stream]:
        if port == VIRTUAL and self.live_box:
            yield _VirtualStream(self.live_box)
            return
        try:
            shell.call("openPort", port)
        except shell.Refused as refusal:
            raise Problem(
                f"{port} will not open",
                "close any other program that is using it, such as Thonny, or plug it in afresh",
            ) from refusal
        try:
            yield _PortStream(port)
        finally:
            shell.call("closePort", port)


class _PortStream:
    def __init__(self, port: str) -> None:
        self._port = port

    def write(self, data: bytes) -> None:
        if not shell.call("writePort", self._port, data):
            raise TimeoutError

    def read(self, wait: bool = True) -> bytes:
        return bytes(shell.call("readPort", self._port, wait))


class _VirtualStream:
    def __init__(self, box: LiveBox) -> None:
        self._box, self._unread = box, b""

    def write(self, data: bytes) -> None:
        self._unread += self._box.exchange(data)

    def read(self, wait: bool = True) -> bytes:
        if wait and not self._unread:
            time.sleep(0.02)
            self.write(b"")
        data, self._unread = self._unread, b""
        return data
