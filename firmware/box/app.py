"""Creates the firmware's objects, connects them, and restarts the home screen after a crash."""

import io
import sys
import time

from box import flash, old_files
from box.clock import Clock
from box.commands import Commands, GoHome
from box.event_loop import EventLoop
from box.flows import home
from box.journal import Journal
from box.link import LinkServer
from box.session import Recorder
from box.settings import Settings
from box.ui.ui import Ui, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from box.board import Board


class App:
    def __init__(self, connect: "Callable[[], Board]") -> None:
        """`connect()` sets up the hardware."""
        self._settings = settings = Settings()
        self._board = board = connect()
        board.configure(settings.values)
        settings.on_change = board.configure
        old_files.convert()
        clock = Clock(board)
        journal = Journal(board.random_bytes, board.chip_id, board.flash_sectors)
        # A flash write stops the program, which would leave a note of the buzzer's tune stuck on.
        self._recorder = recorder = Recorder(journal, settings, clock, before_write=board.silence)
        self.view = View()
        commands = Commands(journal, settings, clock, board, self.view, on_stored=recorder.note_room)
        loop = EventLoop(board, clock, LinkServer(commands.run, commands.after_reply), recorder)
        self._ui = Ui(board, self.view, loop.next_press, recorder.is_saving)

    def run(self) -> None:
        crashed, game = False, ""
        while True:
            try:
                home.run(self._ui, self._settings, self._recorder, crashed, game)
            except GoHome as leaving:
                crashed, game = False, leaving.args[0]
                self._recorder.end_unfinished()
            except Exception as error:  # not KeyboardInterrupt, which the installer uses to stop the program
                crashed, game = True, ""
                _save_traceback(error)
                time.sleep_ms(100)
            finally:
                self._board.silence()


def _save_traceback(error: Exception) -> None:
    text = io.StringIO()
    sys.print_exception(error, text)
    try:
        flash.write(flash.CRASH, text.getvalue()[-2000:].encode())
    except OSError:
        pass  # the box must stay usable even if the flash cannot be written
