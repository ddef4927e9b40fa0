"""The Settings page. It changes the teacher's rules with all the plugged-in boxes, or one box alone.

A box's `key` is its name in the store. That is its id, with a suffix if two boxes have the same id.
"""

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
from shared_rules.setting_table import RECOMMENDED, SETTINGS, Setting

pages = Blueprint("box_settings", __name__, url_prefix="/boxes/settings")

_DIFFERS = "differs"  # fills a number's field where the boxes differ, as an empty one may mean "off"


@pages.get("")
@pages.get("/<key>")
def form(key: str | None = None) -> str:
    """With a key, the form is for that box alone."""
    keys = _keys_by_port()
    ports = [port for port in keys if key is None or keys[port] == key]
    with hub().watcher.lock_ports():
        asked = _read_boxes(ports)
    answered = [box for box in asked if not box.problem]
    with store() as db:
        current_classes = classes.current(db)
        her_settings = house_settings(db)
        exempt_keys = box_rules.exempt(db)
    values = _in_common(answered) if key else _values_for_all(her_settings, answered)
    return render_template(
        "settings.html",
        table=[setting for setting in SETTINGS if answered or setting.name in values],
        choices=choices,
        recommended=RECOMMENDED,
        classes=current_classes,
        values=values,
        differs=_DIFFERS,
        key=key,
        alone=key and box_name(key),
        names={other: box_name(other) for other in sorted(keys.values(), key=box_name)},
        exempt=sorted(map(box_name, exempt_keys)),
        boxes=answered,
        problems=[box.problem for box in asked if box.problem],
    )


def _in_common(boxes: list[BoxSettings]) -> dict[str, str]:
    """The settings on which all these boxes agree."""
    if not boxes:
        return {}
    return dict(set.intersection(*(set(box.values.items()) for box in boxes)))


def _values_for_all(her_settings: dict[str, str], boxes: list[BoxSettings]) -> dict[str, str]:
    """Her rules, and the other settings on which the boxes agree."""
    values = _in_common(boxes) | {name: her_settings[name] for name in RULES}
    # Saving makes the shown language her choice, so none is shown unless every box has hers.
    values["language"] = her_settings["language"]
    if any(box.values.get("language") != her_settings["language"] for box in boxes):
        del values["language"]
    return values


@pages.post("")
def save_for_all() -> ResponseReturnValue:
    values = _values_in_form()
    with hub().watcher.lock_ports(), store() as db:
        boxes = box_settings.change_her_rules(db, hub().platform.ports, _boxes_in_form(), values)
    if problems := [box.problem for box in boxes if box.problem]:
        raise Problems([Problem("Your rules are saved, but not every box was changed"), *problems])
    also = f", and so are the other settings of {counted(len(boxes), 'box')}" if boxes else ""
    return go(url_for("boxes.index"), f"Your rules are saved{also}.")


@pages.post("/<key>")
def save_alone(key: str) -> ResponseReturnValue:
    values = _values_in_form()
    with hub().watcher.lock_ports(), store() as db:
        boxes = _boxes_in_form()
        if len(boxes) != 1 or _keys_by_port().get(boxes[0].port) != key:
            raise Problem(f"{box_name(key)} is not plugged in, so nothing was changed", "plug it in again")
        (box,) = boxes
        changes = {name: value for name, value in values.items() if value != box.values.get(name)}
        changed = box_settings.change_alone(db, hub().platform.ports, box, changes)
        if changed.problem:
            raise changed.problem
    hub().watcher.clear_notes(key)
    also = " It no longer follows your rules." if changes.keys() & RULES else ""
    return go(url_for("boxes.index"), f"The settings are saved on {box_name(key)} alone.{also}")


@pages.post("/<key>/follow")
def follow(key: str) -> ResponseReturnValue:
    with hub().watcher.lock_ports(), store() as db:
        known = {box.id: box for box in stored_boxes.known(db)}
        if key not in known:
            abort(404)
        box_rules.follow_again(db, known[key])
    hub().watcher.clear_notes(key)
    hub().watcher.sync_soon()
    return go(url_for("boxes.index"), f"{box_name(key)} follows your rules again, from its next sync.")


def _values_in_form() -> dict[str, str]:
    """The settings to save. One that the form leaves as it is has no value here."""
    values = {}
    for setting in SETTINGS:
        value = _value_in_form(setting)
        if value in ("", _DIFFERS):
            continue
        if not is_valid(setting.name, value):
            raise Problem(f"“{setting.question}” cannot be {value}", f"make it {allowed(setting.name)}")
        values[setting.name] = value
    if "recommended" in request.form:
        values |= RECOMMENDED
    return values


def _value_in_form(setting: Setting) -> str:
    if setting.name not in request.form:
        return ""
    value = "".join(request.form.getlist(setting.name)).strip()  # the deck has a field for each rank
    if not value and setting.numbers and not setting.default.isdigit():
        return setting.default  # a word such as `off`, which the form shows as an empty field
    return value


def _boxes_in_form() -> list[BoxSettings]:
    """The boxes that the form was made for, with their settings as they are now."""
    ports = request.form.getlist("port")
    if not set(ports) <= _keys_by_port().keys():
        raise Problem("A box was unplugged, so nothing was changed", "plug it in again, or save without it")
    boxes = _read_boxes(ports)
    for box, id_in_form in zip(boxes, request.form.getlist("box"), strict=False):
        if box.box_id and box.box_id != id_in_form:
            raise Problem(
                "Another box has been plugged in since you opened this page, so nothing was changed",
                "check the names and the settings below, and save again",
            )
    return boxes


def _read_boxes(ports: list[str]) -> list[BoxSettings]:
    if not ports:
        return []  # `settings_of_boxes` would take that to mean every port
    keys = _keys_by_port()
    boxes = []
    for box in box_settings.settings_of_boxes(hub().platform.ports, {}, ports):
        # Where two boxes have one id, only the last sync knows which of them this is.
        synced_as = keys.get(box.port, "")
        has_suffix = synced_as.startswith(f"{box.key}.")
        boxes.append(replace(box, key=synced_as) if has_suffix else box)
    return boxes


def _keys_by_port() -> dict[str, str]:
    """The plugged-in boards that have answered a sync as dice boxes."""
    return {port: status.box for port, status in hub().watcher.plugged.items() if status.box}
