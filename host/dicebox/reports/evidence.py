"""The basic types of a report: a pupil's first try at a division, a Quiz, and a rate of right answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from dicebox.classroom.classes import Pupil
from dicebox.classroom.turn_dates import When
from shared_rules.games import practice, quiz

MIN_ANSWERS = 10  # the report draws no conclusion from fewer
PASSED = quiz.PASSED  # the mistake of a question in the Quiz that had no answer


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
    is_quiz: bool = False
    when: When | None = None
    run: int = 0  # in Practice: as in the question's record
    as_of: int | None = None

    @property
    def has_remainder(self) -> bool:
        return self.dividend % self.divisor > 0

    @property
    def may_be_earlier(self) -> bool:
        """Whether `day` is only that of a sync."""
        return bool(self.when and self.when.may_be_earlier)


@dataclass
class Quiz:
    """One pupil's part in one Quiz."""

    answers: list[Answer]
    end: int = 0  # how many of all the pupil's answers there are, up to its last

    @property
    def is_finished(self) -> bool:
        """False too if its first questions are missing, as the four misses that end it say nothing alone."""
        first = self.answers[0]
        rights = [not answer.mistake for answer in self.answers]
        return practice.fits(1, first.dividend, first.divisor) and quiz.is_finished(rights)


def quizzes(answers: Sequence[Answer]) -> list[Quiz]:
    """The Quizzes among one pupil's answers, oldest first."""
    by_game: dict[str, Quiz] = {}
    for count, answer in enumerate(answers, 1):
        if answer.is_quiz:
            found = by_game.setdefault(answer.session, Quiz([]))
            found.answers.append(answer)
            found.end = count
    return list(by_game.values())


@dataclass(slots=True)
class Rate:
    """How many answers were right, out of how many."""

    right: int = 0
    turns: int = 0

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> "Rate":
        return cls(sum(not answer.mistake for answer in answers), len(answers))

    @property
    def wrong(self) -> int:
        return self.turns - self.right

    @property
    def percent(self) -> int | None:
        """Rounded half up; None with no turns."""
        return (200 * self.right + self.turns) // (2 * self.turns) if self.turns else None

    @property
    def enough(self) -> bool:
        return self.turns >= MIN_ANSWERS

    def count(self, right: bool) -> None:
        self.right += right
        self.turns += 1

    def add(self, other: "Rate") -> None:
        self.right += other.right
        self.turns += other.turns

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
    for answer in answers:
        if len(chosen) == most:
            break
        chosen.setdefault((answer.dividend, answer.divisor), answer)
    return list(chosen.values())
