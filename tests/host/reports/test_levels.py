"""A pupil's level, and the mark, growth and Practice step that come from it."""

import io
import json
from random import Random
from statistics import mean

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebox import exports
from dicebox.classroom import backup, classes, roster
from dicebox.exports import gradebook, report_file
from dicebox.reports import judgement, plans, progress
from dicebox.reports.growth import growth_of
from dicebox.reports.levels import level_of
from dicebox.reports.steps import STEPS, step_of
from dicebox.sync import box_classes
from dicebox.virtual.demo.learners import Learner
from shared_rules import match
from shared_rules.class_steps import PupilStep
from tests.support import simulated_levels as simulated
from tests.support.first_tries import at_steps, play, play_up_to
from tests.support.school import DAY, FIRST_DAY, Box


def test_a_divisions_step_comes_from_the_division_itself():
    assert all(step_of(step.example.dividend, step.example.divisor) == at for at, step in STEPS.items())
    others = {(12, 3): 0, (56, 7): 5, (66, 6): 3, (7, 2): 2, (39, 4): 2, (90, 3): 3, (97, 2): 4, (120, 6): 7}
    assert {division: step_of(*division) for division in others} == others


@given(st.lists(st.tuples(st.sampled_from(list(STEPS)), st.sampled_from("+x")), max_size=60))
def test_a_level_needs_ten_answers_and_is_never_above_the_hardest_right_one(results):
    level = level_of([answer for result in results for answer in at_steps(result)])
    assert bool(level) == (len(results) >= 10)
    if level:
        assert 0 <= level.value <= max([step for step, mark in results if mark == "+"], default=0)
        assert level.value == round(level.value, 1)
        assert not any(level.is_behind(step) and level.mark(step) is None for step in range(1, 9))


@pytest.mark.parametrize(
    ("results", "level", "mark", "is_behind"),
    [
        ([(3, "+" * 12), (4, "xxxx"), (3, "+++")], 3, 75, False),
        ([(4, "+" * 12)], 4, 100, False),
        ([(6, "+" * 12)], 6, 100, False),
        ([(1, "+++"), (2, "x")] * 6, 1, 25, True),
        ([(1, "+" * 30)], 1, None, False),
        ([(2, "x" * 10)], 0, 0, True),
    ],
)
def test_the_mark_and_being_behind(results, level, mark, is_behind):
    found = level_of(at_steps(*results))
    assert (found.value, found.mark(4), found.is_behind(4)) == (level, mark, is_behind)


@pytest.mark.parametrize("step", [2, 4, 7])
def test_no_number_of_easy_answers_moves_a_level_far(step):
    settled = at_steps(*[(step, "+++"), (step + 1, "x"), (step, "+++"), (step + 1, "+x")] * 4)
    later = settled + at_steps((0, "+" * 300), (1, "+" * 300))
    assert level_of(later).value == pytest.approx(level_of(settled).value, abs=0.2)
    assert growth_of(later).trend is None


@pytest.mark.parametrize("step", range(1, 9))
def test_a_quiz_with_no_miss_up_to_a_step_is_secure_at_it(step):
    assert simulated.Pupil(Learner(chances=(1, 0)), step, Random(0)).plays("quiz").level.value == step


def test_recent_answers_count_most():
    weak, strong = at_steps(*[(2, "+++"), (3, "x")] * 6), at_steps(*[(5, "+++"), (6, "x")] * 6)
    assert [growth_of(order).trend for order in (weak + strong, strong + weak)] == ["improved", "slipped"]


def test_the_figures_hold_for_simulated_pupils():
    found = [simulated.figures(kind, 12, seed="test") for kind in simulated.KINDS]
    means = {name: mean(figures[name] for figures in found) for name in found[0]}
    assert min(means[name] for name in ("quiz", "practice", "behind")) >= 0.85 and means["grown"] >= 0.7
    assert max(means[name] for name in ("steady", "false habit", "not behind")) <= 0.1


def test_the_misses_that_end_a_quiz_are_no_need():
    pupils = [simulated.Pupil(simulated.KINDS["95, 50, 10"], 4, Random(at)).plays("quiz") for at in range(30)]
    assert sum(bool(judgement.judge(pupil.answers).needs) for pupil in pupils) <= 1


@pytest.fixture
def made(db):
    return roster.make_class(db, "4A", ["Ana", "Bo"])


