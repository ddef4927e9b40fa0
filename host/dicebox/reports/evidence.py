"""A pupil's first tries, and rates of them. Every figure carries the number of turns that it rests on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from dicebox.classroom.classes import Pupil

ENOUGH = 10  # turns; no conclusion is drawn from fewer


def shows_skill(tries: int, divisor: int | None) -> bool:
    """The box marked the answer, and it was not a division by 1."""
    return tries > 0 and divisor != 1


class Answer(NamedTuple):
    """A first try at a division. `answer` is as in the records; shared_rules.notation writes it out."""

    pupil: Pupil
    dividend: int
    divisor: int
    answer: str
    mistake: str | None
    day: date
    session: str
    form: str = "remainder"  # the game's setting
    step: int | None = None  # in Practice

    @property
    def has_remainder(self) -> bool:
        return self.dividend % self.divisor > 0


@dataclass(slots=True)
class Rate:
    right: int = 0
    turns: int = 0

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> "Rate":
        return cls(sum(not each.mistake for each in answers), len(answers))

    @property
    def wrong(self) -> int:
        return self.turns - self.right

    @property
    def percent(self) -> int | None:
        """Rounded half up; None with no turns."""
        return (200 * self.right + self.turns) // (2 * self.turns) if self.turns else None

    @property
    def enough(self) -> bool:
        return self.turns >= ENOUGH

    def count(self, right: bool) -> None:
        self.right += right
        self.turns += 1

    def is_below(self, percent: float) -> bool:
        return self.enough and (self.percent or 0) < percent

    def is_clearly_below(self, other: "Rate", errors: float) -> bool:
        """By more than so many standard errors."""
        pooled = (self.right + other.right) / (self.turns + other.turns)
        error = math.sqrt(pooled * (1 - pooled) * (1 / self.turns + 1 / other.turns))
        return other.right / other.turns - self.right / self.turns > errors * error


def different(answers: Sequence[Answer], most: int) -> list[Answer]:
    """The first of each division."""
    chosen: dict[tuple[int, int], Answer] = {}
    for each in answers:
        if len(chosen) == most:
            break
        chosen.setdefault((each.dividend, each.divisor), each)
    return list(chosen.values())
