"""Serves the pages on loopback until the teacher quits."""

import logging
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from werkzeug.serving import make_server

from dicebox.desktop import Desktop
from dicebox.errors import Problem
from dicebox.files import replacing
from dicebox.locks import Taken, locked

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

LOOPBACK = "127.0.0.1"


def serve_once(
    desktop: Desktop, app: "WSGIApplication", begin: Callable[[], None], quitting: threading.Event
) -> None:
    """Opens the page that is already running, if there is one. If not, calls `begin` and serves this one."""
    port_file = desktop.home / "page.port"

    def last_port() -> int:
        with suppress(OSError, ValueError):
            return int(port_file.read_text()) % 65536
        return 0

    try:
        # The same port as last time keeps bookmarks and open tabs working.
        with locked(desktop.home / "page.lock"), serving(app, last_port()) as port:
            with replacing(port_file, desktop.home) as draft:
                draft.write_text(str(port))
            begin()
            show(desktop, "The teacher's page is at", port)
            wait(quitting)
    except Taken:
        time.sleep(0.5)  # after an impatient double click, the first is still writing down its port
        show(desktop, "The teacher's page is already running at", last_port())


@contextmanager
def serving(app: "WSGIApplication", port: int = 0) -> Iterator[int]:
    """Serves from a thread, on this port or else on any that is free, and gives the port."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        server = make_server(LOOPBACK, port, app, threaded=True, fd=listener.fileno())
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield port
        finally:
            server.shutdown()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if port:
            return _listen(0)
        raise Problem(
            f"Cannot serve the page on {LOOPBACK} ({error.strerror})", "let Python through the firewall"
        ) from error


def show(desktop: Desktop, words: str, port: int, path: str = "/") -> None:
    address = f"http://{LOOPBACK}:{port}{path}"
    print(words, address, flush=True)
    desktop.show(address)


def wait(quitting: threading.Event) -> None:
    print("Press Ctrl-C to stop.", flush=True)
    with suppress(KeyboardInterrupt):
        while not quitting.is_set():
            time.sleep(0.2)  # unlike waiting for the event, this can be interrupted on Windows
        time.sleep(1)  # the last page still needs its style sheets
