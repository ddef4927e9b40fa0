"""Splits a game into parts that each have one date, as a game can be carried on in a later lesson.

A box records its clocks before the first event that follows a pause, so each such reading begins a part. A
box from before 2.0 did not, and a reading can be damaged. Those turns are known only to lie between the
times that come before and after them in the log.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from dicebox.store.log_lines import ENDLESS
from dicebox.store.timeline import Reading, Timeline

_SCHOOL_DAY_S = 8 * 3600


class GameClocks(NamedTuple):
    """What a box's clocks said during one game, and where in the log its turns are."""

    id: str
    start: Reading
    readings: list[Reading]  # those after the start
    damaged_at: list[int]
    first_turn: int  # positions in the log; the start's if there is no turn
    last_turn: int


class Part(NamedTuple):
    position: int
    not_before: int | None
    not_after: int | None
    at: int | None = None  # the time that it counts under, if that is not the latest that it can be


class Splitter:
    """For the games of one box. `readings` is all of theirs, with their starts, in the log's order."""

    def __init__(self, timeline: Timeline, readings: list[Reading]) -> None:
        self._timeline = timeline
        self.dates = {reading: timeline.date(reading) for reading in readings}
        self._exact_times = {
            reading.position: not_before
            for reading, (not_before, not_after, _) in self.dates.items()
            if not_before and not_before == not_after
        }
        self._exact_positions = list(self._exact_times)

    def parts(self, game: GameClocks) -> list[Part]:
        """From the part that has the game's first turn, to the one that has its last."""
        parts = [part for part in self._all_parts(game) if part.position <= game.last_turn]
        return parts[sum(part.position <= game.first_turn for part in parts) - 1 :]

    def _all_parts(self, game: GameClocks) -> Iterator[Part]:
        readings = {reading.position: reading for reading in (game.start, *game.readings)}
        breaks = self._timeline.breaks(game.start.position, game.last_turn)
        reading, is_timed, has_paused = game.start, False, False
        for position in sorted({*readings, *game.damaged_at, *breaks}):
            if position in readings:
                reading = readings[position]
                is_timed, has_paused = reading != game.start, False
            else:
                is_timed = is_timed and position not in game.damaged_at
                has_paused = has_paused or position in breaks
            time = self._exact_times.get(reading.position)
            if not time:
                yield Part(position, *self._timeline.between_syncs(position))
            elif not is_timed:
                yield self._untimed(position, reading, has_paused)
            elif position in readings:
                yield Part(position, time, time)

    def _untimed(self, position: int, reading: Reading, has_paused: bool) -> Part:
        """For turns that follow a reading with an exact time, but may have been played days after it."""
        began_at = self._exact_times[reading.position]
        not_before, not_after = self._timeline.between_syncs(position)
        following = bisect_right(self._exact_positions, position)
        if following < len(self._exact_positions):
            not_after = min(self._exact_times[self._exact_positions[following]], not_after or ENDLESS)
        uptime = self._timeline.uptime_since(reading, position)
        longest = min((not_after or ENDLESS) - began_at, ENDLESS if uptime is None else uptime)
        if longest < _SCHOOL_DAY_S:
            return Part(position, began_at, began_at)
        if has_paused:
            return Part(position, min(max(began_at, not_before or 0), not_after or ENDLESS), not_after)
        # Most games end in the lesson in which they began, so that is the likeliest day.
        return Part(position, began_at, not_after, at=began_at)
