"""The entry point of dicebox.html. It creates the browser platform, and passes requests to the Flask app.

The JavaScript in platforms/browser/js calls this module's public functions by name.
"""

import secrets
import threading
from contextlib import ExitStack, suppress
from urllib.parse import urljoin

from werkzeug.http import parse_options_header
from werkzeug.test import Client

from dicebox.classroom.backup import own_copies
from dicebox.common.errors import Problem
from dicebox.common.long_tasks import Status, listening
from dicebox.platforms.browser import cooperative_lock, shell
from dicebox.platforms.browser.disk import BrowserDisk, chunks_of
from dicebox.platforms.browser.platform import Browser
from dicebox.platforms.data_folder import folder
from dicebox.platforms.data_folder.disk import DiskError
from dicebox.platforms.data_folder.working_copy import State
from dicebox.sheets import limits
from dicebox.store import data_file, preferences
from dicebox.web.action_words import as_sentence
from dicebox.web.app import create_app
from dicebox.web.hub import Hub, Notice, Upload

_ORIGIN = "http://localhost"  # what the app takes for its address. Nothing is sent there
_CHECK_FOLDER_S = 3


class _FolderListener:
    """It implements data_folder.working_copy.Listener."""

    def show(self, state: State) -> None:
        shell.notify("showSaving", *state)

    def tell(self, text: str, ok: bool = True) -> None:
        _hub.notices.append(Notice(text, ok))

    def erased(self) -> None:
        _hub.uploads.clear()
        shell.notify("forgetTyping")


threading.Lock = cooperative_lock.Lock  # type: ignore[assignment, misc, unused-ignore]
threading.RLock = cooperative_lock.RLock  # type: ignore[assignment, misc, unused-ignore]
_browser = Browser(_FolderListener())
_hub = Hub(_browser)
_client = Client(create_app(_hub), use_cookies=False)
_until_closed = ExitStack()


def watch() -> None:
    _hub.watch()
    _until_closed.enter_context(_browser.repeating(_browser.data.check, _CHECK_FOLDER_S))


def request(
    method: str, address: str, referrer: str, headers: dict[str, str], body: shell.Blob
) -> dict[str, object]:
    """Follows redirects. A download goes straight to the browser, and its reply has no body."""
    headers |= {"Origin": _ORIGIN, "Referer": _ORIGIN + referrer}
    with listening(Status, _show_progress), shell.open_blob(body) as stream:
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


def has_data(number: int, name: str) -> bool:
    try:
        return folder.has_data(BrowserDisk(number, name))
    except DiskError:
        return True  # opening it then says what is wrong


def open_folder(number: int, name: str, keep_tab: bool, file: shell.Blob | None) -> str:
    """Returns why it was refused, or "". See `WorkingCopy.open`."""
    brought = None if file is None else data_file.Source(file.name, file.size, chunks_of(file))
    leaves_other_data = not (_browser.no_folder or keep_tab)
    try:
        with (
            listening(Status, _show_progress),
            _hub.watcher.lock_ports(),  # or a sync could put its games in the database that is being replaced
        ):
            _browser.data.open(BrowserDisk(number, name), keep_tab, brought)
            _hub.watcher.plugged = {}
    except Problem as problem:
        return as_sentence(problem)
    if leaves_other_data:
        _hub.uploads.clear()
    if not _browser.data.state.problem:
        _collect_virtual_games()
    return ""


def save() -> None:
    with listening(Status, _show_progress):
        _hub.try_to_persist()
    _hub.watcher.sync_soon()


def upload_in(address: str) -> dict[str, object] | None:
    """The upload that this address is about, with the secret to encrypt it by. See reload.js."""
    for key, upload in _hub.uploads.items():
        if key in address and len(upload.data) <= limits.BYTES.most and not _browser.no_folder:
            return {"key": key, "name": upload.name, "data": upload.data, "secret": reload_secret()}
    return None


def reload_secret() -> str:
    """Only somebody who has the data knows it. It changes at each erase, as an upload may hold that name."""
    with _hub.open_store() as db:
        erased = own_copies.count_erased(db)
        if secret := preferences.get(db, "reload_secret"):
            return f"{secret}:{erased}"
        preferences.put(db, "reload_secret", secret := secrets.token_hex(32))
    _hub.try_to_persist()
    return f"{secret}:{erased}"


def put_upload_back(key: str, name: str, data: memoryview) -> None:
    _hub.uploads[key] = Upload(name, bytes(data))


def _collect_virtual_games() -> None:
    """The tab may have been closed between an answer on the virtual box and the next sync."""
    if shell.call("virtualBoxMayHaveNewGames"):
        _show_progress(Status("Fetching the virtual box's games"))
        with suppress(Problem):  # they stay on the box, for the next try
            _hub.sync_virtual_box()
            shell.call("noteVirtualBoxSynced", _hub.box is None)


def _show_progress(status: Status) -> None:
    shell.notify("showProgress", status.text, status.percent)
