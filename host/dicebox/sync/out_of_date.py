"""Finds the boxes that need an update, or whose classes, rules or Practice steps a sync would change."""

from collections.abc import Collection
from enum import Enum

from dicebox.common.errors import Advice
from dicebox.reports import plans
from dicebox.reports.formatting import listed
from dicebox.store import boxes, lists, preferences
from dicebox.store.connection import Store
from dicebox.store.timeline import DAY
from dicebox.sync import box_classes, box_rules
from shared_rules import class_lists
from shared_rules.box_names import box_name

_OUT_OF_USE_S = 120 * DAY  # longer than a summer holiday


class Stale(Enum):
    """What is out of date, and what to do about it."""

    PROGRAM = ("an old program", "plug {it} in, and update {it}")
    CLASSES = ("old class lists", "plug {it} in again before the next lesson")
    RULES = ("old rules", "plug {it} in again before the next lesson")
    STEPS = ("old Practice steps", "plug {it} in again before the next Practice")


def stale_boxes(db: Store, exclude: Collection[str] = ()) -> dict[str, Stale]:
    """By box id. It stores no token or label.

    It leaves out a box that has long been out of use, and the page's virtual box, which syncs as it starts.
    """
    known = boxes.known(db)
    in_use_since = max((box.synced_at or 0 for box in known), default=0) - _OUT_OF_USE_S
    left_out = {*exclude, preferences.get(db, "virtual_box")}
    compared: dict[tuple[bytes, int | None], Stale | None] = {}  # most boxes hold the same, and it is slow
    found = {}
    for box in known:
        if box.id in left_out or (box.synced_at and box.synced_at < in_use_since):
            continue
        held = (class_lists.encode(box.classes), box.steps_checksum)
        if held not in compared:
            compared[held] = _compare(db, box)
        if boxes.needs_update(box.firmware):
            found[box.id] = Stale.PROGRAM
        elif _has_erased_class(db, box) or compared[held] is Stale.CLASSES:
            found[box.id] = Stale.CLASSES
        elif box_rules.is_behind(db, box):
            found[box.id] = Stale.RULES
        elif stale := compared[held]:
            found[box.id] = stale
    return found


def note_virtual_box(db: Store, box: str) -> None:
    if preferences.get(db, "virtual_box") != box:
        preferences.put(db, "virtual_box", box)


def advice(found: dict[str, Stale]) -> list[Advice]:
    notes = []
    for stale in Stale:
        if names := sorted(box_name(box) for box in found if found[box] is stale):
            has, it = ("has", "it") if len(names) == 1 else ("have", "them")
            what, cure = stale.value
            notes.append(Advice(f"{listed(names)} {has} {what}", cure.format(it=it)))
    return notes


def _compare(db: Store, box: boxes.KnownBox) -> Stale | None:
    ours, others = lists.for_box(db, box.classes, dry_run=True)
    wanted = box_classes.fit(others + [own.for_box for own in ours])
    if class_lists.encode(wanted) != class_lists.encode(box.classes):
        return Stale.CLASSES
    steps = plans.for_boxes(db, [own.class_id for own in ours if own.for_box in wanted])
    return Stale.STEPS if box_classes.steps_checksum(steps) != box.steps_checksum else None


def _has_erased_class(db: Store, box: boxes.KnownBox) -> bool:
    """An erase also takes the class out of our note of what the box holds, so this goes by the time."""
    query = "SELECT 1 FROM classes WHERE name IS NULL AND began_at <= ? AND ended_at > ?"
    return bool(db.value(query, box.synced_at, box.synced_at))
