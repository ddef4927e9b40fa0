"""A virtual box that runs in real time, for a person to play. Its page is web/static/virtual.js.

Each request from the page says when it happened, and the box's clock is first run up to that moment. So the
firmware sees the real time between two presses, however late they arrive.
"""

import threading
import time
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from dicebox.common.errors import Problem
from dicebox.virtual.box import BUTTONS, VirtualBox
from dicebox.virtual.typist import Typist

STEP_S = 0.02
_SWITCHES = (*BUTTONS, *"0123456789")
_LONGEST_SLEEP_S = 600
_PAGE_GONE_S = 3  # after this long with no request, `advance_clock` takes over from the page
_SHORTEST_PRESS_MS = 45
_MOST_SIMULATED_MS = 3000  # the rest of a pause is skipped, so that a hidden tab catches up at once


class BadRequest(ValueError):
    """The request is not one that the page sends."""


class LiveBox:
    """If it must run while no page shows it, call `advance_clock` every STEP_S.

    `gettext` translates the hints about typing.
    """

    def __init__(self, box: VirtualBox, port: str = "", gettext: Callable[[str], str] = str) -> None:
        self.port = port
        self._box = box
        self._typist = Typist(box, gettext)
        self._lock = threading.Lock()
        # Unlike the monotonic clock, time.time() counts a laptop's sleep, and the page can read it too.
        self._ran_to_s = time.time()
        self._last_request_s = 0.0
        self._owed_us = 0  # how far the box's clock is behind

    def answer(self, request: str, fields: Mapping[str, str]) -> dict[str, str]:
        """Handles one of the page's requests. The field `at` is its Unix time in ms, and defaults to now."""
        with self._lock:
            self._last_request_s = now_s = time.time()
            at_s = int(fields["at"]) / 1000 if fields.get("at", "").isdecimal() else now_s
            self._run_until(at_s if abs(now_s - at_s) < _LONGEST_SLEEP_S else now_s)
            if request == "view":
                return self._view()
            # The time that earlier input took is not made up for here, as that would shorten the next pause.
            self._owed_us = 0
            with self._counting_time():
                return {"said": self._take_input(request, fields)}

    @property
    def language(self) -> str:
        return str(self._box.reply["language"])

    def reboot(self) -> None:
        with self._lock:
            self._box.reboot()

    def exchange(self, data: bytes) -> bytes:
        with self._lock:
            return self._box.exchange(data)

    def advance_clock(self) -> None:
        with suppress(Problem), self._lock:  # whoever next looks at the box is told that it has stopped
            if abs(time.time() - self._last_request_s) > _PAGE_GONE_S:
                self._run_until(time.time())

    def _view(self) -> dict[str, str]:
        pixels = self._box.pixels()
        text = self._box.screen
        language = self.language
        mark = zlib.crc32(pixels + (text + language).encode())
        return {"mark": str(mark), "pixels": b64encode(pixels).decode(), "text": text, "language": language}

    def _take_input(self, request: str, fields: Mapping[str, str]) -> str:
        """Returns a hint for the player, or nothing."""
        if request == "type" and len(fields.get("sign", "")) == 1:
            return self._typist.type(fields["sign"])
        if request == "switch" and fields.get("name") in _SWITCHES:
            self._switch(fields["name"], fields.get("down") == "true")
        elif request == "shake":
            self._box.do("move", "shake", False)
        else:
            raise BadRequest(request)
        return ""

    def _switch(self, name: str, down: bool) -> None:
        if not down or self._typist.takes(name):
            self._box.do("switch", name, down)
            # A click can be quicker than any finger, and would pass for contact bounce.
            self._box.wait(_SHORTEST_PRESS_MS)

    def _run_until(self, moment_s: float) -> None:
        passed_s = moment_s - self._ran_to_s
        self._ran_to_s = moment_s
        if abs(passed_s) > _LONGEST_SLEEP_S:
            self._box.reboot()  # or its clock would be wrong by as much
            return
        self._owed_us += int(max(0, passed_s) * 1e6)
        owed_ms = self._owed_us // 1000
        with self._counting_time():
            if owed_ms > 0:
                self._box.wait(min(owed_ms, _MOST_SIMULATED_MS))
            if owed_ms > _MOST_SIMULATED_MS:
                self._box.do("skip", owed_ms - _MOST_SIMULATED_MS)

    @contextmanager
    def _counting_time(self) -> Iterator[None]:
        before_us = self._box.reply["now_us"]
        yield
        self._owed_us -= self._box.reply["now_us"] - before_us
