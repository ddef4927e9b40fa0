"""The rules of the Quiz, which finds out how hard a division each pupil can do.

It is played as Practice is, and has the same events. Each pupil gets two divisions from each of steps 1 to 8,
easiest first, with one try. A pass counts as a miss, and four misses in a row end that pupil's Quiz.
"""

from shared_rules import match
from shared_rules.class_steps import TOP_STEP, PupilStep
from shared_rules.games import practice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.dice import RandomBytes
    from shared_rules.games.division import Division

PASSED = "passed"  # the note of a turn on which the pupil passed. It has no tries
PER_STEP = 2
QUESTIONS = PER_STEP * TOP_STEP
MISSES_TO_END = 4


def is_right(move: match.Move, answer: str) -> bool:
    """`answer` is NOTHING for a pass."""
    return answer != match.NOTHING and not move.mistake(answer)


def is_finished(rights: list[bool]) -> bool:
    """Whether a pupil with these results, in the order asked, has finished. A pass is False."""
    return len(rights) >= QUESTIONS or rights[-MISSES_TO_END:] == [False] * MISSES_TO_END


def starting_step(rights: list[bool]) -> int:
    """Where Practice begins after these results. One slip or lucky guess moves it by a step at most."""
    return min(sum(rights) // PER_STEP, TOP_STEP)


def _suits(step: int, move: "Division", is_first: bool) -> bool:
    """Whether a division that Practice drew for this step would show that a pupil can do the step."""
    if step == 7:
        return "0" in str(move.quotient)
    # Steps 3 to 5 each have an easier and a harder kind. To be fair, everybody gets one of each.
    if step in (3, 4) and practice.can_show("carry-dropped", move.dividend, move.divisor) == is_first:
        return False
    if step == 5 and practice.is_table_fact(move.dividend, move.divisor) != is_first:
        return False
    fits_lower = any(practice.fits(lower, move.dividend, move.divisor) for lower in range(step))
    return move.quotient > 1 and not fits_lower


class Place(practice.Place):
    """One pupil's progress in a Quiz. `step` is that of their current or next question."""

    def __init__(self) -> None:
        super().__init__(QUESTIONS)
        self.step = 1
        self.rights: list[bool] = []

    def draw(self, step: int, focus: str, random_bytes: "RandomBytes") -> "Division":
        is_first = len(self.rights) % PER_STEP == 0
        while True:
            move = practice.draw(step, random_bytes)
            if _suits(step, move, is_first) and move.word not in self.recent:
                return move

    def is_finished(self) -> bool:
        return is_finished(self.rights)

    def note_first_try(self, word: str, is_right: bool) -> None:
        self.rights.append(is_right)
        self.step = min(1 + len(self.rights) // PER_STEP, TOP_STEP)


class Rules(practice.Rules):
    places: "list[Place]"  # type: ignore[assignment]

    def __init__(self, players: list[str], options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.rounds = 0
        self.places = [Place() for _ in players]

    def question_event(
        self,
        seat: int,
        random_bytes: "RandomBytes",
        stored: "PupilStep | None" = None,
        as_of: "int | None" = None,
    ) -> list[str]:
        """The pupil's next question. Their `stored` step and focus make no difference."""
        return super().question_event(seat, random_bytes, None, as_of)

    def try_event(self, seat: int, answer: str) -> list[str]:
        """An ANSWER, whatever the settings say about second tries. `answer` is NOTHING for a pass."""
        turn = self.places[seat].turn
        assert turn and turn.move
        return [match.ANSWER, str(seat), turn.move.word, answer, str(int(is_right(turn.move, answer)))]

    def _apply(self, kind: str, words: list[str]) -> list[match.Turn]:
        if kind not in (practice.QUESTION, match.ANSWER) or practice.AGAIN in words:
            raise ValueError("not an event of the Quiz")
        return super()._apply(kind, words)

    def _assign_division(self, seat: int, move: "Division", new_or_again: str) -> list[match.Turn]:
        place = self.places[seat]
        if place.turn:
            place.rights.append(True)  # its answer's record is damaged, which must not end the Quiz early
        return super()._assign_division(seat, move, new_or_again)

    def _mark(self, seat: int, move: "Division", answer: str, shown: "int | None") -> list[match.Turn]:
        if answer != match.NOTHING:
            return super()._mark(seat, move, answer, shown)
        self._make_current(seat, move)
        place = self.places[seat]
        turn = place.turn
        assert turn
        turn.note = PASSED
        place.note_first_try(move.word, False)
        place.turn = None
        place.done += 1
        return [turn]
