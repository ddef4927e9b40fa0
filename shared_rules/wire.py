"""The cable's lines. The laptop asks, and the box answers each request with one line. See docs/formats.md."""

from binascii import b2a_base64

from shared_rules import lines

FORMAT = 1
# A request is a comment to Python, so it is harmless to a board that sits at its prompt.
REQUEST = "#dice"
REPLY = "!dice"
MAX_REQUEST = 400
MAX_READ = 4096
MAX_REPLY = 6000


class Refusal(ValueError):
    """The box will not do what was asked. Its one argument is the reply's `reason`."""


class Message:
    """`tag` pairs a reply with its request. A reply's verb is `ok` or `error`."""

    def __init__(self, tag: str, verb: str, words: list[str], version: str = str(FORMAT)) -> None:
        self.tag = tag
        self.verb = verb
        self.words = words
        self.version = version


def encode(mark: str, message: Message) -> bytes:
    return lines.seal([mark, message.version, message.tag, message.verb] + message.words)


def encode_data(tag: str, data: bytes) -> tuple[bytes, ...]:
    """A reply of `data=BASE64`, in pieces: joining them would fill a Pico's heap every few replies."""
    head, body = f"{REPLY} {FORMAT} {tag} ok data=".encode(), b2a_base64(data, newline=False)
    return head, body, lines.ending(head, body)


def decode(mark: str, line: bytes) -> "Message | None":
    """The message that ends this line, whatever noise came before it; None if there is none."""
    start = line.rfind(mark.encode())
    words = lines.unseal(line[start:]) if start >= 0 else None
    if not words or len(words) < 4 or words[0] != mark:
        return None
    return Message(words[2], words[3], words[4:], words[1])
