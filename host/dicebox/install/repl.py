"""Reads and writes a board's files through mpremote, which stops the board's program meanwhile.

mpremote calls its Python API unstable. Only this file uses it, and pyproject.toml pins the version.
"""

import ast
import hashlib
import io
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from mpremote.transport import TransportError, TransportExecError  # type: ignore[import-untyped]
from mpremote.transport_serial import SerialTransport  # type: ignore[import-untyped]

from dicebox.common.errors import Problem
from dicebox.common.long_tasks import Transfer, report
from dicebox.sync.ports import Ports, Stream
from shared_rules import wire

_CHUNK = 2048  # bytes in one request
_PIECE = 8 * _CHUNK  # bytes in the board's heap at once
_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
_INTERRUPT_AGAIN_S = 0.5
SOFT_RESET = b"\x04"  # at the ordinary prompt this runs main.py, and unlike a hard reset keeps the port

_HELPERS_ON_BOARD = """
import hashlib, os, sys
def walk(folder):
    for entry in os.ilistdir(folder or '.'):
        path = folder + entry[0]
        if entry[1] == 0x4000:
            yield path + '/'
            yield from walk(path + '/')
        else:
            yield path
def digest(path):
    total = hashlib.sha256()
    try:
        with open(path, 'rb') as file:
            while chunk := file.read(1024):
                total.update(chunk)
    except OSError:
        return None
    return total.digest()
def is_in_image():
    try:
        import rp2
        small, usual = rp2.Flash().ioctl(4, 0), rp2.Flash(start=0).ioctl(4, 0)
    except (ImportError, TypeError):
        return False
    return os.statvfs('/')[2] == small != usual
def save(path, mode, content, expected):
    if hashlib.sha256(content).digest() != expected:
        return False
    parts = path.split('/')
    for depth in range(1, len(parts)):
        try:
            os.mkdir('/'.join(parts[:depth]))
        except OSError as error:
            if error.errno != 17:
                raise
    with open(path, mode) as file:
        file.write(content)
    return True
"""


class NoMicroPython(Problem):
    """Has no cure of its own: the installer adds one that suits the board and the platform."""


class Repl:
    def __init__(self, port: str, transport: Any) -> None:
        self.port = port
        self._transport = transport
        self.run(_HELPERS_ON_BOARD)

    def run(self, code: str) -> None:
        self._call(self._transport.exec, code)

    def evaluate(self, expression: str) -> Any:
        return self._call(
            lambda: ast.literal_eval(self._transport.eval(f"repr({expression})", False).decode())
        )

    def micropython_version(self) -> tuple[int, ...]:
        return tuple(self.evaluate("sys.implementation.version[:3]"))

    def mpy_version(self) -> int:
        """0 if this MicroPython cannot import compiled modules."""
        return int(self.evaluate("getattr(sys.implementation, '_mpy', 0) & 0xFF"))

    def machine(self) -> str:
        """Such as `Raspberry Pi Pico W with RP2040`."""
        return str(self.evaluate("getattr(sys.implementation, '_machine', '') or os.uname().machine"))

    def is_in_image(self) -> bool:
        """True if a dragged image has not mounted the box's files, so that its own show instead."""
        return bool(self.evaluate("is_in_image()"))

    def suited_region(self) -> tuple[int, int] | None:
        """Where a dragged image found that this board should keep its files. See firmware/regions.py."""
        region = self.evaluate("globals().get('suited_region')")
        return (region[0], region[1]) if region else None

    def paths(self) -> list[str]:
        """Every file and folder. A folder ends in a slash, and comes before what it holds."""
        return sorted(self.evaluate("list(walk(''))"))

    def holds(self, path: str, content: bytes) -> bool:
        return bool(self.evaluate(f"digest({path!r})") == hashlib.sha256(content).digest())

    def read(self, path: str) -> bytes:
        content = bytes(self._call(self._transport.fs_readfile, path, _CHUNK))
        self._verify(path, content)
        return content

    def write(self, path: str, content: bytes) -> None:
        """Writes the file in pieces, each of which is checked in the board's heap first.

        A file of one piece, such as main.py, is replaced atomically, though a power cut may leave a new one
        empty: littlefs keeps the old content until the file is closed. Renaming a temporary file would be
        less safe, as a power cut during a rename can hide other files.
        """
        for start in range(0, len(content) or 1, _PIECE):
            report(Transfer(start, len(content)))
            piece = content[start : start + _PIECE]
            mode = "ab" if start else "wb"
            self.run(f"piece = None\npiece = bytearray({len(piece)})")
            for at in range(0, len(piece), _CHUNK):
                chunk = piece[at : at + _CHUNK]
                self.run(f"piece[{at}:{at + len(chunk)}] = {chunk!r}")
            if not self.evaluate(f"save({path!r}, {mode!r}, piece, {hashlib.sha256(piece).digest()!r})"):
                break
        self._verify(path, content)

    def remove(self, path: str) -> None:
        self.evaluate(f"os.rmdir({path[:-1]!r})" if path.endswith("/") else f"os.remove({path!r})")

    def error_from_main(self) -> str:
        """Runs a main.py that is known to fail, and returns the end of its traceback."""
        _, traceback = self._call(self._transport.exec_raw, "import main")
        return " ".join(line.strip() for line in traceback.decode(errors="replace").splitlines()[-2:])

    def _verify(self, path: str, content: bytes) -> None:
        if not self.holds(path, content):
            raise Problem(
                f"A file was damaged on its way to or from the board on {self.port}",
                "install again with another cable, and if that fails too, use another board",
            )

    def _call(self, action: Any, *arguments: object) -> Any:
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints what it did not expect
                return action(*arguments)
        except (TransportError, OSError, SyntaxError, ValueError) as error:
            raise self._explain(error) from error

    def _explain(self, error: Exception) -> Problem:
        said = error.error_output.strip().splitlines()[-1] if isinstance(error, TransportExecError) else ""
        if said == "OSError: 28" or getattr(error, "errno", None) == 28:
            return Problem(
                f"The board on {self.port} has no room for the new program",
                "use Thonny to remove any other program's files from its data folder, then install again",
            )
        if said:
            return Problem(f"The board on {self.port} failed ({said})", "plug it in afresh and install again")
        return Problem(
            f"The board on {self.port} stopped answering",
            "plug it in afresh and install again; its games and settings are safe",
        )


