"""What a box is told about classes: one line each, with numbers and no names. See docs/formats.md."""

from binascii import hexlify, unhexlify

from shared_rules import lines, settings

MAX_BYTES = 4096  # of all of them, so that one reply can carry them
MAX_LABEL = 16
LABEL_SIGNS = " !'()+,-./:?"  # what the box's font has, besides Latin letters and digits
UNLISTED = "none"  # in place of a token, when the players said that their class is not on the box

# What a pupil can be set to practise, and the letter that stands for each.
FOCUSES = (
    "",
    "remainders",
    "remainder-as-decimal",
    "remainder-left-out",
    "remainder-too-big",
    "counted-up",
    "swapped",
    "missing-zero",
    "quotient-off-by-one",
    "wrong-remainder",
) + tuple("23456789")
_LETTERS = "-rdlbcszqw23456789"


class ClassList:
    """`token` stands for which child has each number. `pupils` holds one number a byte.

    `plans` has two letters for each of them, as `plan_word` writes them, or is empty.
    """

    def __init__(self, token: str, number: str, label: str, pupils: bytes, plans: str = "") -> None:
        self.token = token
        self.number = number
        self.label = label
        self.pupils = pupils
        self.plans = plans

    def line(self) -> bytes:
        words = [self.token, self.number, self.label.replace(" ", "_"), hexlify(self.pupils).decode()]
        return lines.seal(words + [self.plans] if self.plans else words)

    def plan_of(self, pupil: int) -> "tuple[int, str] | None":
        """The step to begin Practice at, and what to practise."""
        at = 2 * self.pupils.find(bytes([pupil]))
        word = self.plans[at : at + 2]
        if len(word) < 2 or word[0] not in "1234567":
            return None
        return int(word[0]), FOCUSES[max(0, _LETTERS.find(word[1]))]


def plan_word(step: int, focus: str) -> str:
    return str(step) + _LETTERS[FOCUSES.index(focus)]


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
            words = lines.unseal(line + b"\n") or []
            token, number, label, pupils = words[:4]
            label = label.replace("_", " ")
            is_shown = label and len(label) <= MAX_LABEL and all(map(_can_show, label))
            if is_shown and 0 < len(token) <= 16 and settings.is_valid("class", number):
                found.append(ClassList(token, number, label, unhexlify(pupils), "".join(words[4:5])))
        except ValueError:
            pass
    return found


def _can_show(sign: str) -> bool:
    return sign in LABEL_SIGNS or (sign < "{" and (sign.isalpha() or sign.isdigit()))
