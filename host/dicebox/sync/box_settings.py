"""Reads the settings of the boxes that are plugged in, and changes them for all or for one alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dicebox.classroom import house_settings
from dicebox.common import languages
from dicebox.common.errors import Problem
from dicebox.store import rules
from dicebox.store.connection import Store
from dicebox.store.rules import RULES, BoxRules, rules_in
from dicebox.sync import box_rules
from dicebox.sync.link import connect
from dicebox.sync.ports import Ports, named_or_found
from shared_rules import lines, settings
from shared_rules.setting_table import BY_NAME


@dataclass(frozen=True)
class BoxSettings:
    port: str
    values: dict[str, str] = field(default_factory=dict)
    box_id: str = ""
    key: str = ""  # its name in the store, if it has one of its own
    problem: Problem | None = None  # why there are no values


def choices(name: str) -> dict[str, str]:
    """A setting's values, each with its text on the page. It is empty for a number."""
    if name == "language":
        return languages.available()
    return {value: on_page for value, _, on_page in BY_NAME[name].choices}


def is_valid(name: str, value: str) -> bool:
    return value in choices(name) if name == "language" else settings.is_valid(name, value)


def allowed(name: str) -> str:
    """What a setting may be, in words."""
    if name == "deck":
        fewest = settings.SMALLEST_DECK
        return f"13 digits from 0 to 4, one a rank from ace to king, {fewest} cards or more in all"
    if name in settings.RANGES:
        low, high = settings.RANGES[name]
        default = settings.DEFAULTS[name]
        return f"a number from {low} to {high}" + ("" if default.isdigit() else f", or {default}")
    return "one of " + ", ".join(choices(name))


def check(changes: Mapping[str, str]) -> None:
    for name, value in changes.items():
        if name not in settings.DEFAULTS:
            raise Problem(
                f"There is no setting '{name}'", f"choose from {', '.join(sorted(settings.DEFAULTS))}"
            )
        if not is_valid(name, value):
            raise Problem(f"The setting {name} cannot be '{value}'", f"make it {allowed(name)}")


def settings_of_boxes(
    ports: Ports, changes: Mapping[str, str], named: Sequence[str] = ()
) -> list[BoxSettings]:
    """Makes the changes, if any. A bad change is refused before any box is touched."""
    check(changes)
    return [_exchange(ports, port, dict(changes)) for port in named_or_found(ports, named)]


def change_her_rules(
    db: Store, ports: Ports, boxes: Sequence[BoxSettings], values: Mapping[str, str]
) -> list[BoxSettings]:
    """Of these boxes, those that follow get her rules. All get the settings that are not rules."""
    not_rules = {name: value for name, value in values.items() if name not in RULES}
    exempt = box_rules.exempt(db)
    changed = []
    for box in boxes:
        is_following = _follows(db, box)
        changes = values if is_following and (box.key or box.box_id) not in exempt else not_rules
        changed.append(_change(db, ports, box, changes, is_following))
    # A value that the form only showed is not a choice, and must not keep out a recommended one later.
    house_settings.remember(db, dict(values.items() - house_settings.house_settings(db).items()))
    return changed


def change_every_box(
    db: Store, ports: Ports, boxes: Sequence[BoxSettings], changes: Mapping[str, str]
) -> list[BoxSettings]:
    """Her rules change too, if any box takes the change. A box to which it gives her rules then follows."""
    hers = rules_in(house_settings.house_settings(db) | dict(changes))
    changed = []
    for box in boxes:
        gets_hers = bool(changes.keys() & RULES) and rules_in(box.values | dict(changes)) == hers
        changed.append(_change(db, ports, box, changes, gets_hers or _follows(db, box)))
    if any(box.values for box in changed):
        house_settings.remember(db, changes)
    return changed


def change_alone(db: Store, ports: Ports, box: BoxSettings, changes: Mapping[str, str]) -> BoxSettings:
    """If any of the changes is a rule, the box stops following the teacher's."""
    is_following = _follows(db, box) and not changes.keys() & RULES
    return _change(db, ports, box, changes, is_following)


def make_follow(db: Store, ports: Ports, box: BoxSettings) -> BoxSettings:
    changes = house_settings.changes(rules_in(box.values), house_settings.her_rules(db))
    return _change(db, ports, box, changes, is_following=True)


def _follows(db: Store, box: BoxSettings) -> bool:
    return box_rules.follows(db, box.key, rules_in(box.values))


def _change(
    db: Store, ports: Ports, box: BoxSettings, changes: Mapping[str, str], is_following: bool
) -> BoxSettings:
    """`box` has just been read. It is sent only what differs."""
    if box.problem:
        return box
    needed = {name: value for name, value in changes.items() if value != box.values.get(name)}
    if is_following:
        rules.note_box(db, box.key, BoxRules(True, rules_in(box.values), sent=rules_in(box.values | needed)))
    (changed,) = settings_of_boxes(ports, needed, [box.port])
    if changed.values:
        box_rules.note(db, box.key, changed.values, is_following)
    return changed


def _exchange(ports: Ports, port: str, changes: dict[str, str]) -> BoxSettings:
    try:
        with connect(ports, port) as box:
            values, box_id = box.ask("settings", *lines.to_pairs(changes)), box.hello.get("id", "")
            return BoxSettings(port, values, box_id, box_rules.own_key(box, box_id))
    except Problem as problem:
        return BoxSettings(port, problem=problem)
