"""The platform of a laptop with Python: serial ports, threads, processes and a data folder.

Every command creates one, so its parts are imported only when they are first used.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dicebox.boards import BoardModel
    from dicebox.install.board_ports import BoardPorts
    from dicebox.platforms.protocol import Icon
    from dicebox.virtual.live import LiveBox


class Desktop:
    can_quit = True
    start_up_s = 5  # after a double click, how long the second process waits for the first to have a port
    no_folder = None
    max_data_bytes: int | None = None

    def __init__(self, home: Path) -> None:
        self.home = home

    @cached_property
    def ports(self) -> "BoardPorts":
        from dicebox.platforms.desktop.usb import UsbPorts

        return UsbPorts(self.home)

    @cached_property
    def icon(self) -> "Icon":
        from dicebox.platforms.desktop.icon import DesktopIcon

        return DesktopIcon(self.home)

    def now(self) -> float:
        return time.time()

    def begin(self, work: Callable[[], None]) -> None:
        threading.Thread(target=work, daemon=True).start()

    @contextmanager
    def repeating(self, work: Callable[[], None], every_s: float) -> Iterator[None]:
        import logging

        def repeat() -> None:
            while not stopping.wait(every_s):
                try:
                    work()
                except Exception:  # an error with one box must not stop the others from syncing
                    logging.getLogger(__name__).exception("Background work failed")

        stopping = threading.Event()
        thread = threading.Thread(target=repeat, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()

    @contextmanager
    def live_box(
        self, state: Path | None = None, micropython: str | None = None, board: "BoardModel | None" = None
    ) -> Iterator["LiveBox"]:
        from dicebox.common.languages import _
        from dicebox.virtual.box import VirtualBox
        from dicebox.virtual.live import STEP_S, LiveBox

        with VirtualBox(self.home, state, micropython, board=board) as box:
            live = LiveBox(box, box.plug(listed=True), _)
            with self.repeating(live.advance_clock, STEP_S):
                yield live

    def persist(self, is_only_copy: bool = False) -> None:
        """Nothing to do: SQLite writes straight to the teacher's own file."""

    def offer_file(self, path: Path) -> str:
        return str(path)

    def show(self, address: str) -> None:
        import webbrowser

        from dicebox.platforms.desktop.secret import for_command_line

        link = for_command_line(address, self.home)
        # Some browsers do not return until they are closed.
        opening = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
        opening.start()
        opening.join(3)
