"""A simulated pupil whose answers depend on how hard the division is."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from dicebox.reports import choosing
from dicebox.reports.steps import step_of
from dicebox.virtual.demo.habits import Habits
from shared_rules import answers, match
from shared_rules.games import division


@dataclass(frozen=True)
class Learner(Habits):
    """Makes its `mistake`, as often as `slips` says, and also slips in any way on what is too hard."""

    step: int = 4  # the hardest at which it is secure
    chances: tuple[float, ...] = (0.95, 0.6, 0.2)  # of a right answer: up to that step, then at each beyond
    way: str = choosing.BEST

    def choose(self, moves: Sequence[match.Move], random: Random) -> match.Move:
        if self.way == choosing.GUESSES:
            return random.choice(moves)
        if self.way == choosing.HABIT:
            return division.habit([move for move in moves if isinstance(move, division.Division)])
        return moves[0]

    def answer(self, move: match.Move, random: Random, forms: Sequence[str] = ("remainder",)) -> str:
        answer = super().answer(move, random, forms)
        if not isinstance(move, division.Division) or move.divisor == 1 or move.mistake(answer):
            return answer
        beyond = max(0, step_of(move.dividend, move.divisor) - self.step)
        if random.random() >= self.chances[min(beyond, len(self.chances) - 1)]:
            return any_slip(move, random)
        return answer


def any_slip(move: division.Division, random: Random) -> str:
    """A wrong answer of any kind that the division allows."""
    while True:
        answer = Habits(1, random.choice(answers.MISTAKES)).answer(move, random)
        if move.mistake(answer):
            return answer
