"""Asks a box questions over any byte stream. Every request is safe to repeat, so a lost one is sent again."""

import secrets
import time
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager

from dicebox.device.ports import Patience, Ports, Stream
from dicebox.errors import Action, Problem
from shared_rules import lines, wire

_REFUSALS: dict[str, tuple[str, str, Action | None]] = {
    "flash": ("could not use its memory", "switch it off and on, then {action}", Action.DOCTOR),
    "newer-format": ("has settings from a newer version, which are left untouched", "update dicebox", None),
    "unknown-command": ("has older firmware", "{action}", Action.INSTALL),
    "bad-setting": ("is too old for that setting", "{action} to update it", Action.INSTALL),
    "other-box": ("was swapped for another in the middle", "sync again", None),
}


class Silent(Problem):
    def __init__(self, port: str, heard: bytes) -> None:
        super().__init__(
            f"No dice box answers on {port}",
            "switch it off and on, and if it is a new board, {action}",
            Action.INSTALL,
        )
        self.heard = heard


class UnknownCommand(Problem):
    pass


class Link:
    def __init__(self, port: str, stream: Stream, patience: Patience) -> None:
        self.port = port
        self._stream, self._patience = stream, patience
        self._unread = self._heard = b""
        self.hello = self.ask("hello")

    def ask(self, verb: str, *words: object) -> dict[str, str]:
        tag = secrets.token_hex(3)
        request = wire.encode(wire.REQUEST, wire.Message(tag, verb, [str(word) for word in words]))
        for wait_s in self._patience.replies:
            if reply := self._try(request, tag, wait_s):
                return self._open(reply)
        raise Silent(self.port, self._heard)

    def fetch(self, verb: str, *words: object) -> bytes:
        return b64decode(self.ask(verb, *words)["data"])

    def _try(self, request: bytes, tag: str, wait_s: float) -> wire.Message | None:
        give_up = time.monotonic() + wait_s
        try:
            self._stream.write(request)
            while time.monotonic() < give_up:
                chunk = self._stream.read()
                self._heard = (self._heard + chunk)[-500:]
                *whole, rest = (self._unread + chunk).split(b"\n")
                self._unread = rest[-wire.MAX_REPLY :]
                if chunk and f" {tag} ".encode() in self._unread:  # a slow reply is not silence
                    give_up = time.monotonic() + wait_s
                for line in whole:
                    if (reply := wire.decode(wire.REPLY, line + b"\n")) and reply.tag == tag:
                        return reply
        except TimeoutError as error:
            raise Silent(self.port, self._heard) from error
        except OSError as error:
            raise Problem(
                f"The box on {self.port} was unplugged", "plug it in and try again; nothing is lost"
            ) from error
        return None

    def _open(self, reply: wire.Message) -> dict[str, str]:
        values = lines.from_pairs(reply.words)
        if reply.version != str(wire.FORMAT):
            raise Problem(f"The box on {self.port} is newer than this program", "update dicebox")
        if reply.verb != "ok":
            reason = values.get("reason", "")
            cause, cure, action = _REFUSALS.get(reason, (f"refused ({reason!a})", "try again", None))
            kind = UnknownCommand if reason == "unknown-command" else Problem
            raise kind(f"The box on {self.port} {cause}", cure, action)
        return values


@contextmanager
def connect(ports: Ports, port: str) -> Iterator[Link]:
    with ports.open(port) as stream:
        yield Link(port, stream, ports.patience)
