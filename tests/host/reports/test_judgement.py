"""What the report concludes from a pupil's latest answers, and the Practice plans that follow."""

import json
import time
from datetime import date

import pytest

from dicebox.classroom import backup, classes, edits, roster, sessions
from dicebox.exports import gradebook
from dicebox.reports import judgement, plans, progress, tomorrow
from dicebox.reports.growth import growth_of
from dicebox.store.database import open_store
from dicebox.sync import box_classes
from shared_rules.class_steps import FOCUSES
from shared_rules.games.division import Division
from tests.support import simulated_habits as simulated
from tests.support.first_tries import EXACT, MIXED, REMAINDERS, answers, play
from tests.support.school import DAY, FIRST_DAY, Box, Child


def verdict(given):
    return [need.subject for need in judgement.judge(given).needs], growth_of(given).trend


@pytest.mark.parametrize(
    ("given", "subjects", "trend"),
    [
        (answers(MIXED, "xxxx+" * 4 + "xx" + "+" * 21), [], "improved"),
        (answers(MIXED, "+" * 26 + "xxxx+xxxxx"), ["division"], "slipped"),
        (answers(MIXED, "++++++++x" * 7), [], None),
        (
            answers(
                [*EXACT, *EXACT, "25/6", *EXACT, *EXACT, "53/4", *EXACT, *EXACT, "26/5"], ("+" * 10 + "x") * 8
            ),
            ["remainders"],
            None,
        ),
        (answers(MIXED, "+r" * 20), ["remainder-left-out"], None),
        (answers(MIXED, "+r" * 20 + "+" * 10), [], "improved"),
        (answers(REMAINDERS, "r" * 9), [], None),
        (answers(EXACT, "x+" * 10), ["division"], None),
    ],
)
def test_the_latest_answers_decide(given, subjects, trend):
    assert verdict(given) == (subjects, trend)


def test_practice_counts_towards_needs_but_not_towards_accuracy():
    assert verdict(answers(MIXED, "+r" * 10, step=2)) == (["remainder-left-out"], None)
    assert verdict(answers(MIXED, "+" * 30) + answers(MIXED, "++x" * 7, step=3)) == ([], None)


def test_old_games_give_way_to_later_practice():
    old = answers(MIXED, "x" * 20)
    assert verdict(old)[0] == ["division"]
    assert verdict(old + answers(MIXED, "+" * 20, step=4))[0] == []


def test_simulated_pupils_are_judged_rightly():
    fallen = simulated.judged(0.9, 0.5, 200)
    assert fallen["named"] >= 0.9 and fallen["habit"] <= 0.03
    assert simulated.judged(0.4, 0.95, 200)["named"] <= 0.05
    assert simulated.judged(0.9, 0.9, 200)["either"] <= 0.05
    assert all(simulated.habit_named(mistake, 30)[1] >= 0.9 for mistake in simulated.HABITS)


@pytest.mark.parametrize(
    ("given", "subjects"),
    [
        (["8R1", "8", "8R1", "8", "8R5"], ["counted-up", "remainder-left-out"]),
        (["8", "8", "99", "77", "8R5"], ["remainders"]),
    ],
)
def test_a_mistake_is_a_habit_only_if_repeated_ones_explain_most_wrong_answers(given, subjects):
    tries = [simulated.first_try(Division(53, 6), answer) for answer in given * 2]
    assert verdict(tries)[0] == subjects


def test_whatever_a_need_can_be_about_the_box_can_practise():
    assert set(simulated.HABITS) < set(FOCUSES)


@pytest.fixture
def term(db):
    made, box = roster.make_class(db, "4A", ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]), Box()
    play(box, [4], answers(MIXED, "+" * 20))
    play(box, [3], answers(MIXED, "xxxx+" * 5))
    play(box, [1, 2], answers(MIXED, "+r" * 10), day=56)
    play(box, [3], answers(MIXED, "+" * 20), day=56)
    play(box, [6, "g"], answers(EXACT, "+" * 12), day=57)
    box.sync(db, FIRST_DAY + 60 * DAY)
    return made


def test_tomorrows_plan(db, term):
    plan = tomorrow.of(progress.of_class(db, term))

    def names(pupils):
        return [own.pupil.name for own in pupils]

    assert [names(own for own, _ in group) for group in plan.groups] == [["Ana", "Bo"]]
    assert (names(plan.improved), names(plan.absent), plan.guest_games) == (["Cy"], ["Ed", "Di"], 1)
    assert names(plan.unmarked) == ["Flo"]


def test_the_report_as_json(term, laptop, tmp_path):
    laptop.run("report", tmp_path / "report.json")
    (found,) = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))["classes"]
    ana, _, cy, _, ed, _ = found["pupils"]
    assert (found["name"], found["number"], ana["last_played"]) == ("4A", 1, "2025-10-27")
    assert ana["needs"] == [{"topic": "mistake", "mistake": "remainder-left-out", "divisor": None}]
    assert (cy["trend"], cy["needs"], cy["games"], ed["last_played"], ed["trend"]) == (
        "improved",
        [],
        2,
        None,
        None,
    )


def test_marks_on_the_latest_answers(db, term, laptop, tmp_path):
    report = progress.of_class(db, term)
    assert [gradebook.marks(report, latest)[2].cell for latest in (None, 20, 9)] == ["100", "100", ""]
    early = progress.of_class(db, term, last_day=date(2025, 9, 30))
    assert int(gradebook.marks(early)[2].cell) < 25
    (tmp_path / "in.csv").write_text("Name\nCy\n", encoding="utf-8")
    command = ("gradebook", tmp_path / "in.csv", "--class", "4A", "--out", tmp_path / "out.csv", "--latest")
    laptop.run(*command, 20)
    assert "Cy,100" in (tmp_path / "out.csv").read_text(encoding="utf-8")
    assert "from 1 up" in laptop.run(*command, 0)


def plans_for(db, school_class, numbers):
    """Each pupil's step, and the letter of their focus."""
    sent = box_classes.steps_to_send(db, [school_class.id])[school_class.id]
    return "".join(sent.of(str(number)).word()[0:3:2] for number in numbers)


def test_the_teachers_plan_outranks_the_answers_and_survives_a_restore(db, term, tmp_path):
    ana, bo, *_ = classes.pupils(db, term)
    assert plans_for(db, term, [1, 2, 3]) == "1l1l4-"
    plans.overrule(db, ana, 5, "")
    plans.overrule(db, bo, None, "7")
    backup.write(db, tmp_path / "backup")
    with open_store(tmp_path / "other") as other:
        backup.restore(other, tmp_path / "backup")
        assert plans_for(other, term, [1, 2, 3]) == "5-174-"
        plans.overrule(other, ana, None, None)
        backup.restore(other, tmp_path / "backup")
        assert plans_for(other, term, [1]) == "1l"


def test_plans_are_worked_out_again_only_when_a_game_or_a_correction_changes(db, term):
    def as_sentence():
        queries = []
        db.set_trace_callback(queries.append)
        return plans_for(db, term, [1]), any("FROM turns" in each for each in queries)

    assert [as_sentence(), as_sentence()] == [("1l", True), ("1l", False)]
    with edits.saving(db) as save:
        for game in sessions.select(db):
            save.leave_out(game)
    assert as_sentence()[0] == "2-"
    edits.undo(db, save.id)
    assert as_sentence() == ("1l", True)
    box = Box("c00000000009")
    for _ in range(12):
        box.play("division", {1: Child("Ana", accuracy=1, finds_best=0)})
    box.sync(db, int(time.time()))
    assert as_sentence() == ("4-", True)
