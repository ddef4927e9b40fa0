"""Saves games to the log as they are played, and resumes one after the box was switched off.

A session is one game together with its records in the log. Flows change a game only by calling
`OpenSession.record`, which saves the event before anything is shown. So switching the box off neither loses a
turn nor gets a player a new roll.
"""

from shared_rules import match, records
from shared_rules.settings import all_known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from box.clock import Clock
    from box.journal import Journal
    from box.settings import Settings
    from shared_rules.match import Turn

# A full box holds this many events in memory (about 8 kB), in case a sync makes room before the game ends.
_MOST_UNSAVED = 250
_BYTES_BETWEEN_PROGRESS_REPORTS = 1500
_SECONDS_BETWEEN_CLOCK_RECORDS = 600


class OpenSession:
    def __init__(
        self,
        start: records.Start,
        journal: "Journal",
        clock: "Clock",
        append: "Callable[[int, bytes], bool]",
        number: "int | None" = None,
    ) -> None:
        """`append(number, lines)` writes to the log. Only a resumed session has a `number` already."""
        self.start = start
        self.game = start.new_game()
        self._journal = journal
        self._clock = clock
        self._clocks_saved_at: int | None = None
        self._append = append
        self._number = number
        self._unsaved: list[str] = []
        self._has_events = number is not None

    def record(self, event: list[str]) -> "list[Turn]":
        """Applies the event to the game and saves it. Returns the turns that it completes."""
        turns = self.game.apply(event)
        self._has_events = True
        self._queue_clocks()
        self._queue(event)
        self.flush()
        return turns

    def end(self) -> None:
        if self._has_events:
            self._queue([records.END])
            self.flush()

    def is_saved(self) -> bool:
        return not self._unsaved

    def flush(self) -> bool:
        """Writes the unsaved events, in order. Returns True if none is left."""
        unsaved = self._unsaved
        if len(unsaved) > _MOST_UNSAVED:
            return False  # later events were dropped, so these would not match the scores that were shown
        while unsaved:
            number, data, count = self._number, b"", 0
            if number is None:
                # The start record is saved with the first event, so a game nobody plays leaves no trace.
                number = self._journal.end
                data = records.encode(number, self.start.event())
            while count < len(unsaved) and (not count or len(data) < records.MAX_LINE):
                data += records.encode(number, [unsaved[count]])
                count += 1
            if not self._append(number, data):
                return False
            self._number = number
            del unsaved[:count]
        return True

    def _queue_clocks(self) -> None:
        """Dates the events that follow, as a game may be carried on, or left switched on, for days."""
        seconds, saved_at = self._clock.seconds(), self._clocks_saved_at
        if saved_at is None or abs(seconds - saved_at) >= _SECONDS_BETWEEN_CLOCK_RECORDS:
            self._clocks_saved_at = seconds
            now = self._clock.now()
            self._queue(
                [records.CLOCKS, str(self._clock.uptime()), match.NOTHING if now is None else str(now)]
            )

    def _queue(self, event: list[str]) -> None:
        if len(self._unsaved) <= _MOST_UNSAVED:
            self._unsaved.append(" ".join(event))


class Recorder:
    """Begins and resumes sessions, and tracks whether the box is able to save them."""

    def __init__(
        self, journal: "Journal", settings: "Settings", clock: "Clock", before_write: "Callable[[], None]"
    ) -> None:
        self.current: OpenSession | None = None  # the game in play, whose events `retry_saving` will write
        self.may_have_room = False  # a sync has happened since the last `retry_saving`
        self._journal = journal
        self._settings = settings
        self._clock = clock
        self._before_write = before_write
        self._is_saving = True

    def begin(self, game: str, players: list[str], extras: "dict[str, str] | None" = None) -> OpenSession:
        """Begins a game under the box's settings. `extras` adds to them, or overrides them."""
        options = self._settings.values.copy()
        options.update(extras or {})
        start = records.Start(game, players, options, self._clock.uptime(), self._clock.now())
        return OpenSession(start, self._journal, self._clock, self._append)

    def unfinished(self) -> "tuple[int, records.Start] | None":
        """The last session's number and start record, if it never ended and this version can play it."""
        last = self._journal.last_record()
        if last and last[1][0] != records.END:
            for number, event in self._journal.records_from(last[0]):
                try:
                    start = records.read_start(event)
                except ValueError:
                    break
                return (number, start) if all_known(start.options) else None
        return None

    def resume(self, number: int, start: records.Start, on_progress: "Callable[[int], None]") -> OpenSession:
        """Replays a session from the log. During a long replay, `on_progress` is given percentages."""
        session, reported_at = OpenSession(start, self._journal, self._clock, self._append, number), number

        def on_position(position: int) -> None:
            nonlocal reported_at
            if position - reported_at >= _BYTES_BETWEEN_PROGRESS_REPORTS:
                reported_at = position
                on_progress(100 * (position - number) // (self._journal.end - number))

        for _, event in self._journal.records_from(number, on_position):
            try:
                session.game.apply(event)
            except ValueError:
                pass  # the start, the clocks, or an event that is illegal because the one before was damaged
        return session

    def end_unfinished(self) -> None:
        """Ends the last session, if it is unfinished, without replaying it."""
        if unfinished := self.unfinished():
            self._journal.append(unfinished[0], records.encode(unfinished[0], [records.END]))

    def box_id(self) -> str:
        return self._journal.box_id()

    def is_saving(self) -> bool:
        """False from a failed write until a later write or `retry_saving` succeeds."""
        return self._is_saving

    def note_room(self) -> None:
        self.may_have_room = True

    def retry_saving(self) -> bool:
        """Returns True if the box was not saving, and now is."""
        self.may_have_room = False
        if self._is_saving or not self._journal.room():
            return False
        self._is_saving = self.current.flush() if self.current else True
        return self._is_saving

    def _append(self, number: int, data: bytes) -> bool:
        self._before_write()
        self._is_saving = self._journal.append(number, data)
        return self._is_saving
