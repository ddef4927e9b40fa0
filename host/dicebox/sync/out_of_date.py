"""Finds the boxes that need an update, or whose classes, rules or Practice steps a sync would change."""

from collections.abc import Collection
from enum import Enum
from functools import cached_property

from dicebox.common.errors import Advice
from dicebox.reports.formatting import listed
from dicebox.store import boxes, lists, preferences
from dicebox.store.boxes import KnownBox
from dicebox.store.connection import Store
from dicebox.store.timeline import DAY
from dicebox.sync import box_classes, box_rules
from shared_rules import class_lists
from shared_rules.box_names import box_name
from shared_rules.class_lists import ClassList

_OUT_OF_USE_S = 120 * DAY  # longer than a summer holiday


class Stale(Enum):
    """What is out of date, and what to do about it. A box is given the first of these that applies."""

    PROGRAM = ("an old program", "plug {it} in, and update {it}")
    CLASSES = ("old class lists", "plug {it} in again before the next lesson")
    RULES = ("old rules", "plug {it} in again before the next lesson")
    STEPS = ("old Practice steps", "plug {it} in again before the next Practice")


class _NextSync:
    """What a sync would send to a box that holds these classes. It stores no token or label."""

    def __init__(self, db: Store, held: list[ClassList]) -> None:
        self._db = db
        ours, others = lists.for_box(db, held, dry_run=True)
        wanted = box_classes.fit(others + [own.for_box for own in ours])
        self.changes_classes = class_lists.encode(wanted) != class_lists.encode(held)
        self._class_ids = [own.class_id for own in ours if own.for_box in wanted]

    @cached_property
    def steps_checksum(self) -> int:
        return box_classes.steps_checksum(box_classes.steps_to_send(self._db, self._class_ids))


def stale_boxes(db: Store, exclude: Collection[str] = ()) -> dict[str, Stale]:
    """By box id."""
    next_syncs: dict[bytes, _NextSync] = {}  # each is slow to work out, and most boxes hold the same classes

    def what_is_stale(box: KnownBox) -> Stale | None:
        if boxes.needs_update(box.firmware):
            return Stale.PROGRAM
        held = class_lists.encode(box.classes)
        if held not in next_syncs:
            next_syncs[held] = _NextSync(db, box.classes)
        if next_syncs[held].changes_classes or boxes.has_erased_class(db, box):
            return Stale.CLASSES
        if box_rules.is_behind(db, box):
            return Stale.RULES
        if next_syncs[held].steps_checksum != box.steps_checksum:
            return Stale.STEPS
        return None

    found = {box.id: what_is_stale(box) for box in _boxes_in_use(db) if box.id not in exclude}
    return {box_id: stale for box_id, stale in found.items() if stale}


def _boxes_in_use(db: Store) -> list[KnownBox]:
    """Leaves out a box that has long been unused, and the page's virtual box, which syncs as it starts."""
    known = boxes.known(db)
    latest_sync = max((box.synced_at or 0 for box in known), default=0)
    recent = [box for box in known if not box.synced_at or latest_sync - box.synced_at <= _OUT_OF_USE_S]
    virtual_box = preferences.get(db, "virtual_box")
    return [box for box in recent if box.id != virtual_box]


def note_virtual_box(db: Store, box: str) -> None:
    if preferences.get(db, "virtual_box") != box:
        preferences.put(db, "virtual_box", box)


def advice(found: dict[str, Stale]) -> list[Advice]:
    """One sentence for each thing that is out of date, with the names of the boxes."""
    notes = []
    for stale in Stale:
        if names := sorted(box_name(box) for box in found if found[box] is stale):
            has, it = ("has", "it") if len(names) == 1 else ("have", "them")
            what, cure = stale.value
            notes.append(Advice(f"{listed(names)} {has} {what}", cure.format(it=it)))
    return notes
