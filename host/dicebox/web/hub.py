"""What the pages share for as long as the program runs. There is one teacher, so there are no cookies."""

import secrets
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from dicebox.device.watcher import Watcher
from dicebox.errors import Problem
from dicebox.platform import Platform
from dicebox.store.connection import Store
from dicebox.store.database import open_store
from dicebox.virtual.live import LiveBox
from dicebox.web.job import Job

_UPLOADS_KEPT = 4


class Notice(NamedTuple):
    text: str
    ok: bool = True
    undo: int | None = None  # the edit that it tells of


class Upload(NamedTuple):
    name: str
    data: bytes


class Hub:
    def __init__(self, platform: Platform, box: LiveBox | None = None) -> None:
        self.platform, self.box = platform, box
        self.watcher = Watcher(platform.ports, self.open_store, platform.persist)
        self.jobs: dict[str, Job] = {}
        self.notices: list[Notice] = []  # for the next page that is shown
        self.refused: tuple[str, MultiDict[str, str]] | None = None  # a form's address, and what was typed
        self.uploads: dict[str, Upload] = {}  # in memory only: an export may hold passwords
        self.quitting = threading.Event()
        self._lock = threading.Lock()
        self._is_watching = False
        self._started_here = ExitStack()

    def __enter__(self) -> "Hub":
        return self

    def __exit__(self, *error: object) -> None:
        self.watcher.is_stopping = True
        self._started_here.close()

    @property
    def sample_home(self) -> Path:
        return self.platform.home / "sample"

    def open_store(self, home: Path | None = None) -> AbstractContextManager[Store]:
        return open_store(home or self.platform.home, self.platform.now)

    def watch(self) -> None:
        """From now on, boxes sync by themselves."""
        with self._lock:
            if not self._is_watching:
                self._is_watching, every_s = True, self.platform.ports.patience.look
                self._started_here.enter_context(self.platform.repeating(self.watcher.look, every_s))

    def virtual_box(self) -> LiveBox:
        with self._lock:
            if not self.box:
                self.box = self._started_here.enter_context(self.platform.live_box())
            return self.box

    def begin(self, name: str, work: Callable[[Job], None]) -> None:
        with self._lock:
            if name not in self.jobs or not self.jobs[name].running:
                self.jobs[name] = Job(work)
                self.platform.begin(self.jobs[name].run)

    def take_notices(self) -> list[Notice]:
        notices, self.notices = self.notices, []
        return notices

    def keep(self, upload: Upload) -> str:
        key = secrets.token_hex(8)
        self.uploads = dict([*self.uploads.items(), (key, upload)][-_UPLOADS_KEPT:])
        return key

    def kept(self, key: str) -> Upload:
        if key not in self.uploads:
            raise Problem("That file is no longer open here", "choose it again")
        return self.uploads[key]
