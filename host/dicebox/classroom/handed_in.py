"""Says which of a class's pupils have handed in games, and when they last played."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from dicebox.classroom import classes, sessions, turn_dates
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.selection import Selection, keys
from dicebox.store.connection import Store


@dataclass(frozen=True)
class WhoHandedIn:
    by_day: dict[date, list[Pupil]]  # each pupil is under the day of their latest turn. Newest first
    nothing: list[Pupil]


def of_class(db: Store, school_class: SchoolClass) -> WhoHandedIn:
    query = "SELECT sessions.id FROM boxes CROSS JOIN sessions ON box = boxes.id WHERE hands_in"
    by_file = set(db.column(query))
    latest: dict[str, date] = {}
    newest_first = [key for key in reversed(keys(db, Selection(school_class))) if key in by_file]
    for game in sessions.read(db, newest_first):
        # Reading the turns is slow, so it is done only for a game that may be somebody's latest.
        seated = [player.pupil for player in game.players if player.pupil]
        if any(latest.get(pupil.id, date.min) < game.last_day for pupil in seated):
            for player, when in turn_dates.who_played(db, [game]):
                if player.pupil:
                    latest[player.pupil.id] = max(when.day, latest.get(player.pupil.id, when.day))
    pupils = classes.pupils(db, school_class)
    days = sorted({latest[pupil.id] for pupil in pupils if pupil.id in latest}, reverse=True)
    return WhoHandedIn(
        {day: [pupil for pupil in pupils if latest.get(pupil.id) == day] for day in days},
        [pupil for pupil in pupils if pupil.id not in latest],
    )


def classes_on(db: Store, boxes: Iterable[str]) -> list[SchoolClass]:
    """The active classes that have played on these boxes."""
    query = "SELECT class FROM sessions JOIN owners ON session = id WHERE box = ?"
    played = {class_id for box in boxes for class_id in db.column(query, box)}
    return [school_class for school_class in classes.current(db) if school_class.id in played]


def is_in_use(db: Store) -> bool:
    return bool(db.value("SELECT max(hands_in) FROM boxes"))
