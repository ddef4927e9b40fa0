"""A virtual box that runs in real time, for a person to play."""

import threading
import time
from contextlib import suppress

from dicebox.errors import Problem
from dicebox.virtual.box import VirtualBox
from dicebox.virtual.typist import Typist

STEP_S = 0.02
_LONGEST_SLEEP_S = 600
_SHORTEST_PRESS_MS = 45


class LiveBox:
    """Its platform calls `advance_clock` every STEP_S."""

    def __init__(self, box: VirtualBox, port: str) -> None:
        self.port = port
        self._box = box
        self._typist = Typist(box)
        self._lock = threading.Lock()
        self._last_s = time.time()  # unlike the monotonic clock, this counts a laptop's sleep
        self._owed_us = 0  # how far the box's clock is behind

    def switch(self, name: str, down: bool) -> None:
        with self._lock:
            if down and not self._typist.takes(name):
                return
            self._box.do("switch", name, down)
            # A click can be quicker than any finger, and would pass for contact bounce.
            self._box.wait(_SHORTEST_PRESS_MS)

    def type(self, sign: str) -> str:
        """Takes a key from the computer's keyboard. Returns a hint for the player, or nothing."""
        with self._lock:
            return self._typist.type(sign)

    def shake(self) -> None:
        with self._lock:
            self._box.do("move", "shake", False)

    def reboot(self) -> None:
        with self._lock:
            self._box.reboot()

    def view(self) -> tuple[bytes, str]:
        """Its pixels, and its screen as text."""
        with self._lock:
            return self._box.pixels(), self._box.screen

    def exchange(self, data: bytes) -> bytes:
        with self._lock:
            return self._box.exchange(data)

    def advance_clock(self) -> None:
        passed_s, self._last_s = time.time() - self._last_s, time.time()
        with suppress(Problem), self._lock:  # whoever next looks at the box is told that it has stopped
            if abs(passed_s) > _LONGEST_SLEEP_S:
                self._box.reboot()  # or its clock would be wrong by as much
            else:
                self._owed_us += int(max(0, passed_s) * 1e6)
            if self._owed_us >= 1000:
                before = self._box.do("wait", 0)["now_us"]
                self._owed_us -= max(0, self._box.do("wait", self._owed_us // 1000)["now_us"] - before)
