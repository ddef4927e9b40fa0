"""The commands that need only the rules: scoring a roll, checking an equation, and the odds."""

import json
from fractions import Fraction
from itertools import permutations

import icepool
import pytest

from dicebox.cli import equations
from dicebox.common.errors import Problem
from dicebox.reports.odds import best_scores
from shared_rules.games import referee
from tests.support.command import dicebox


def test_score():
    moves = json.loads(dicebox("score", 2, 5, 6, "--json"))["moves"]
    assert moves[0] == {
        "dividend": 56,
        "divisor": 2,
        "quotient": 28,
        "remainder": 0,
        "points": 38,
        "best": True,
    }
    assert [move["best"] for move in moves[1:]] == [False] * 5
    assert dicebox("score", 9, 0, 8, 7).split("\n")[0].split() == [
        "980÷7",
        "=",
        "140",
        "150",
        "points",
        "best",
    ]
    assert "roll again" in dicebox("score", 0, 0, 5)
    assert json.loads(dicebox("score", "2,5,6", "--game", "damult", "--json"))["moves"][0]["points"] == 42


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("score 2 5 12", "12"),
        ("score 2 5 -1", "-1"),
        ("score 2 5", "3 or 4 dice"),
        ("score 2 5 7 --game damult", "1 to 6"),
        ("score 2 5 6 --game chess", "chess"),
        ("check --roll 2,5,x 56/2=28", "'x'"),
        ("check --roll 2,5,6 fifty", "25 / 6 = 4 R 1"),
        ("odds --dice 5d6", "4d10"),
        ("odds --game damult --dice 4d6", "3d6"),
    ],
)
def test_bad_input_is_named(command, named):
    assert named in dicebox(*command.split(), fails=True)


@pytest.mark.parametrize(
    "text",
    [
        "25 ÷ 6 = 4 R 1",
        "25/6=4r1",
        " 25 : 6  =  4 Rest 1 ",
        "25:6 = 4 RESTE 1",
        "25 / 6 = 4, remainder 1.",
        "25\u00a0÷\u00a06\t=\u202f4 r. 1",
        "25÷6=4 1/6",
        "25÷6=4 2 / 12",
        "25÷6=4⅙",
        "25÷6=4 ⅙",
        "25÷6=4¹⁄₆",
        "25÷6=25/6",
        "25:6=4,17",
        "25/6=4.166...",
        "25/6=4.16…",
        "25/6=4.1666666666666667",
        "２５／６＝４Ｒ１",
        "25 : 6 = 4 (residuo 1)",
        "25 : 6 = 4 [зал. 1]",
        "25:6 = 4, con un resto de 1",
        "25:6 = 4 (dư: 1)",
        "25÷6＝4（余り1）",
        "25÷6=4 ⋯ 1",
        "25÷6=4・・・1",
        "25÷6=4 . . . 1",
        "२५ ÷ ६ = ४ शेषफल १",
        "\u200f٢٥ ÷ ٦ = ٤ والباقي ١",
        "๒๕ ÷ ๖ = ๔ เศษ ๑",
        "٢٥ ÷ ٦ = ٤٫١٧",
        "25÷6=4·17",
        "25÷6=4 and 1/6",
    ],
)
def test_equations_as_people_type_them(text):
    (mark,) = equations.mark(referee("division"), (2, 5, 6), [text])
    assert (mark.legal, mark.right, mark.points, mark.mistake) == (True, True, 4, None)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "25/6",
        "25/6=",
        "25/6=4 1",
        "25/6=4R1R1",
        "25x6=150",
        "25/6=-4",
        "25/6=4.1.1",
        "25/6=4 (1)",
        "25/6=4 r 1/6",
        "25/6=4 r 1.5",
        "25/6=4.1 r 1",
    ],
)
def test_text_that_is_no_equation_gets_an_example(text):
    with pytest.raises(Problem, match="like"):
        equations.read(text)


def test_illegal_and_wrong_equations_are_marked_with_the_reason():
    marks = equations.mark(
        referee("division"), (0, 3, 5), ["35/0=0", "05/3=1r2", "55/3=18r1", "50/3=16", "pass"]
    )
    assert [(mark.legal, mark.right, mark.points, mark.mistake) for mark in marks] == [
        (False, False, 0, "zero-divisor"),
        (False, False, 0, "leading-zero"),
        (False, False, 0, "wrong-dice"),
        (True, False, 0, "remainder-left-out"),
        (True, False, 0, "passed"),
    ]


