"""Starts a virtual box in another process, and sends it commands. Its clock runs only during a command."""

import json
import os
import threading
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from dicebox import boards
from dicebox.common import paths
from dicebox.common.errors import Problem
from dicebox.virtual import cable, folders
from dicebox.virtual.process import Process, Subprocess
from dicebox.virtual.sim.flash import PICO_BLOCKS

BUTTONS = ("ROLL", "LEFT", "RIGHT", "OK", "BACK")
# Every virtual box has a Pico's flash. The firmware runs from the laptop's disk, so its blocks are left out.
FREE_BLOCKS = PICO_BLOCKS - 30
_SAMPLES_AT_ONCE = 200
# The box counts a quick second OK or ROLL as part of the first.
_COUNTED_ONCE = {"OK": "OK", "#": "OK", "D": "OK", "ROLL": "ROLL", "A": "ROLL"}
_DELIBERATE_PRESS_US = 375_000
_RELEASE_MS = 25  # for the box to see that the button has come up


class Where(NamedTuple):
    """What a box is showing, for programs to read. See `Screen` and `Ui.where` in the firmware."""

    id: str
    subject: str
    picked: str
    game: str
    player: str


class VirtualBox:
    """A box stays the `board` that it was last given, and is a Pico at first.

    `parts` is passed to sim.rig.Rig. `erase_ms`, the time a flash erase takes, needs MicroPython.
    """

    def __init__(
        self,
        home: Path,
        state: Path | None = None,
        micropython: str | None = None,
        *,
        board: boards.BoardModel | None = None,
        seed: int | str | None = None,
        parts: dict[str, Any] | None = None,
        erase_ms: int = 0,
        first_tick_ms: int = 0,
        blocks: int = FREE_BLOCKS,
        launch: Callable[[], Process] | None = None,
    ) -> None:
        self.home = home
        self.parts = parts or {}
        self.serial_output = b""
        self.reply: dict[str, Any] = {}
        self._launch = launch or partial(Subprocess, micropython)
        self._micropython = micropython
        self._seed, self._boots = seed, 0
        self._lock = threading.RLock()
        with ExitStack() as closers:
            self.state = closers.enter_context(folders.claim(home, state))
            flash = folders.flash(self.state, bool(micropython))
            self.board = folders.board(home, self.state, board)
            self._options = {
                "board": self.board.to_json(),
                "firmware": str(paths.FIRMWARE),
                "rules": str(paths.SHARED_RULES.parent),
                "languages": str(folders.languages(self.state)),
                "flash": str(flash),
                "blocks": blocks,
                "erase_ms": erase_ms,
                "first_tick_ms": first_tick_ms,
            }
            self._process = self._launch()
            closers.callback(self._power_off)
            self._boot()
            self._closers = closers.pop_all()

    def __enter__(self) -> "VirtualBox":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._closers.close()

    @property
    def screen(self) -> str:
        return str(self.reply["text"])

    @property
    def where(self) -> Where:
        return Where(**self.reply["where"])

    def pixels(self) -> bytes:
        return b64decode(self.do("look")["pixels"])

    def press(self, name: str) -> None:
        """Presses and lets go of a button or a key, and waits for the screen to come to rest."""
        self.pause_before(name)
        self.do("press", name)

    def pause_before(self, name: str) -> None:
        """Waits, if the box would otherwise take this press for the second half of a double press."""
        meaning = _COUNTED_ONCE.get(name)
        early_us = self._pressed_at_us + _DELIBERATE_PRESS_US - self.reply["now_us"]
        if meaning and meaning == self._last_meaning and early_us > 0:
            self.wait(_RELEASE_MS)
            self.do("skip", early_us // 1000)  # far quicker than simulating an idle box

    def shake(self) -> None:
        self.do("move", "shake", True)

    def play_recording(self, samples: list[tuple[int, ...]]) -> None:
        """Plays a recorded movement to the accelerometer, in pieces that fit MicroPython's heap."""
        for at in range(0, len(samples) - 1, _SAMPLES_AT_ONCE):
            piece = samples[at : at + _SAMPLES_AT_ONCE + 1]
            self.do("play_recording", [(t_ms - piece[0][0], *milli_g) for t_ms, *milli_g in piece])
        self.do("settle")

    def wait(self, duration_ms: int) -> None:
        self.do("wait", duration_ms)

    def reboot(self) -> None:
        """Cuts the power, and starts the box again."""
        with self._lock:
            self._power_off()
            self._process = self._launch()
            self._boot()

    def plug(self, listed: bool = False, kind: cable.Kind = cable.DEFAULT_KIND) -> str:
        """Gives the box a serial port, and returns its name. If `listed`, `dicebox sync` can find it."""
        port = self._closers.enter_context(cable.plugged(self.exchange, kind))
        if listed:
            self._closers.enter_context(folders.running(self.home).registered(port))
        return port

    def exchange(self, data: bytes = b"", laptop_reads: bool = True) -> bytes:
        """Sends bytes to the box's serial port, and returns all that the box has sent back."""
        with self._lock:
            self.do("serial", b64encode(data).decode(), laptop_reads)
            output, self.serial_output = self.serial_output, b""
            return output

    def do(self, *command: object) -> dict[str, Any]:
        """Any `do_` method of sim.remote.Remote."""
        match command:
            case ("press", str(name)) | ("switch", str(name), True):
                self._last_meaning = _COUNTED_ONCE.get(name)
                self._pressed_at_us = self.reply["now_us"]
        return self._send(command)

    def _send(self, message: object) -> dict[str, Any]:
        with self._lock:
            line = self._process.ask(json.dumps(message).encode() + b"\n")
            if not line.startswith(b'{"'):
                output = (line + self._process.end()).decode(errors="replace").strip()
                cure = "start it again"
                if self._micropython:
                    cure += f", and check that {self._micropython} is a MicroPython 1.29"
                raise Problem(
                    f"The virtual box stopped ({(output or 'no message').splitlines()[-1]})", cure
                ) from RuntimeError(output)
            self.reply = dict(json.loads(line.decode()))
            self.serial_output += b64decode(self.reply["serial"])
            if "error" in self.reply:
                raise Problem(self.reply["error"])
            return self.reply

    def _boot(self) -> None:
        self._boots += 1
        self._last_meaning, self._pressed_at_us = None, 0
        seed = None if self._seed is None else f"{self._seed}/{self._boots}"
        # The folder is the flash, so a copied folder must look like a flash on another chip.
        parts = {"unique_id": os.fsencode(self.state.resolve()).hex(), **self.parts}
        self._send({**self._options, "parts": parts, "seed": seed})

    def _power_off(self) -> None:
        with self._lock:
            self._process.end()
