"""Sends requests to a box over any byte stream. Every request is safe to repeat, so a lost one is retried."""

import secrets
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from zlib import crc32

from dicebox.common import long_tasks
from dicebox.common.errors import Action, Problem
from dicebox.sync.ports import CLOSE_OTHERS, Ports, Stream, Timeouts
from shared_rules import lines, wire

_PIECE = 240  # bytes: in base64, it fits a request
# For each reason that a box gives for refusing a request: the cause, the cure and its action.
_REFUSALS: dict[str, tuple[str, str, Action | None]] = {
    "flash": ("could not use its memory", "switch it off and on, then {action}", Action.DOCTOR),
    "newer-format": ("has settings from a newer version, which are left untouched", "update dicebox", None),
    "unknown-command": ("has an old program", "{action}", Action.UPDATE),
    "bad-setting": ("has an old program, which lacks that setting", "{action}", Action.UPDATE),
    "new-records": ("was being played", "sync again", None),
    "no-language": ("does not have that language", "{action} to add it", Action.INSTALL),
    "other-box": ("was swapped for another in the middle", "sync again", None),
}


class NoReply(Problem):
    """No reply came. `heard` has the last bytes that did arrive, such as a Python prompt."""

    def __init__(self, port: str, heard: bytes) -> None:
        cure, action = f"{CLOSE_OTHERS}. If there is none, switch it off and on, or {{action}}", Action.DOCTOR
        if wire.REQUEST.encode() in heard:  # MicroPython's prompt echoes the request
            cure, action = "switch it off and on, and if it is a new board, {action}", Action.INSTALL
        super().__init__(f"No dice box answers on {port}", cure, action)
        self.heard = heard


class NewRecords(Problem):
    """The box was played during the sync, and would not take steps that lack those answers."""


class BadReply(Problem):
    def __init__(self, port: str) -> None:
        super().__init__(f"The box on {port} gave an answer that makes no sense", "{action}", Action.INSTALL)


class Link:
    def __init__(
        self, port: str, stream: Stream, timeouts: Timeouts, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.port = port
        self._stream, self._timeouts, self._clock = stream, timeouts, clock
        self._unread = self._heard = b""
        self.greet()

    def greet(self) -> None:
        self.hello = self.ask("hello")

    def ask(self, verb: str, *words: object) -> dict[str, str]:
        """Returns the reply's values. A random tag matches the reply to this request."""
        tag = secrets.token_hex(3)
        request = wire.encode(wire.REQUEST, wire.Message(tag, verb, [str(word) for word in words]))
        for wait_s in self._timeouts.replies:
            if reply := self._send_and_wait(request, tag, wait_s):
                return self._values_of(reply)
        raise NoReply(self.port, self._heard)

    def fetch(self, verb: str, *words: object) -> bytes:
        try:
            return b64decode(self.ask(verb, *words)["data"])
        except (KeyError, ValueError) as error:
            raise BadReply(self.port) from error

    def read_log(self, start: int, end: int) -> bytes:
        data = bytearray()
        while len(data) < end - start:
            chunk = self.fetch("read", start + len(data), min(wire.MAX_READ, end - start - len(data)))
            if not chunk:
                raise BadReply(self.port)
            data += chunk
            long_tasks.report(long_tasks.Transfer(len(data), end - start))
        return bytes(data)

    def write_classes(self, data: bytes) -> None:
        """Replaces the box's whole file of classes."""
        self._write_file("classes", data)

    def write_steps(self, token: str, data: bytes) -> None:
        """Replaces one class's Practice steps. Raises NewRecords if the log has grown since `hello`."""
        self._write_file("steps", data, token, self.hello["end"])

    def _write_file(self, kind: str, data: bytes, *words: str) -> None:
        for at in range(0, len(data) or 1, _PIECE):
            self.ask(f"{kind}-piece", at, b64encode(data[at : at + _PIECE]).decode())
        self.ask(f"{kind}-save", crc32(data), *words)

    def _send_and_wait(self, request: bytes, tag: str, wait_s: float) -> wire.Message | None:
        try:
            self._stream.write(request)
            deadline, is_late = self._clock() + wait_s, False
            while not is_late:
                # Checked before the read, so that a reply which came while this process was paused is seen.
                is_late = self._clock() >= deadline
                chunk = self._stream.read()
                self._heard = (self._heard + chunk)[-500:]
                *complete_lines, rest = (self._unread + chunk).split(b"\n")
                self._unread = rest[-wire.MAX_REPLY :]
                if chunk and f" {tag} ".encode() in self._unread:  # the reply is arriving, but slowly
                    deadline, is_late = self._clock() + wait_s, False
                for line in complete_lines:
                    if (reply := wire.decode(wire.REPLY, line + b"\n")) and reply.tag == tag:
                        return reply
        except TimeoutError as error:
            raise NoReply(self.port, self._heard) from error
        except OSError as error:
            raise Problem(
                f"The box on {self.port} was unplugged", "plug it in and try again; nothing is lost"
            ) from error
        return None

    def _values_of(self, reply: wire.Message) -> dict[str, str]:
        values = lines.from_pairs(reply.words)
        if reply.version != str(wire.FORMAT):
            raise Problem(f"The box on {self.port} is newer than this program", "update dicebox")
        if reply.verb != "ok":
            reason = values.get("reason", "")
            cause, cure, action = _REFUSALS.get(reason, (f"refused ({reason!a})", "try again", None))
            kind = NewRecords if reason == "new-records" else Problem
            raise kind(f"The box on {self.port} {cause}", cure, action)
        return values


@contextmanager
def connect(ports: Ports, port: str) -> Iterator[Link]:
    with ports.open(port) as stream:
        yield Link(port, stream, ports.timeouts)
