"""Serves the pages on loopback until the teacher quits."""

import logging
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from werkzeug.serving import make_server

from dicebox.desktop import Desktop
from dicebox.errors import Problem
from dicebox.files import replacing
from dicebox.locks import LockHeld, locked

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

LOOPBACK = "127.0.0.1"
_PORT_FILE = "page.port"


def serve_once(
    desktop: Desktop,
    app: "WSGIApplication",
    start_up: Callable[[Callable[[], None]], None],
    quitting: threading.Event,
) -> None:
    """Serves `app` until the teacher quits. If another process is serving it already, opens that one's page.

    The browser opens when `start_up` returns, or earlier if `start_up` calls the function that it is given.
    """
    try:
        # The same port as last time keeps bookmarks and open tabs working.
        with locked(desktop.home / "page.lock"), serving(app, _saved_port(desktop.home)) as port:
            _save_port(desktop.home, port)
            open_browser = cache(lambda: show(desktop, "The teacher's page is at", port))  # only once
            start_up(open_browser)
            open_browser()
            wait(quitting)
    except LockHeld:
        time.sleep(0.5)  # after a double click, the first process may still be saving its port
        if not (port := _saved_port(desktop.home)):
            raise Problem(
                "The teacher's page is already running", "look for its tab in your browser"
            ) from None
        show(desktop, "The teacher's page is already running at", port)


def _saved_port(home: Path) -> int:
    with suppress(OSError, ValueError):
        return int((home / _PORT_FILE).read_text()) % 65536
    return 0


def _save_port(home: Path, port: int) -> None:
    try:
        with replacing(home / _PORT_FILE, home) as draft:
            draft.write_text(str(port))
    except Problem:  # the page must open on a full disk too, so that the teacher can save a backup
        with suppress(OSError):
            if _saved_port(home) != port:
                (home / _PORT_FILE).unlink()


@contextmanager
def serving(app: "WSGIApplication", port: int = 0) -> Iterator[int]:
    """Serves from a thread, on this port or else on any free one, and yields the port."""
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


def show(desktop: Desktop, message: str, port: int, path: str = "/") -> None:
    address = f"http://{LOOPBACK}:{port}{path}"
    print(message, address, flush=True)
    desktop.show(address)


def wait(quitting: threading.Event) -> None:
    print("Press Ctrl-C to stop.", flush=True)
    with suppress(KeyboardInterrupt):
        while not quitting.is_set():
            time.sleep(0.2)  # unlike waiting for the event, this can be interrupted on Windows
        time.sleep(1)  # the goodbye page still has to load its style sheets
