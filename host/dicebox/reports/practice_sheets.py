"""Chooses the divisions on a pupil's printed practice sheet: ones that they missed, then new ones."""

from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from dicebox.reports import formatting
from dicebox.reports.evidence import Answer, different
from dicebox.reports.plans import Plan
from dicebox.reports.progress import PupilProgress
from shared_rules.class_steps import FIRST_STEP
from shared_rules.games import practice
from shared_rules.games.division import Division

_QUESTIONS = 12
_DRAWS = 60  # enough to find 12 different divisions at any step


@dataclass(frozen=True)
class Question:
    move: Division
    form: str  # of the answer: remainder, fraction or decimal
    missed: Answer | None = None  # what the pupil gave on the box

    @property
    def solution(self) -> str:
        return self.move.solutions(self.form)[0]


@dataclass(frozen=True)
class Sheet:
    own: PupilProgress
    step: int
    questions: list[Question]


def make(own: PupilProgress, plan: Plan | None, form: str) -> Sheet:
    """`plan` is None for a pupil who has left. `form` is the class's setting.

    The same answers give the same sheet, so a key that is printed later still matches.
    """
    has_plan = plan and (plan.has_practised or plan.set_step is not None)
    known_step = plan.step if plan and has_plan else own.step
    step = FIRST_STEP if known_step is None else known_step
    missed = [
        Question(Division(each.dividend, each.divisor), formatting.form_asked(each), each)
        for each in _misses(own, known_step)
    ]
    random = Random(f"{own.pupil.id} {len(own.figures.answers)}")
    moves = _new_divisions(step, plan.focus if plan else "", random, _QUESTIONS - len(missed))
    questions = {each.move.word: each for each in missed}
    for move in moves:
        questions.setdefault(move.word, Question(move, "remainder" if form == "choose" else form))
    return Sheet(own, step, list(islice(questions.values(), _QUESTIONS)))


def _misses(own: PupilProgress, step: int | None) -> list[Answer]:
    """Those that show a need come first. A pupil with no step yet gets any of them."""
    behind_needs = [each for need in own.needs for each in need.examples[::-1]]
    mended = {miss for each in own.mended for miss in each.misses}
    misses = behind_needs + [
        each for each in own.figures.answers[::-1] if each.mistake and each not in mended
    ]
    if step is not None:
        misses = [each for each in misses if practice.fits(step, each.dividend, each.divisor)]
    return different(misses, _QUESTIONS)


def _new_divisions(step: int, focus: str, random: Random, wanted: int) -> list[Division]:
    """The first is of the step itself. As on the box, half of the `wanted` ones then target the focus."""
    plain = [practice.draw(step, random.randbytes) for _ in range(_DRAWS)]
    drawn = [practice.draw_for(focus, step, random.randbytes) for _ in range(_DRAWS if focus else 0)]
    drawn.sort(key=lambda move: not practice.fits(step, move.dividend, move.divisor))
    focused = list({move.word: move for move in drawn}.values())[: wanted // 2]
    return [*chain.from_iterable(zip(plain, focused, strict=False)), *plain[len(focused) :]]
