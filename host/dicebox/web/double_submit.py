"""A double click submits a form twice. The second request gets the first one's answer, and does nothing."""

import hashlib
import threading
import time
from dataclasses import dataclass

from flask import Flask, g, redirect, request
from werkzeug import Response

from dicebox.web.hub import Hub, Notice
from dicebox.web.persisting import is_teachers_edit

WINDOW_S = 4  # the same form within this time is taken for a double click


@dataclass(frozen=True)
class _Answer:
    form: bytes
    address: str
    notices: list[Notice]
    at: float


class DoubleSubmitGuard:
    def __init__(self, app: Flask, hub: Hub) -> None:
        self._hub = hub
        self._lock = threading.Lock()
        self._last: _Answer | None = None
        app.before_request(self._repeat_answer)
        app.after_request(self._remember_answer)
        app.teardown_request(self._unlock)

    def _repeat_answer(self) -> Response | None:
        if not is_teachers_edit():
            return None  # other requests are safe to repeat, and may have more to do the second time
        form = _fingerprint()
        self._lock.acquire()
        g.form = form
        g.had_notices = len(self._hub.notices)
        last, self._last = self._last, None
        if not last or last.form != form or time.monotonic() - last.at > WINDOW_S:
            return None
        self._hub.notices = list(last.notices)
        g.had_notices = 0
        return redirect(last.address, 303)

    def _remember_answer(self, reply: Response) -> Response:
        notices = self._hub.notices[g.get("had_notices", 0) :]
        if "form" in g and reply.status_code == 303 and notices and all(notice.ok for notice in notices):
            self._last = _Answer(g.form, reply.location or "/", notices, time.monotonic())
        return reply

    def _unlock(self, error: BaseException | None) -> None:
        if g.pop("form", None):
            self._lock.release()


def _fingerprint() -> bytes:
    """A form with a file only leads to a preview, so it is never treated as a repeat."""
    fields = list(request.form.lists()) if request.mimetype != "multipart/form-data" else time.monotonic()
    return hashlib.sha256(repr((request.full_path, fields)).encode(errors="replace")).digest()
