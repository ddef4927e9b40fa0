"""The Settings page: the teacher's rules and all the boxes that are plugged in, or one box alone."""

from dataclasses import replace

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes
from dicebox.classroom.house_settings import house_settings
from dicebox.common.errors import Problem, Problems
from dicebox.common.text import counted
from dicebox.store import boxes as stored_boxes
from dicebox.store.rules import RULES
from dicebox.sync import box_rules, box_settings
from dicebox.sync.box_settings import BoxSettings, allowed, choices, is_valid
from dicebox.web.views.common import go, hub, store
from shared_rules.box_names import box_name
from shared_rules.setting_table import RECOMMENDED, SETTINGS

pages = Blueprint("box_settings", __name__, url_prefix="/boxes/settings")

_DIFFERS = "differs"  # fills a number's field where the boxes differ, as an empty one may mean "off"


@pages.get("")
@pages.get("/<key>")
def form(key: str | None = None) -> str:
    """With a key, it is for that box alone."""
    plugged = _plugged()
    with hub().watcher.lock_ports():
        found = _read([port for port in plugged if key in (None, plugged[port])])
    boxes = [box for box in found if not box.problem]
    values = _in_common([box.values for box in boxes])
    with store() as db:
        known, hers = classes.current(db), house_settings(db)
        exempt = box_rules.exempt(db)
    if not key:
        values |= {name: hers[name] for name in RULES}
        # Showing the boxes' language, where it is not hers, would make saving it her choice.
        values.pop("language", None)
        values |= _in_common([{"language": hers["language"]}, *(box.values for box in boxes)])
    return render_template(
        "settings.html",
        table=[setting for setting in SETTINGS if boxes or setting.name in values],
        choices=choices,
        recommended=RECOMMENDED,
        classes=known,
        values=values,
        differs=_DIFFERS,
        key=key,
        alone=key and box_name(key),
        names={other: box_name(other) for other in sorted(plugged.values(), key=box_name)},
        exempt=sorted(box_name(other) for other in exempt),
        boxes=boxes,
        problems=[box.problem for box in found if box.problem],
    )


@pages.post("")
def save_for_all() -> ResponseReturnValue:
    changes = _changes()
    with hub().watcher.lock_ports(), store() as db:
        boxes = box_settings.change_her_rules(db, hub().platform.ports, _as_shown(), changes)
    if problems := [box.problem for box in boxes if box.problem]:
        raise Problems([Problem("Your rules are saved, but not every box was changed"), *problems])
    also = f", and so are the other settings of {counted(len(boxes), 'box')}" if boxes else ""
    return go(url_for("boxes.index"), f"Your rules are saved{also}.")


@pages.post("/<key>")
def save_alone(key: str) -> ResponseReturnValue:
    changes = _changes()
    with hub().watcher.lock_ports(), store() as db:
        boxes = _as_shown()
        if [_plugged().get(box.port) for box in boxes] != [key]:
            raise Problem(f"{box_name(key)} is not plugged in, so nothing was changed", "plug it in again")
        chosen = dict(changes.items() - boxes[0].values.items())
        if problem := box_settings.change_alone(db, hub().platform.ports, boxes[0], chosen).problem:
            raise problem
    hub().watcher.clear_notes(key)
    also = " It no longer follows your rules." if chosen.keys() & RULES else ""
    return go(url_for("boxes.index"), f"The settings are saved on {box_name(key)} alone.{also}")


@pages.post("/<key>/follow")
def follow(key: str) -> ResponseReturnValue:
    with hub().watcher.lock_ports(), store() as db:
        box = next((box for box in stored_boxes.known(db) if box.id == key), None) or abort(404)
        box_rules.follow_again(db, box)
    hub().watcher.clear_notes(key)
    hub().watcher.sync_soon()
    return go(url_for("boxes.index"), f"{box_name(key)} follows your rules again, from its next sync.")


def _plugged() -> dict[str, str]:
    """By port, the store's names for the boards that have said that they are dice boxes."""
    return {port: status.box for port, status in hub().watcher.plugged.items() if status.box}


def _read(ports: list[str]) -> list[BoxSettings]:
    """Where two boxes have one id, only the last sync knows which this is."""
    plugged = _plugged()
    boxes = box_settings.settings_of_boxes(hub().platform.ports, {}, ports) if ports else []
    return [
        replace(box, key=plugged[box.port]) if plugged.get(box.port, "").startswith(f"{box.key}.") else box
        for box in boxes
    ]


def _as_shown() -> list[BoxSettings]:
    """The boxes that the form was made for, with their settings as they are now."""
    ports = request.form.getlist("port")
    if not set(ports) <= set(_plugged()):
        raise Problem("A box was unplugged, so nothing was changed", "plug it in again, or save without it")
    boxes = _read(ports)
    if any(
        box.box_id not in ("", shown) for box, shown in zip(boxes, request.form.getlist("box"), strict=False)
    ):
        raise Problem(
            "Another box has been plugged in since you opened this page, so nothing was changed",
            "check the names and the settings below, and save again",
        )
    return boxes


def _in_common(settings: list[dict[str, str]]) -> dict[str, str]:
    return dict(set.intersection(*(set(values.items()) for values in settings))) if settings else {}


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
    return changes | (RECOMMENDED if "recommended" in request.form else {})
