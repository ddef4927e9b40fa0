"""The settings of the boxes that are plugged in."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes
from dicebox.device.box_settings import allowed, choices, is_valid, record, settings_of_boxes
from dicebox.errors import Problem, Problems
from dicebox.text import counted
from dicebox.web.views.common import go, hub, store
from shared_rules.box_names import box_name
from shared_rules.setting_table import RECOMMENDED, SETTINGS

pages = Blueprint("box_settings", __name__, url_prefix="/boxes/settings")

_DIFFERS = "differs"  # fills a number's field where the boxes differ, as an empty one may mean "off"


def _names() -> dict[str, str]:
    """By port, the store's names for the boards that have said that they are dice boxes."""
    return {port: each.box for port, each in hub().watcher.plugged.items() if each.box}


@pages.get("")
def form() -> str:
    keys = _names()
    with store() as db:
        known = classes.current(db)
    with hub().watcher.lock_ports():
        found = settings_of_boxes(hub().platform.ports, {}, list(keys)) if keys else []
    boxes = [box for box in found if not box.problem]
    shared = set.intersection(*(set(box.values.items()) for box in boxes)) if boxes else set()
    return render_template(
        "settings.html",
        table=SETTINGS,
        choices=choices,
        recommended=RECOMMENDED,
        classes=known,
        values=dict(shared),
        differs=_DIFFERS,
        boxes=boxes,
        names=[
            box_name(keys[box.port] if keys[box.port].startswith(box.box_id) else box.box_id) for box in boxes
        ],
        problems=[box.problem for box in found if box.problem],
    )


@pages.post("")
def save() -> ResponseReturnValue:
    """Every value that the form shows is sent, as a box may have changed since it was shown."""
    ports, changes = request.form.getlist("port"), _changes()
    if not ports or not set(ports) <= set(_names()):
        raise Problem("A box was unplugged, so nothing was changed", "plug it in again, or save without it")
    with hub().watcher.lock_ports():
        now = settings_of_boxes(hub().platform.ports, {}, ports)
        if any(
            box.box_id not in ("", shown)
            for box, shown in zip(now, request.form.getlist("box"), strict=False)
        ):
            raise Problem(
                "Another box has been plugged in since you opened this page, so nothing was changed",
                "check the names and the settings below, and save again",
            )
        boxes = [
            settings_of_boxes(hub().platform.ports, _needed(box.values, changes), [box.port])[0]
            if box.values
            else box
            for box in now
        ]
    # A value that the form only showed is not a choice: it may be a virtual box's default.
    chosen = {
        name: value for box in now if box.values for name, value in _needed(box.values, changes).items()
    }
    with store() as db:
        record(db, boxes, chosen | _recommended())
    if problems := [box.problem for box in boxes if box.problem]:
        raise Problems(problems)
    return go(url_for("boxes.index"), f"The settings are saved on {counted(len(boxes), 'box')}.")


def _needed(values: dict[str, str], changes: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in changes.items() if value != values.get(name)}


def _changes() -> dict[str, str]:
    """An empty number means its default if that is a word, such as `off`. Other empty fields are skipped."""
    changes = {}
    for setting in SETTINGS:
        value = "".join(request.form.getlist(setting.name)).strip()
        if setting.name in request.form and setting.numbers and not setting.default.isdigit():
            value = value or setting.default
        if value in ("", _DIFFERS):
            continue
        if not is_valid(setting.name, value):
            raise Problem(f"“{setting.question}” cannot be {value}", f"make it {allowed(setting.name)}")
        changes[setting.name] = value
    return changes | _recommended()


def _recommended() -> dict[str, str]:
    return RECOMMENDED if "recommended" in request.form else {}
