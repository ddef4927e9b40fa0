"""The first page, and what belongs to no other: the sample class, the desktop icon, and quitting."""

import os
from functools import partial

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from dicebox import demo
from dicebox.classroom import classes, selection, waiting
from dicebox.errors import Problem
from dicebox.files import scratch
from dicebox.store import boxes
from dicebox.store.database import FILE_NAME
from dicebox.web.hub import Hub
from dicebox.web.job import Job
from dicebox.web.views.common import back, go, hub, store

pages = Blueprint("home", __name__)

SAMPLE_SESSIONS = 24
SAMPLE_SEED = 1


@pages.get("/")
def index() -> str:
    with store() as db:
        known = classes.all_classes(db)
        synced = [box.synced_at or 0 for box in boxes.known(db)]
        games, waits = selection.count(db), len(waiting.games(db))
    return render_template(
        "home.html" if known or synced else "welcome.html",
        classes=[each for each in known if not each.is_finished],
        waiting=waits,
        games=games,
        synced_at=max(synced, default=0),
        offer_icon=not hub().platform.icon.exists(),
    )


@pages.post("/sample-class")
def make_sample() -> ResponseReturnValue:
    if not _sample_is_ready():
        hub().begin("sample", partial(_fill_sample, hub()))
    return go(url_for(".sample"))


@pages.get("/sample-class")
def sample() -> ResponseReturnValue:
    job = hub().jobs.get("sample")
    if job and job.running:
        return render_template("sample.html")
    if job and job.problem:
        raise job.problem
    return go("/sample/report" if _sample_is_ready() else "/")


def _sample_is_ready() -> bool:
    with hub().open_store(hub().sample_home) as db:
        return bool(classes.all_classes(db))


def _fill_sample(hub: Hub, _: Job) -> None:
    home = hub.platform.home
    with scratch(home) as folder:  # so that quitting half-way leaves no half of a class
        with hub.open_store(folder) as db:
            demo.fill(db, hub.platform.ports, SAMPLE_SESSIONS, SAMPLE_SEED)
        os.replace(folder / FILE_NAME, hub.sample_home / FILE_NAME)


@pages.post("/icon")
def add_icon() -> ResponseReturnValue:
    icon = hub().platform.icon
    icon.add()
    return back(f"“{icon.name}” is now on your desktop. Double-click it to open this page.")


@pages.post("/quit")
def quit() -> str:
    if any(job.running for name, job in hub().jobs.items() if name == "install"):
        raise Problem("A board is being set up", "let that finish, then quit")
    hub().quitting.set()
    text = "Everything is saved. You can close this tab."
    return render_template("message.html", title="Dice Box has stopped", text=text, last=True)
