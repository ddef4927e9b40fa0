"""Runs a virtual box's firmware in a browser, which has no processes, as a second task in this interpreter.

The firmware replaces modules such as `time` and `os`, and changes the working folder. So the two tasks take
turns, and at each change of turn they swap what a process would have had to itself.
"""

import asyncio
import contextvars
import io
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import js_shell
from pyodide.ffi import run_sync


class BoxTask:
    """It implements virtual.process.Process. `before_reply` is called before each reply is passed on."""

    def __init__(self, before_reply: Callable[[], object] = lambda: None) -> None:
        self._before_reply = before_reply
        self._pipe = _Pipe(self._next_line)
        self._line = js_shell.deferred()
        self._reply = js_shell.deferred()
        self._has_started = self._has_ended = False
        # The firmware unloads parts of shared_rules, so it imports a copy of its own.
        self._modules = {
            name: module for name, module in sys.modules.items() if not name.startswith("shared_rules")
        }
        self._path = [str(Path(__file__).parents[2] / "virtual"), *sys.path]
        self._folder = "/"
        self._streams = (self._pipe, self._pipe)
        asyncio.get_event_loop().call_soon(self._run, context=contextvars.Context())

    def ask(self, line: bytes) -> bytes:
        if self._has_ended:
            return b""
        if not self._has_started:
            self._has_started = True
            run_sync(self._reply.promise)  # until the firmware asks for its first line
        self._reply = js_shell.deferred()
        self._line.resolve(line.decode())
        reply: str = run_sync(self._reply.promise)
        self._before_reply()
        return reply.encode()

    def end(self) -> bytes:
        return self.ask(b"")

    def _run(self) -> None:
        self._swap()
        try:
            __import__("sim.launcher").launcher.run()
        except SystemExit:
            pass
        except Exception:
            traceback.print_exc(file=self._pipe)
        finally:
            self._swap()
            self._has_ended = True
            self._reply.resolve(self._pipe.getvalue())

    def _next_line(self, reply: str) -> str:
        self._swap()
        self._line = js_shell.deferred()
        self._reply.resolve(reply)
        line: str = run_sync(self._line.promise)
        self._swap()
        return line

    def _swap(self) -> None:
        modules, self._modules = self._modules, dict(sys.modules)
        sys.modules.clear()  # the interpreter holds on to this dict, so it cannot be replaced
        sys.modules.update(modules)
        sys.path[:], self._path = self._path, list(sys.path)
        (sys.stdin, sys.stdout), self._streams = self._streams, (sys.stdin, sys.stdout)
        folder, self._folder = self._folder, os.getcwd()
        os.chdir(folder)


class _Pipe(io.StringIO):
    """The firmware's standard input and output. To read a line, it hands over what it has written."""

    def __init__(self, next_line: Callable[[str], str]) -> None:
        super().__init__()
        self._next_line = next_line

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return self._next_line(written)
