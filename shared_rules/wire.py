"""Encodes and decodes the messages on the USB serial link. docs/developers/formats.md lists the commands.

The laptop sends a request as one line, and the box replies with one line.
"""

from binascii import b2a_base64

from shared_rules import lines

FORMAT = 1
# A request starts with "#", so a board that is at the Python prompt ignores it as a comment.
REQUEST = "#dice"
REPLY = "!dice"
# Limits, in bytes. MAX_READ is the most data in one reply, before it is turned into base64.
MAX_REQUEST = 400
MAX_READ = 4096
MAX_REPLY = 6000


class Refusal(ValueError):
    """The box refuses a request. The exception's one argument becomes the reply's `reason`."""


class Message:
    """A reply repeats its request's `tag`. `verb` is a request's command, or a reply's `ok` or `error`."""

    def __init__(self, tag: str, verb: str, words: list[str], version: str = str(FORMAT)) -> None:
        self.tag = tag
        self.verb = verb
        self.words = words
        self.version = version


def encode(mark: str, message: Message) -> bytes:
    """`mark` is REQUEST or REPLY."""
    return lines.seal([mark, message.version, message.tag, message.verb] + message.words)


def encode_data(tag: str, data: bytes) -> tuple[bytes, ...]:
    """Encodes a `data=BASE64` reply in pieces. Joining them would use up a Pico's heap every few replies."""
    head, body = f"{REPLY} {FORMAT} {tag} ok data=".encode(), b2a_base64(data, newline=False)
    return head, body, lines.ending(head, body)


def decode(mark: str, line: bytes) -> "Message | None":
    """Returns the message at the end of this line, ignoring any noise before it. None if there is none."""
    start = line.rfind(mark.encode())
    words = lines.unseal(line[start:]) if start >= 0 else None
    if not words or len(words) < 4 or words[0] != mark:
        return None
    return Message(words[2], words[3], words[4:], words[1])