@pytest.mark.parametrize(
    ("text", "is_right"),
    [
        ("25/6 = 4.1(6)", True),
        ("25/6 = 4,1(6)", True),
        ("25/6 = 4.(1)", False),
        ("25/6 = 4.1...", False),
        ("25/6 = 4·1", False),
        ("25/6 = ४.१६\u0305", True),
        ("25/6 = 4.16...", True),
        ("25/6 = 4.17…", True),
        ("25/6 = 4.16\u0305", True),
        ("25/6 = 4.1...", False),
        ("25/6 = 4.(1)", False),
        ("20/3 = 6.6...", True),
        ("20/3 = 6.(6)", True),
        ("20/3 = 6.6\u0307", True),
        ("20/3 = 6.6", False),
        ("22/7 = 3.1\u030742857\u0307", True),
        ("22/7 = 3.(142858)", False),
        ("24/6 = 3.(9)", True),
    ],
)
def test_repeating_decimals(text, is_right):
    (verdict,) = json.loads(dicebox("check", "--roll", ",".join(text[:2] + text[3]), text, "--json"))[
        "results"
    ]
    assert verdict["right"] is is_right


def test_no_dividing_by_1_reaches_every_command():
    assert len(json.loads(dicebox("score", 1, 3, 6, "--no-ones", "--json"))["moves"]) == 4
    assert "no dividing by 1" in dicebox("check", "--roll", "1,3,6", "63/1 = 63", "--no-ones")
    assert json.loads(dicebox("odds", "--no-ones", "--json"))["mean_best"] == "4701/215"


def test_check_scores_an_all_play_turn():
    turn = ["56÷2 = 28", "65÷2 = 32.5", "65÷2 = 32½", "56÷2 = 28", "26÷5 = 5.2", "25÷6 = 4.5"]
    results = json.loads(dicebox("check", "--roll", "2,5,6", *turn, "--json"))["results"]
    assert [(row["points"], row["right"]) for row in results] == [
        (38, True),
        *[(0, True)] * 3,
        (5, True),
        (0, False),
    ]


def best_division(*faces):
    scores = [0]
    for *digits, divisor in permutations(faces):
        if divisor and digits[0]:
            dividend = int("".join(map(str, digits)))
            scores.append(dividend // divisor + 10 * (dividend % divisor == 0))
    return max(scores)


def habit_misses(*faces):
    if not best_division(*faces):
        return False
    rest = sorted(faces, reverse=True)
    rest.remove(divisor := min(face for face in faces if face))
    dividend = int("".join(map(str, rest)))
    return dividend // divisor + 10 * (dividend % divisor == 0) < best_division(*faces)


@pytest.mark.parametrize("dice", ["3d6", "4d6", "3d10", "4d10"])
def test_the_odds_of_division_agree_with_icepool(dice):
    hand = [icepool.d6 if dice.endswith("6") else icepool.d10 - 1] * int(dice[0])
    odds, expected = best_scores("division", dice), icepool.map(best_division, *hand)
    assert icepool.Die(odds.spread | {0: odds.without_move}).equals(expected, simplify=True)
    assert odds.mean_best == expected.reroll([0], depth="inf").mean()
    assert Fraction(odds.habit_misses, odds.rolls) == icepool.map(habit_misses, *hand).probability(True)


def test_the_odds_of_the_other_games_agree_with_icepool():
    damult = icepool.map(
        lambda *faces: max((a + b) * c for a, b, c in permutations(faces)), *[icepool.d6] * 3
    )
    assert icepool.Die(best_scores("damult").spread).equals(damult, simplify=True)
    assert best_scores("card-dice").spread == dict((2 @ icepool.d6).items())


def test_odds_are_printed_and_drawn():
    found = json.loads(dicebox("odds", "--json"))
    assert (found["rolls"], found["mean_best"], found["habit_misses"]) == (216, "2905/72", 21)
    assert f"7      6 {'█' * 40}" in dicebox("odds", "--game", "Card Dice")


def test_bars_are_plain_where_the_output_has_no_blocks():
    assert "#####" in dicebox("odds", env={"PYTHONIOENCODING": "cp1252"})
