"""Works one division through, a step for each digit of its quotient."""

from shared_rules import notation
from shared_rules.games.division import Division

_PLACES = {1: "ones", 10: "tens", 100: "hundreds"}


class Step:
    """`sum` is shown large, with `words` under it. `groups` have been taken so far."""

    def __init__(self, sum: str, words: str, groups: int) -> None:
        self.sum = sum
        self.words = words
        self.groups = groups


def steps(move: Division, form: str, options: dict[str, str]) -> list[Step]:
    """`form` is remainder, fraction or decimal. `options` say how the class writes it."""
    found: list[Step] = []
    parts: list[int] = []
    digits = str(move.quotient)
    for at, digit in enumerate(digits):
        place = 10 ** (len(digits) - at - 1)
        if part := int(digit) * place:
            parts.append(part)
            left = move.dividend - move.divisor * sum(parts)
            words = f"and {left or 'none'} {'is' if left == 1 else 'are'} left"
            found.append(Step(f"{move.divisor} × {part} = {move.divisor * part}", words, sum(parts)))
        else:
            found.append(Step("No " + _PLACES[place], f"{move.divisor} × {place} is too many", sum(parts)))
    total = " + ".join([str(part) for part in parts]) + " = " + digits if len(parts) > 1 else digits
    found.append(Step(total, f"with {move.remainder or 'none'} left over", move.quotient))
    if move.remainder and form != "remainder":
        found.append(_sharing(move, form, options))
    return found


def _sharing(move: Division, form: str, options: dict[str, str]) -> Step:
    left = Division(move.remainder, move.divisor)
    share = left.solutions(form)[0].replace("0+", "")
    whole = notation.answer(move.solutions(form)[0], options)
    return Step(notation.equation(left.word, share, options), "Share it out: " + whole, move.quotient)
