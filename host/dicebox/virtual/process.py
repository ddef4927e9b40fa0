"""The child process that runs a virtual box's firmware. One line of JSON goes in, and one comes out."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from dicebox.common.errors import Problem

_LAUNCH = "import sys; sys.path.insert(0, sys.argv[1]); from sim.launcher import run; run()"


class Process(Protocol):
    def ask(self, line: bytes) -> bytes: ...

    def end(self) -> bytes:
        """Kills the process, as a power cut would. Returns any output that was not yet read."""


class Subprocess:
    def __init__(self, micropython: str | None) -> None:
        interpreter = _interpreter(micropython)
        try:
            self._child = subprocess.Popen(
                [*interpreter, "-c", _LAUNCH, str(Path(__file__).parent)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # a Ctrl-C in the terminal is for the laptop's program
            )
        except OSError as error:
            raise Problem(
                f"Cannot run {interpreter[0]} ({error.strerror})",
                "give --micropython a MicroPython 1.29 that was built for this computer",
            ) from error

    def ask(self, line: bytes) -> bytes:
        assert self._child.stdin and self._child.stdout
        if self._child.stdout.closed:
            return b""
        with suppress(OSError):
            self._child.stdin.write(line)
            self._child.stdin.flush()
        reply: bytes = self._child.stdout.readline()
        if not reply.startswith(b'{"'):
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(2)  # for the rest of its traceback
        return reply

    def end(self) -> bytes:
        unread = b""
        with suppress(OSError, ValueError), self._child:
            self._child.kill()
            unread = self._child.stdout.read() if self._child.stdout else b""
        return unread


def _interpreter(micropython: str | None) -> list[str]:
    if not micropython:
        # In a venv on Windows, sys.executable is a launcher, and killing it would leave Python running.
        return [getattr(sys, "_base_executable", sys.executable), "-I"]
    if found := shutil.which(micropython):
        return [found]
    raise Problem(
        f"There is no program {micropython}", "give the path of MicroPython 1.29, or leave --micropython out"
    )
