"""Builds a pupil's first answers from a short pattern, and plays them on a made-up box."""

from shared_rules.games.division import Division
from tests.bench import judgement as simulated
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
