"""The first page, and what belongs to no other: the sample class, the desktop icon, and quitting."""

import os
from contextlib import suppress

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, selection, waiting
from dicebox.common.errors import Problem
from dicebox.common.files import scratch
from dicebox.store import backup_reminder, boxes
from dicebox.store.database import FILE_NAME
from dicebox.virtual.demo import sample as sample_class
from dicebox.web.views.common import back, go, hub, store

pages = Blueprint("home", __name__)


@pages.get("/")
def index() -> str:
    with store() as db:
        known = classes.all_classes(db)
        current = classes.current(db)
        synced = [box.synced_at or 0 for box in boxes.known(db)]
        games = selection.count(db)
        waits = len(waiting.games(db))
        backup_is_due = backup_reminder.is_due(db)
    return render_template(
        "home.html" if known or synced or games else "welcome.html",
        classes=current,
        waiting=waits,
        games=games,
        backup_is_due=backup_is_due,
        synced_at=max(synced, default=0),
        offer_icon=(icon := hub().platform.icon) and not icon.exists(),
    )


@pages.post("/sample-class")
def make_sample() -> ResponseReturnValue:
    """It is rebuilt each time, so that its term has only just ended."""
    _build_sample()
    return go(url_for(".sample"))


def ensure_sample() -> None:
    """Runs before each of the sample's pages. In a browser tab, a reload loses the sample's database."""
    if not (hub().sample_home / FILE_NAME).exists():
        _build_sample()


def _build_sample() -> None:
    with scratch(hub().platform.home) as folder:  # so that quitting half-way leaves no half of a class
        with hub().open_store(folder) as db:
            sample_class.fill(db)
        hub().sample_home.mkdir(exist_ok=True)
        os.replace(folder / FILE_NAME, hub().sample_home / FILE_NAME)


@pages.get("/sample-class")
def sample() -> ResponseReturnValue:
    return go("/sample/report")


@pages.post("/icon")
def add_icon() -> ResponseReturnValue:
    icon = hub().platform.icon or abort(404)
    icon.add()
    return back(f"“{icon.name}” is now on your desktop. Double-click it to open this page.")


@pages.post("/quit")
def quit() -> str:
    if not hub().platform.can_quit:
        abort(404)
    if hub().is_installing:
        raise Problem("A board is being set up", "let that finish, then quit")
    if hub().box:
        with suppress(Problem):  # its games then stay on the virtual box
            hub().sync_virtual_box()
    hub().quitting.set()
    text = "Everything is saved. You can close this tab."
    return render_template("message.html", title="Dice Box has stopped", text=text, last=True)