def at_prompt(heard: bytes) -> bool:
    """Whether what came back from a request is the echo of MicroPython's prompt."""
    return wire.REQUEST.encode() in heard


class _AsSerial:
    """Adapts a Stream to the three methods of pyserial's Serial that mpremote uses."""

    def __init__(self, stream: Stream, timeout_s: float) -> None:
        self.write = stream.write
        self._stream, self._timeout_s = stream, timeout_s
        self._unread = bytearray()

    def inWaiting(self) -> int:
        self._unread += self._stream.read(wait=False)
        return len(self._unread)

    def read(self, count: int) -> bytes:
        give_up = time.monotonic() + self._timeout_s
        while len(self._unread) < count and time.monotonic() < give_up:
            self._unread += self._stream.read()
        data = bytes(self._unread[:count])
        del self._unread[:count]
        return data


def _interrupt(stream: Stream, timeout_s: float) -> None:
    """Sends Ctrl-C and Ctrl-A until the raw REPL answers. A box that is starting up can lose a Ctrl-C."""
    give_up = time.monotonic() + timeout_s
    send_at = 0.0
    heard = b""
    while _RAW_PROMPT not in heard:
        now = time.monotonic()
        if now > give_up:
            raise TimeoutError
        if now >= send_at:
            stream.write(b"\r\x03\r\x01")
            send_at = now + _INTERRUPT_AGAIN_S
        heard = heard[-len(_RAW_PROMPT) :] + stream.read()


@contextmanager
def stopped(ports: Ports, port: str) -> Iterator[Repl]:
    """Stops the board's program. Afterwards it restarts the board, even after a failure."""
    timeout_s = ports.timeouts.prompt
    with ports.open(port) as stream:
        transport = SerialTransport("loop://")
        transport.serial = _AsSerial(stream, timeout_s)
        transport.is_pty = True  # makes it wait in read(), where it would otherwise sleep 10 ms a reply
        try:
            _interrupt(stream, timeout_s)
            with redirect_stdout(io.StringIO()):
                transport.enter_raw_repl(timeout_overall=timeout_s)
        except (TransportError, OSError) as error:
            raise NoMicroPython(f"MicroPython does not answer on {port}") from error
        try:
            yield Repl(port, transport)
        finally:
            with suppress(OSError):
                transport.exit_raw_repl()
                transport.read_until(1, b">>> ", timeout_overall=timeout_s)
                stream.write(SOFT_RESET)
                transport.read_until(1, b"soft reboot\r\n", timeout_overall=timeout_s)
