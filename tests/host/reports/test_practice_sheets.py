"""What is on a pupil's practice sheet, and the step that their games have led to."""

import re
from datetime import date

import pytest

from dicebox.classroom import classes, roster, sessions
from dicebox.classroom.turn_dates import When
from dicebox.reports import earned_steps, plans
from dicebox.reports.steps import STEPS
from shared_rules import records
from shared_rules.games import practice
from tests.support import school
from tests.support.first_tries import MIXED, answers, play


def on_the_sheet(teacher, query=""):
    page = teacher.visit("/print/practice/1/1" + query).text.split("<article")[1]
    return [(int(dividend), int(divisor)) for dividend, divisor in re.findall(r"(\d+) ?÷ ?(\d+)", page)]


def test_every_sheet_has_the_misses_near_the_pupils_step_and_then_new_divisions_of_it(teacher, db):
    (pupil,) = classes.pupils(db, roster.make_class(db, "4A", ["Ana"]))
    box = school.Box()
    play(box, [1], answers(["54/2", "24/6"], "xx"))
    box.sync(db)
    for step in STEPS:
        plans.overrule(db, pupil, step, None)
        sheet = on_the_sheet(teacher)
        misses = {miss for miss, own_step in (((54, 2), 3), ((24, 6), 1)) if abs(own_step - step) <= 2}
        assert len(set(sheet)) == 12 and set(sheet[: len(misses)]) == misses
        assert all(practice.fits(step, *division) for division in sheet[len(misses) :])
    assert sheet == on_the_sheet(teacher)


def test_a_pupil_who_has_fallen_to_step_0_gets_his_misses_and_is_asked_what_is_left_over(teacher, db):
    roster.make_class(db, "4A", ["Ana"])
    box = school.Box()
    box.start("practice", [1], divides="strict")
    for event in ("n 0 25/6 2 new", "a 0 25/6 4 0", "n 0 24/6 1 new", "a 0 24/6 5 0"):
        box.write(event.split())
    box.sync(db)
    assert on_the_sheet(teacher)[:2] == [(24, 6), (25, 6)]
    seen = teacher.visit("/print/practice/1/1").words
    assert "how many dots are left over" in seen and "New ones at step 0" in seen


def test_the_key_names_a_step_only_over_questions_of_that_step(teacher, db):
    roster.make_class(db, "4A", ["Ana"])
    box = school.Box()
    play(box, [1], answers(["53/4", "65/2", "43/3"], "+" * 20 + "xx+x" + "+" * 6))
    box.sync(db)
    missed, new = teacher.visit("/print/practice/1/1").words.split("Answer key")[1].split("New ones at step")
    assert "tep" not in missed and new.startswith(" 4:")
    divisions = re.findall(r"(\d+) ÷ (\d+) =", new)
    assert len(divisions) >= 9 and all(practice.fits(4, *map(int, division)) for division in divisions)


def test_a_sheet_follows_the_latest_step_whatever_days_are_chosen_and_half_is_on_the_topic(teacher, db):
    (pupil,) = classes.pupils(db, roster.make_class(db, "4A", ["Ana"]))
    box = school.Box()
    box.start("practice", [1])
    for event in ("n 0 4218/6 8 new", "a 0 4218/6 703 1"):
        box.log += records.encode(box.session, event.split())
    box.sync(db)
    plans.overrule(db, pupil, None, "7")
    sheet = on_the_sheet(teacher, "?to=2022-01-01")
    assert all(practice.fits(8, *each) for each in sheet)
    assert [divisor for _, divisor in sheet[1::2]] == [7] * 6


def on_box(box, marks, step, days):
    """Answers that all came between the syncs on these two days."""
    when = When(
        box, 0, date.min, sessions.BETWEEN_SYNCS, *(school.FIRST_DAY + day * school.DAY for day in days)
    )
    return [answer._replace(when=when) for answer in answers(MIXED, marks, step=step)]


@pytest.mark.parametrize(("marks", "step"), [("+++", 6), ("+x+", 5), ("x" * 7, 1)])
def test_a_game_that_began_too_low_lowers_the_step_only_by_its_misses(marks, step):
    assert earned_steps.reached(on_box("a", "+++", 5, (0, 7)) + on_box("b", marks, 2, (7, 14)))[0] == step


def test_the_step_reached_follows_the_last_answer_in_practice():
    assert earned_steps.reached(on_box("a", "+++", None, (0, 7))) is None
    assert earned_steps.reached(on_box("a", "x", 4, (0, 7)) + on_box("a", "+" * 30, None, (7, 14))) == (3, 0)


def test_a_box_that_has_asked_at_a_chosen_step_has_heard_of_it_whatever_its_later_dates():
    taken_up, undated = on_box("a", "+++", 6, (1, 7)), on_box("a", "+++", 7, (0, 14))
    later = [answer._replace(when=answer.when._replace(position=500)) for answer in undated]
    assert earned_steps.reached(taken_up + later, [classes.StepChoice(school.FIRST_DAY + 60, 6)]) == (8, 0)


def test_misses_that_may_have_come_first_do_not_undo_a_step():
    earned, missed = on_box("a", "+++", 5, (0, 7)), on_box("b", "x", 5, (0, 7))
    assert earned_steps.reached(earned + missed) == earned_steps.reached(missed + earned) == (6, 0)
