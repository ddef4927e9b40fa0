"""Stores the class lists that laptops have sent to the box, and remembers who played last.

shared_rules/class_lists.py explains a class list and its token.
"""

from binascii import crc32

from box import flash
from shared_rules import class_lists, lines
from shared_rules.class_lists import ClassList, class_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def read() -> tuple[bytes, bool]:
    """The lists' lines, and whether they are damaged, so that a class may be missing."""
    stored = flash.read(flash.CLASSES, if_missing=_checksum_line(b""))
    start = stored.find(b"\n") + 1
    data = stored[start:]
    return data, stored[:start] != _checksum_line(data)


def write(data: bytes, is_damaged: bool = False) -> None:
    flash.write(flash.CLASSES, (lines.seal(["damaged"]) if is_damaged else _checksum_line(data)) + data)


def _checksum_line(data: bytes) -> bytes:
    return lines.seal([crc32(data)])


def load() -> tuple[list[ClassList], bool]:
    """The lists that can be read, and whether any may be missing."""
    data, is_damaged = read()
    return class_lists.decode(data), is_damaged


def find(held: "Sequence[ClassList]", token: str) -> "ClassList | None":
    """Today's list of the class that has, or once had, this token."""
    for class_list in held:
        if class_of(class_list.token) == class_of(token):
            return class_list
    return None


def last_players() -> tuple[str, list[str]]:
    """The class's token and the players of the last game."""
    words = lines.unseal(flash.read(flash.LAST_PLAYERS)) or [""]
    return words[0], words[1:]


def save_last_players(token: str, players: list[str]) -> None:
    try:
        flash.write(flash.LAST_PLAYERS, lines.seal([token] + players))
    except OSError:
        pass  # this only saves a few presses next time, so the game can go ahead without it
