"""A virtual box that keeps real time, for a person to play."""

import threading
import time
from pathlib import Path

from dicebox.virtual.box import VirtualBox
from dicebox.virtual.typist import Typist

_STEP_S = 0.02
_LONGEST_NAP_S = 600
_SHORTEST_PRESS_MS = 45


class ThreadedBox:
    def __init__(self, home: Path, state: Path | None = None, micropython: str | None = None) -> None:
        self._box = VirtualBox(home, state, micropython)
        self._typist = Typist(self._box)
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_time, daemon=True)
        self.port = self._box.plug(listed=True)
        self._thread.start()

    def __enter__(self) -> "ThreadedBox":
        return self

    def __exit__(self, *error: object) -> None:
        self._closing.set()
        self._thread.join()
        self._box.close()

    def switch(self, name: str, down: bool) -> None:
        with self._lock:
            if down and not self._typist.takes(name):
                return
            self._box.do("switch", name, down)
            # A click can be quicker than any finger, and would pass for contact bounce.
            self._box.wait(_SHORTEST_PRESS_MS)

    def type(self, sign: str) -> str:
        with self._lock:
            return self._typist.type(sign)

    def shake(self) -> None:
        self._box.do("move", "shake", False)

    def reboot(self) -> None:
        self._box.reboot()

    def view(self) -> tuple[bytes, str]:
        with self._lock:
            return self._box.pixels(), self._box.screen

    def _keep_time(self) -> None:
        last, owed_us = time.time(), 0  # unlike the monotonic clock, this one counts a laptop's sleep
        while not self._closing.wait(_STEP_S):
            passed_s, last = time.time() - last, time.time()
            if abs(passed_s) > _LONGEST_NAP_S:
                self._box.reboot()  # or its clock would be wrong by as much
            else:
                owed_us += int(max(0, passed_s) * 1e6)
            if owed_us >= 1000:
                with self._lock:
                    before = self._box.do("wait", 0)["now_us"]
                    owed_us -= max(0, self._box.do("wait", owed_us // 1000)["now_us"] - before)
