"""A name that people can say, for a box whose id is twelve hex digits."""

from binascii import crc32

_COLOURS = "Amber Blue Coral Golden Green Indigo Jade Lemon Lilac Mint Olive Orange Plum Red Silver Teal"
_ANIMALS = "Badger Bee Crane Deer Finch Fox Frog Gecko Hare Heron Koala Lynx Otter Owl Panda Seal"


def box_name(box_id: str) -> str:
    code = crc32(box_id.encode())
    return f"{_COLOURS.split()[code % 16]} {_ANIMALS.split()[code // 16 % 16]} {code // 256 % 90 + 10}"
