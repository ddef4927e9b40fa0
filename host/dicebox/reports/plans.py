"""Each pupil's Practice plan: the step to go on from, and a topic to focus on. Syncs send these to boxes."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicebox.classroom import classes
from dicebox.classroom.classes import Pupil, SchoolClass, StepChoice
from dicebox.common.errors import Problem
from dicebox.reports import earned_steps, judgement, progress
from dicebox.reports.evidence import Answer
from dicebox.reports.levels import level_of
from dicebox.reports.steps import STEPS
from dicebox.store.connection import Store, transaction
from shared_rules.class_steps import FIRST_STEP, FOCUSES, ClassSteps, PupilStep


@dataclass(frozen=True)
class Plan:
    """What the pupil's answers suggest (`own_`), and what the teacher has set in its place (`set_`)."""

    own_step: int
    own_run: int
    own_focus: str
    set_step: int | None  # None again once the pupil has practised at it
    set_focus: str | None

    @property
    def step(self) -> int:
        return self.own_step if self.set_step is None else self.set_step

    @property
    def run(self) -> int:
        return self.own_run if self.set_step is None else 0

    @property
    def focus(self) -> str:
        return self.own_focus if self.set_focus is None else self.set_focus

    @property
    def is_overruled(self) -> bool:
        return (self.set_step, self.set_focus) != (None, None)


def suggested_focus(answers: Sequence[Answer]) -> str:
    """The pupil's first need that Practice can target."""
    needs = judgement.judge(answers).needs
    return next((need.subject for need in needs if need.subject in FOCUSES), "")


def of_class(db: Store, school_class: SchoolClass) -> dict[Pupil, Plan]:
    """For the pupils on the list, from all their games."""
    planned = {}
    for pupil, answers in progress.latest_answers(db, school_class).items():
        choices = pupil.step_choices
        is_pending = choices and not earned_steps.since(choices[-1], answers)
        set_step = choices[-1].step if is_pending else None
        step, run = _own_step(answers, choices)
        planned[pupil] = Plan(step, run, suggested_focus(answers), set_step, pupil.focus)
    return planned


def _own_step(answers: Sequence[Answer], choices: Sequence[StepChoice]) -> tuple[int, int]:
    """With its run of right answers. The level sets it only after a Quiz, or before any Practice."""
    if not earned_steps.since_last_quiz(answers) and (level := level_of(answers)):
        return level.nearest_step, 0
    return earned_steps.reached(answers, choices) or (FIRST_STEP, 0)


def for_box(db: Store, school_class: SchoolClass) -> ClassSteps:
    found = ClassSteps(_last_chosen_at(db, school_class.id))
    for pupil, plan in of_class(db, school_class).items():
        chosen_at = pupil.step_choices[-1].at if pupil.step_choices else 0
        place = PupilStep(plan.step, plan.run, plan.focus, chosen_at, is_chosen=plan.set_step is not None)
        found.put(str(pupil.number), place)
    return found


def _last_chosen_at(db: Store, class_id: str) -> int:
    everyone = classes.pupils(db, classes.with_id(db, class_id), leavers=True)
    return max((choice.at for pupil in everyone for choice in pupil.step_choices), default=0)


def overrule(db: Store, pupil: Pupil, step: int | None, focus: str | None) -> None:
    """Stores the teacher's choice. None leaves that part to the pupil's answers.

    A step applies once, so choosing the same one again moves the pupil back to it.
    """
    if step not in (None, *STEPS) or focus not in (None, *FOCUSES):
        raise Problem("Practice has no such step or topic, so nothing was changed", "choose from the lists")
    with transaction(db):
        choices = []
        for stored, plan in of_class(db, classes.with_id(db, pupil.class_id)).items():
            if stored.id == pupil.id:  # a choice that has not been taken up is replaced
                choices = list(stored.step_choices if plan.set_step is None else stored.step_choices[:-1])
        if step is not None:
            choices.append(StepChoice(max(db.now(), _last_chosen_at(db, pupil.class_id) + 1), step))
        classes.set_practice(db, pupil, choices, focus)
