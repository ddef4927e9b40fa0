"""The loop that runs while the box waits for a press. It also answers the laptop and blanks the display."""

import gc
import time

from box.ui.ui import REDRAW
from shared_rules import i18n

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.board import Board
    from box.clock import Clock
    from box.link import LinkServer
    from box.session import Recorder

_BLANK_AFTER_S = 5 * 60
_SLEEP_MS = 2
_GAP_FILLERS = 1000  # of 16 bytes each


class EventLoop:
    def __init__(self, board: "Board", clock: "Clock", link: "LinkServer", recorder: "Recorder") -> None:
        self._board = board
        self._clock = clock
        self._link = link
        self._recorder = recorder
        self._last_press_s = 0
        self._display_on = True

    def next_press(self, timeout_ms: "int | None") -> "str | None":
        """Returns a button's name, a digit, "SHAKE" or REDRAW. Returns None if the time runs out."""
        began, collected, language = time.ticks_ms(), False, i18n.language
        while timeout_ms is None or time.ticks_diff(time.ticks_ms(), began) < timeout_ms:
            press, now_s = self._board.poll(), self._clock.uptime()
            if press:
                self._last_press_s = now_s
                if self._display_on:  # otherwise the press only wakes the display
                    return press
            if self._display_on != (now_s - self._last_press_s < _BLANK_AFTER_S):
                self._display_on = not self._display_on
                self._board.set_display_on(self._display_on)
            if not collected:
                collected = True
                gc.collect()  # takes about 20 ms, which nobody notices while reading a new screen
                if timeout_ms is None:  # otherwise a game may be about to load, which should go in the gaps
                    _fill_gaps()
            time.sleep_ms(0 if self._link.poll() else _SLEEP_MS)
            if language != i18n.language or (self._recorder.may_have_room and self._recorder.retry_saving()):
                return REDRAW
        return None


def _fill_gaps() -> None:
    """Fills the heap's first gaps with garbage, which makes the next screen about a sixth quicker.

    MicroPython starts each search for memory at the first gap, however small. A screen needs 200 searches.
    """
    all(zip(range(_GAP_FILLERS)))  # a tuple for each number, made without a slow Python loop
