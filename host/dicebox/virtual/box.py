"""A virtual box, driven from the laptop. Its time passes only when it is told to do something."""

import json
import os
import shutil
import subprocess
import sys
import threading
from base64 import b64decode, b64encode
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from dicebox import paths
from dicebox.errors import Problem
from dicebox.virtual import cable, folders
from dicebox.virtual.sim.flash import PICO_BLOCKS

BUTTONS = ("ROLL", "LEFT", "RIGHT", "OK", "BACK")
# The firmware runs from the laptop's disk, so the blocks that it would take are left out.
FREE_BLOCKS = PICO_BLOCKS - 75
_LAUNCH = "import sys; sys.path.insert(0, sys.argv[1]); from sim.launcher import run; run()"


class Where(NamedTuple):
    """A box's place, in words that are for programs. See `Screen` and `Ui.where` in the firmware."""

    id: str
    subject: str
    picked: str
    game: str
    player: str


class VirtualBox:
    """`parts` is as for sim.rig.Rig. `erase_ms`, what a flash erase costs, needs MicroPython."""

    def __init__(
        self,
        home: Path,
        state: Path | None = None,
        micropython: str | None = None,
        *,
        seed: int | str | None = None,
        parts: dict[str, Any] | None = None,
        erase_ms: int = 0,
        first_tick_ms: int = 0,
        blocks: int = FREE_BLOCKS,
    ) -> None:
        self.home = home
        self.parts = parts or {}
        self.serial_output = b""
        self.reply: dict[str, Any] = {}
        self._interpreter = _interpreter(micropython)
        self._seed, self._boots = seed, 0
        self._lock = threading.RLock()
        with ExitStack() as closers:
            self.state = closers.enter_context(folders.claim(home, state))
            self._options = {
                "firmware": str(paths.FIRMWARE),
                "rules": str(paths.SHARED_RULES.parent),
                "flash": str(folders.flash(self.state, bool(micropython))),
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
        self.do("press", name)

    def shake(self) -> None:
        self.do("move", "shake", True)

    def wait(self, duration_ms: int) -> None:
        self.do("wait", duration_ms)

    def reboot(self) -> None:
        """A power cut."""
        with self._lock:
            self._power_off()
            self._process = self._launch()
            self._boot()

    def plug(self, listed: bool = False, kind: cable.Kind = cable.USUAL) -> str:
        """Gives it a serial port, and returns the port's name. `dicebox sync` finds a listed one unasked."""
        port = self._closers.enter_context(cable.plugged(self.exchange, kind))
        if listed:
            self._closers.enter_context(folders.running(self.home).pinned(port))
        return port

    def exchange(self, data: bytes = b"", laptop_reads: bool = True) -> bytes:
        """Sends bytes down the cable, and returns all that has come up it."""
        with self._lock:
            self.do("serial", b64encode(data).decode(), laptop_reads)
            output, self.serial_output = self.serial_output, b""
            return output

    def do(self, *command: object) -> dict[str, Any]:
        """Any `do_` method of sim.remote.Remote."""
        return self._send(command)

    def _send(self, message: object) -> dict[str, Any]:
        with self._lock:
            assert self._process.stdin and self._process.stdout
            with suppress(OSError):
                self._process.stdin.write(json.dumps(message).encode() + b"\n")
                self._process.stdin.flush()
            line = self._process.stdout.readline()
            if not line.startswith(b'{"'):
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(2)
                self._process.kill()
                last_words = (line + self._process.stdout.read()).decode(errors="replace").strip()
                cause = (last_words or "no message").splitlines()[-1]
                raise Problem(
                    f"The virtual box stopped under {self._interpreter[0]} ({cause})",
                    "start it again, and give --micropython only a MicroPython 1.29",
                ) from RuntimeError(last_words)
            reply: dict[str, Any] = json.loads(line.decode())
            self.reply = reply
            self.serial_output += b64decode(self.reply["serial"])
            if "error" in self.reply:
                raise Problem(self.reply["error"])
            return reply

    def _launch(self) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                [*self._interpreter, "-c", _LAUNCH, str(Path(__file__).parent)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # a Ctrl-C in the terminal is for the laptop's program
            )
        except OSError as error:
            raise Problem(
                f"Cannot run {self._interpreter[0]} ({error.strerror})",
                "give --micropython a MicroPython 1.29 that was built for this computer",
            ) from error

    def _boot(self) -> None:
        self._boots += 1
        seed = None if self._seed is None else f"{self._seed}/{self._boots}"
        # The folder is the flash, so a copy of it elsewhere is a flash on another chip.
        parts = {"chip": os.fsencode(self.state.resolve()).hex(), **self.parts}
        self._send({**self._options, "parts": parts, "seed": seed})

    def _power_off(self) -> None:
        with self._lock, suppress(OSError), self._process:
            self._process.kill()


def _interpreter(micropython: str | None) -> list[str]:
    if not micropython:
        return [sys.executable, "-I"]
    if found := shutil.which(micropython):
        return [found]
    raise Problem(
        f"There is no program {micropython}", "give the path of MicroPython 1.29, or leave --micropython out"
    )
