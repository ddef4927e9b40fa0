"""The box as a whole: its parts, the loop that runs whenever a flow waits, and recovery from a crash."""

import gc
import io
import sys
import time

from box import flash
from box.clock import Clock
from box.flows import home
from box.journal import Journal
from box.link import CRASH_FILE, Link
from box.settings import Settings
from box.ui.ui import SAVING_AGAIN, Ui

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from box.board import Board
    from box.session import Session

_BLANK_AFTER_S = 5 * 60
_REST_MS = 2


class App:
    def __init__(self, connect: "Callable[[dict[str, str]], Board]") -> None:
        self.settings = Settings()
        self.board = connect(self.settings.values)
        self.settings.on_change = self.board.configure
        self.clock = Clock(self.board)
        self.journal = Journal(self.board.random_bytes, self.board.chip_id)
        self.ui = Ui(self.board, self._next_press)
        self.session: Session | None = None  # the game that is being played
        self.may_have_room = False  # a laptop has just stored the log
        self.arriving = b""  # the pieces of a file that a laptop is sending
        self._link = Link(self)
        self._last_press_s = 0
        self._lit = True

    def run(self) -> None:
        crashed = False
        while True:
            try:
                home.run(self, crashed)
            except Exception as error:  # not KeyboardInterrupt, which must reach the prompt
                crashed = True
                _save_traceback(error)
                time.sleep_ms(100)
            finally:
                self.board.silence()

    def _next_press(self, timeout_ms: "int | None") -> "str | None":
        began, tidy = time.ticks_ms(), False
        while timeout_ms is None or time.ticks_diff(time.ticks_ms(), began) < timeout_ms:
            press, now_s = self.board.poll(), self.clock.uptime()
            if press:
                self._last_press_s = now_s
                if self._lit:
                    return press
            if self._lit != (now_s - self._last_press_s < _BLANK_AFTER_S):
                self._lit = not self._lit
                self.board.light(self._lit)
            if not tidy:
                tidy = True
                gc.collect()  # some 20 ms, best spent while the new screen is being read
            time.sleep_ms(0 if self._link.poll() else _REST_MS)
            if self.may_have_room:
                self.may_have_room = False
                if self.save_again():
                    return SAVING_AGAIN
        return None

    def save_again(self) -> bool:
        """True if the box was not saving, and now is."""
        if self.ui.saving or not self.journal.room():
            return False
        self.ui.saving = self.session.catch_up() if self.session else True
        return self.ui.saving


def _save_traceback(error: Exception) -> None:
    text = io.StringIO()
    sys.print_exception(error, text)
    try:
        flash.write(CRASH_FILE, text.getvalue()[-2000:].encode())
    except OSError:
        pass  # playing on matters more
