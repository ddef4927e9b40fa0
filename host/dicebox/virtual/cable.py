"""A serial port that pyserial can open: a pty, or a loopback socket where there are none."""

import os
import select
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

Exchange = Callable[[bytes, bool], bytes]
_BACKLOG = 16384  # bytes unread before the laptop counts as not reading


class Pty:
    def __init__(self) -> None:
        assert sys.platform != "win32"
        import tty

        # The far end stays open here too, so that the port outlives each program that uses it.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.name = os.ttyname(self._far)

    def receive(self, timeout: float) -> bytes:
        return os.read(self._near, 4096) if select.select([self._near], [], [], timeout)[0] else b""

    def send(self, data: bytes) -> int:
        return os.write(self._near, data)

    def close(self) -> None:
        os.close(self._near)
        os.close(self._far)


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
USUAL: Kind = Pty if hasattr(os, "openpty") else LoopbackSocket


@contextmanager
def plugged(exchange: Exchange, kind: Kind) -> Iterator[str]:
    unplugged = threading.Event()
    with closing(kind()) as end:
        thread = threading.Thread(target=_carry, args=(end, exchange, unplugged), daemon=True)
        thread.start()
        try:
            yield end.name
        finally:
            unplugged.set()
            thread.join()


def _carry(end: Pty | LoopbackSocket, exchange: Exchange, unplugged: threading.Event) -> None:
    unsent = b""
    while not unplugged.is_set():
        with suppress(BlockingIOError, ConnectionError):
            if data := end.receive(0.002 if unsent else 0.05):
                unsent += exchange(data, len(unsent) < _BACKLOG)
            if unsent:
                unsent = unsent[end.send(unsent) :]
