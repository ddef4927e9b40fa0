"""Builds the Flask app. The sample class gets the same pages at /sample, over a store of its own."""

import os
from importlib import import_module
from pathlib import Path

from flask import Flask, current_app, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue
from jinja2 import FileSystemLoader
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from dicebox.classroom.selection import BadDays
from dicebox.common.errors import Advice, Problem, Repaired
from dicebox.reports import templating
from dicebox.sheets import limits
from dicebox.store import notices
from dicebox.web import guard, size_limit
from dicebox.web.action_words import BUTTONS, as_sentence
from dicebox.web.double_submit import DoubleSubmitGuard
from dicebox.web.hub import Hub
from dicebox.web.persisting import needs_folder, persist_changes
from dicebox.web.question_pages import keep_questions
from dicebox.web.views.common import back, back_to_days, is_refresh, link, store, typed
from dicebox.web.views.home import ensure_sample

CLASS_VIEWS = (
    "class_pages",
    "sessions",
    "reports",
    "printables",
    "files",
    "gradebook",
    "waiting",
)
ALL_VIEWS = (
    *CLASS_VIEWS,
    "home",
    "list_import",
    "backups",
    "boxes",
    "no_hardware",
    "install",
    "box_settings",
    "projector",
    "virtual",
)
_FOLDERS = (Path(__file__).parent, templating.FOLDER)
# Python would ask the system, and on some Windows laptops that calls a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FORM_BYTES = 64 * 1024  # room for what is sent along with a file


def create_app(hub: Hub) -> DispatcherMiddleware:
    sample = _app(hub, hub.sample_home, CLASS_VIEWS)
    return DispatcherMiddleware(_app(hub, hub.platform.home, ALL_VIEWS), {"/sample": sample})


def _app(hub: Hub, home: Path, views: tuple[str, ...]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.jinja_loader = FileSystemLoader([folder / "templates" for folder in _FOLDERS])
    app.add_url_rule("/static/<path:filename>", "static", _static)
    limit = limits.BYTES.most + _FORM_BYTES
    app.config.update(HUB=hub, HOME=home, MAX_CONTENT_LENGTH=limit, MAX_FORM_MEMORY_SIZE=limit)
    templating.register_filters(app.jinja_env)
    app.jinja_env.filters.update(as_sentence=as_sentence)
    app.jinja_env.globals.update(
        BUTTONS=BUTTONS,
        unresolved_notices=_unresolved_notices,
        blueprints=app.blueprints,
        platform=hub.platform,
        needs_folder=needs_folder,
        link=link,
        typed=typed,
        in_sample=home == hub.sample_home,
        notices=lambda: [] if is_refresh() else hub.take_notices(),
    )
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.add_headers)
    DoubleSubmitGuard(app, hub)
    if home == hub.platform.home:
        persist_changes(app, hub)
    else:
        app.before_request(ensure_sample)
    keep_questions(app, hub)
    app.register_error_handler(Repaired, _try_again)
    app.register_error_handler(Problem, _explain)
    app.register_error_handler(RequestEntityTooLarge, _refuse_size)
    app.register_error_handler(HTTPException, _apologise)
    for view in views:
        app.register_blueprint(import_module(f"dicebox.web.views.{view}").pages)
    return app


def _static(filename: str) -> ResponseReturnValue:
    is_shared = filename in os.listdir(templating.FOLDER / "static")
    return send_from_directory(
        (templating.FOLDER if is_shared else _FOLDERS[0]) / "static",
        filename,
        mimetype=_TYPES.get(Path(filename).suffix),
    )


def _unresolved_notices() -> list[Advice]:
    try:
        with store() as db:
            found = notices.unresolved(db)
    except Problem:
        return []  # this may be the page that explains that problem
    too_large = size_limit.warning(current_app.config["HUB"].platform)
    return [*found, too_large] if too_large else found


def _try_again(mended: Repaired) -> ResponseReturnValue:
    """Repeats the request. An upload cannot be read twice, so then the teacher is asked to try again."""
    try:
        return _explain(mended) if request.files else current_app.dispatch_request()
    except Problem as problem:
        return _explain(problem)


def _explain(problem: Problem, is_too_large: bool = False) -> ResponseReturnValue:
    if request.accept_mimetypes.best == "application/json":
        return {"problem": as_sentence(problem)}, 400
    if request.method == "POST":
        if not is_too_large:
            current_app.config["HUB"].refused = (request.script_root + request.path, request.form)
        return back(as_sentence(problem), ok=False)
    if isinstance(problem, BadDays) and {"from", "to"} & request.args.keys():
        return back_to_days(as_sentence(problem))
    return render_template("message.html", title="That did not work", text=as_sentence(problem)), 400


def _refuse_size(_: RequestEntityTooLarge) -> ResponseReturnValue:
    megabytes = (request.max_content_length or 0) // 1_000_000
    problem = Problem(f"That is larger than {megabytes} MB", "check that you chose the right file")
    return _explain(problem, is_too_large=True)


def _apologise(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    title, text = (
        ("Something went wrong", "Your classes and scores are safe. Go back and try once more.")
        if code >= 500
        else ("There is nothing here", "The link may be an old one.")
    )
    return render_template("message.html", title=title, text=text), code
