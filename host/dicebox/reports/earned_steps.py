"""Follows a pupil's Practice answers, from every box, to the step that they have earned."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from dicebox.classroom.classes import StepChoice
from dicebox.classroom.turn_dates import When
from dicebox.reports.evidence import Answer, quizzes
from dicebox.reports.ordering import Ordering
from shared_rules.class_steps import move_on


def reached(answers: Sequence[Answer], choices: Sequence[StepChoice] = ()) -> tuple[int, int] | None:
    """The step and the run of right answers at which Practice has left the pupil, or None with no Practice.

    The answers count from the last of the teacher's `choices` that the pupil has taken up, or from their last
    Quiz if they have practised since.
    """
    counted = [answer for answer in answers if answer.step is not None]
    for choice in reversed(choices):
        if taken_up := since(choice, answers):
            counted = taken_up
            break
    fresh = set(map(id, since_last_quiz(answers)))
    return _after([answer for answer in counted if id(answer) in fresh] or counted)


def since_last_quiz(answers: Sequence[Answer]) -> list[Answer]:
    """The Practice answers since the pupil last finished a Quiz, or all of them if they never have."""
    start = max((quiz.end for quiz in quizzes(answers) if quiz.is_finished), default=0)
    return [answer for answer in answers[start:] if answer.step is not None]


def since(choice: StepChoice, answers: Sequence[Answer]) -> list[Answer]:
    """The Practice answers from the first that was asked at the chosen step. Empty until there is one.

    Those from a box that had not heard of the choice are left out.
    """
    counted: list[Answer] = []
    told: set[str] = set()  # the boxes of the answers in `counted`
    for answer in answers:
        if answer.step is None or not answer.when:
            continue
        if answer.as_of is None:  # no laptop of 2.0 or later had sent the box its steps
            has_heard = answer.when.box in told or (answer.when.not_before or 0) >= choice.at
        else:
            has_heard = answer.as_of >= choice.at
        if has_heard and (counted or answer.step == choice.step):
            counted.append(answer)
            told.add(answer.when.box)
    return counted


def _after(answers: Sequence[Answer]) -> tuple[int, int] | None:
    """Answers whose order is not known do not move each other on, and the best of their results counts."""
    by_date: dict[When, list[Answer]] = defaultdict(list)
    for answer in answers:
        if answer.when:
            by_date[answer.when].append(answer)
    ordering = Ordering(by_date)
    latest: dict[When, tuple[int, int]] = {}  # the results that no later answer is known to follow
    for when, group in by_date.items():
        earlier = [latest.pop(other) for other in list(latest) if ordering.is_before(other, when)]
        latest[when] = reduce(_move_on, group, max(earlier, default=(0, 0)))
    return max(latest.values(), default=None)


def _move_on(place: tuple[int, int], answer: Answer) -> tuple[int, int]:
    """From where the box had the pupil, or from `place` if that is higher.

    So a box that has not heard of their latest game cannot lower them, except by their misses on it.
    """
    asked = answer.step or 0
    return move_on(*max(place, (asked, answer.run)), asked, not answer.mistake)
