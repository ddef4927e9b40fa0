"""Marks the answer to a division, and names the mistake.

An answer is one word: `28` or `4R1` (remainder form), `4+1/6` or `25/6` (fraction), `4.17` (decimal).
"""

from shared_rules import lines

OTHER = "other"
MISTAKES = (
    "remainder-as-decimal",
    "remainder-left-out",
    "remainder-too-big",
    "counted-up",
    "swapped",
    "missing-zero",
    "quotient-off-by-one",
    "wrong-remainder",
    OTHER,
)
MOST_DIGITS = 40


def mistake(dividend: int, divisor: int, answer: str) -> "str | None":
    """None for a right answer. Raises ValueError for a word that is no answer at all."""
    if "/" in answer:
        return None if _fraction_is_right(dividend, divisor, answer) else OTHER
    if "." in answer:
        return _decimal_mistake(dividend, divisor, answer)
    quotient, remainder = (answer if "R" in answer else answer + "R0").split("R")
    return _remainder_mistake(dividend, divisor, _number(quotient), _number(remainder))


def form_of(answer: str) -> str:
    return "fraction" if "/" in answer else "decimal" if "." in answer else "remainder"


def _number(word: str) -> int:
    return lines.number(word, MOST_DIGITS)


def _fraction_is_right(dividend: int, divisor: int, answer: str) -> bool:
    whole, fraction = (answer if "+" in answer else "0+" + answer).split("+")
    top, bottom = (_number(part) for part in fraction.split("/"))
    return (_number(whole) * bottom + top) * divisor == dividend * bottom and bottom > 0


def _decimal_mistake(dividend: int, divisor: int, answer: str) -> "str | None":
    whole, places = answer.split(".")
    scale = 10 ** len(places)
    given = _number(whole) * scale + _number(places)
    rounded = (2 * dividend * scale + divisor) // (2 * divisor)
    if given == rounded or (len(places) >= 2 and given == dividend * scale // divisor):
        return None
    if (_number(whole), places) == (dividend // divisor, str(dividend % divisor)):
        return "remainder-as-decimal"
    return OTHER


def _remainder_mistake(dividend: int, divisor: int, quotient: int, remainder: int) -> "str | None":
    true_quotient, true_remainder = divmod(dividend, divisor)
    off_by = quotient - true_quotient
    if off_by == 0 and remainder == true_remainder:
        return None
    if off_by == 0 and remainder == 0:
        return "remainder-left-out"
    if quotient * divisor + remainder == dividend:
        return "remainder-too-big"
    if true_remainder and remainder == divisor - true_remainder and off_by in (0, 1):
        return "counted-up"
    if (quotient, remainder) == (true_remainder, true_quotient):
        return "swapped"
    if off_by and str(quotient) == str(true_quotient).replace("0", ""):
        return "missing-zero"
    if off_by in (-1, 1):
        return "quotient-off-by-one"
    return "wrong-remainder" if off_by == 0 else OTHER
