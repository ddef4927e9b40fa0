"""How the report describes a pupil's choice of move, who is ready for more, and the sheets of rolls."""

import json
import re
from random import Random

import pytest

from dicebox.classroom import classes, house_settings, roster
from dicebox.exports import report_file
from dicebox.reports import choosing, progress, roll_sheets
from dicebox.reports.evidence import Rate
from dicebox.reports.odds import bonus_rolls
from shared_rules import match, settings
from tests.support import simulated_habits as simulated
from tests.support.school import Box
from tests.support.teacher import correct

BEST, POOR = ("246", "64/2", "32"), ("246", "24/6", "4")
BONUS, NO_BONUS = ("256", "56/2", "28"), ("256", "65/2", "32R1")


def way(ordinary, bonus):
    """Each mark is a roll: + if the best move was found."""
    rolls = [("2 4 6", mark) for mark in ordinary] + [("2 5 6", mark) for mark in bonus]
    return choosing.of((roll, "no", mark == "+") for roll, mark in reversed(rolls)).way


@pytest.mark.parametrize(
    ("ordinary", "bonus", "described"),
    [
        ("-" * 11, "-" * 9, None),
        ("+--" * 4, "", "guesses"),
        ("+" * 40, "---", None),
        ("+" * 40, "+--------", "habit"),
        ("+" * 40, "+-" * 4, None),
        ("+" * 40, "+-++", "best"),
        ("-" * 90 + "+" * 24, "-" * 20 + "+" * 5, "best"),
    ],
)
def test_the_latest_rolls_decide(ordinary, bonus, described):
    assert way(ordinary, bonus) == described


def test_simulated_pupils_are_described_rightly():
    for each in choosing.WAYS:
        assert simulated.described(each, 50, seed="test")[each] >= 0.9


@pytest.fixture
def made(db):
    return roster.make_class(db, "4A", ["Ana", "Bo", "Cy"])


def found(db, made, number=1):
    own = progress.of_class(db, made).pupils[number - 1].choosing
    return own.ordinary, own.bonus


def division(box, number, turns, **options):
    key = box.start("division", [number], target=9999, **options)
    for turn in turns:
        box.turn(*turn)
    return key


def test_each_roll_is_judged_by_its_own_games_rules(db, made):
    box = Box()
    division(box, 1, [("123", "32/1", "32"), ("444", "44/4", "11")])
    division(box, 1, [("123", "31/2", "15R1"), ("116", "11/6", "1R5")], ones="no")
    division(box, 1, [("568", "86/5", "17R1"), ("568", "56/8", "7"), ("035", "30/5", "6")], dice="3d10")
    box.sync(db)
    assert found(db, made) == (Rate(3, 3), Rate(0, 1))


def test_a_move_counts_once_however_it_is_answered(db, made):
    box = Box()
    division(box, 1, [("256", "56/2", "27", "28"), ("256", "56/2", "27", "26")])
    division(box, 1, [("256", "65/2", match.NOTHING)], divides="off")
    box.start("division", [1, match.BOX])
    box.turn(*POOR)
    box.turn("246", "64/2", match.NOTHING)
    box.start("damult", [1])
    box.turn("256", "2+5x6", "42")
    box.sync(db)
    assert found(db, made) == (Rate(0, 1), Rate(2, 3))


def test_in_all_play_only_the_roller_counts(db, made):
    box = Box()
    box.start("all-play", [1, 2], entry="compared")
    for entries in (["56/2 no", "65/2 yes"], ["26/5 no", "65/2 yes"], ["- -", "56/2 yes"]):
        box.write([match.ROLL, str(box.game.seat), "256"])
        for seat, entry in enumerate(entries):
            box.write(["e", str(seat), *entry.split()])
        box.write(box.game.points_event())
    box.sync(db)
    assert [found(db, made, number)[1] for number in (1, 2)] == [Rate(1, 1), Rate(0, 1)]


