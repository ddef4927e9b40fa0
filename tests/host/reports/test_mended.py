"""A trouble that has stopped is listed as mended, and is not reported under a broader name."""

import json
from statistics import mean

import pytest

from dicebox.classroom import roster
from dicebox.exports import report_file
from dicebox.reports import judgement, plans
from tests.support import simulated_habits as simulated
from tests.support.first_tries import EXACT, MIXED, REMAINDERS, answers, play
from tests.support.school import Box

LEFT_OUT = "remainder-left-out"
HABIT = answers(REMAINDERS, "r" * 24)
SEVENS = ["56/7", "24/6", "45/7", "26/5", "52/4", "53/4"]


def right(count, words=REMAINDERS, step=None):
    return answers(words, "+" * count, step)


@pytest.mark.parametrize(
    ("given", "needs", "mended"),
    [
        (HABIT + right(4), [LEFT_OUT], []),
        (HABIT + right(5), [], [LEFT_OUT]),
        (HABIT + right(12), [], [LEFT_OUT]),
        (HABIT + right(12, MIXED), [], [LEFT_OUT]),
        (HABIT + right(36), [], [LEFT_OUT]),
        (HABIT + right(12, step=0), [], [LEFT_OUT]),
        (HABIT + right(30, step=3) + right(6), [], [LEFT_OUT]),
        (HABIT + answers(REMAINDERS, "++x++++++x++"), [], [LEFT_OUT]),
        (HABIT + answers(REMAINDERS, "+++++++r++++"), [], [LEFT_OUT]),
        (right(60, MIXED) + HABIT + right(12), [], [LEFT_OUT]),
        (HABIT + right(80), [], []),
        (HABIT + right(36, EXACT), [LEFT_OUT], []),
        (HABIT + right(12) + answers(REMAINDERS, "rrrr"), [LEFT_OUT], []),
        (HABIT + answers(MIXED, "x" * 12), ["division"], []),
        (HABIT + right(12) + answers(MIXED, "x" * 12), ["division"], []),
        (answers(MIXED, "+x" * 12) + right(6), [], ["remainders"]),
        (answers(SEVENS, "x+x+++" * 6) + right(6, ["56/7", "45/7"]), [], ["7"]),
        (answers(SEVENS, "x+x+++" * 6) + right(12, MIXED), ["7"], []),
        (right(60, MIXED) + answers(MIXED, "x" * 24) + right(12, MIXED), [], ["division"]),
    ],
)
def test_what_has_stopped_is_mended_and_what_has_not_is_a_need(given, needs, mended):
    found = judgement.judge(given)
    assert [need.subject for need in found.needs] == needs
    assert [old.need.subject for old in found.mended if old.is_recent] == mended


def test_practice_stops_targeting_it():
    assert [plans.suggested_focus(given) for given in (HABIT, HABIT + right(12))] == [LEFT_OUT, ""]


def test_trouble_in_another_game_ends_too():
    assert [len(judgement.skill_need("damult", [False] * 20 + [True] * since)) for since in (6, 12)] == [1, 0]


def test_every_page_says_so(teacher, db):
    roster.make_class(db, "4A", ["Bo"])
    box = Box()
    play(box, [1], HABIT + right(12))
    box.sync(db)
    seen = teacher.visit("/report").words
    assert "Who needs help Nobody" in seen
    assert "Lately mended Bo is off the list for “Leaves out the remainder” (12 of 12 right since)" in seen
    assert "Lately mended: off the list for “Leaves out the remainder" in teacher.visit("/report/1/1").words
    assert "Lately mended" in report_file.render(db)
    for_parents = teacher.visit("/print/parents/1").words
    assert "has lately stopped forgetting what is left over" in for_parents
    assert "no one pattern" not in for_parents
    (bo,) = json.loads(report_file.as_json(db))["classes"][0]["pupils"]
    assert (bo["needs"], bo["mended"]) == ([], [LEFT_OUT])


def test_simulated_pupils_who_mend_are_let_go():
    found = [simulated.after_mending(mistake, 12, seed="test") for mistake in simulated.HABITS]
    assert mean(each["named"] for each in found) <= 0.1
    assert mean(each["mended"] for each in found) >= 0.9
