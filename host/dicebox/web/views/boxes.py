"""The boxes: what has synced, and install, check-up, settings and the fairness of their dice."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.box_names import box_name
from dicebox.classroom import classes
from dicebox.device import uf2
from dicebox.device.box_settings import settings_of_boxes
from dicebox.device.bundle import compile_firmware
from dicebox.device.deploy import Onlooker
from dicebox.device.doctor import examine
from dicebox.device.install import Installer
from dicebox.errors import Problem, Problems
from dicebox.reports import fairness as fair_dice
from dicebox.store import boxes as stored_boxes
from dicebox.text import counted
from dicebox.web.job import Job
from dicebox.web.views.common import go, hub, store, upload
from shared_rules import settings as rules
from shared_rules.setting_table import SETTINGS

pages = Blueprint("boxes", __name__, url_prefix="/boxes")


@pages.get("")
def index() -> str:
    hub().watch()
    plugged = hub().watcher.plugged.values()
    by_box = {each.box: each for each in plugged}
    with store() as db:
        boxes = [
            {**vars(box), "name": box_name(box.id), "room": _roughly(box.room), "plugged": by_box.get(box.id)}
            for box in stored_boxes.known(db)
        ]
    boxes.sort(key=lambda box: (not box["plugged"], box["name"]))
    strangers = [each for each in plugged if not each.box]
    return render_template(
        "boxes.html", boxes=boxes, strangers=strangers, virtual_ports=hub().platform.ports.virtual()
    )


def _roughly(count: int) -> int:
    """Two figures, so that an estimate looks like one."""
    return round(count, 2 - len(str(count)))


@pages.post("/sync")
def sync() -> ResponseReturnValue:
    hub().watcher.ask_again()
    return go(url_for(".index"))


@pages.get("/<box>/dice")
def fairness(box: str) -> str:
    with store() as db:
        return render_template("fairness.html", name=box_name(box), checks=fair_dice.check(db, box))


@pages.route("/check-up", methods=["GET", "POST"])
def doctor() -> ResponseReturnValue:
    if request.method != "POST":  # it collects crash notes from the boxes, so it is an action
        return go(url_for(".index"))
    with hub().watcher.cable():
        findings = examine(hub().platform.ports, hub().platform.home)
    return render_template("doctor.html", findings=findings)


def _names() -> dict[str, str]:
    """By port, of the boards that have said that they are dice boxes."""
    return {port: box_name(each.box) for port, each in hub().watcher.plugged.items() if each.box}


@pages.get("/settings")
def settings() -> str:
    names = _names()
    with store() as db:
        known = classes.all_classes(db)
    with hub().watcher.cable():
        found = settings_of_boxes(hub().platform.ports, {}, list(names)) if names else []
    boxes = [box for box in found if not box.problem]
    shared = set.intersection(*(set(box.values.items()) for box in boxes)) if boxes else set()
    return render_template(
        "settings.html",
        table=SETTINGS,
        classes=known,
        values=dict(shared),
        ports=[box.port for box in boxes],
        names=[names[box.port] for box in boxes],
        problems=[box.problem for box in found if box.problem],
    )


@pages.post("/settings")
def save_settings() -> ResponseReturnValue:
    ports = request.form.getlist("port")
    if not ports or not set(ports) <= set(_names()):
        raise Problem("A box was unplugged, so nothing was changed", "plug it in again, or save without it")
    # Only what the teacher changed is sent, so that boxes keep their other differences.
    given = {name: "".join(request.form.getlist(name)) for name in rules.DEFAULTS if name in request.form}
    changes = {
        name: value or rules.DEFAULTS[name]
        for name, value in given.items()
        if value != request.form.get(f"was-{name}")
    }
    with hub().watcher.cable():
        boxes = settings_of_boxes(hub().platform.ports, changes, ports)
    if problems := [box.problem for box in boxes if box.problem]:
        raise Problems(problems)
    return go(url_for(".index"), f"The settings are saved on {counted(len(boxes), 'box')}.")


@pages.get("/install")
def install() -> str:
    job = hub().jobs.get("install")
    if job and not job.running:
        del hub().jobs["install"]  # its end is told once; the next visit begins afresh
    return render_template("install.html", job=job)


@pages.post("/install")
def begin_install() -> ResponseReturnValue:
    given = upload() if request.files.get("file") else None
    platform, watcher = hub().platform, hub().watcher

    def work(job: Job) -> None:
        image = uf2.chosen(given.data, given.name) if given else None
        installer = Installer(
            platform.ports, platform.home, compile_firmware(), Onlooker(job.steps.append, job.ask)
        )
        with watcher.cable():
            try:
                installer.install(None, image)
            finally:
                watcher.ask_again()

    hub().begin("install", work)
    return go(url_for(".install"))


@pages.post("/install/answer")
def answer() -> ResponseReturnValue:
    if job := hub().jobs.get("install"):
        job.answer(request.form["question"], request.form["answer"] == "yes")
    return go(url_for(".install"))
