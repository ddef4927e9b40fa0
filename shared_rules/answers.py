"""Checks the answer to a division and, if it is wrong, names the mistake.

An answer is written in one of three forms: remainder (`28` or `4R1`), fraction (`4+1/6` or `25/6`) or
decimal (`4.17`).
"""

from shared_rules import lines

OTHER = "other"
MISTAKES = (
    "remainder-as-decimal",  # 26÷5 = 5.1
    "remainder-left-out",  # 26÷5 = 5
    "remainder-too-big",  # 26÷5 = 4 R 6
    "counted-up",  # 26÷5 = 6 R 4, by counting up to the next multiple
    "swapped",  # 26÷5 = 1 R 5
    "carry-dropped",  # 52÷4 = 10, by dividing each digit by itself
    "missing-zero",  # 612÷6 = 12, or 120
    "quotient-off-by-one",  # 26÷5 = 4 R 1
    "wrong-remainder",  # 26÷5 = 5 R 2
    OTHER,
)
MOST_DIGITS = 40  # in any one number of an answer


def mistake(dividend: int, divisor: int, answer: str) -> "str | None":
    """Returns one of MISTAKES, or None if the answer is right. Raises ValueError if it cannot be read."""
    if "/" in answer:
        return None if _fraction_is_right(dividend, divisor, answer) else OTHER
    if "." in answer:
        return _decimal_mistake(dividend, divisor, answer)
    quotient, remainder = (answer if "R" in answer else answer + "R0").split("R")
    return _remainder_mistake(dividend, divisor, _number(quotient), _number(remainder))


def form_of(answer: str) -> str:
    if "/" in answer:
        return "fraction"
    return "decimal" if "." in answer else "remainder"


def without_carrying(dividend: int, divisor: int) -> tuple[int, int]:
    """The quotient and remainder that come of dividing each digit by itself: 135÷4 gives 31 R 1.

    It begins with the fewest digits that the divisor goes into.
    """
    quotient = part = 0
    for digit in str(dividend):
        part = int(digit) if quotient else 10 * part + int(digit)
        quotient = 10 * quotient + part // divisor
    return quotient, part % divisor


def _has_lost_zeros(given: str, right: str) -> bool:
    """Whether `given` is `right` with nothing changed but zeros that are left out, or moved to the end."""
    unmatched = given.rstrip("0")
    for digit in right:
        if unmatched.startswith(digit):
            unmatched = unmatched[1:]
        elif digit != "0":
            return False
    return not unmatched and len(given) <= len(right)


def _number(word: str) -> int:
    return lines.number(word, MOST_DIGITS)


def _fraction_is_right(dividend: int, divisor: int, answer: str) -> bool:
    whole, fraction = (answer if "+" in answer else "0+" + answer).split("+")
    top, bottom = (_number(part) for part in fraction.split("/"))
    return (_number(whole) * bottom + top) * divisor == dividend * bottom and bottom > 0


def _decimal_mistake(dividend: int, divisor: int, answer: str) -> "str | None":
    """A decimal is right if it is rounded at its last place, or cut off after two places or more."""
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
    """The first mistake that fits is the one that is named."""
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
    carryless, left = without_carrying(dividend, divisor)
    if off_by and quotient == carryless and remainder in (0, left):
        return "carry-dropped"
    if off_by and _has_lost_zeros(str(quotient), str(true_quotient)):
        return "missing-zero"
    if off_by in (-1, 1):
        return "quotient-off-by-one"
    return "wrong-remainder" if off_by == 0 else OTHER
