"""A class's total of right answers, and the milestones on either side of it."""

from dataclasses import dataclass

from dicebox.classroom import sessions
from dicebox.classroom.classes import SchoolClass
from dicebox.classroom.selection import Selection
from dicebox.store.connection import Store

_FIRST_MILESTONES = (0, 100, 250)
_MILESTONE_GAP = 500  # from then on

# A second try counts, and so does an All-Play answer that the pupil marked. The total must not give away
# whether an answer in the Quiz was right.
_RIGHT_TURNS = """sessions CROSS JOIN turns ON turns.session = sessions.id AND game != 'quiz'
    AND (tries > 0 AND mistake IS NULL OR note IN ('roller', 'alone', 'same'))"""
_CORRECTED = "SELECT DISTINCT session FROM edits WHERE NOT undone"
# `seats` is JSON, in which a seat that has a pupil is followed by a string.
_AS_ASSIGNED = f"""SELECT count(*) FROM owners CROSS JOIN {_RIGHT_TURNS}
    WHERE class = ? AND sessions.id = owners.session AND owners.session NOT IN ({_CORRECTED})
    AND instr(seats, '"' || seat || '":"')"""
_OF_SEAT = f"SELECT count(*) FROM {_RIGHT_TURNS} WHERE sessions.id = ? AND seat = ?"


@dataclass(frozen=True)
class Total:
    right: int

    @property
    def reached(self) -> int:
        """The latest milestone, or 0."""
        return max(milestone for milestone in self._milestones() if milestone <= self.right)

    @property
    def goal(self) -> int:
        return min(milestone for milestone in self._milestones() if milestone > self.right)

    def _milestones(self) -> list[int]:
        return [*_FIRST_MILESTONES, *range(0, self.right + _MILESTONE_GAP + 1, _MILESTONE_GAP)]


def of_class(db: Store, school_class: SchoolClass) -> Total:
    """Guests do not count. Only the games that the teacher has corrected are loaded."""
    right = db.value(_AS_ASSIGNED, school_class.id)
    for session in sessions.read(db, db.column(_CORRECTED)):
        for player in sessions.players(session, Selection(school_class)):
            if player.pupil:
                right += db.value(_OF_SEAT, session.id, player.seat)
    return Total(right)
