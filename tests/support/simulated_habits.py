"""How often the report's judgement is right, over simulated pupils whose habits are known."""

from collections import Counter
from datetime import date
from functools import cache
from itertools import islice
from random import Random
from statistics import mean

from dicebox.reports import choosing, judgement, plans
from dicebox.reports.evidence import Answer
from dicebox.reports.growth import SLIPPED, growth_of
from dicebox.virtual.demo.habits import Habits
from dicebox.virtual.demo.learners import any_slip
from shared_rules import answers, games, records
from shared_rules.class_steps import FIRST_STEP, PupilStep
from shared_rules.games import division, practice
from shared_rules.setting_table import RECOMMENDED

HABITS = [name for name in answers.MISTAKES if name != answers.OTHER]
APART = {"missing-zero": (7, "remainder"), "remainder-as-decimal": (2, "decimal")}  # their step and form
EARLIER, LATEST, A_LESSON = 40, 20, 15
HABIT_SHARE, OTHER_SLIPS = 0.8, 0.05
TWO_GAMES, SIX_GAMES, SINCE = 24, 72, 12
SEED = "benchmark"  # try out a change of rule on other seeds, so that this one stays a fair test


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
            found.append(first_try(move, move.solution() if is_right else any_slip(move, random)))
    return found


def in_practice(random, mistake):
    """Two lessons, with a sync between them."""
    (step, form), focus, found = APART.get(mistake, (FIRST_STEP, "remainder")), "", []
    habits = Habits(HABIT_SHARE, mistake)
    for session in ("first", "second"):
        game = records.Start(
            "practice", ["1"], {"rounds": str(A_LESSON), "divides": "strict"}, 0, 0
        ).new_game()
        (place,) = game.places
        place.step = step
        while not game.is_over():
            game.apply(game.question_event(0, random.randbytes, PupilStep(place.step, place.run, focus)))
            turn = place.turn
            can_show = practice.can_show(mistake, turn.move.dividend, turn.move.divisor)
            given = (habits if can_show else Habits(OTHER_SLIPS)).answer(turn.move, random, [form])
            game.apply(game.try_event(0, given))
            found += [first_try(turn.move, given, session, form, turn.step)] * (not turn.note)
        step, focus = place.step, plans.suggested_focus(found)
    return found


def two_habits(pupils):
    """The shares who are listed as needing help, and who have both habits named, after two games."""
    random = Random("two habits")
    rolls, found = recommended_rolls(random), []
    for _ in range(pupils):
        both = random.sample(["remainder-left-out", "counted-up", "carry-dropped", "quotient-off-by-one"], 2)
        given = []
        for _ in range(TWO_GAMES):
            move = random.choice(next(rolls)[1])
            tries = [Habits(HABIT_SHARE, mistake).answer(move, random) for mistake in random.sample(both, 2)]
            given.append(first_try(move, next(filter(move.mistake, tries), move.solution())))
        needs = judgement.judge(given).needs
        found.append((bool(needs), set(both) <= {need.mistake for need in needs}))
    return [mean(column) for column in zip(*found, strict=True)]


def habit_named(mistake, pupils):
    """The share after one lesson, and after two."""
    random = Random(mistake)
    played = [in_practice(random, mistake) for _ in range(pupils)]
    return [
        mean(mistake in [need.mistake for need in judgement.judge(each[:count]).needs] for each in played)
        for count in (A_LESSON, 2 * A_LESSON)
    ]


def judged(earlier, latest, pupils):
    """The shares who are named as needing help, said to have changed, either, and given a named habit."""
    random = Random(f"{earlier} {latest}")
    played = [in_games(random, earlier, latest) for _ in range(pupils)]
    verdicts = [judgement.judge(each) for each in played]
    found = [(verdict.needs, growth_of(given).trend) for verdict, given in zip(verdicts, played, strict=True)]
    return {
        "named": mean(bool(needs) for needs, _ in found),
        "changed": mean(bool(trend) for _, trend in found),
        "either": mean(bool(needs or trend) for needs, trend in found),
        "habit": mean(any(need.mistake for need in needs) for needs, _ in found),
        "mended": mean(bool(each.mended) for each in verdicts),
    }


def recommended_rolls(random):
    """Yields each roll that has a move, with its moves, under the settings that we suggest for a class."""
    rules = games.referee("division", RECOMMENDED)
    moves_of = cache(rules.legal_moves)
    while True:
        if moves := moves_of(roll := rules.dice_set.roll(random.randbytes)):
            yield roll, moves


def chosen(way, moves, random):
    """One time in ten, a pupil takes any move but their usual one."""
    if way == choosing.GUESSES:
        return random.choice(moves)
    usual = moves[0] if way == choosing.BEST else division.habit(moves)
    others = [move for move in moves if move is not usual]
    return random.choice(others) if others and random.random() >= 0.9 else usual


def described(way, pupils, count=SIX_GAMES, seed=SEED):
    """The share of such pupils who get each description, or None, after `count` moves."""
    random, found = Random(f"{seed} {way}"), Counter()
    rolls = recommended_rolls(random)
    for _ in range(pupils):
        choices = [
            (" ".join(map(str, roll)), "no", chosen(way, moves, random).points == moves[0].points)
            for roll, moves in islice(rolls, count)
        ]
        found[choosing.of(reversed(choices)).way] += 1
    return {each: found[each] / pupils for each in (*choosing.WAYS, None)}


def with_habit_mended(random, mistake, rolls):
    """Two games with the habit, then 12 divisions on which it could show, which are 95% right."""
    form, found = APART.get(mistake, (0, "remainder"))[1], []
    habits = Habits(HABIT_SHARE, mistake, finds_best=0.5)
    while len(found) < TWO_GAMES + SINCE:
        move, has_habit = habits.choose(next(rolls)[1], random), len(found) < TWO_GAMES
        can_show = practice.can_show(mistake, move.dividend, move.divisor)
        if has_habit and can_show:
            given = habits.answer(move, random, [form])
        elif has_habit or can_show:
            given = Habits().answer(move, random, [form])
            if random.random() < OTHER_SLIPS:
                while move.mistake(given) in (None, mistake):
                    given = any_slip(move, random)
        else:
            continue
        found.append(first_try(move, given, form=form))
    return found


def after_mending(mistake, pupils, seed=SEED):
    """The share who still need help or have slipped. Of those whose habit was named, the share now mended."""
    random = Random(f"{seed} {mistake}")
    rolls = recommended_rolls(random)
    played = [with_habit_mended(random, mistake, rolls) for _ in range(pupils)]
    verdicts = [judgement.judge(each) for each in played]
    return {
        "named": mean(
            bool(verdict.needs) or growth_of(given).trend == SLIPPED
            for given, verdict in zip(played, verdicts, strict=True)
        ),
        "mended": mean(
            mistake in [old.need.mistake for old in verdict.mended]
            for given, verdict in zip(played, verdicts, strict=True)
            if mistake in [need.mistake for need in judgement.judge(given[:TWO_GAMES]).needs]
        ),
    }
