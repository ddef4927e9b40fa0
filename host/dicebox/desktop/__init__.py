"""The platform of a laptop with Python: serial ports, threads, processes and a data folder.

Every command makes one, so its parts are loaded only when they are first used.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dicebox.device.ports import Ports
    from dicebox.platform import Icon, LiveBox


class Desktop:
    def __init__(self, home: Path) -> None:
        self.home = home

    @cached_property
    def ports(self) -> "Ports":
        from dicebox.desktop.usb import UsbPorts

        return UsbPorts(self.home)

    @cached_property
    def icon(self) -> "Icon":
        from dicebox.desktop.icon import DesktopIcon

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
                except Exception:  # one box's surprise must not end syncing for all the others
                    logging.getLogger(__name__).exception("Background work failed")

        stopping, thread = threading.Event(), threading.Thread(target=repeat, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()

    def live_box(
        self, state: Path | None = None, micropython: str | None = None
    ) -> AbstractContextManager["LiveBox"]:
        from dicebox.desktop.live_box import ThreadedBox

        return ThreadedBox(self.home, state, micropython)

    def show(self, address: str) -> None:
        import webbrowser

        # Some browsers do not return until they are closed.
        opening = threading.Thread(target=webbrowser.open, args=(address,), daemon=True)
        opening.start()
        opening.join(3)
