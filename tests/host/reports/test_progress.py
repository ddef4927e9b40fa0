"""The report's figures: accuracy, weak divisors, common mistakes and the fairness of the dice."""

from datetime import date

import pytest

from dicebox.classroom import roster, waiting
from dicebox.reports import fairness, practice_sheets, progress, tomorrow
from dicebox.reports.evidence import Rate
from dicebox.reports.judgement import Need
from tests.support import school
from tests.support.school import Box, Child


def solo(db, turns, game="division"):
    made, box = roster.make_class(db, "4A", ["Ana"]), Box()
    box.start(game, [1], target=9999)
    for turn in turns:
        box.turn(*turn)
    box.sync(db)
    return progress.of_class(db, made).pupils[0]


def test_accuracy_is_first_tries_less_unmarked_answers_and_dividing_by_one(db):
    turns = [("256", "56/2", "28"), ("256", "26/5", "5", "5R1"), ("156", "65/1", "65"), ("256", "65/2", "-")]
    figures = solo(db, turns).figures
    assert (figures.accuracy, figures.best_move) == (Rate(1, 2), Rate(2, 4))
    (mistake,) = figures.mistakes
    assert (mistake.name, mistake.examples[0][1:4]) == ("remainder-left-out", (26, 5, "5"))


@pytest.mark.parametrize(("turns", "needs"), [(9, []), (10, ["mistake"])])
def test_no_conclusion_is_drawn_from_a_handful(db, turns, needs):
    assert [need.topic for need in solo(db, [("256", "26/5", "5", "5R1")] * turns).needs] == needs


def test_an_unlucky_divisor_is_not_called_weak(db):
    right, wrong = ("256", "56/2", "28"), ("256", "56/2", "9", "28")
    by_six = [("256", "25/6", "4R1"), ("256", "25/6", "9", "4R1")] * 5
    assert not any(need.divisor for need in solo(db, ([right] * 4 + [wrong]) * 11 + by_six).needs)


def test_one_weak_divisor_is_found(db):
    turns = [("256", "56/2", "28")] * 30 + [("256", "25/6", "9", "4R1")] * 10
    assert solo(db, turns).needs == [Need("divisor", 10, 10, divisor=6)]


@pytest.mark.parametrize(
    ("game", "turn"), [("damult", ("256", "2+5x6", "41", "42")), ("card-dice", ("34", "3+4", "8", "7"))]
)
def test_the_other_games_have_figures_of_their_own(db, game, turn):
    own = solo(db, [turn] * 10, game)
    assert (own.figures.accuracy, own.needs) == (Rate(), [Need(game, 10, 10)])


def test_guests_the_box_and_unlisted_numbers_count_for_no_pupil(db):
    made, box = roster.make_class(db, "4A", ["Ana"]), Box()
    box.play("division", {"g": Child("guest"), "box": Child("box"), 9: Child("stranger")})
    box.sync(db)
    report = progress.of_class(db, made)
    assert (report.figures.accuracy, [batch.number for batch in waiting.batches(db)]) == (Rate(), [9])


def test_planted_misconceptions_lead_the_report(db):
    made = school.build(db)
    report = progress.of_class(db, made)
    groups = {
        group[0][1].subject: [own.pupil.number for own, _ in group] for group in tomorrow.of(report).groups
    }
    assert list(groups.items())[:2] == [("remainder-left-out", [3]), ("remainder-too-big", [5])]
    second = report.pupils[2]
    assert report.figures.accuracy.turns == sum(each.figures.accuracy.turns for each in report.pupils)
    assert progress.of_pupil(db, second.pupil) == second

    misses = [
        each.missed for each in practice_sheets.make(second, None, "remainder").questions if each.missed
    ]
    assert [miss.mistake for miss in misses] == ["remainder-left-out"] * 6

    first, last = date(2025, 9, 8), date(2025, 9, 14)
    week = progress.of_class(db, made, first, last)
    in_week = [answer for answer in second.figures.answers if first <= answer.day <= last]
    assert week.pupils[2].figures.answers == in_week != []


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ([30, 0, 0, 0, 0, 0], "too-few"),
        ([95, 105, 100, 110, 90, 100], "fair"),
        ([125, 75, 100, 100, 100, 100], "unusual"),
        ([140, 60, 100, 100, 100, 100], "suspect"),
        ([0] + [20] * 9, "unusual"),
    ],
)
def test_fairness_verdicts(counts, verdict):
    checked = fairness.Fairness(dict(enumerate(counts)))
    assert checked.verdict == verdict
    assert f"rolled {sum(counts)} dice" in checked.account


def test_fairness_counts_each_roll_once_by_box_and_kind_of_die(db):
    box, other = Box(), Box("c00000000002")
    box.start("division", [1], dice="3d10")
    box.turn("099", "90/9", "1", "10")
    box.start("card-dice", [1], dice="3d10")
    box.turn("66", "6+6", "12")
    other.play("all-play", {1: Child("Ana"), 2: Child("Ben")})
    box.sync(db)
    other.sync(db)
    six, ten = fairness.check(db, box.id)
    assert (six.counts[6], six.rolls, ten.counts[0], ten.counts[9], ten.rolls) == (2, 2, 1, 2, 3)
    assert fairness.check(db, other.id)[0].rolls == other.turns // 2 * 3
