"""The entry point of dicebox.html. It creates the browser platform, and passes requests to the Flask app.

The JavaScript in host/shell calls this module's public functions by name.
"""

import secrets
import threading
from contextlib import suppress
from urllib.parse import urljoin

from werkzeug.http import parse_options_header
from werkzeug.test import Client

from dicebox import backup
from dicebox.browser import cooperative_lock, opening, shell
from dicebox.browser.platform import Browser
from dicebox.errors import NotPersisted, Problem
from dicebox.files import scratch
from dicebox.sheets.grid import MAX_BYTES
from dicebox.store import long_tasks, preferences
from dicebox.store.database import FILE_NAME
from dicebox.web.action_words import as_sentence
from dicebox.web.app import create_app
from dicebox.web.hub import Hub, Notice, Upload

_ORIGIN = "http://localhost"  # what the app takes for its address. Nothing is sent there

threading.Lock = cooperative_lock.Lock  # type: ignore[assignment, misc, unused-ignore]
threading.RLock = cooperative_lock.RLock  # type: ignore[assignment, misc, unused-ignore]
_browser = Browser()
_hub = Hub(_browser)
_client = Client(create_app(_hub), use_cookies=False)


def watch() -> None:
    _hub.watch()


def request(
    method: str, address: str, referrer: str, headers: dict[str, str], body: shell.Blob
) -> dict[str, object]:
    """Follows redirects. A download goes straight to the browser, and its reply has no body."""
    headers |= {"Origin": _ORIGIN, "Referer": _ORIGIN + referrer}
    with long_tasks.reporting_to(_show_progress), shell.open_blob(body) as stream:
        reply = _client.open(address.partition("#")[0], method=method, headers=headers, input_stream=stream)
        while reply.location:
            address = urljoin(_ORIGIN + address, reply.location).removeprefix(_ORIGIN)
            reply = _client.get(address.partition("#")[0], headers={"Origin": _ORIGIN})
    with reply:
        kind, disposition = parse_options_header(reply.headers.get("Content-Disposition"))
        if kind == "attachment":
            shell.download(disposition["filename"], reply.iter_encoded())
            return {"isDownload": True}
        return {
            "address": address,
            "status": reply.status_code,
            "type": reply.content_type,
            "body": reply.data,
        }


def open_file(file: shell.Blob, name: str, add_unsaved: bool) -> str:
    """Returns why the file was refused, or "". With `add_unsaved`, what the tab holds is added to it."""
    try:
        with (
            long_tasks.reporting_to(_show_progress),
            _hub.watcher.lock_ports(),  # or a sync could put its games in the database that is being replaced
            scratch(_browser.home) as folder,
        ):
            header = opening.copy_checked(file, name, folder)
            if add_unsaved:
                with _hub.open_store(folder) as db:
                    added = backup.restore(db, _browser.home / FILE_NAME, "This tab's data")
            _browser.file.switch_to(folder / FILE_NAME, header)
            _hub.watcher.plugged = {}
    except Problem as problem:
        return as_sentence(problem)
    with suppress(NotPersisted):  # the bar at the top says so
        _browser.persist(is_only_copy=add_unsaved)
        if add_unsaved:
            _hub.notices.append(Notice("\n".join([added.summary(), *added.notes])))
        _collect_virtual_games()
    return ""


def save_file() -> None:
    with suppress(NotPersisted):  # the bar at the top says so
        _browser.file.save()
        _hub.watcher.sync_soon()


def upload_in(address: str) -> dict[str, object] | None:
    """The upload that this address is about, with the secret to encrypt it by. See host/shell/reload.js."""
    for key, upload in _hub.uploads.items():
        if key in address and len(upload.data) <= MAX_BYTES and _browser.file.is_open:
            return {"key": key, "name": upload.name, "data": upload.data, "secret": reload_secret()}
    return None


def reload_secret() -> str:
    """It is stored in the data file, so only somebody who has that file can decrypt an upload."""
    with _hub.open_store() as db:
        if secret := preferences.get(db, "reload_secret"):
            return secret
        preferences.put(db, "reload_secret", secret := secrets.token_hex(32))
    _hub.try_to_persist()
    return secret


def put_upload_back(key: str, name: str, data: memoryview) -> None:
    _hub.uploads[key] = Upload(name, bytes(data))


def _collect_virtual_games() -> None:
    """The tab may have been closed between an answer on the virtual box and the next sync."""
    if shell.call("virtualBoxMayHaveNewGames"):
        _show_progress(long_tasks.Status("Fetching the virtual box's games"))
        with suppress(Problem):  # they stay on the box, for the next try
            _hub.sync_virtual_box()
            shell.call("noteVirtualBoxSynced", _hub.box is None)


def _show_progress(status: long_tasks.Status) -> None:
    shell.notify("showProgress", status.text, status.percent)
