"""The basic types of a report: a pupil's first try at a division, and a rate of right answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from dicebox.classroom.classes import Pupil
from dicebox.classroom.turn_dates import When

ENOUGH = 10  # answers; the report draws no conclusion from fewer
STRUGGLING, SECURE = 70, 85  # per cent right: under the first is low, and from the second is secure


def shows_skill(tries: int, divisor: int | None) -> bool:
    """True if a turn counts in the report: the box marked it, and it was not a division by 1."""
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
    form: str = "remainder"  # the form of answer that the game asked for
    step: int | None = None  # the pupil's step, if this was in Practice
    may_be_earlier: bool = False  # than `day`, which is then that of a sync
    when: When | None = None
    run: int = 0  # in Practice: as in the question's record
    as_of: int | None = None

    @property
    def has_remainder(self) -> bool:
        return self.dividend % self.divisor > 0


@dataclass(slots=True)
class Rate:
    """How many answers were right, out of how many."""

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

    @property
    def band(self) -> str:
        """`low`, `growing` or `secure`."""
        percent = self.percent or 0
        return "low" if percent < STRUGGLING else "growing" if percent < SECURE else "secure"

    def count(self, right: bool) -> None:
        self.right += right
        self.turns += 1

    def count_all(self, rights: Sequence[bool]) -> None:
        self.right += sum(rights)
        self.turns += len(rights)

    def is_below(self, percent: float) -> bool:
        return self.enough and (self.percent or 0) < percent

    def is_clearly_below(self, other: "Rate", errors: float) -> bool:
        """True if this rate is lower than `other` by more than `errors` standard errors."""
        pooled = (self.right + other.right) / (self.turns + other.turns)
        error = math.sqrt(pooled * (1 - pooled) * (1 / self.turns + 1 / other.turns))
        return other.right / other.turns - self.right / self.turns > errors * error


def different(answers: Sequence[Answer], most: int) -> list[Answer]:
    """Up to `most` of the answers, leaving out any repeat of the same division."""
    chosen: dict[tuple[int, int], Answer] = {}
    for each in answers:
        if len(chosen) == most:
            break
        chosen.setdefault((each.dividend, each.divisor), each)
    return list(chosen.values())
