"""The grid of pupils against steps, which shows where each began and where they are now."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicebox.reports.levels import NOT_KNOWN, SECURE, Level
from dicebox.reports.progress import PupilProgress
from dicebox.reports.steps import STEPS


class Cell(NamedTuple):
    """A pupil's standing at one step, as in `Level.standing`."""

    at_start: str
    now: str

    @property
    def is_gained(self) -> bool:
        return self.now == SECURE and self.at_start not in (SECURE, NOT_KNOWN)

    @property
    def is_lost(self) -> bool:
        return self.at_start == SECURE and self.now != SECURE


@dataclass(frozen=True)
class MasteryGrid:
    rows: list[tuple[PupilProgress, list[Cell]]]

    def secure_at_start(self, step: int) -> int:
        return sum(cells[step].at_start == SECURE for _, cells in self.rows)

    def not_known_at_start(self, step: int) -> int:
        """Of those who are secure now. They may have been so all along."""
        return sum(cells[step] == (NOT_KNOWN, SECURE) for _, cells in self.rows)

    def secure_now(self, step: int) -> int:
        return sum(cells[step].now == SECURE for _, cells in self.rows)


def grid(pupils: Sequence[PupilProgress], has_names: bool = True) -> MasteryGrid:
    """With no names the rows are in order of level, as the order of the class list would give them away."""
    if not has_names:
        pupils = sorted(
            pupils, key=lambda own: (_rank(own.growth.now), _rank(own.growth.first)), reverse=True
        )
    return MasteryGrid([(own, _cells(own)) for own in pupils])


def _cells(own: PupilProgress) -> list[Cell]:
    first, now = own.growth.first, own.growth.now
    if not (first and now):
        return [Cell(NOT_KNOWN, NOT_KNOWN) for _ in STEPS]
    return [Cell(first.standing(step), now.standing(step)) for step in STEPS]


def _rank(level: Level | None) -> float:
    return level.value if level else -1
