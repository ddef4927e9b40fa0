"""The virtual box's serial port, which pyserial can open: a pty, or on Windows a loopback socket."""

import os
import select
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

# Takes the bytes sent to the box, and whether the laptop is reading. Returns the bytes that the box sends.
Exchange = Callable[[bytes, bool], bytes]
_BACKLOG = 16384  # with this many bytes unread, the box is told that the laptop is not reading


class Pty:
    def __init__(self) -> None:
        assert sys.platform != "win32"
        import tty

        # The laptop's end stays open here too, so that the port outlives each program that uses it.
        self._box_end, self._laptop_end = os.openpty()
        tty.setraw(self._laptop_end)
        os.set_blocking(self._box_end, False)
        self.name = os.ttyname(self._laptop_end)

    def receive(self, timeout: float) -> bytes:
        return os.read(self._box_end, 4096) if select.select([self._box_end], [], [], timeout)[0] else b""

    def send(self, data: bytes) -> int:
        return os.write(self._box_end, data)

    def close(self) -> None:
        os.close(self._box_end)
        os.close(self._laptop_end)


class LoopbackSocket:
    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._client: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def receive(self, timeout: float) -> bytes:
        if not select.select([self._client or self._listener], [], [], timeout)[0]:
            return b""
        if not self._client:
            self._client = self._listener.accept()[0]
            self._client.setblocking(False)
            return b""
        with suppress(ConnectionError):
            if data := self._client.recv(4096):
                return data
        self._client.close()
        self._client = None
        return b""

    def send(self, data: bytes) -> int:
        return self._client.send(data) if self._client else len(data)

    def close(self) -> None:
        self._listener.close()
        if self._client:
            self._client.close()


Kind = type[Pty] | type[LoopbackSocket]
DEFAULT_KIND: Kind = Pty if hasattr(os, "openpty") else LoopbackSocket


@contextmanager
def plugged(exchange: Exchange, kind: Kind) -> Iterator[str]:
    """Yields the port's name, and relays bytes in a thread until the block ends."""
    unplugged = threading.Event()
    with closing(kind()) as end:
        thread = threading.Thread(target=_relay, args=(end, exchange, unplugged), daemon=True)
        thread.start()
        try:
            yield end.name
        finally:
            unplugged.set()
            thread.join()


def _relay(end: Pty | LoopbackSocket, exchange: Exchange, unplugged: threading.Event) -> None:
    unsent = b""
    while not unplugged.is_set():
        with suppress(BlockingIOError, ConnectionError):
            if data := end.receive(0.002 if unsent else 0.05):
                unsent += exchange(data, len(unsent) < _BACKLOG)
            if unsent:
                unsent = unsent[end.send(unsent) :]