def test_a_game_that_the_teacher_leaves_out_does_not_count(db, made):
    box = Box()
    key = division(box, 1, [POOR] * 3)
    division(box, 1, [BEST])
    box.sync(db)
    correct(db, "leave_out", key)
    assert found(db, made)[0] == Rate(1, 1)


def test_the_report_groups_them_and_leaves_their_marks_alone(teacher, db, made):
    box = Box()
    division(box, 1, [POOR] * 15 + [BEST] * 5)
    division(box, 2, [BEST] * 12 + [BONUS] + [NO_BONUS] * 7)
    division(box, 3, [BEST] * 12 + [BONUS] * 8)
    box.sync(db)
    classes.expect(db, made, 3)
    for seen in (
        teacher.visit("/report").words,
        " ".join(re.sub("<.*?>", "", report_file.render(db)).split()),
    ):
        assert "without comparing Ana found the best move on 5 of 20 ordinary rolls" in seen
        assert "Misses the bonus Bo found the bonus on 1 of 8 rolls" in seen
        assert "Ready for more Finds the best move Cy found the bonus on 8 of 8 rolls Give them: Four" in seen
    assert 'href="/print/rolls/1/habit?pupil=2"' in teacher.visit("/report").text
    for number in (1, 2, 3):
        assert "No mistake stands out" not in teacher.visit(f"/report/1/{number}").words
    pupils = json.loads(report_file.as_json(db))["classes"][0]["pupils"]
    assert [(each["choosing"], each["needs"], each["ready"]) for each in pupils] == [
        ("guesses", [], ["all-right"]),
        ("habit", [], ["high-step"]),
        ("best", [], ["best"]),
    ]
    assert progress.of_class(db, made).figures.accuracy == Rate(60, 60)


def test_who_is_ready_for_more(db, made):
    box = Box()
    division(box, 1, [BEST] * 12 + [("256", "56/2", "99", "99")] * 8)
    division(box, 2, [BEST] * 20)
    box.start("practice", [3], rounds=18)
    while not box.game.is_over():
        box.write(box.game.question_event(0, box.rng.randbytes))
        box.write(box.game.try_event(0, box.game.places[0].turn.move.solution()))
    box.sync(db)
    assert progress.of_class(db, made).pupils[1].strengths == []  # until asked the expected step
    pupils = progress.of_class(db, classes.expect(db, made, 3)).pupils
    assert pupils[0].choosing.way == "best"
    assert [own.strengths for own in pupils] == [[], ["all-right"], ["high-step"]]


@pytest.mark.parametrize("dice", settings.CHOICES["dice"])
@pytest.mark.parametrize("ones", ["yes", "no"])
def test_a_sheet_has_the_rolls_that_its_lesson_needs(dice, ones):
    for lesson, counts in (("guesses", [0]), ("habit", [4, 5]), ("best", [4])):
        options = roll_sheets.settings_for(lesson, settings.DEFAULTS | {"dice": dice, "ones": ones})
        rolls = roll_sheets.rolls(lesson, options, Random(1))
        different = {tuple(sorted(roll.faces)) for roll in rolls}
        assert len(different) == 8
        assert len(different & set(bonus_rolls("division", options))) in counts
        assert all(move.divisor > 1 for roll in rolls for move in roll.best)


def test_a_sheet_follows_her_notation_and_keeps_the_answers_for_the_teacher(teacher, db, made):
    house_settings.remember(db, {"sign": "colon", "remainder": "Rest"})
    box = Box()
    division(box, 1, [BEST])
    box.sync(db)
    *sheets, key = teacher.visit("/print/rolls/1/habit?pupil=1&pupil=3").text.split("<article")[1:]
    assert [re.findall(r"Ana|Bo\b|Cy|56 : 2|÷", sheet) for sheet in sheets] == [["Ana"], ["Cy"]]
    assert ("56 : 2 = 28" in key, "65 : 2 = 32 Rest 1" in key) == (True, True)
    assert teacher.visit("/print/rolls/1/other").status_code == 404
    assert "has no pupil" in teacher.visit("/print/rolls/1/habit?pupil=9").words
