"""Filters games by class, kind of game and day. It returns ids and counts, and loads no game."""

import heapq
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import islice

from dicebox.classroom.classes import SchoolClass
from dicebox.common.errors import Problem
from dicebox.common.text import quoted
from dicebox.store.connection import Store
from shared_rules import games

_EARLIEST, _LATEST = date(1971, 1, 1), date(2999, 1, 1)  # what every system can turn into a Unix time
_LATEST_EDITS = """(SELECT session, value, max(id) FROM edits
    WHERE field = '{}' AND NOT undone GROUP BY session, seat)"""
_MOVED, _GIVEN, _DATED = map(_LATEST_EDITS.format, ("class", "pupil", "date"))
_HAS_PART = "EXISTS (SELECT 1 FROM parts WHERE session = id AND parts.at >= :start AND parts.at < :stop)"
_OF_CLASS = f"""id IN (
    SELECT session FROM owners WHERE class = :class AND session NOT IN (SELECT session FROM {_MOVED})
    UNION ALL SELECT session FROM {_MOVED} WHERE value = :class
    UNION ALL SELECT session FROM {_GIVEN} JOIN pupils ON pupils.id = value WHERE class = :class)"""


class BadDays(Problem):
    """The days that were asked for make no sense."""


@dataclass(frozen=True)
class Selection:
    """Which games are wanted, and which days of them. Both days are included."""

    school_class: SchoolClass | None = None
    game: str | None = None
    first_day: date | None = None
    last_day: date | None = None

    def __post_init__(self) -> None:
        names = sorted(game.name for game in games.GAMES)
        if self.game not in (None, *names):
            raise Problem(f"There is no game {quoted(str(self.game))}", f"choose from {', '.join(names)}")
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise BadDays(f"The first day, {self.first_day}, is after the last, {self.last_day}", "swap them")

    def has_day(self, day: date) -> bool:
        return (self.first_day or day) <= day <= (self.last_day or day)


EVERYTHING = Selection()


def keys(db: Store, selection: Selection = EVERYTHING, newest: int | None = None) -> list[str]:
    """The matching games' ids, in the order in which they were last played.

    With `newest`, only that many, newest first.
    """
    by_clock, by_teacher, values = _queries(selection)
    way = "ASC" if newest is None else "DESC"
    order = f"last_at {way}, box {way}, position {way}"
    rows = db.execute(
        f"SELECT last_at, box, position, id {by_clock} ORDER BY {order} LIMIT :most",
        values | {"most": -1 if newest is None else newest},
    )
    clocked = [(date.fromtimestamp(row[0]), *row) for row in rows]
    rows = db.execute(
        f"SELECT value, last_at, box, position, id {by_teacher} ORDER BY value {way}, {order}", values
    )
    given = [(date.fromisoformat(row[0]), *row[1:]) for row in rows]
    return [str(row[-1]) for row in islice(heapq.merge(clocked, given, reverse=newest is not None), newest)]


def count(db: Store, selection: Selection = EVERYTHING) -> int:
    *queries, values = _queries(selection)
    return sum(db.execute(f"SELECT count(*) {query}", values).fetchone()[0] for query in queries)


def _queries(selection: Selection) -> tuple[str, str, dict[str, object]]:
    """Returns two FROM clauses and their values: for games dated by a clock, and by the teacher."""
    wanted = selection.school_class
    first, last = (
        min(max(day, _EARLIEST), _LATEST)
        for day in (selection.first_day or date.min, selection.last_day or date.max)
    )
    shared = "game = coalesce(:game, game)" + (f" AND {_OF_CLASS}" if wanted else "")
    return (
        f"FROM sessions WHERE last_at >= :start AND (last_at < :stop OR {_HAS_PART}) AND {shared}"
        f" AND id NOT IN (SELECT session FROM {_DATED})",
        f"FROM {_DATED} CROSS JOIN sessions ON id = session WHERE value BETWEEN :first AND :last"
        f" AND {shared}",
        {
            "game": selection.game,
            "class": wanted and wanted.id,
            "first": first.isoformat(),
            "last": last.isoformat(),
            "start": datetime.combine(first, time()).timestamp(),
            "stop": datetime.combine(last + timedelta(1), time()).timestamp(),
        },
    )
