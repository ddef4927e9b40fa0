"""The rules of Damult Dice Division, the main game.

One die is the divisor, and the others are the digits of the dividend. A move scores its quotient, plus BONUS
if there is no remainder.
"""

from shared_rules import answers, match, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.dice import Dice

BONUS = 10


class Division(match.Move):
    def __init__(self, dividend: int, divisor: int) -> None:
        self.dividend = dividend
        self.divisor = divisor
        self.quotient = dividend // divisor
        self.remainder = dividend % divisor
        self.points = self.quotient if self.remainder else self.quotient + BONUS
        self.word = "%d/%d" % (dividend, divisor)

    def solution(self) -> str:
        return f"{self.quotient}R{self.remainder}" if self.remainder else str(self.quotient)

    def solutions(self, form: str) -> list[str]:
        """The answer in the given form, or in all three if `form` is `choose`.

        A decimal that needs more than three places is cut off there, and ends in "…".
        """
        if not self.remainder:
            return [str(self.quotient)]
        thousandths, more = divmod(self.remainder * 1000, self.divisor)
        places = "%03d" % thousandths
        forms = {
            "remainder": self.solution(),
            "fraction": f"{self.quotient}+{self.remainder}/{self.divisor}",
            "decimal": f"{self.quotient}." + (places + "…" if more else places.rstrip("0")),
        }
        return [forms[form]] if form in forms else [forms["remainder"], forms["fraction"], forms["decimal"]]

    def working(self) -> str:
        product = f"{self.dividend} = {self.divisor} × {self.quotient}"
        return f"{product} + {self.remainder}" if self.remainder else product

    def mistake(self, answer: str) -> "str | None":
        return answers.mistake(self.dividend, self.divisor, answer)


def _numbers(digits: "Dice") -> list[int]:
    """Every number that can be made by arranging these digits."""
    if len(digits) == 2:
        return [digits[0] * 10 + digits[1], digits[1] * 10 + digits[0]]
    return [
        rest * 10 + last
        for index, last in enumerate(digits)
        for rest in _numbers(digits[:index] + digits[index + 1 :])
    ]


def habit(moves: list[Division]) -> Division:
    """The move that children tend to pick: the largest number over the smallest die.

    The bonus can beat it.
    """
    return max(moves, key=lambda move: move.dividend - 1000 * move.divisor)


class Rules(match.Game):
    moves: list[Division]

    def broken_rule(self, first_digit: int, divisor: "int | None") -> "str | None":
        """Names the rule that a move breaks, or returns None. `divisor` is None if it is not yet chosen."""
        if divisor == 0:
            return "zero-divisor"
        if divisor == 1 and self.options.get("ones") == "no":
            return "one-divisor"
        return "leading-zero" if first_digit == 0 else None

    def legal_moves(self, faces: "Dice") -> list[Division]:
        """Sorted by points and then by dividend, both from high to low."""
        leading_place_value = 10 ** (len(faces) - 2)
        moves = {}
        for index, divisor in enumerate(faces):
            for dividend in _numbers(faces[:index] + faces[index + 1 :]):
                if not self.broken_rule(dividend // leading_place_value, divisor):
                    move = Division(dividend, divisor)
                    # Sorting whole numbers is many times faster on a Pico than sorting by a key function.
                    moves[move.points * 1000 + dividend] = move
        return [moves[rank] for rank in sorted(moves, reverse=True)]

    def why_illegal(self, faces: "Dice", dividend: str, divisor: str) -> "str | None":
        """Like `broken_rule`, but also checks that the move uses exactly these dice."""
        if len(divisor) != 1 or sorted(dividend + divisor) != sorted(str(face) for face in faces):
            return "wrong-dice"
        return self.broken_rule(int(dividend[0]), int(divisor))


def legal_moves(dice: "Dice") -> list[Division]:
    """`Rules.legal_moves` under the default settings."""
    return Rules([], settings.DEFAULTS).legal_moves(dice)


def why_illegal(dice: "Dice", dividend: str, divisor: str) -> "str | None":
    """`Rules.why_illegal` under the default settings."""
    return Rules([], settings.DEFAULTS).why_illegal(dice, dividend, divisor)
