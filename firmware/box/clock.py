"""The box's clock: seconds since power-on, and the date if a clock chip or a laptop has supplied it."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.board import Board


class Clock:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._counted_to = time.ticks_ms()
        self._seconds = 0
        self._powered_on_at: int | None = None

    def uptime(self) -> int:
        """Seconds since power-on.

        The event loop calls this often, so the tick counter's wrap does no harm.
        """
        elapsed_s = time.ticks_diff(time.ticks_ms(), self._counted_to) // 1000
        if elapsed_s:
            self._counted_to = time.ticks_add(self._counted_to, elapsed_s * 1000)
            self._seconds += elapsed_s
        return self._seconds

    def now(self) -> "int | None":
        """Unix time, or None if it is unknown."""
        if self._powered_on_at is None:
            return self._board.clock_time()
        return self._powered_on_at + self.uptime()

    def seconds(self) -> int:
        """A count that rises with the uptime, and jumps when the time is set. It never waits for the chip."""
        return (self._powered_on_at or 0) + self.uptime()

    def set(self, unix: int) -> None:
        self._powered_on_at = unix - self.uptime()
        self._board.set_clock(unix)
