"""Syncs each box when it is plugged in, and again every few seconds until it is unplugged."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from dicebox.common.errors import Advice, Problem
from dicebox.store import boxes
from dicebox.store.connection import Store
from dicebox.sync.link import NoReply
from dicebox.sync.ports import Ports, candidates
from dicebox.sync.sync import Persist, sync_box

LOCK_TIMEOUT_S = 9
_MAX_BACKOFF = 2


@dataclass
class PortStatus:
    """What the Boxes page shows about one port."""

    port: str
    due: float  # when to ask next
    box: str = ""  # its id, once it has answered
    new_turns: int = 0  # since it was plugged in
    since: int | None = None  # where in its log they begin
    notes: dict[Advice, None] = field(default_factory=dict)  # its syncs' messages, without repeats
    missed_replies: int = 0
    problem: Problem | None = None


class Watcher:
    def __init__(
        self, ports: Ports, open_store: Callable[[], AbstractContextManager[Store]], persist: Persist
    ) -> None:
        self.plugged: dict[str, PortStatus] = {}  # replaced whole, so that pages can read it without a lock
        self.is_stopping = False
        self._ports, self._open_store, self._persist = ports, open_store, persist
        self._lock = threading.Lock()

    @contextmanager
    def lock_ports(self) -> Iterator[None]:
        """The lock on all ports. Hold it to talk to a board, so that no sync starts meanwhile."""
        if not self._lock.acquire(timeout=LOCK_TIMEOUT_S):
            raise Problem("A board is being set up or synced", "let that finish, then try again")
        try:
            yield
        finally:
            self._lock.release()

    def sync_soon(self) -> None:
        """Makes every box due for a sync at once."""
        for plugged in self.plugged.values():
            plugged.due = 0

    def clear_notes(self, box: str | None = None) -> None:
        """Of one box or of all, after a change that may have made them untrue."""
        for plugged in self.plugged.values():
            if box in (None, plugged.box):
                plugged.notes = {}

    def poll(self) -> None:
        """Finds the ports, and syncs the boxes that are due. The page calls it about once a second."""
        # A new board is first asked at the next poll, so that it has time to start.
        soon = time.monotonic() + self._ports.timeouts.poll
        self.plugged = {
            port: self.plugged.get(port) or PortStatus(port, soon) for port in candidates(self._ports)
        }
        for plugged in self.plugged.values():
            if self.is_stopping or self._lock.locked():
                return
            if plugged.due <= time.monotonic():
                self._sync(plugged)

    def _sync(self, plugged: PortStatus) -> None:
        plugged.due = time.monotonic() + self._ports.timeouts.resync
        try:
            with self.lock_ports(), self._open_store() as db:
                synced = sync_box(db, self._ports, plugged.port, self._persist)
                arrival = boxes.latest_arrival(db, synced.box)
        except Problem as problem:
            plugged.problem = problem
            if isinstance(problem, NoReply):  # each try holds up the other boxes, so it is asked less often
                plugged.missed_replies += 1
                plugged.due += min(plugged.missed_replies, _MAX_BACKOFF) * self._ports.timeouts.resync
        else:
            if synced.box != plugged.box:  # another box may be on the same cable
                plugged.new_turns, plugged.notes, plugged.since = 0, {}, None
            if synced.new_turns and plugged.since is None:
                plugged.since = arrival
            plugged.box, plugged.problem, plugged.missed_replies = synced.box, None, 0
            plugged.new_turns += synced.new_turns
            plugged.notes = plugged.notes | dict.fromkeys(synced.notes)
