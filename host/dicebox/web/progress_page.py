"""Shows a progress page in place of any page that has to wait for slow work on the database.

It wraps the teacher's page on the desktop. Each request runs in a thread of its own. If it reports progress
before it has finished, the browser gets the progress page, which reloads the same address every second until
the response is ready.
"""

import threading
from typing import TYPE_CHECKING

from flask import Flask, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from dicebox.common.long_tasks import Status, listening
from dicebox.web import guard

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication, WSGIEnvironment


class _RunningRequest:
    def __init__(self, app: "WSGIApplication", environ: "WSGIEnvironment") -> None:
        self.status: Status | None = None
        self.response: Response | None = None
        self.has_news = threading.Event()  # set by the first status, or by the response
        threading.Thread(target=self._run, args=(app, environ), daemon=True).start()

    def _run(self, app: "WSGIApplication", environ: "WSGIEnvironment") -> None:
        response = Response("Something went wrong.\n", 500)  # so that a crash leaves nobody waiting
        try:
            with listening(Status, self._note):
                response = Response.from_app(app, environ)
        finally:
            self.response = response
            self.has_news.set()

    def _note(self, status: Status) -> None:
        self.status = status
        self.has_news.set()


class ProgressPage(Flask):
    def __init__(self, app: "WSGIApplication") -> None:
        super().__init__(__name__, static_folder=None)
        self.startup_status: Status | None = None  # while this is set, every page shows it
        self._app = app
        self._slow_requests: dict[str, _RunningRequest] = {}  # by URL
        self.before_request(guard.refuse_strangers)
        self.before_request(self._respond)

    def _respond(self) -> ResponseReturnValue:
        if not _is_page_load():
            return Response.from_app(self._app, dict(request.environ))
        running = None
        if request.method == "GET":
            if status := self.startup_status:
                return _show(status)
            running = self._slow_requests.get(request.url)
        else:
            # Drop responses that nobody collected: this POST may make them stale.
            for url, earlier in list(self._slow_requests.items()):
                if earlier.response is not None:
                    self._slow_requests.pop(url, None)
        running = running or _RunningRequest(self._app, dict(request.environ))
        running.has_news.wait()
        if running.response is not None:
            self._slow_requests.pop(request.url, None)
            return running.response
        self._slow_requests[request.url] = running
        # A form is redirected first, so that reloading the progress page does not send it again.
        return _show(running.status) if request.method == "GET" else redirect(request.url, 303)


def _is_page_load() -> bool:
    """Style sheets, pictures and the page's own scripts have no use for a progress page."""
    is_page = request.headers.get("Sec-Fetch-Dest", "document") == "document"
    is_script = "X-Refresh" in request.headers or request.accept_mimetypes.best == "application/json"
    return is_page and not is_script and "/static/" not in request.path


def _show(status: Status | None) -> ResponseReturnValue:
    return guard.add_headers(make_response(render_template("progress.html", status=status)))
