"""Replays one game's log records through `shared_rules`, to get its turns and scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dicebox.store.log_lines import Line
from dicebox.store.timeline import Reading
from shared_rules import match, records, settings
from shared_rules.games.all_play import ENTRY
from shared_rules.lines import number

UNFINISHED = "unfinished"  # the note of a turn that has a first try, but no end
_TRIES = (match.MISS, match.ANSWER, ENTRY)


class Newer(Exception):
    """An intact record names a game, event, setting or value that only a later version knows."""


@dataclass
class Played:
    """A game as far as it has been replayed."""

    start: records.Start
    game: match.Game
    turns: list[match.Turn] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)  # in the log, of each turn's first try
    readings: list[Reading] = field(default_factory=list)
    damaged_at: list[int] = field(default_factory=list)
    rolls: list[str] = field(default_factory=list)
    left: bool = False
    unreadable: int = 0
    _position: int = 0
    _first_tries: dict[str, int] = field(default_factory=dict)  # by seat, for turns that have not ended

    def play(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self._position = line.position
            if not (record := records.decode(line.data)):
                self.unreadable += 1
                self.damaged_at.append(line.position)
            elif record[1] == [records.END]:
                self.left = not self.game.is_over()
            elif record[1][0] == records.CLOCKS:
                self.readings.append(_reading(line.position, record[1]))
            else:
                self._apply(record[1])

    def finish(self) -> None:
        for turn in self.game.unfinished():
            self._add_unfinished(turn)

    def _apply(self, event: list[str]) -> None:
        pending, done = self.game.turn, []
        try:
            done = self.game.apply(event)
        except match.Illegal:
            self._check_it_is_known(event)
            self.unreadable += 1
        except ValueError as error:
            raise Newer from error
        else:
            if event[0] in _TRIES:
                self._first_tries.setdefault(event[1], self._position)
            if event[0] == self.game.ROLL_EVENT and self.start.options["roller"] == "box":
                self.rolls.append(event[2])
        if pending is not self.game.turn and pending not in done:
            self._add_unfinished(pending)  # the record that ended it is damaged
        for turn in done:
            self._add(turn)

    def _check_it_is_known(self, event: list[str]) -> None:
        """Raises `Newer` for an unknown event. It uses a fresh game, as a finished one rejects everything."""
        try:
            self.start.new_game().apply(event)
        except match.Illegal:
            pass
        except ValueError as error:
            raise Newer from error

    def _add_unfinished(self, turn: match.Turn | None) -> None:
        """A wrong first try still counts in the report, even if the second try never came."""
        if turn and turn.move:
            turn.note = turn.note or UNFINISHED
            self._add(turn)

    def _add(self, turn: match.Turn) -> None:
        self.turns.append(turn)
        self.positions.append(self._first_tries.pop(str(turn.seat), self._position))


def _reading(position: int, event: list[str]) -> Reading:
    try:
        _, uptime, time = event
        return Reading(position, None if time == match.NOTHING else number(time), number(uptime))
    except ValueError as error:
        raise Newer from error


def begin(line: bytes) -> Played | None:
    """Returns the new game that this start record describes, or None if the line is damaged."""
    if not (record := records.decode(line)):
        return None
    try:
        start = records.read_start(record[1])
        if not settings.all_known(start.options):
            raise Newer
        return Played(start, start.new_game())
    except ValueError as error:
        raise Newer from error
