"""Works a division out step by step, for a child who got it wrong.

There is a step for each digit of the quotient, and one that adds them up. For 53÷4 the steps are
4 × 10 = 40, then 4 × 3 = 12, then 10 + 3 = 13.
"""

from shared_rules import notation
from shared_rules.games.division import Division

_PLACE_NAMES = {1: "ones", 10: "tens", 100: "hundreds", 1000: "thousands"}


class Step:
    """`sum` is the equation, and `words` go under it. `groups` is the part of the quotient found so far."""

    def __init__(self, sum: str, words: str, groups: int) -> None:
        self.sum = sum
        self.words = words
        self.groups = groups


def steps(move: Division, form: str, options: dict[str, str]) -> list[Step]:
    """`form` is remainder, fraction or decimal. `options` are the settings, which give the notation."""
    found: list[Step] = []
    parts: list[int] = []
    digits = str(move.quotient)
    for index, digit in enumerate(digits):
        place = 10 ** (len(digits) - index - 1)
        if part := int(digit) * place:
            parts.append(part)
            left = move.dividend - move.divisor * sum(parts)
            words = f"and {left or 'none'} {'is' if left == 1 else 'are'} left"
            found.append(Step(f"{move.divisor} × {part} = {move.divisor * part}", words, sum(parts)))
        else:
            name = _PLACE_NAMES.get(place, f"{place}s")
            found.append(Step("No " + name, f"{move.divisor} × {place} is too many", sum(parts)))
    total = " + ".join([str(part) for part in parts]) + " = " + digits if len(parts) > 1 else digits
    found.append(Step(total, f"with {move.remainder or 'none'} left over", move.quotient))
    if move.remainder and form != "remainder":
        found.append(_sharing(move, form, options))
    return found


def _sharing(move: Division, form: str, options: dict[str, str]) -> Step:
    """The extra step that turns the remainder into a fraction or a decimal."""
    left = Division(move.remainder, move.divisor)
    share = left.solutions(form)[0].replace("0+", "")
    whole = notation.answer(move.solutions(form)[0], options)
    return Step(notation.equation(left.word, share, options), "Share it out: " + whole, move.quotient)
