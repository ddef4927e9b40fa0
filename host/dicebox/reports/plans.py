"""Where each pupil begins Practice, and on what. Every sync tells the box, by number."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicebox.classroom import classes
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.errors import Problem
from dicebox.reports import judgement, progress
from dicebox.reports.evidence import Answer
from dicebox.store.connection import Store, transaction
from shared_rules.class_lists import FOCUSES, plan_word
from shared_rules.games.practice import FIRST_STEP, TOP_STEP

STEPS = range(1, TOP_STEP + 1)


@dataclass(frozen=True)
class Plan:
    """What the answers suggest, and what the teacher has set in its place."""

    own_step: int
    own_focus: str
    set_step: int | None = None
    set_focus: str | None = None

    @property
    def step(self) -> int:
        return self.set_step or self.own_step

    @property
    def focus(self) -> str:
        return self.own_focus if self.set_focus is None else self.set_focus

    @property
    def is_overruled(self) -> bool:
        return (self.set_step, self.set_focus) != (None, None)


def suggested(answers: Sequence[Answer]) -> tuple[int, str]:
    subjects = (need.subject for need in judgement.needs(answers))
    return judgement.step_reached(answers) or FIRST_STEP, next(
        (each for each in subjects if each in FOCUSES), ""
    )


def of_class(db: Store, school_class: SchoolClass) -> dict[Pupil, Plan]:
    """For those on the list, from all their games."""
    rows = db.tuples("SELECT id, plan_step, plan_focus FROM pupils WHERE class = ?", school_class.id)
    overruled = {key: (step, focus) for key, step, focus in rows}
    return {
        pupil: Plan(*suggested(answers), *overruled.get(pupil.id, (None, None)))
        for pupil, answers in progress.latest_answers(db, school_class).items()
    }


def for_box(db: Store, class_id: str, numbers: list[int]) -> str:
    """Empty if the box would do the same untold."""
    usual = plan_word(FIRST_STEP, "")
    planned = of_class(db, classes.with_id(db, class_id))
    words = {pupil.number: plan_word(plan.step, plan.focus) for pupil, plan in planned.items()}
    return "".join(words.get(number, usual) for number in numbers) if set(words.values()) - {usual} else ""


def overrule(db: Store, pupil: Pupil, step: int | None, focus: str | None) -> None:
    """None leaves that part to the pupil's answers."""
    if step not in (None, *STEPS) or focus not in (None, *FOCUSES):
        raise Problem("Practice has no such step or topic, so nothing was changed", "choose from the lists")
    with transaction(db):
        db.execute(
            "UPDATE pupils SET plan_step = ?, plan_focus = ?, planned_at = max(planned_at + 1, ?) "
            "WHERE id = ?",
            (step, focus, db.microseconds(), pupil.id),
        )
