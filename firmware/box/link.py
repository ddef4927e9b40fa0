"""Answers the laptop over USB serial, between presses. It writes only to reply, and ignores noise."""

import select
import sys
from binascii import a2b_base64, crc32

import shared_rules
from box import flash
from shared_rules import lines, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from box.app import App

CRASH_FILE = "crash"
CLASSES_FILE = "classes"
CLASSES_SIZE_FILE = "classes-size"
_BYTES_A_POLL = 64  # so that a flood cannot hold up the buttons


class Link:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._line = b""
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._output = select.poll()
        self._output.register(sys.stdout, select.POLLOUT)

    def poll(self) -> bool:
        """True if more may be waiting."""
        for _ in range(_BYTES_A_POLL):
            if not _is_ready(self._input):
                return False
            byte = sys.stdin.buffer.read(1)
            self._line = byte if byte == b"#" or len(self._line) >= wire.MAX_REQUEST else self._line + byte
            if byte == b"\n":
                request = wire.decode(wire.REQUEST, self._line.replace(b"\r", b""))
                self._line = b""
                # A write to a laptop that has stopped reading would stall the game for half a second.
                if request and _is_ready(self._output):
                    for piece in self._reply(request):
                        if sys.stdout.buffer.write(piece) != len(piece):
                            break
                    break
        return True

    def _reply(self, request: wire.Message) -> tuple[bytes, ...]:
        command = _COMMANDS.get(request.verb)
        try:
            if request.version != str(wire.FORMAT):
                raise wire.Refusal("other-version")
            if not command:
                raise wire.Refusal("unknown-command")
            found = command(self._app, request.words)
            if isinstance(found, bytes):
                return wire.encode_data(request.tag, found)
            verb, words = "ok", lines.to_pairs(found)
        except wire.Refusal as refusal:
            verb, words = "error", ["reason=" + refusal.args[0]]
        except ValueError:
            verb, words = "error", ["reason=bad-arguments"]
        except OSError:
            verb, words = "error", ["reason=flash"]
        return (wire.encode(wire.REPLY, wire.Message(request.tag, verb, words)),)


def _is_ready(poller: "select.poll") -> bool:
    for _ in poller.ipoll(0):  # unlike poll(), it allocates nothing
        return True
    return False


def _hello(app: "App", words: list[str]) -> dict[str, object]:
    journal = app.journal
    ids = journal.ids()
    box_id, since = ids[-1]
    hello: dict[str, object] = {
        "id": box_id,
        "firmware": shared_rules.VERSION,
        "log": journal.format,
        "first": max(since, journal.first()),  # or a 1.0 laptop would double what was inherited
        "end": journal.end,
        "stored": journal.stored(),
        "boot": journal.boot,
        "up": app.clock.uptime(),
        "chip": app.board.clock_time() or "-",
        "copy": int(journal.is_on_another_chip()),
    }
    if len(ids) > 1:
        hello["ids"] = ",".join(["%s@%d" % each for each in ids])
        hello["oldest"] = journal.first()
    return hello


def _status(app: "App", words: list[str]) -> dict[str, object]:
    room = app.journal.room()
    status: dict[str, object] = {
        "room": room,
        "full": int(not room),
        "crash": int(bool(flash.read(CRASH_FILE))),
    }
    status.update(app.board.parts())
    return status


def _read(app: "App", words: list[str]) -> bytes:
    position, count = map(lines.number, words)
    return app.journal.read(position, min(count, wire.MAX_READ))


def _stored(app: "App", words: list[str]) -> dict[str, object]:
    box_id, position = words
    if box_id not in dict(app.journal.ids()):
        raise wire.Refusal("other-box")
    app.journal.mark_stored(lines.number(position))
    app.may_have_room = True
    return {}


def _time(app: "App", words: list[str]) -> dict[str, object]:
    (unix,) = words
    app.clock.set(lines.number(unix, 10))
    return {}


def _settings(app: "App", words: list[str]) -> dict[str, object]:
    if words:
        app.settings.change(lines.from_pairs(words))
    return dict(app.settings.values.items())


def _classes(app: "App", words: list[str]) -> bytes:
    return flash.read(CLASSES_FILE)[: wire.MAX_READ]


def _classes_piece(app: "App", words: list[str]) -> dict[str, object]:
    offset, piece = words
    at = lines.number(offset)
    whole = app.arriving[:at] + a2b_base64(piece)
    if at > len(app.arriving) or len(whole) > wire.MAX_READ:
        raise wire.Refusal("bad-position")
    app.arriving = whole
    return {}


def _classes_save(app: "App", words: list[str]) -> dict[str, object]:
    (checksum,) = map(lines.number, words)
    if checksum == crc32(app.arriving):
        # Cleared first, so that a power cut cannot leave the old size beside a shorter new file.
        flash.write(CLASSES_SIZE_FILE, b"")
        flash.write(CLASSES_FILE, app.arriving)
        flash.write(CLASSES_SIZE_FILE, lines.seal([len(app.arriving)]))
    elif checksum != crc32(flash.read(CLASSES_FILE)):  # if it is, this request is a repeat
        raise wire.Refusal("incomplete")
    app.arriving = b""
    return {}


def _crash(app: "App", words: list[str]) -> bytes:
    if words == ["clear"]:
        flash.write(CRASH_FILE, b"")
    return flash.read(CRASH_FILE)


def _screen(app: "App", words: list[str]) -> bytes:
    return app.ui.screen.as_text().encode()


def _where(app: "App", words: list[str]) -> dict[str, object]:
    return app.ui.where()


_COMMANDS: "dict[str, Callable[[App, list[str]], dict[str, object] | bytes]]" = {
    "hello": _hello,
    "status": _status,
    "read": _read,
    "stored": _stored,
    "time": _time,
    "settings": _settings,
    "classes": _classes,
    "classes-piece": _classes_piece,
    "classes-save": _classes_save,
    "crash": _crash,
    "screen": _screen,
    "where": _where,
}
