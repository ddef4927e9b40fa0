"""Reads an answer as people type it, such as `4 R 1`, `4 1/6` or `4,17`. The box never loads this."""

import re

from shared_rules.answers import MOST_DIGITS

LONGEST = 200  # characters
_DIGITS = "0123456789"

# These match an answer's shape, in which 9 is any number and `a` is any word: `27 Rest 2` is `9 a 9`.
_WORDS = r"a([ .'\-][ .'\-]?a)* ?[.:=]?"
_DOTS = r"\.( ?\.)+"
_WHOLE = re.compile(r"9\.?$")
_REMAINDER = re.compile(r"9[ ,;]*[(\[]? ?(" + _WORDS + "|" + _DOTS + r") ?[(\[]?9 ?[)\]]?\.?$")
_FRACTION = re.compile(r"9 ?/ ?9\.?$")
_MIXED_NUMBER = re.compile(r"9( ?[+\-] ?| )9 ?/ ?9\.?$")
_DECIMAL = re.compile(r"9 ?[.,] ?9[ .]*$")
_DECIMAL_WITH_PERIOD = re.compile(r"9 ?[.,] ?9? ?\(9\)[ .]*$")


def read(text: str, dividend: int, divisor: int) -> str:
    """The answer as the log writes it. Raises ValueError if it cannot be read.

    A decimal that repeats to give exactly dividend ÷ divisor becomes that fraction.
    """
    if len(text) > LONGEST:
        raise ValueError(f"an answer has at most {LONGEST} characters, not {len(text)}")
    plain = " ".join(text.lower().replace("…", "...").split())
    try:
        word = _to_word(plain, dividend, divisor)
    except RuntimeError:  # MicroPython's `re` is recursive, and dozens of words fill a board's stack
        word = None
    if not word:
        raise ValueError(f"cannot read the answer {text!r}: write it like 28, 4 R 1, 4 1/6 or 4.17")
    if max(map(len, _numbers(word))) > MOST_DIGITS:
        raise ValueError(f"a number in an answer has at most {MOST_DIGITS} digits")
    return word


def _to_word(text: str, dividend: int, divisor: int) -> "str | None":
    shape = _shape(text)
    numbers = _numbers(text)
    if _WHOLE.match(shape):
        return numbers[0]
    if _REMAINDER.match(shape):
        return "R".join(numbers)
    if _FRACTION.match(shape):
        return "/".join(numbers)
    if _MIXED_NUMBER.match(_shape(text.replace("and", "+"))):
        return "%s+%s/%s" % tuple(numbers)
    if _DECIMAL_WITH_PERIOD.match(shape):
        period_lengths = [len(numbers[-1])]
    elif _DECIMAL.match(shape):
        ends_in_dots = shape.split("9")[-1].count(".") > 1
        period_lengths = list(range(1, len(numbers[-1]) + 1)) if ends_in_dots else []
    else:
        return None
    return _decimal(numbers[0], "".join(numbers[1:]), period_lengths, dividend, divisor)


def _decimal(units: str, places: str, period_lengths: list[int], dividend: int, divisor: int) -> str:
    """`period_lengths` has each number of final places that may be meant to repeat."""
    digits = units + places
    for length in period_lengths:
        top = int(digits) - int(digits[:-length])
        bottom = 10 ** len(places) - 10 ** (len(places) - length)
        if top * divisor == dividend * bottom:
            return f"{dividend}/{divisor}"
    return f"{units}.{places}"


def _numbers(text: str) -> list[str]:
    return "".join([character if character in _DIGITS else " " for character in text]).split()


def _shape(text: str) -> str:
    shape = ""
    for character in text:
        if character in _DIGITS:
            shape = shape.rstrip("9") + "9"
        elif "a" <= character <= "z":
            shape = shape.rstrip("a") + "a"
        else:
            shape += character
    return shape
