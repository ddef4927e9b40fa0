"""Turns a box's id, which is twelve hex digits, into a name that people can say, such as "Jade Otter 42"."""

from binascii import crc32

# These are bytes because splitting a str is slow on MicroPython, which tries to intern each piece.
_COLOURS = b"Amber Blue Coral Golden Green Indigo Jade Lemon Lilac Mint Olive Orange Plum Red Silver Teal"
_ANIMALS = b"Badger Bee Crane Deer Finch Fox Frog Gecko Hare Heron Koala Lynx Otter Owl Panda Seal"


def box_name(box_id: str) -> str:
    code = crc32(box_id.encode())
    words = _COLOURS.split()[code % 16] + b" " + _ANIMALS.split()[code // 16 % 16]
    return f"{words.decode()} {code // 256 % 90 + 10}"
