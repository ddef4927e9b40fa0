"""Gives each turn of a game its own date, and says which players a game counts for."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from dicebox.classroom import sessions
from dicebox.classroom.selection import EVERYTHING, Selection
from dicebox.classroom.sessions import Player, Session, TurnRow
from dicebox.store.connection import Store
from dicebox.store.replay import UNFINISHED

_PARTS = "SELECT position, not_before, not_after, at FROM parts WHERE session = ? ORDER BY position"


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


def parts(db: Store, session: Session, selection: Selection = EVERYTHING) -> Parts:
    """The game's turns on the selected days, grouped by date, oldest first."""
    turns = sessions.turns(db, session)
    whens = [_when(session, *row) for row in db.tuples(_PARTS, session.id)]
    grouped = [turns]
    if len(whens) > 1:
        starts = [when.position for when in whens]
        grouped = [[] for _ in whens]
        for turn in turns:
            grouped[bisect_right(starts, turn.position) - 1].append(turn)
    return [
        (when, own) for when, own in zip(whens, grouped, strict=True) if own and selection.has_day(when.day)
    ]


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
