"""Chooses the divisions on a pupil's printed practice sheet: ones that they missed, then new ones."""

from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from dicebox.reports import formatting
from dicebox.reports.evidence import PASSED, Answer, different
from dicebox.reports.plans import Plan
from dicebox.reports.progress import PupilProgress
from dicebox.reports.steps import step_of
from shared_rules.class_steps import FIRST_STEP
from shared_rules.games import practice
from shared_rules.games.division import Division

_QUESTIONS, _MOST_MISSES = 12, 6
_NEAR = 2  # steps. A miss that is further from the pupil's step is too hard for now, or long outgrown
_DRAWS = 60  # enough to find 12 different divisions at any step


@dataclass(frozen=True)
class Exercise:
    move: Division
    form: str  # of the answer: remainder, fraction or decimal
    missed: Answer | None = None  # what the pupil gave on the box

    @property
    def solution(self) -> str:
        return self.move.solutions(self.form)[0]


@dataclass(frozen=True)
class PracticeSheet:
    own: PupilProgress
    step: int  # of the new questions
    focus: str
    questions: list[Exercise]  # the misses come first


def make(own: PupilProgress, plan: Plan | None, form: str) -> PracticeSheet:
    """`plan` is None for a pupil who has left. `form` is the class's setting.

    The same answers give the same sheet, so a key that is printed later still matches.
    """
    if plan:
        step, focus = plan.step, plan.focus
    else:
        step, focus = own.level.nearest_step if own.level else FIRST_STEP, ""
    missed = [
        Exercise(Division(miss.dividend, miss.divisor), formatting.form_asked(miss), miss)
        for miss in _misses(own, step)
    ]
    random = Random(f"{own.pupil.id} {len(own.figures.answers)}")
    moves = _new_divisions(step, focus, random, _QUESTIONS - len(missed))
    questions = {exercise.move.word: exercise for exercise in missed}
    for move in moves:
        questions.setdefault(move.word, Exercise(move, "remainder" if form == "choose" else form))
    return PracticeSheet(own, step, focus, list(islice(questions.values(), _QUESTIONS)))


def _misses(own: PupilProgress, step: int) -> list[Answer]:
    """Those that show a need come first, and then the nearest to the step, and the latest."""

    def steps_above(miss: Answer) -> int:
        return step_of(miss.dividend, miss.divisor) - step

    showing_needs = [miss for need in own.needs for miss in need.examples[::-1] if steps_above(miss) <= _NEAR]
    mended = {id(miss) for old in own.all_mended for miss in old.misses}
    others = [
        miss
        for miss in own.figures.answers[::-1]
        if miss.mistake not in (None, PASSED) and id(miss) not in mended and abs(steps_above(miss)) <= _NEAR
    ]
    others.sort(key=lambda miss: abs(steps_above(miss)))
    return different(showing_needs + others, _MOST_MISSES)


def _new_divisions(step: int, focus: str, random: Random, wanted: int) -> list[Division]:
    """The first is of the step itself. As on the box, half of the `wanted` ones then target the focus."""
    plain = [practice.draw(step, random.randbytes) for _ in range(_DRAWS)]
    drawn = [practice.draw_for(focus, step, random.randbytes) for _ in range(_DRAWS if focus else 0)]
    drawn.sort(key=lambda move: not practice.fits(step, move.dividend, move.divisor))
    focused = list({move.word: move for move in drawn}.values())[: wanted // 2]
    return [*chain.from_iterable(zip(plain, focused, strict=False)), *plain[len(focused) :]]
