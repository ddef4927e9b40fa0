"""Syncs one box: fetches its new records, stores them, and only then lets the box clear them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

from dicebox.common.errors import Action, Advice, Problem
from dicebox.common.text import counted
from dicebox.store import boxes, dates, game_pupils, lists, logs, notices
from dicebox.store.connection import Store
from dicebox.store.copies import NeedsWholeLog
from dicebox.store.derived import Tally
from dicebox.sync import box_classes, box_rules
from dicebox.sync.link import BadReply, Link, NewRecords, connect
from dicebox.sync.ports import Ports
from shared_rules import lines, records
from shared_rules.box_names import box_name
from shared_rules.class_lists import ClassList

# Returns once the database is in the teacher's own file. Only then is a box told that it is stored.
Persist = Callable[[], None]
_MOST_TRIES = 4  # at sending the steps to a box that is being played


@dataclass(frozen=True)
class Synced:
    box: str
    new_turns: int
    games: set[str]  # the ids of those that the new turns are in
    notes: list[Advice]

    def plus(self, later: "Synced") -> "Synced":
        notes = list(dict.fromkeys(self.notes + later.notes))
        return Synced(later.box, self.new_turns + later.new_turns, self.games | later.games, notes)

    @property
    def headline(self) -> str:
        news = f"{counted(self.new_turns, 'new turn')} in {counted(len(self.games), 'game')}"
        return f"{box_name(self.box)}: {news if self.new_turns else 'no new turns'}."


def sync_box(db: Store, ports: Ports, port: str, persist: Persist) -> Synced:
    with connect(ports, port) as box:
        return sync_connected(db, box, persist)


def sync_connected(db: Store, box: Link, persist: Persist) -> Synced:
    if boxes.needs_update(box.hello.get("firmware", "")):
        synced = _fetch(db, box, [], persist)
        cause = "It has an old program, so it was sent no classes, rules or Practice steps"
        return replace(synced, notes=[*synced.notes, Advice(cause, "{action}", Action.UPDATE)])
    tries = []
    for _ in range(_MOST_TRIES):
        found = box_classes.read(box)
        synced = _fetch(db, box, found.lists, persist)
        tries.append(synced)
        try:
            synced.notes.extend(box_classes.update(db, box, synced.box, found, persist))
            synced.notes.extend(box_rules.update(db, box, synced.box, persist))
            break
        except NewRecords:
            box.greet()
    else:
        synced.notes.append(
            Advice("It was being played too fast to be sent its classes and rules", "{action}", Action.SYNC)
        )
    return reduce(Synced.plus, tries)


def _fetch(db: Store, box: Link, held: list[ClassList], persist: Persist) -> Synced:
    """Stores the box's new records, and tells it the time. `held` are the lists that it has."""
    try:
        visits = visits_of(box.hello, game_pupils.sync_time(db))
        confirmed = lines.number(box.hello["stored"])
        firmware = box.hello["firmware"]
    except logs.NewerRecords as error:
        cause = f"The box on {box.port} has a newer kind of log, which is left untouched"
        raise Problem(cause, "update dicebox") from error
    except (KeyError, ValueError) as error:
        raise BadReply(box.port) from error
    shared = _is_shared(db, box, confirmed, held)
    added = [_fetch_and_store(db, box, replace(visit, shared=shared), confirmed) for visit in visits]
    key, end = added[-1].box, visits[-1].log_end
    if not dates.clock_is_behind(db):
        box.ask("time", db.now())
    status = box.ask("status")
    if was_full := status.get("full") == "1":
        boxes.note_full(db, key)  # first, as the box forgets it once it has room
    if confirmed != end or any(part.games for part in added):
        persist()
    if confirmed != end:
        box.ask("stored", box.hello["id"], end)
        status = box.ask("status")  # what has just been stored counts as room
    boxes.note_state(db, key, firmware, _number_or_none(status.get("room")))
    tally = reduce(Tally.plus, (part.tally for part in added))
    notes = [*about_records(tally), *_about_log(added), *_about_box(status, was_full)]
    notes += dict.fromkeys(note for part in added for note in notices.after_import(db, part.box))
    return Synced(key, max(0, tally.turns), set().union(*(part.games for part in added)), notes)


def visits_of(hello: dict[str, str], now: int) -> list[logs.Visit]:
    """Returns one Visit for each id under which the box holds games. A copied box has several.

    Raises KeyError or ValueError if the reply to `hello` makes no sense.
    """
    first, end, boot, uptime = (lines.number(hello[name]) for name in ("first", "end", "boot", "up"))
    if lines.number(hello["log"]) > records.FORMAT:
        raise logs.NewerRecords
    oldest = lines.number(hello.get("oldest", str(first)))
    ids = [entry.split("@") for entry in hello.get("ids", f"{hello['id']}@0").split(",")]
    spans = pairwise([*(lines.number(since) for _, since in ids), end])
    visits = []
    for (box_id, _), (since, until) in zip(ids, spans, strict=True):
        if not re.fullmatch("[0-9a-f]{12}", box_id) or since > until or oldest > end:
            raise ValueError(box_id)
        is_last = box_id == hello["id"]
        if is_last or max(since, oldest) < until:
            clocks = (boot, uptime, _number_or_none(hello.get("chip")))
            of_copy = not is_last or hello.get("copy") == "1"
            visits.append(logs.Visit(box_id, now, since, max(since, oldest), until, *clocks, of_copy))
    if ids[-1][0] != hello["id"]:
        raise ValueError(hello["id"])
    return visits


def _is_shared(db: Store, box: Link, confirmed: int, held: list[ClassList]) -> bool:
    """Whether another laptop has synced this box."""
    box_ids = [entry.partition("@")[0] for entry in box.hello.get("ids", box.hello["id"]).split(",")]
    has_only_our_classes = all(lists.is_known(db, class_list) for class_list in held)
    return not (has_only_our_classes and logs.may_have_confirmed(db, box_ids, confirmed))


def _fetch_and_store(db: Store, box: Link, visit: logs.Visit, confirmed: int) -> logs.Added:
    start = logs.fetch_from(db, visit, confirmed)
    data = box.read_log(start, visit.log_end)
    try:
        return logs.add(db, visit, start, data)
    except NeedsWholeLog:
        return logs.add(db, visit, visit.first, box.read_log(visit.first, start) + data)


def _number_or_none(word: str | None) -> int | None:
    try:
        return lines.number(word or "")
    except ValueError:
        return None


def about_records(tally: Tally) -> Iterator[Advice]:
    if tally.damaged > 0:
        yield Advice(f"{counted(tally.damaged, 'damaged record')} could not be scored, but will be kept")
    if tally.differing > 0:
        yield Advice(
            f"The box and the rules differ over {counted(tally.differing, 'score')}", "see the export"
        )


def _about_log(added: list[logs.Added]) -> Iterator[Advice]:
    if any(part.gap for part in added):
        yield Advice(
            "Its older games went to another laptop", "restore that laptop's backup to have them here"
        )
    if added[-1].is_new_copy:
        yield Advice(
            "Its memory was copied from another box, so its own games are kept apart under this name"
        )


def _about_box(status: dict[str, str], was_full: bool) -> Iterator[Advice]:
    if status.get("full") == "1":
        yield Advice("It is still full, so it is not saving games", "{action}", Action.DOCTOR)
    elif was_full:
        yield Advice(
            "It had filled up, so any games played while it showed NOT SAVING are lost",
            "it has room again, and syncing it more often will keep it so",
        )
    if status.get("crash") == "1":
        yield Advice("It has saved a note of a fault", "{action} to see it", Action.DOCTOR)
