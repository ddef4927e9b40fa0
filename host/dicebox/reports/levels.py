"""Estimates a pupil's level from how hard their divisions were, and from that their mark (`Level.mark`).

A pupil is secure at a step if they would get four in five of its divisions right. Level 3.5 is secure at
step 3, and halfway to step 4. The method is Bayes' rule over a grid of levels, with some chance that the
level moves between one game and the next. docs/developers/report-rules.md is the overview.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from operator import mul

from dicebox.reports.evidence import MIN_ANSWERS, Answer, quizzes
from dicebox.reports.steps import STEPS, step_of

SECURE, WORKING, NOT_YET, NOT_KNOWN = "secure", "working", "not-yet", "not-known"

_SPACING = 0.5
_GRID = [_SPACING * at - 1.5 for at in range(23)]  # wider than the steps, so that its ends bias nobody
_KEPT_OF_A_STEP = 25  # of each step only the latest answers count, so easy ones never displace hard ones
_SHORTEST_RUN, _LONGEST_RUN = 6, 12  # answers over which the level is taken to stand still
_MOVES_PER_ANSWER = 1 / 120
_LOWEST, _HIGHEST = 0.23, 0.91  # chances of a right answer: anybody has some luck, and makes some slips
_CLEARLY = 0.8

_Result = tuple[int, bool]  # a division's step, and whether the answer was right


def _normalised(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def _bell(mean: float, deviation: float) -> list[float]:
    return _normalised([math.exp(-(((level - mean) / deviation) ** 2) / 2) for level in _GRID])


class _LearnerKind:
    """One way in which a pupil's chance of a right answer falls as the divisions get harder."""

    def __init__(self, share: float, slope: float, halfway: float) -> None:
        """The chance is halfway down at `halfway` steps above the level."""
        self.prior = [share * chance for chance in _bell(3.5, 2.5)]
        self.likelihoods: dict[_Result, list[float]] = {}
        for step in STEPS:
            odds = [math.exp(slope * (step - level - halfway)) for level in _GRID]
            rights = [_LOWEST + (_HIGHEST - _LOWEST) / (1 + against) for against in odds]
            self.likelihoods[step, True] = rights
            self.likelihoods[step, False] = [1 - right for right in rights]


# Most pupils fade over a step or two. One who lacks a method, such as for remainders, stops dead.
_KINDS = (_LearnerKind(share=0.85, slope=2.4, halfway=1), _LearnerKind(share=0.15, slope=6, halfway=0.4))
# For each level, the chance of moving to it from each of the others. Children mostly move up.
_MOVES = list(zip(*(_bell(level + 0.5, 1.5) for level in _GRID), strict=True))


@dataclass(frozen=True)
class Level:
    chances: list[float]  # of each level in _GRID
    hardest_asked: int
    # The next two are the level's floor and ceiling. Each is a step, or -1 for none.
    flawless_to: int  # asked at least twice, with no miss at it or below it
    hardest_right: int

    @cached_property
    def _median(self) -> float:
        so_far = list(accumulate(self.chances))
        at = bisect_left(so_far, 0.5)
        return round(_GRID[at] + _SPACING * (0.5 - (so_far[at] - 0.5) / self.chances[at]), 1)

    @property
    def _bounded(self) -> float:
        return min(max(self._median, self.flawless_to), self.hardest_right)

    @property
    def value(self) -> float:
        """From 0 to 8, with one decimal."""
        return float(max(0, self._bounded))

    @property
    def secure_step(self) -> int | None:
        """None for a pupil who is not yet secure even at step 0."""
        return int(self._bounded) if self._bounded >= 0 else None

    @property
    def next_step(self) -> int | None:
        """The first that is not secure. None after the last."""
        step = 0 if self.secure_step is None else self.secure_step + 1
        return step if step in STEPS else None

    @property
    def nearest_step(self) -> int:
        return int(self.value + 0.5)

    @property
    def needs_harder_questions(self) -> bool:
        """Whether the pupil would probably reach a higher step, if asked its divisions."""
        return self._median >= self.hardest_asked + 1

    def standing(self, step: int) -> str:
        """SECURE, WORKING, NOT_YET or NOT_KNOWN."""
        if self.next_step is None or step < self.next_step:
            return SECURE
        if self.hardest_asked < step and self._chance_below(step) < _CLEARLY:
            return NOT_KNOWN
        return WORKING if step == self.next_step else NOT_YET

    def mark(self, expected_step: int) -> int | None:
        """The level as a percentage of the expected step, up to 100. None if the questions were too easy."""
        if self.standing(expected_step) == NOT_KNOWN:
            return None
        tenths = round(10 * self.value)
        return min(100, math.floor(10 * tenths / expected_step + 0.5))  # `round` would take 62.5 down

    def is_behind(self, expected_step: int) -> bool:
        return self.value <= expected_step - 2 and self._chance_below(expected_step - 1) >= _CLEARLY

    def chance_above(self, other: "Level") -> float:
        return sum(
            chance * other._chance_below(level) for level, chance in zip(_GRID, self.chances, strict=True)
        )

    def _chance_below(self, limit: float) -> float:
        at = _GRID.index(limit)
        return sum(self.chances[:at]) + self.chances[at] / 2


