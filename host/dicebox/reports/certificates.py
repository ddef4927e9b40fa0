"""Decides who has earned a certificate: by becoming secure at a new step, or by mending a mistake."""

from dataclasses import dataclass
from datetime import date

from dicebox.reports.evidence import Answer
from dicebox.reports.levels import level_of
from dicebox.reports.progress import PupilProgress


@dataclass(frozen=True)
class Certificate:
    own: PupilProgress
    step: int | None  # the hardest that is newly secure
    mended: Answer | None  # a division that went wrong, in a way that has since stopped


def earned(pupils: list[PupilProgress], first_day: date | None) -> list[Certificate]:
    """Since `first_day`. The pupils' progress must include their answers from before that day."""
    since = first_day or date.min
    certificates = []
    for own in pupils:
        step = _new_step(own, since)
        mended = next((old.misses[-1] for old in own.all_mended if old.day >= since), None)
        if step is not None or mended:
            certificates.append(Certificate(own, step, mended))
    return certificates


def _new_step(own: PupilProgress, since: date) -> int | None:
    before = level_of([answer for answer in own.figures.answers if answer.day < since]) or own.growth.first
    step = own.level.secure_step if own.level else None
    if not before or step is None or before.next_step is None or step < before.next_step:
        return None
    return step
