"""No page says that a change is saved before it is in the teacher's own file."""

from flask import Flask, Response, g, request

from dicebox.errors import NotKept
from dicebox.web.hub import Hub, Notice
from dicebox.web.words import told

# The forms of these blueprints store only what a box has said, which the next sync would bring again.
_ABOUT_BOXES = ("boxes", "box_settings", "virtual", "home")


def is_teachers_edit() -> bool:
    return request.method == "POST" and request.blueprint not in _ABOUT_BOXES


def persist_changes(app: Flask, hub: Hub) -> None:
    @app.before_request
    def count_notices() -> None:
        g.earlier_notices = list(hub.notices)

    @app.after_request
    def persist(reply: Response) -> Response:
        if is_teachers_edit() and "earlier_notices" in g:
            # Held back, so that no other page shows them while the file is being written.
            earlier = [notice for notice in hub.notices if any(notice is each for each in g.earlier_notices)]
            held, hub.notices = hub.notices[len(earlier) :], earlier
            try:
                hub.platform.persist(is_only_copy=True)
            except NotKept as problem:
                undo = next((notice.undo for notice in held if notice.undo), None)
                held = [*(notice for notice in held if not notice.ok), Notice(told(problem), False, undo)]
            hub.notices = hub.notices + held
        return reply