def level_of(answers: Sequence[Answer]) -> Level | None:
    """`answers` are oldest first. None with too few, unless they include a finished Quiz."""
    if len(answers) < MIN_ANSWERS and not any(quiz.is_finished for quiz in quizzes(answers)):
        return None
    return estimate(answers)


def estimate(answers: Sequence[Answer]) -> Level:
    """As `level_of`, but one answer is enough."""
    latest, hardest_right = _latest_of_each_step(answers)
    runs = list(_runs(latest))
    by_kind = [_weights(kind, runs) for kind in _KINDS]
    chances = _normalised([sum(weights) for weights in zip(*by_kind, strict=True)])
    asked = [step for _, (step, _) in latest]
    easiest_miss = min((step for _, (step, is_right) in latest if not is_right), default=len(STEPS))
    flawless_to = max((step for step in range(easiest_miss) if asked.count(step) >= 2), default=-1)
    return Level(chances, max(asked), flawless_to, hardest_right)


def _weights(kind: _LearnerKind, runs: list[list[_Result]]) -> list[float]:
    """For each level, the chance that a pupil is of this kind, gives these results, and ends there."""
    weights, since_move = kind.prior, 0
    for run in runs:
        if since_move:
            weights = _perhaps_moved(weights, since_move * _MOVES_PER_ANSWER)
        for result in run:
            weights = list(map(mul, weights, kind.likelihoods[result]))
        since_move = len(run)
    return weights


def _latest_of_each_step(answers: Sequence[Answer]) -> tuple[list[tuple[str, _Result]], int]:
    """Their games and results, oldest first; and the hardest step with any right answer."""
    counts, latest, hardest_right = [0] * len(STEPS), [], -1
    for answer in reversed(answers):
        step = step_of(answer.dividend, answer.divisor)
        if step > hardest_right and not answer.mistake:
            hardest_right = step
        if counts[step] < _KEPT_OF_A_STEP:
            counts[step] += 1
            latest.append((answer.session, (step, not answer.mistake)))
    return latest[::-1], hardest_right


def _runs(results: Iterable[tuple[str, _Result]]) -> Iterator[list[_Result]]:
    """Divides the results where a new game begins, into runs that are neither too short nor too long."""
    run: list[_Result] = []
    last_game = ""
    for game, result in results:
        if len(run) >= (_LONGEST_RUN if game == last_game else _SHORTEST_RUN):
            yield run
            run = []
        run.append(result)
        last_game = game
    yield run


def _perhaps_moved(weights: list[float], chance: float) -> list[float]:
    return [
        (1 - chance) * weight + chance * sum(map(mul, moves, weights))
        for weight, moves in zip(weights, _MOVES, strict=True)
    ]
