"""How often the report's judgement is right, over simulated pupils whose habits are known."""

from datetime import date
from random import Random
from statistics import mean

from dicebox.demo.habits import Habits
from dicebox.reports import judgement, plans
from dicebox.reports.evidence import Answer
from shared_rules import answers, games, records
from shared_rules.games import practice

HABITS = [name for name in answers.MISTAKES if name != answers.OTHER]
APART = {"missing-zero": (7, "remainder"), "remainder-as-decimal": (2, "decimal")}  # their step and form
EARLIER, LATEST, A_LESSON = 40, 20, 15
HABIT_SHARE, OTHER_SLIPS = 0.8, 0.05


def a_slip(move, random):
    """Of any kind that the division allows."""
    while not move.mistake(given := Habits(1, random.choice(answers.MISTAKES)).answer(move, random)):
        pass
    return given


def first_try(move, given, session="", form="remainder", step=None):
    return Answer(
        None, move.dividend, move.divisor, given, move.mistake(given), date.min, session, form, step
    )


def in_games(random, earlier, latest):
    """Three dice, and the best move half the time. Each answer is right with the chance that is given."""
    rules, found = games.referee("division"), []
    while len(found) < EARLIER + LATEST:
        move = Habits(finds_best=0.5).choose(rules.legal_moves(rules.dice_set.roll(random.randbytes)), random)
        is_right = random.random() < (earlier if len(found) < EARLIER else latest)
        if move.divisor > 1:
            found.append(first_try(move, move.solution() if is_right else a_slip(move, random)))
    return found


def in_practice(random, mistake):
    """Two lessons, with a sync between them."""
    (step, form), focus, found = APART.get(mistake, (practice.FIRST_STEP, "remainder")), "", []
    habits = Habits(HABIT_SHARE, mistake)
    for session in ("first", "second"):
        game = records.Start(
            "practice", ["1"], {"rounds": str(A_LESSON), "divides": "strict"}, 0, 0
        ).new_game()
        (place,) = game.places
        place.step, place.focus = step, focus
        while not game.is_over():
            game.apply(game.question_event(0, random.randbytes))
            turn = place.turn
            can_show = practice.can_show(mistake, turn.move.dividend, turn.move.divisor)
            given = (habits if can_show else Habits(OTHER_SLIPS)).answer(turn.move, random, [form])
            game.apply(game.try_event(0, given))
            found += [first_try(turn.move, given, session, form, turn.step)] * (not turn.note)
        step, focus = plans.suggested(found)
    return found


def habit_named(mistake, pupils):
    """The share after one lesson, and after two."""
    random = Random(mistake)
    played = [in_practice(random, mistake) for _ in range(pupils)]
    return [
        mean(mistake in [need.mistake for need in judgement.needs(each[:count])] for each in played)
        for count in (A_LESSON, 2 * A_LESSON)
    ]


def judged(earlier, latest, pupils):
    """The shares who are named as needing help, said to have changed, either, and given a named habit."""
    random = Random(f"{earlier} {latest}")
    played = [in_games(random, earlier, latest) for _ in range(pupils)]
    found = [(judgement.needs(each), judgement.change(each).trend) for each in played]
    return {
        "named": mean(bool(needs) for needs, _ in found),
        "changed": mean(bool(trend) for _, trend in found),
        "either": mean(bool(needs or trend) for needs, trend in found),
        "habit": mean(any(need.mistake for need in needs) for needs, _ in found),
    }
