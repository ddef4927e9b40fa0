"""Reads and replaces the classes that a box holds."""

from base64 import b64encode
from zlib import crc32

from dicebox.device.link import Link, UnknownCommand
from shared_rules import class_lists
from shared_rules.class_lists import ClassList

_PIECE = 240  # bytes: in base64, it fits a request


def read(box: Link) -> list[ClassList] | None:
    """None from a 1.0 box, which cannot hold any."""
    try:
        return class_lists.decode(box.fetch("classes"))
    except UnknownCommand:
        return None


def write(box: Link, wanted: list[ClassList]) -> None:
    data = class_lists.encode(wanted)
    for at in range(0, len(data) or 1, _PIECE):
        box.ask("classes-piece", at, b64encode(data[at : at + _PIECE]).decode())
    box.ask("classes-save", crc32(data))
