"""Rolls dice and shuffles cards without bias. The caller supplies the random bytes, as `os.urandom` does."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Dice = tuple[int, ...]
    RandomBytes = Callable[[int], bytes]


class DiceSet:
    """The dice of a game, named as in the settings, such as `3d6`. A ten-sided die shows 0 to 9."""

    def __init__(self, name: str) -> None:
        count, sides = name.split("d")
        self.count = int(count)
        self.faces = range(10) if sides == "10" else range(1, 7)

    def roll(self, random_bytes: "RandomBytes") -> "Dice":
        return tuple(self.faces[below(len(self.faces), random_bytes)] for _ in range(self.count))

    def read(self, word: str) -> "Dice":
        """Parses a roll such as `256`. Raises ValueError if these dice cannot show it."""
        dice = from_word(word)
        if len(dice) != self.count or min(dice) < self.faces[0] or max(dice) > self.faces[-1]:
            raise ValueError(f"these dice cannot show {word}")
        return dice


def below(limit: int, random_bytes: "RandomBytes") -> int:
    """A random number from 0 to limit - 1. `limit` must be at most 256."""
    while True:
        byte = random_bytes(1)[0]
        if byte < 256 - 256 % limit:  # using the higher bytes too would favour low results
            return byte % limit


def shuffled(cards: str, random_bytes: "RandomBytes") -> str:
    left = list(cards)
    return "".join([left.pop(below(len(left), random_bytes)) for _ in cards])


def to_word(dice: "Dice") -> str:
    """A roll as the log writes it: (2, 5, 6) is `256`."""
    return "".join([str(face) for face in dice])


def from_word(word: str) -> "Dice":
    """The digits in a word. For a move such as `56/2`, these are the dice that it was made from."""
    return tuple(int(character) for character in word if "0" <= character <= "9")
