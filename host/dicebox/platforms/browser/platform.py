"""The `Platform` of dicebox.html."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path

from dicebox.common.languages import _
from dicebox.platforms.browser import shell
from dicebox.platforms.browser.box_task import BoxTask
from dicebox.platforms.browser.serial import VIRTUAL, WebPorts
from dicebox.platforms.browser.stored_flash import STATE, StoredFlash
from dicebox.platforms.data_folder.working_copy import Listener, WorkingCopy
from dicebox.platforms.protocol import NoFolder
from dicebox.virtual.box import VirtualBox
from dicebox.virtual.live import STEP_S, LiveBox

_NOT_STORED = ("classes", "seated")  # a class's label may be a name, and the next sync sends it again


class Browser:
    icon, can_quit = None, False
    max_data_bytes: int | None = (
        200_000_000  # for a Chromebook with 4 GB; benchmarks/tab_memory.py measures it
    )

    def __init__(self, listener: Listener) -> None:
        self.home = Path("/data")  # in the worker's memory
        self.ports = WebPorts()
        self.data = WorkingCopy(self.home, self.now, listener)

    @property
    def no_folder(self) -> NoFolder | None:
        if self.data.state.folder is not None:
            return None
        had_folder, name = shell.call("earlierVisit")
        return NoFolder(had_folder, name if isinstance(name, str) else None)

    def now(self) -> float:
        return time.time()

    def persist(self, is_only_copy: bool = False) -> None:
        self.data.persist(is_only_copy)

    def offer_file(self, path: Path) -> str:
        shell.download(f"dicebox-{path.name}", [path.read_bytes()])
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

    @cached_property
    def _flash(self) -> StoredFlash:
        return StoredFlash(shell.call("storedFlash"), partial(shell.call, "storeFlash"), _NOT_STORED)

    @contextmanager
    def live_box(self) -> Iterator[LiveBox]:
        shell.call("noteVirtualBoxSynced", False)
        with VirtualBox(self.home, STATE, launch=partial(BoxTask, self._flash.save)) as box:
            live = self.ports.live_box = LiveBox(box, VIRTUAL, _)
            try:
                with self.repeating(live.advance_clock, STEP_S):
                    yield live
            finally:
                self.ports.live_box = None
