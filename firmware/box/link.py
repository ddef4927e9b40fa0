"""Reads the laptop's requests from USB serial and writes the replies. commands.py carries them out.

The box never writes unless it is asked, and it ignores any input that is not a valid request.
"""

import select
import sys

from shared_rules import lines, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from box.commands import Result

_BYTES_PER_POLL = 64  # so that a flood of input cannot delay the buttons


class LinkServer:
    def __init__(
        self, run_command: "Callable[[str, list[str]], Result]", after_reply: "Callable[[], None]"
    ) -> None:
        self._run_command = run_command
        self._after_reply = after_reply
        self._line = b""
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._output = select.poll()
        self._output.register(sys.stdout, select.POLLOUT)

    def poll(self) -> bool:
        """Reads some input, and answers at most one request. Returns True if more may be waiting."""
        for _ in range(_BYTES_PER_POLL):
            if not _is_ready(self._input):
                return False
            byte = sys.stdin.buffer.read(1)
            if byte == b"#" or len(self._line) >= wire.MAX_REQUEST:  # every request starts with "#"
                self._line = b""
            self._line += byte
            if byte == b"\n":
                request = wire.decode(wire.REQUEST, self._line.replace(b"\r", b""))
                self._line = b""
                # A write to a laptop that has stopped reading would stall the game for half a second.
                if request and _is_ready(self._output):
                    _write(self._reply(request))
                    self._after_reply()
                    break
        return True

    def _reply(self, request: wire.Message) -> tuple[bytes, ...]:
        """Returns the reply line, in one or more pieces."""
        try:
            if request.version != str(wire.FORMAT):
                raise wire.Refusal("other-version")
            result = self._run_command(request.verb, request.words)
            if isinstance(result, bytes):
                return wire.encode_data(request.tag, result)
            verb, words = "ok", lines.to_pairs(result)
        except wire.Refusal as refusal:
            verb, words = "error", ["reason=" + refusal.args[0]]
        except ValueError:
            verb, words = "error", ["reason=bad-arguments"]
        except OSError:
            verb, words = "error", ["reason=flash"]
        return (wire.encode(wire.REPLY, wire.Message(request.tag, verb, words)),)


def _write(pieces: tuple[bytes, ...]) -> None:
    for piece in pieces:
        if sys.stdout.buffer.write(piece) != len(piece):
            return  # the laptop has stopped reading


def _is_ready(poller: "select.poll") -> bool:
    for _ in poller.ipoll(0):  # unlike poll(), this allocates no memory
        return True
    return False
