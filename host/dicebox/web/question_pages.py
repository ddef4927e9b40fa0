"""Gives an address to a page that answers a form with a question, such as "Erase this name for good?".

Reloading it, or going Back to it, then shows the question and sends no form again. The page holds names, so
it is kept with the uploads: in memory, and only until an erase.
"""

from urllib.parse import parse_qs, urlencode, urlsplit

from flask import Flask, g, request
from werkzeug import Response
from werkzeug.exceptions import MethodNotAllowed

from dicebox.web.hub import Hub, Upload
from dicebox.web.persisting import is_teachers_edit
from dicebox.web.views.common import go

_KEY = "question"
_NAME = "/question"  # which no uploaded file has


def keep_questions(app: Flask, hub: Hub) -> None:
    @app.before_request
    def show_question() -> Response | None:
        g.is_form = is_teachers_edit()  # not set if the request is answered before it reaches its view
        if request.method != "GET":
            return None
        kept = hub.uploads.get(request.args.get(_KEY, ""))
        if kept and kept.name == _NAME:
            return Response(kept.data, mimetype="text/html")
        if isinstance(request.routing_exception, MethodNotAllowed):  # the address of a form
            return go(_page_above(app), "" if hub.notices else "That question is no longer open.")
        return None

    @app.after_request
    def keep_question(reply: Response) -> Response:
        if not g.get("is_form") or reply.status_code not in (200, 303):
            return reply
        for answered in parse_qs(urlsplit(request.referrer or "").query).get(_KEY, []):
            hub.uploads.pop(answered, None)
        if reply.status_code != 200 or reply.mimetype != "text/html":
            return reply
        arguments = request.args.copy()
        arguments[_KEY] = hub.cache_upload(Upload(_NAME, reply.get_data()))
        return go(f"{request.script_root}{request.path}?{urlencode(list(arguments.items(multi=True)))}")


def _page_above(app: Flask) -> str:
    """For /classes/1/erase, that is /classes/1."""
    addresses = app.url_map.bind("")
    path = request.path
    while path := path.rpartition("/")[0]:
        if addresses.test(path, "GET"):
            return request.script_root + path
    return "/"
