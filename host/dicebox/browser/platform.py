"""What the page needs from a computer, as a browser can give it."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dicebox.browser import box_worker, page
from dicebox.browser.data_file import DataFile
from dicebox.browser.serial import VIRTUAL, WebPorts
from dicebox.virtual.box import VirtualBox
from dicebox.virtual.live import STEP_S, LiveBox


class Browser:
    icon, can_quit = None, False

    def __init__(self) -> None:
        self.home = Path("/data")  # in the worker's memory
        self.ports = WebPorts()
        self.file = DataFile(self.home)

    def now(self) -> float:
        return time.time()

    def persist(self, is_only_copy: bool = False) -> None:
        self.file.persist(is_only_copy)

    def hand_over(self, path: Path) -> str:
        page.call("download", f"dicebox-{path.name}", path.read_bytes())
        return f"dicebox-{path.name} in your downloads"

    def begin(self, work: Callable[[], None]) -> None:
        asyncio.get_event_loop().call_soon(work, context=contextvars.Context())

    @contextmanager
    def repeating(self, work: Callable[[], None], every_s: float) -> Iterator[None]:
        def repeat() -> None:
            while is_wanted:
                try:
                    work()
                except Exception:
                    logging.getLogger(__name__).exception("Background work failed")
                time.sleep(every_s)

        is_wanted = True
        self.begin(repeat)
        try:
            yield
        finally:
            is_wanted = False

    @contextmanager
    def live_box(self) -> Iterator[LiveBox]:
        with VirtualBox(self.home, box_worker.STATE, launch=box_worker.BoxWorker) as box:
            live = self.ports.live_box = LiveBox(box, VIRTUAL)
            with self.repeating(live.keep_time, STEP_S):
                yield live
