"""How a simulated pupil answers, with the mistakes that real ones make."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from shared_rules import answers, match
from shared_rules.games import division

# From the true quotient, remainder and divisor, to what a pupil with that mistake writes.
_WRONG_ANSWERS: dict[str, Callable[[int, int, int], str]] = {
    "remainder-as-decimal": lambda q, r, d: f"{q}.{r}",
    "remainder-left-out": lambda q, r, d: f"{q}",
    "remainder-too-big": lambda q, r, d: f"{q - 1}R{r + d}",
    "counted-up": lambda q, r, d: f"{q + 1}R{d - r}",
    "swapped": lambda q, r, d: f"{r}R{q}",
    "carry-dropped": lambda q, r, d: "{}R{}".format(*answers.without_carrying(q * d + r, d)),
    "missing-zero": lambda q, r, d: f"{_with_zeros_lost(q)}R{r}",
    "quotient-off-by-one": lambda q, r, d: f"{q - 1}R{r}",
    "wrong-remainder": lambda q, r, d: f"{q}R{r + 1}",
    "other": lambda q, r, d: f"{q + 3}R{r}",
}


@dataclass(frozen=True)
class Habits:
    """How one simulated pupil plays."""

    slips: float = 0.0  # how often an answer is wrong
    mistake: str = "other"  # the mistake made, where the division allows it
    finds_best: float = 1.0
    passes: float = 0.3  # in the Quiz, how often they pass rather than give a wrong answer

    def choose(self, moves: Sequence[match.Move], random: Random) -> match.Move:
        return moves[0 if random.random() < self.finds_best else random.randrange(len(moves))]

    def is_careless(self, random: Random) -> bool:
        """Whether to slip in a game without division, where a division mistake cannot apply."""
        return random.random() < (self.slips if self.mistake == "other" else 0.1)

    def answer(self, move: match.Move, random: Random, forms: Sequence[str] = ("remainder",)) -> str:
        """Returns an answer as the log writes it. A right one is in the first of `forms`."""
        if not isinstance(move, division.Division):
            return str(int(move.solution()) + self.is_careless(random))
        if move.divisor > 1 and random.random() < self.slips:
            return _answer_with_mistake(move, self.mistake, forms)
        return _right(move, forms[0])


def _with_zeros_lost(quotient: int) -> str:
    """An even quotient has its zeros moved to the end, if that changes it. Any other has them left out."""
    digits = str(quotient).replace("0", "")
    moved = digits.ljust(len(str(quotient)), "0")
    return moved if quotient % 2 == 0 and moved != str(quotient) else digits


def _right(move: division.Division, form: str) -> str:
    return move.solutions(form)[0].rstrip("…")


def _answer_with_mistake(move: division.Division, mistake: str, forms: Sequence[str]) -> str:
    answer = _WRONG_ANSWERS[mistake](move.quotient, move.remainder, move.divisor)
    is_plausible = int(re.split("[R.]", answer)[0] or 0) <= max(9, 3 * move.quotient)
    can_be_entered = answers.form_of(answer) in forms and is_plausible and not re.search(r"R\d\d", answer)
    if can_be_entered and move.mistake(answer) == mistake:
        return answer
    # The mistake is impossible in this division, so only a generally careless pupil gets it wrong.
    return str(move.quotient - 1) if mistake == "other" else _right(move, forms[0])
