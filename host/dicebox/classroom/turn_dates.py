"""Gives each turn of a game its own date, and says which players a game counts for."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from dicebox.classroom import sessions
from dicebox.classroom.selection import EVERYTHING, Selection
from dicebox.classroom.sessions import Player, Session, TurnRow
from dicebox.store.connection import Store
from dicebox.store.replay import UNFINISHED

_PARTS = "SELECT position, not_before, not_after, at FROM parts WHERE session = ? ORDER BY position"
_PLAIN_TURNS = """SELECT seat, number, note, dice, move_points = best_points, move IS NOT NULL,
        tries, dividend, divisor, first_answer, first_mistake, step, run, as_of
    FROM turns WHERE session = ? AND position >= ? AND position < ? ORDER BY number"""
_END_OF_LOG = 2**62
PlainTurn = tuple[int, int, str, str, int, int, int, int, int, str, str | None, int | None, int, int | None]


class When(NamedTuple):
    """The date of some turns that follow one another in a box's log. The last four are as in a Session."""

    box: str
    position: int
    day: date
    date_is: str
    not_before: int | None
    not_after: int | None

    @property
    def may_be_earlier(self) -> bool:
        """True if `day` is only the latest day that it can be, such as that of a sync."""
        if self.date_is == sessions.SET_BY_TEACHER:
            return False
        return not self.not_before or date.fromtimestamp(self.not_before) < self.day


Parts = list[tuple[When, list[TurnRow]]]


def _dates(db: Store, session: Session) -> list[When]:
    """Those of the game's parts, oldest first. A part has the turns from its position to the next's."""
    return [_when(session, *row) for row in db.tuples(_PARTS, session.id)]


def parts(db: Store, session: Session, selection: Selection = EVERYTHING) -> Parts:
    """The game's turns on the selected days, grouped by date, oldest first."""
    turns = sessions.turns(db, session)
    whens, grouped = _dates(db, session), [turns]
    if len(whens) > 1:
        starts, grouped = [when.position for when in whens], [[] for _ in whens]
        for turn in turns:
            grouped[bisect_right(starts, turn.position) - 1].append(turn)
    return [
        (when, own) for when, own in zip(whens, grouped, strict=True) if own and selection.has_day(when.day)
    ]


def parts_by_seat(
    db: Store, session: Session, days: Selection
) -> Iterator[tuple[When, dict[int, list[PlainTurn]]]]:
    """As `parts`, but by seat and in plain tuples, which take much less time to read."""
    whens = _dates(db, session)
    ends = [*(when.position for when in whens[1:]), _END_OF_LOG]
    for when, end in zip(whens, ends, strict=True):
        if days.has_day(when.day):
            by_seat = defaultdict(list)
            for turn in db.tuples(_PLAIN_TURNS, session.id, when.position, end):
                by_seat[turn[0]].append(turn)
            yield when, by_seat


def last_played(played: Parts) -> dict[int, When]:
    """By seat, the date of its last turn. A game does not count for a player who finished no turn."""
    finished = {turn.seat for _, turns in played for turn in turns if turn.note != UNFINISHED}
    return {turn.seat: when for when, turns in played for turn in turns if turn.seat in finished}


def who_played(db: Store, games: Iterable[Session]) -> list[tuple[Player, When]]:
    """Each player of each game who finished a turn in it, with the date of their last."""
    return [
        (game.players[seat], when)
        for game in games
        for seat, when in sorted(last_played(parts(db, game)).items())
    ]


def _when(session: Session, position: int, not_before: int | None, not_after: int | None, at: int) -> When:
    if session.date_is == sessions.SET_BY_TEACHER:
        return When(session.box, position, session.day, session.date_is, None, None)
    date_is = sessions.how_well_dated(not_before, not_after)
    return When(session.box, position, date.fromtimestamp(at), date_is, not_before, not_after)
