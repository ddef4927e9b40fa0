"""Builds a pupil's first answers from a short pattern, and plays them on a made-up box."""

from dicebox.reports.steps import STEPS
from dicebox.virtual.demo import no_box
from dicebox.virtual.demo.learners import Learner
from shared_rules import records
from shared_rules.class_steps import PupilStep
from shared_rules.games.division import Division
from tests.support import simulated_habits as simulated
from tests.support.school import DAY, FIRST_DAY

EXACT, REMAINDERS = ["56/2", "45/3", "24/6", "52/4", "35/5"], ["25/6", "53/4", "26/5", "41/3", "65/2"]
MIXED = [word for pair in zip(EXACT, REMAINDERS, strict=True) for word in pair]


def answers(words, marks, step=None):
    """A mark for each answer: + is right, x is a slip with no name, and r leaves the remainder out."""
    moves = [Division(*map(int, words[at % len(words)].split("/"))) for at in range(len(marks))]
    return [
        simulated.first_try(move, {"+": move.solution(), "x": "99", "r": str(move.quotient)}[mark], step=step)
        for move, mark in zip(moves, marks, strict=True)
    ]


def play(box, players, given, day=0, **options):
    box.start("division", players, FIRST_DAY + day * DAY, target=9999, **options)
    for each in given:
        for _ in players:
            box.turn(
                f"{each.dividend}{each.divisor}",
                f"{each.dividend}/{each.divisor}",
                *[each.answer] * (1 + bool(each.mistake)),
            )


def at_steps(*results):
    """Answers from (step, marks) pairs."""
    return [answer for step, marks in results for answer in answers([STEPS[step].example.word], marks)]


def play_up_to(box, game, pupil, step, day=0, start=2):
    """A Quiz, or Practice from step `start`, by a pupil who is right up to `step` and never beyond."""
    box.start(game, [pupil], FIRST_DAY + day * DAY, rounds=18, divides="strict")
    learner, steps = Learner(step=step, chances=(1, 0)), {str(pupil): PupilStep(start)}
    for event in no_box.play(box.game, [learner], steps, box.rng):
        box.log += records.encode(box.session, event)


def play_to_level(box, pupil, level):
    """Division in which the pupil earns exactly this level, from 0 to 3."""
    play(box, [pupil], at_steps((level, "+" * 10), (level + 1, "xxxx")) if level else at_steps((1, "x" * 10)))
