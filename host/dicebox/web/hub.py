"""The state that all requests share while the program runs. There is one teacher, so there are no cookies."""

import secrets
import threading
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from dicebox.common.errors import NotPersisted, Problem
from dicebox.platforms.protocol import Platform
from dicebox.store.connection import Store
from dicebox.store.database import open_store
from dicebox.sync import out_of_date
from dicebox.sync.sync import Synced, sync_box
from dicebox.sync.watcher import Watcher
from dicebox.virtual.live import LiveBox
from dicebox.web import size_limit
from dicebox.web.install_job import InstallJob

_MAX_UPLOADS = 4


class Notice(NamedTuple):
    text: str
    ok: bool = True
    undo: int | None = None  # the id of the edit, for an Undo button


class Upload(NamedTuple):
    name: str
    data: bytes


class Hub:
    def __init__(self, platform: Platform, box: LiveBox | None = None) -> None:
        self.platform, self.box = platform, box
        self.watcher = Watcher(platform.ports, self._open_store_for_sync, platform.persist)
        self.install: InstallJob | None = None  # until its result has been shown
        self.notices: list[Notice] = []  # for the next page that is shown
        self.refused: tuple[str, MultiDict[str, str]] | None = None  # a form's address, and what was typed
        self.uploads: dict[str, Upload] = {}  # in memory only: an export may hold passwords
        self.team_game = ""  # the address of an unfinished game of All-Play on the Projector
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

    def _open_store_for_sync(self) -> AbstractContextManager[Store]:
        size_limit.check_room_for_games(self.platform)
        return self.open_store()

    def try_to_persist(self) -> None:
        """For changes that are not the teacher's own work. The platform shows any failure itself."""
        with suppress(NotPersisted):
            self.platform.persist()

    def watch(self) -> None:
        """From now on, boxes sync by themselves."""
        with self._lock:
            if not self._is_watching:
                self._is_watching, every_s = True, self.platform.ports.timeouts.poll
                self._started_here.enter_context(self.platform.repeating(self._look_for_boxes, every_s))

    def _look_for_boxes(self) -> None:
        """A sync with no new games saves nothing, but a box's first one may bring changed settings."""
        before = {status.box for status in self.watcher.plugged.values()}
        self.watcher.poll()
        arrived = [
            status for status in self.watcher.plugged.values() if status.box and status.box not in before
        ]
        for status in arrived:
            if self.box and status.port == self.box.port:
                with self.open_store() as db:
                    out_of_date.note_virtual_box(db, status.box)
        if arrived:
            self.try_to_persist()

    def virtual_box(self) -> LiveBox:
        with self._lock:
            if not self.box:
                self.box = self._started_here.enter_context(self.platform.live_box())
            return self.box

    def sync_virtual_box(self) -> Synced:
        """If the box is not running, it is started just for this."""
        with self._lock, ExitStack() as stack:
            box = self.box or stack.enter_context(self.platform.live_box())
            with self.watcher.lock_ports(), self._open_store_for_sync() as db:
                synced = sync_box(db, self.platform.ports, box.port, self.platform.persist)
                out_of_date.note_virtual_box(db, synced.box)
        self.try_to_persist()  # the box's settings are stored after the sync's own save
        return synced

    @property
    def is_installing(self) -> bool:
        job = self.install
        return job is not None and job.running

    def begin_install(self, job: InstallJob) -> None:
        with self._lock:
            if not self.is_installing:
                self.install = job
                self.platform.begin(job.run)

    def take_notices(self) -> list[Notice]:
        notices, self.notices = self.notices, []
        return notices

    def cache_upload(self, upload: Upload) -> str:
        """Holds the file between the steps of an import, and returns its key."""
        key = secrets.token_hex(8)
        self.uploads = dict([*self.uploads.items(), (key, upload)][-_MAX_UPLOADS:])
        return key

    def cached_upload(self, key: str) -> Upload:
        if key not in self.uploads:
            raise Problem("That file is no longer open here", "choose it again")
        return self.uploads[key]
