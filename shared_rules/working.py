"""Works a division out step by step, for a child who got it wrong.

There is a step for each digit of the quotient, and one that adds them up. For 53÷4 the steps are
4 × 10 = 40, then 4 × 3 = 12, then 10 + 3 = 13. With nothing to add, the last is such as "10 groups".
"""

from shared_rules import notation
from shared_rules.games.division import Division
from shared_rules.i18n import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Translators: the quotient has a 0 in this place.
_EMPTY_PLACES = {10: N_("No tens"), 100: N_("No hundreds"), 1000: N_("No thousands")}


class WorkedStep:
    """`sum` is the equation, and `words` go under it. `groups` is the part of the quotient found so far."""

    def __init__(self, sum: str, words: str, groups: int) -> None:
        self.sum = sum
        self.words = words
        self.groups = groups


def step_count(move: Division, form: str) -> int:
    return len(str(move.quotient)) + 1 + _shares_remainder(move, form)


def steps(move: Division, form: str, options: dict[str, str]) -> "Iterator[WorkedStep]":
    """`form` is remainder, fraction or decimal. `options` are the settings, which give the notation.

    Each step is worded only when it is wanted, as wording them all would delay the first by 30 ms.
    """
    parts: list[int] = []
    digits = str(move.quotient)
    for index, digit in enumerate(digits):
        place = 10 ** (len(digits) - index - 1)
        part = int(digit) * place
        if part:
            parts.append(part)
        left = move.dividend - move.divisor * sum(parts)
        text, words = _digit(move.divisor, place, part, left)
        yield WorkedStep(text, words, sum(parts))
    yield _total(move, parts)
    if _shares_remainder(move, form):
        yield _sharing(move, form, options)


def _shares_remainder(move: Division, form: str) -> bool:
    return move.remainder > 0 and form != "remainder"


def _digit(divisor: int, place: int, part: int, left: int) -> tuple[str, str]:
    """The step for one digit of the quotient, which is worth `part`."""
    if part:
        text = f"{divisor} × {part} = {divisor * part}"
        words = (
            ngettext("and %(count)d is left", "and %(count)d are left", left)
            if left
            else _("and none are left")
        )
    elif place > 1:
        text = _(_EMPTY_PLACES[place]) if place in _EMPTY_PLACES else _("No %(place)ds")
        words = _("%(divisor)d × %(place)d is too many")
    else:  # "No ones" would be misread while some are left, as in 51÷5
        # Translators: "No more 5s": no further group of 5 can be made.
        text = _("No more %(divisor)ds")
        words = (
            ngettext("as only %(count)d is left", "as only %(count)d are left", left)
            if left
            else _("as none are left")
        )
    numbers = {"divisor": divisor, "place": place, "count": left}
    return text % numbers, words % numbers


def _total(move: Division, parts: list[int]) -> WorkedStep:
    left = move.remainder
    if len(parts) > 1:
        text = " + ".join([str(part) for part in parts]) + " = " + str(move.quotient)
        words = (
            ngettext("with %(count)d left over", "with %(count)d left over", left)
            if left
            else _("with none left over")
        )
    else:
        text = ngettext("%(count)d group", "%(count)d groups", move.quotient) % {"count": move.quotient}
        words = (
            ngettext(
                "of %(divisor)d, with %(count)d left over", "of %(divisor)d, with %(count)d left over", left
            )
            if left
            else _("of %(divisor)d, with none left over")
        )
    return WorkedStep(text, words % {"divisor": move.divisor, "count": left}, move.quotient)


def _sharing(move: Division, form: str, options: dict[str, str]) -> WorkedStep:
    """The extra step that turns the remainder into a fraction or a decimal."""
    left = Division(move.remainder, move.divisor)
    share = left.solutions(form)[0].replace("0+", "")
    whole = notation.answer(move.solutions(form)[0], options)
    words = _("Share it out: %(answer)s") % {"answer": whole}
    return WorkedStep(notation.equation(left.word, share, options), words, move.quotient)
