"""How near the level comes to the truth, over simulated pupils whose steps are known."""

from dataclasses import dataclass, replace
from random import Random
from statistics import mean

from dicebox.reports import judgement
from dicebox.reports.growth import IMPROVED, growth_of
from dicebox.reports.levels import level_of
from dicebox.reports.steps import step_of
from dicebox.virtual.demo.learners import Learner
from dicebox.virtual.demo.no_box import play
from shared_rules import match, records
from shared_rules.games.division import Division
from tests.support.simulated_habits import SEED, first_try

A_LESSON, A_GAME, EXPECTED = 18, 12, 4


class Uneven(Learner):
    """The kind that the model was not tuned on. One earlier step is a gap, and any lesson may go badly."""

    def on_the_day(self, random):
        return Gapped(step=self.step, chances=(0.8, 0.45, 0.15) if random.random() < 0.2 else self.chances)


class Gapped(Learner):
    def answer(self, move, random, forms=("remainder",)):
        is_gap = step_of(move.dividend, move.divisor) == self.step - 2
        return Learner(step=self.step, chances=(0.75,) if is_gap else self.chances).answer(move, random)


KINDS = {
    "95, 70, 35": Learner(chances=(0.95, 0.7, 0.35)),
    "95, 50, 10": Learner(chances=(0.95, 0.5, 0.1)),
    "90, 60, 30, 5": Learner(chances=(0.9, 0.6, 0.3, 0.05)),
    "uneven": Uneven(chances=(0.97, 0.65, 0.4, 0.2, 0.1)),
}


@dataclass
class Chooser:
    pupil: Learner
    takes_easiest: bool

    def choose(self, moves, random):
        if self.takes_easiest:
            return min(moves, key=lambda move: step_of(move.dividend, move.divisor))
        return moves[0]

    def answer(self, move, random):
        return self.pupil.answer(move, random)


class Pupil:
    """Plays lesson after lesson on one box. `answers` has their first tries."""

    def __init__(self, kind, step, random):
        self.kind, self.step, self.answers = kind, step, []
        self._random, self._steps = random, {}

    def plays(self, *games, takes_easiest=False):
        for game in games:
            learner = replace(self.kind, step=self.step)
            if isinstance(learner, Uneven):
                learner = learner.on_the_day(self._random)
            rounds = A_GAME if game == "division" else A_LESSON
            options = {"ones": "no", "rounds": str(rounds), "divides": "strict"}
            rules = records.Start(game, ["1"], options, 0, 0).new_game()
            self._note(game, play(rules, [Chooser(learner, takes_easiest)], self._steps, self._random))
        return self

    def _note(self, game, events):
        session, step, is_again = str(len(self.answers)), None, False
        for kind, *words in events:
            if kind == "n":
                step, is_again = int(words[2]) if game == "practice" else None, words[3] == "again"
            elif kind == match.ANSWER and not is_again:
                move = Division(*map(int, words[1].split("/")))
                answer = first_try(move, words[2], session, step=step)
                self.answers.append(answer._replace(is_quiz=game == "quiz"))

    def grows(self, steps):
        self.step += steps
        return self

    @property
    def level(self):
        return level_of(self.answers)

    @property
    def trend(self):
        return growth_of(self.answers).trend


def figures(kind, count, seed=SEED):
    """Each is a share of `count` pupils, but for `easiest`, which is in points of the mark."""
    random = Random(f"{seed} {kind}")

    def pupils(*steps):
        return [Pupil(KINDS[kind], steps[at % len(steps)], random) for at in range(count)]

    def is_near(pupil):
        return abs(int(pupil.level.value) - pupil.step) <= 1

    def unit(pupil, growth):
        return pupil.plays("quiz", "practice").grows(growth).plays("practice", "quiz")

    def is_behind(pupil, at):
        return pupil.plays("quiz" if at % 2 else "practice", "practice").level.is_behind(EXPECTED)

    def mean_mark(takes_easiest):
        games = ("practice", "division", "division", "division")
        marks = [
            pupil.plays(*games, takes_easiest=takes_easiest).level.mark(EXPECTED) for pupil in pupils(1, 2, 3)
        ]
        return mean(mark for mark in marks if mark is not None)

    steady = [unit(pupil, 0) for pupil in pupils(*range(1, 7))]
    return {
        "quiz": mean(is_near(pupil.plays("quiz")) for pupil in pupils(*range(1, 7))),
        "practice": mean(is_near(pupil.plays("practice", "practice")) for pupil in pupils(*range(1, 7))),
        "grown": mean(unit(pupil, 2).trend == IMPROVED for pupil in pupils(*range(1, 6))),
        "steady": mean(bool(pupil.trend) for pupil in steady),
        "steady, no quiz": mean(bool(pupil.plays(*["practice"] * 4).trend) for pupil in pupils(*range(1, 7))),
        "false habit": mean(
            any(need.mistake for need in judgement.judge(pupil.answers).needs) for pupil in steady
        ),
        "easiest": mean_mark(True) - mean_mark(False),
        "behind": mean(is_behind(pupil, at) for at, pupil in enumerate(pupils(EXPECTED - 3))),
        "not behind": mean(is_behind(pupil, at) for at, pupil in enumerate(pupils(EXPECTED))),
    }
