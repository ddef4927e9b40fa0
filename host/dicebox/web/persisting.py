"""Saves each form's changes to the teacher's folder, and asks for that folder if none is open."""

from flask import Flask, Response, g, render_template, request

from dicebox.common.errors import NotPersisted
from dicebox.web.action_words import as_sentence
from dicebox.web.hub import Hub, Notice

# The forms of these blueprints store only what a box has said, which the next sync would bring again.
_ABOUT_BOXES = ("boxes", "install", "virtual", "home")
# Blueprints and endpoints that show nothing from the teacher's data.
_NEED_NO_FOLDER = {"virtual", "projector", "static", "home.make_sample", "home.sample"}


def is_teachers_edit() -> bool:
    return request.method == "POST" and request.blueprint not in _ABOUT_BOXES


def needs_folder() -> bool:
    return not request.script_root and not _NEED_NO_FOLDER & {request.blueprint, request.endpoint}


def persist_changes(app: Flask, hub: Hub) -> None:
    @app.before_request
    def ask_for_the_folder() -> str | None:
        """Otherwise a teacher who comes back would see "No classes yet", and add them again."""
        missing = hub.platform.no_folder
        if missing and missing.has_data_elsewhere and needs_folder():
            return render_template("welcome_back.html", earlier=missing)
        return None

    @app.before_request
    def note_earlier_notices() -> None:
        g.earlier_notices = list(hub.notices)

    @app.after_request
    def persist(reply: Response) -> Response:
        if "earlier_notices" not in g:  # the request never reached its view
            return reply
        if is_teachers_edit():
            _persist_edit(hub)
        elif request.method == "POST" and request.blueprint != "virtual":  # whose requests are key presses
            hub.try_to_persist()
        return reply


def _persist_edit(hub: Hub) -> None:
    """This request's notices are held back, so that no page says "saved" before the file is written."""
    earlier = [notice for notice in hub.notices if any(notice is old for old in g.earlier_notices)]
    held = hub.notices[len(earlier) :]
    hub.notices = earlier
    try:
        hub.platform.persist(is_only_copy=True)
    except NotPersisted as problem:
        undo = next((notice.undo for notice in held if notice.undo), None)
        held = [*(notice for notice in held if not notice.ok), Notice(as_sentence(problem), False, undo)]
    hub.notices = hub.notices + held
