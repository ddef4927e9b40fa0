"""Damult Dice Division: all the dice but one make the dividend, and the last one divides it."""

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
        """The answer in that form, or in all three if the pupil may choose."""
        if not self.remainder:
            return [str(self.quotient)]
        thousandths, more = divmod(self.remainder * 1000, self.divisor)
        forms = {
            "remainder": self.solution(),
            "fraction": f"{self.quotient}+{self.remainder}/{self.divisor}",
            "decimal": f"{self.quotient}.{thousandths}".rstrip("0") + ("…" if more else ""),
        }
        return [forms[form]] if form in forms else [forms["remainder"], forms["fraction"], forms["decimal"]]

    def working(self) -> str:
        product = f"{self.dividend} = {self.divisor} × {self.quotient}"
        return f"{product} + {self.remainder}" if self.remainder else product

    def mistake(self, answer: str) -> "str | None":
        return answers.mistake(self.dividend, self.divisor, answer)


def _numbers(digits: "Dice") -> list[int]:
    if len(digits) == 2:
        return [digits[0] * 10 + digits[1], digits[1] * 10 + digits[0]]
    return [
        rest * 10 + last
        for at, last in enumerate(digits)
        for rest in _numbers(digits[:at] + digits[at + 1 :])
    ]


def habit(moves: list[Division]) -> Division:
    """The largest number over the smallest die but 0. The bonus sometimes beats it."""
    return max(moves, key=lambda move: move.dividend - 1000 * move.divisor)


class Rules(match.Game):
    moves: list[Division]

    def broken_rule(self, first_digit: int, divisor: "int | None") -> "str | None":
        """The one definition of a legal division. `divisor` is None while it is still to be chosen."""
        if divisor == 0:
            return "zero-divisor"
        if divisor == 1 and self.options.get("ones") == "no":
            return "one-divisor"
        return "leading-zero" if first_digit == 0 else None

    def legal_moves(self, faces: "Dice") -> list[Division]:
        """By points, high to low, then by dividend, high to low."""
        first_place = 10 ** (len(faces) - 2)
        moves = {}
        for at, divisor in enumerate(faces):
            for dividend in _numbers(faces[:at] + faces[at + 1 :]):
                if not self.broken_rule(dividend // first_place, divisor):
                    move = Division(dividend, divisor)
                    # Sorting whole numbers is many times faster on a Pico than sorting by a key function.
                    moves[move.points * 1000 + dividend] = move
        return [moves[rank] for rank in sorted(moves, reverse=True)]

    def why_illegal(self, faces: "Dice", dividend: str, divisor: str) -> "str | None":
        if len(divisor) != 1 or sorted(dividend + divisor) != sorted(str(face) for face in faces):
            return "wrong-dice"
        return self.broken_rule(int(dividend[0]), int(divisor))


def legal_moves(dice: "Dice") -> list[Division]:
    """Under the default settings, as is `why_illegal`."""
    return Rules([], settings.DEFAULTS).legal_moves(dice)


def why_illegal(dice: "Dice", dividend: str, divisor: str) -> "str | None":
    return Rules([], settings.DEFAULTS).why_illegal(dice, dividend, divisor)
