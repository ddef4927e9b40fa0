"""What a box is told about classes: one line each, with numbers and no names. See docs/formats.md."""

from binascii import hexlify, unhexlify

from shared_rules import lines, settings

MAX_BYTES = 4096  # of all of them, so that one reply can carry them
MAX_LABEL = 16
LABEL_SIGNS = " !'()+,-./:?"  # what the box's font has, besides Latin letters and digits
UNLISTED = "none"  # in place of a token, when the players said that their class is not on the box


class ClassList:
    """`token` stands for which child has each number. `pupils` holds one number a byte."""

    def __init__(self, token: str, number: str, label: str, pupils: bytes) -> None:
        self.token = token
        self.number = number
        self.label = label
        self.pupils = pupils

    def line(self) -> bytes:
        return lines.seal(
            [self.token, self.number, self.label.replace(" ", "_"), hexlify(self.pupils).decode()]
        )


def class_of(token: str) -> str:
    """Every list that a class has had begins with the same six letters."""
    return token[:6]


def encode(class_lists: list[ClassList]) -> bytes:
    return b"".join([each.line() for each in class_lists])


def decode(data: bytes) -> list[ClassList]:
    """A damaged line is passed over, and so are any words that a later version adds."""
    found = []
    for line in data.split(b"\n"):
        try:
            token, number, label, pupils = (lines.unseal(line + b"\n") or [])[:4]
            label = label.replace("_", " ")
            is_shown = label and len(label) <= MAX_LABEL and all(map(_can_show, label))
            if is_shown and 0 < len(token) <= 16 and settings.is_valid("class", number):
                found.append(ClassList(token, number, label, unhexlify(pupils)))
        except ValueError:
            pass
    return found


def _can_show(sign: str) -> bool:
    return sign in LABEL_SIGNS or (sign < "{" and (sign.isalpha() or sign.isdigit()))
