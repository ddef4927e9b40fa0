"""Brings a box's class lists and Practice steps up to date with this laptop's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from zlib import crc32

from dicebox.classroom import classes
from dicebox.common.errors import Advice
from dicebox.common.text import quoted, some
from dicebox.store import boxes, lists, step_cache
from dicebox.store.connection import Store
from dicebox.store.lists import OwnList
from dicebox.sync.link import Link
from shared_rules import class_lists, class_steps
from shared_rules.class_lists import ClassList, class_of
from shared_rules.class_steps import ClassSteps


@dataclass(frozen=True)
class ClassFile:
    lists: list[ClassList]  # those that can be read
    is_damaged: bool


def read(box: Link) -> ClassFile:
    return ClassFile(class_lists.decode(box.fetch("classes")), box.hello.get("damaged") == "1")


def update(db: Store, box: Link, key: str, found: ClassFile, persist: Callable[[], None]) -> list[Advice]:
    """Returns what the teacher should hear. Raises NewRecords if the box was played meanwhile."""
    ours, others = lists.for_box(db, found.lists + _lost_lists(db, key, found))
    wanted = fit(others + [own.for_box for own in ours])
    sent = [own for own in ours if own.for_box in wanted]
    steps = steps_to_send(db, [own.class_id for own in sent])
    for own in sent:
        held = class_steps.decode(box.fetch("steps", own.for_box.token))
        if not steps[own.class_id].is_same_as(held):
            box.write_steps(own.for_box.token, steps[own.class_id].encode())
    data = class_lists.encode(wanted)
    if found.is_damaged or data != class_lists.encode(found.lists):
        persist()  # with any new token or label
        box.write_classes(data)
    boxes.note_classes(db, key, wanted)
    boxes.note_steps(db, key, steps_checksum(steps))
    return _about_labels(ours, found) + _about_room([own for own in ours if own not in sent])


def drop(db: Store, box: Link, key: str, token: str) -> None:
    """Takes one class off the box."""
    found = read(box)
    kept = [held for held in found.lists + _lost_lists(db, key, found) if held.token != token]
    box.write_classes(class_lists.encode(kept))
    boxes.note_classes(db, key, kept)


def steps_to_send(db: Store, class_ids: Sequence[str]) -> dict[str, ClassSteps]:
    """By class id."""

    def work_out(class_id: str) -> ClassSteps:
        from dicebox.reports import plans  # which is slow to load, and most syncs do without

        return plans.for_box(db, classes.with_id(db, class_id))

    return step_cache.get(db, class_ids, work_out)


def steps_checksum(by_class: Mapping[str, ClassSteps]) -> int:
    """It leaves out the runs of right answers, which are not worth plugging a box in for."""
    summary = []
    for _, steps in sorted(by_class.items()):
        summary += [(place.step, place.focus, place.chosen_at) for place in map(steps.of, steps.pupils())]
    return crc32(str(summary).encode())


def fit(candidates: Iterable[ClassList]) -> list[ClassList]:
    """Those that a box has room for, taken in order, and then sorted as the box offers them."""
    fitted, room = [], class_lists.MAX_BYTES
    for class_list in candidates:
        if len(class_list.line()) <= room:
            fitted.append(class_list)
            room -= len(class_list.line())
    return sorted(fitted, key=lambda class_list: (class_list.label, class_list.token))


def _lost_lists(db: Store, key: str, found: ClassFile) -> list[ClassList]:
    """The lists that a damaged file lacks, as they were at this laptop's last sync."""
    if not found.is_damaged:
        return []
    readable = {class_of(held.token) for held in found.lists}
    return [held for held in boxes.last_classes(db, key) if class_of(held.token) not in readable]


def _about_labels(ours: list[OwnList], found: ClassFile) -> list[Advice]:
    shown = {class_of(held.token): held.label for held in found.lists}
    notes = []
    for own in ours:
        label = own.for_box.label
        if own.lost_label:
            cause = (
                f"Another laptop's class is called {quoted(own.lost_label)} on this box, "
                f"so the label of your {own.name} is now {quoted(label)}"
            )
            notes.append(Advice(cause, "tell the children, print the wall sheet again, and sync every box"))
        elif (old := shown.get(class_of(own.for_box.token), label)) != label:
            notes.append(Advice(f"It now offers {quoted(label)} in place of {quoted(old)}"))
    return notes


def _about_room(left_off: list[OwnList]) -> list[Advice]:
    if not left_off:
        return []
    names = some([own.name for own in left_off])
    return [Advice(f"It has no room for {names}", "finish the classes that you no longer teach")]
