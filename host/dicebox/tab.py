"""The one-file edition's face. It makes the browser's platform, and hands requests to the page.

The shell, in host/shell, calls this module's public functions by name.
"""

import threading
from collections.abc import Callable
from urllib.parse import urljoin

from werkzeug.http import parse_options_header
from werkzeug.test import Client

from dicebox.browser import cooperative_lock
from dicebox.browser.platform import Browser
from dicebox.errors import Problem
from dicebox.web.app import create_app
from dicebox.web.hub import Hub

_ORIGIN = "http://localhost"  # the name that the page goes by. Nothing is sent there

threading.Lock = cooperative_lock.Lock  # type: ignore[assignment, misc, unused-ignore]
threading.RLock = cooperative_lock.RLock  # type: ignore[assignment, misc, unused-ignore]
_browser = Browser()
_hub = Hub(_browser)
_client = Client(create_app(_hub), use_cookies=False)


def watch() -> None:
    _hub.watch()


def request(
    method: str, address: str, referrer: str, headers: dict[str, str], body: memoryview
) -> dict[str, object]:
    """Follows any redirect."""
    headers |= {"Origin": _ORIGIN, "Referer": _ORIGIN + referrer}
    reply = _client.open(address.partition("#")[0], method=method, headers=headers, data=bytes(body))
    while reply.location:
        address = urljoin(_ORIGIN + address, reply.location).removeprefix(_ORIGIN)
        reply = _client.get(address.partition("#")[0], headers={"Origin": _ORIGIN})
    _, disposition = parse_options_header(reply.headers.get("Content-Disposition"))
    return {
        "address": address,
        "status": reply.status_code,
        "type": reply.content_type,
        "fileName": disposition.get("filename"),
        "body": reply.data,
    }


def open_file(content: memoryview, name: str) -> str:
    def load() -> None:
        with _hub.watcher.cable():  # or a sync could put its games in the store that is being replaced
            _browser.file.load(bytes(content), name)
            _hub.watcher.plugged = {}

    return _trouble_with(load)


def save_file() -> str:
    return _trouble_with(_browser.file.save)


def _trouble_with(work: Callable[[], None]) -> str:
    try:
        work()
    except Problem as problem:
        return str(problem)
    _hub.watcher.ask_again()
    return ""
