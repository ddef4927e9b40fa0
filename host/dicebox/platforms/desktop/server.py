"""Serves the pages on loopback, to the teacher alone, until she quits."""

import logging
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from werkzeug.serving import make_server

from dicebox.common.errors import Problem
from dicebox.common.files import replacing
from dicebox.common.locks import LockHeld, ProcessRegistry, locked
from dicebox.platforms.desktop import Desktop, secret

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

LOOPBACK = "127.0.0.1"
_PORT_FILE, _SECRET_FILE = "page.port", "page.secret"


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
        with locked(desktop.home / "page.lock"), _serving_as_last_time(app, desktop.home) as address:
            open_browser = cache(lambda: _show(desktop, "The teacher's page is at", address))  # only once
            start_up(open_browser)
            open_browser()
            _wait(quitting)
    except LockHeld:
        _show(desktop, "The teacher's page is already running at", _running_address(desktop))


def serve_virtual_box(desktop: Desktop, app: "WSGIApplication", quitting: threading.Event) -> None:
    """Serves `app` on a port of its own. It shares the teacher's page's secret, and so its cookie."""
    token = _saved_secret(desktop.home)
    with serving(secret.required(app, token)) as port:
        _show(desktop, "The virtual box is at", _address(port, "/virtual", token))
        _wait(quitting)


@contextmanager
def _serving_as_last_time(app: "WSGIApplication", home: Path) -> Iterator[str]:
    """Yields the page's address. The same port and secret keep bookmarks and open tabs working."""
    last_port = _saved_port(home)
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(last_port))
        port = listener.getsockname()[1]
        # If another program has taken the port, an old tab may have sent it the cookie.
        token = _new_secret(home) if last_port and port != last_port else _saved_secret(home)
        _save(home, _PORT_FILE, str(port))
        stack.enter_context(_serving_on(listener, secret.required(app, token)))
        address = _address(port, "/", token)
        with suppress(Problem):  # on a full disk
            stack.enter_context(_running(home).registered(address))
        yield address


def _running(home: Path) -> ProcessRegistry:
    """Has the page's address only while its port is ours. The saved port may be anybody's by now."""
    return ProcessRegistry(home / "pages", ".address")


def _running_address(desktop: Desktop) -> str:
    give_up = time.monotonic() + desktop.start_up_s
    while not (addresses := _running(desktop.home).read()):
        if time.monotonic() > give_up:
            raise Problem("The teacher's page is already running", "look for its tab in your browser")
        time.sleep(0.1)
    return addresses[0]


def _address(port: int, path: str, token: str) -> str:
    return f"http://{LOOPBACK}:{port}{path}?{secret.PARAMETER}={token}"


def _saved_port(home: Path) -> int:
    with suppress(OSError, ValueError):
        return int((home / _PORT_FILE).read_text()) % 65536
    return 0


def _saved_secret(home: Path) -> str:
    with suppress(OSError, ValueError):
        if secret.is_well_formed(token := (home / _SECRET_FILE).read_text()):
            return token
    return _new_secret(home)


def _new_secret(home: Path) -> str:
    token = secret.new()
    with suppress(OSError):
        (home / _SECRET_FILE).unlink()  # even if the new one cannot be saved
    _save(home, _SECRET_FILE, token)
    return token


def _save(home: Path, name: str, text: str) -> None:
    # The page must open on a full disk too, so that the teacher can save a backup.
    with suppress(Problem), replacing(home / name, home) as draft:
        draft.write_text(text)


@contextmanager
def serving(app: "WSGIApplication") -> Iterator[int]:
    """Serves on any free port, and yields the port."""
    with _listen(0) as listener, _serving_on(listener, app):
        yield listener.getsockname()[1]


@contextmanager
def _serving_on(listener: socket.socket, app: "WSGIApplication") -> Iterator[None]:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server(LOOPBACK, listener.getsockname()[1], app, threaded=True, fd=listener.fileno())
    threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()


def _listen(port: int) -> socket.socket:
    """On this port, or else on any free one."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if port:
            return _listen(0)
        raise Problem(
            f"Cannot serve the page on {LOOPBACK} ({error.strerror})", "let Python through the firewall"
        ) from error


def _show(desktop: Desktop, message: str, address: str) -> None:
    print(message, address, flush=True)
    desktop.show(address)


def _wait(quitting: threading.Event) -> None:
    print("Press Ctrl-C to stop.", flush=True)
    with suppress(KeyboardInterrupt):
        while not quitting.is_set():
            time.sleep(0.2)  # unlike waiting for the event, this can be interrupted on Windows
        time.sleep(1)  # the goodbye page still has to load its style sheets