def ana(db):
    return json.loads(report_file.as_json(db))["classes"][0]["pupils"][0]


def test_a_finished_quiz_is_enough_and_a_pass_is_a_miss(db, made):
    box = Box()
    box.start("quiz", [1])
    for count in range(1, 5):
        box.write(box.game.question_event(0, box.rng.randbytes))
        box.write(box.game.try_event(0, match.NOTHING))
        box.sync(db)
        expected = (0, 0, True) if count == 4 else (None, None, False)
        assert tuple(map(ana(db).get, ("level", "mark", "behind"))) == expected


def test_the_first_level_is_from_the_first_quiz_unless_that_ended_the_unit(db, made):
    box = Box()
    play_up_to(box, "quiz", 1, 2)
    box.sync(db)
    first = ana(db)["level"]
    for day in (1, 2, 3):
        for pupil, step in ((1, 5), (2, 2 * day - 1)):
            play_up_to(box, "practice", pupil, step, day, start=step)
    for pupil in (1, 2):
        play_up_to(box, "quiz", pupil, 5, 4)
    box.sync(db, FIRST_DAY + 5 * DAY)
    assert (ana(db)["first_level"], ana(db)["trend"], ana(db)["level"]) == (first, "improved", 5)
    bo = progress.of_class(db, made).pupils[1].growth
    assert (bo.first.value, bo.trend) == (1, "improved")


def test_the_level_sets_the_step_only_after_a_quiz_or_before_any_practice(db, made):
    box, day = Box(), iter(range(99))

    def sent():
        box.sync(db, FIRST_DAY + next(day) * DAY + 3600)
        return box_classes.steps_to_send(db, [made.id])[made.id].of("1")

    assert sent().step == 2
    play(box, [1], at_steps((4, "+" * 12)), next(day))
    assert sent().step == 4
    box.start("practice", [1], FIRST_DAY + next(day) * DAY, divides="strict")
    box.write(box.game.question_event(0, box.rng.randbytes, PupilStep(4)))
    box.write(box.game.try_event(0, "999"))
    assert sent().step == 3
    play_up_to(box, "quiz", 1, 8, next(day))
    assert sent().step >= 7
    play_up_to(box, "practice", 1, 2, next(day), start=3)
    assert sent().step == box.game.places[0].step <= 3
    plans.overrule(db, classes.pupils(db, made)[0], 1, None)
    play_up_to(box, "quiz", 1, 8, next(day))
    assert (sent().step, sent().is_chosen) == (1, True)


def test_a_blank_mark_says_why(db, made):
    box = Box()
    play(box, [1], at_steps((1, "+" * 12)))
    play_up_to(box, "quiz", 2, 6)
    box.sync(db)
    assert gradebook.fill(db, b"Name\nAna\nBo\n", made).data == b"Name,Dice Division\nAna,\nBo,100\n"
    notes = gradebook.fill(db, b"Name\nAna\nBo\n", made).notes
    assert notes == [
        "Blank, as they have had nothing as hard as the expected step (give them the Quiz): Ana."
    ]
    # Bo's latest four are the misses that ended his Quiz.
    notes = gradebook.fill(db, b"Name\nAna\nBo\n", made, latest=4).notes
    assert notes == ["Blank, as they have fewer than 10 marked divisions: Ana; Bo."]


def test_the_expected_step_decides_the_mark_and_is_in_backups(db, made, other, dicebox, tmp_path):
    box = Box()
    play_up_to(box, "practice", 1, 3)
    box.sync(db)
    backup.write(db, tmp_path / "old")
    backup.restore(other, tmp_path / "old")
    assert (ana(db)["mark"], ana(db)["behind"]) == (75, False)
    assert "such as 535÷4" in dicebox("roster", "expect", "6", "--class", "4A")
    assert "from 1 to 8" in dicebox("roster", "expect", "0", "--class", "4A", fails=True)
    backup.write(db, tmp_path / "new")
    for name in ("new", "old"):
        backup.restore(other, tmp_path / name)
    assert json.loads(report_file.as_json(other))["classes"][0]["expected_step"] == 6
    assert (ana(other)["mark"], ana(other)["behind"]) == (50, True)
    heading, row, _ = openpyxl.load_workbook(io.BytesIO(exports.to_bytes(db, ".xlsx")))["Pupils"].values
    cells = dict(zip(heading, row, strict=True))
    assert (cells["accuracy"], cells["level"], cells["mark"]) == (None, 3, 50)
