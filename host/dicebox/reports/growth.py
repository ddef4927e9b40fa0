"""Compares a pupil's level now with their first level, and says whether they have improved or slipped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from dicebox.reports.evidence import Answer, quizzes
from dicebox.reports.levels import Level, estimate, level_of

IMPROVED, SLIPPED = "improved", "slipped"

_A_LESSON = 18  # answers


@dataclass(frozen=True)
class Growth:
    """Both levels are None for a pupil with too few answers."""

    first: Level | None = None
    now: Level | None = None
    trend: str | None = None


def growth_of(answers: Sequence[Answer], other_orders: Iterable[Sequence[Answer]] = ()) -> Growth:
    """`other_orders` are those in which the answers may really have come. A trend must hold in them all."""
    growth = _in_one_order(answers)
    if growth.trend and any(_in_one_order(order).trend != growth.trend for order in other_orders):
        return replace(growth, trend=None)
    return growth


def _in_one_order(answers: Sequence[Answer]) -> Growth:
    now = level_of(answers)
    if not now:
        return Growth()
    start, later = _start_and_later(answers)
    first = estimate(start)
    if trend := _trend(first, now, later, steps=2, sureness=0.98):
        return Growth(first, now, trend)
    # A Quiz is too short to show a smaller change, and luck in it can hide one. The next lesson helps.
    steadier = estimate([*start, *later[:_A_LESSON]])
    if trend := _trend(steadier, now, later[_A_LESSON:], steps=1, sureness=0.9):
        return Growth(first if _direction(first, now, steps=1) == trend else steadier, now, trend)
    return Growth(first, now)


def _start_and_later(answers: Sequence[Answer]) -> tuple[Sequence[Answer], Sequence[Answer]]:
    """The answers that give the first level, and those that came after them."""
    if quiz := next((quiz for quiz in quizzes(answers) if quiz.is_finished), None):
        later = answers[quiz.end :]
        # A pupil who missed the unit's first Quiz did not begin at its last.
        if quiz.end - len(quiz.answers) < 2 * _A_LESSON or len(later) >= _A_LESSON:
            return quiz.answers, later
    return answers[:_A_LESSON], answers[_A_LESSON:]


def _trend(first: Level, now: Level, later: Sequence[Answer], steps: int, sureness: float) -> str | None:
    """The change must be of so many steps, and the later answers alone must show that it is not luck."""
    direction = _direction(first, now, steps)
    if not (direction and later):
        return None
    has_risen = estimate(later).chance_above(first)
    return direction if (has_risen if direction == IMPROVED else 1 - has_risen) >= sureness else None


def _direction(first: Level, now: Level, steps: int) -> str | None:
    change = round(now.value - first.value, 1)
    if abs(change) < steps:
        return None
    return IMPROVED if change > 0 else SLIPPED
