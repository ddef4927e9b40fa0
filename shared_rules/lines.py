"""Lines of words that end in a checksum. The log, the box's small files and the serial link all use them.

For example: `1200 r 0 256 c7db38`, followed by a newline.
"""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def ending(*pieces: bytes) -> bytes:
    """The checksum and newline that complete a line whose text is these pieces, joined."""
    crc = 0
    for piece in pieces:
        crc = crc32(piece, crc)
    # Only 24 bits, to keep records short enough for a Pico to hold 10,000 turns.
    return (" %06x\n" % (crc & 0xFFFFFF)).encode()


def seal(words: "Iterable[object]") -> bytes:
    """Joins the words into a line, and adds its checksum."""
    body = " ".join([str(word) for word in words]).encode()
    return body + ending(body)


def unseal(line: bytes) -> "list[str] | None":
    """Returns the words of a line, or None if its checksum is wrong."""
    body = line[:-8]
    if line[-8:] != ending(body):
        return None
    try:
        return body.decode().split(" ")
    except UnicodeError:
        return None


def to_pairs(values: "dict[str, str] | dict[str, object]") -> list[str]:
    """Turns a dict into `name=value` words, sorted by name."""
    return [f"{name}={values[name]}" for name in sorted(values)]


def from_pairs(words: "Iterable[str]") -> dict[str, str]:
    pairs = {}
    for word in words:
        name, _, value = word.partition("=")
        pairs[name] = value
    return pairs


def number(word: str, most_digits: int = 12) -> int:
    """Parses ASCII digits only. int() would also accept signs, underscores and other scripts' digits."""
    if not 0 < len(word) <= most_digits or word.strip("0123456789"):
        raise ValueError(f"'{word}' is not a number")
    return int(word)
