"""The class lists that a laptop sends to a box. They hold pupils' numbers, and never their names.

Each list has a token, which the box writes into the start record of every game. From the token, the laptop
knows which child had each number at the time. So a class gets a new token whenever a pupil joins.
docs/developers/formats.md describes the file.
"""

from binascii import hexlify, unhexlify

from shared_rules import lines, settings

MAX_BYTES = 4096  # for all of a box's lists, so that they fit in one reply
MAX_LABEL = 16
LABEL_SIGNS = " !'()+,-./:?"  # the punctuation that a label may have, besides letters and digits
UNLISTED = "none"  # used as the token when the players chose "Another class"


class ClassList:
    """One class, as a box knows it.

    token   identifies this version of the class's list
    number  the class's number. A box offers first the class whose number is its `class` setting
    label   the class's name on the box
    pupils  the pupils' numbers, one to a byte
    """

    def __init__(self, token: str, number: str, label: str, pupils: bytes) -> None:
        self.token = token
        self.number = number
        self.label = label
        self.pupils = pupils

    def line(self) -> bytes:
        label = self.label.replace(" ", "_")
        return lines.seal([self.token, self.number, label, hexlify(self.pupils).decode()])


def class_of(token: str) -> str:
    """The part of a token that identifies the class. It is the same in every version of its list."""
    return token[:6]


def is_token(word: str) -> bool:
    return 0 < len(word) <= 16 and not word.strip("0123456789abcdefghijklmnopqrstuvwxyz")


def encode(class_lists: list[ClassList]) -> bytes:
    return b"".join([class_list.line() for class_list in class_lists])


def decode(data: bytes) -> list[ClassList]:
    """Skips any line that is damaged. Ignores extra words on a line."""
    found = []
    for line in data.split(b"\n"):
        try:
            token, number, label, pupils = (lines.unseal(line + b"\n") or [])[:4]
            if is_token(token) and settings.is_valid("class", number) and 0 < len(label) <= MAX_LABEL:
                found.append(ClassList(token, number, label.replace("_", " "), unhexlify(pupils)))
        except ValueError:
            pass
    return found
