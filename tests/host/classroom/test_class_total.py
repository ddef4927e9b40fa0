"""The class's total of right answers, for the Projector."""

import pytest

from dicebox.classroom import class_total, classes, edits, roster
from dicebox.classroom.class_total import Total
from shared_rules.games import all_play
from tests.support import school
from tests.support.sqlite_cost import steps_of
from tests.support.teacher import correct


@pytest.fixture
def class_4a(db):
    return roster.make_class(db, "4A", ["Ana", "Bo"])


@pytest.fixture
def race(db, class_4a):
    """Ana is right twice, once at the second try. Bo is right once, and so is a guest."""
    box = school.Box()
    key = box.start("division", [1, 2, "g"], **school.under_list(db, class_4a))
    for answers in (["28"], ["27", "26"], ["28"], ["27", "28"], ["28"]):
        box.turn("256", "56/2", *answers)
    box.sync(db)
    return key


def test_it_follows_the_teachers_corrections(db, class_4a, race):
    class_4b = roster.make_class(db, "4B", ["Cy", "Di"])
    cy = classes.pupils(db, class_4b)[0]

    def totals():
        return [class_total.of_class(db, each).right for each in (class_4a, class_4b)]

    for correction, expected in (
        (("leave_out", race), [0, 0]),
        (("leave_out", race, 0), [1, 0]),
        (("move", race, class_4b), [0, 3]),
        (("give", race, 0, cy), [1, 2]),
        (("give", race, 2, cy), [3, 1]),
        (("give", race, 1, None), [2, 0]),
    ):
        assert totals() == [3, 0]
        edit = correct(db, *correction)
        assert totals() == expected, correction
        edits.undo(db, edit)


def test_an_answer_that_a_pupil_marked_counts_even_if_it_was_cancelled(db, class_4a):
    box = school.Box()
    box.start("all-play", [1, 2], entry="compared", **school.under_list(db, class_4a))
    for answers in ((all_play.MATCHES, all_play.MATCHES), (all_play.DIFFERS, all_play.MATCHES)):
        box.write(box.game.roll_event((2, 5, 6)))
        for seat, answer in enumerate(answers):
            box.write(box.game.entry_event(seat, box.game.moves[0], answer))
        box.write(box.game.points_event())
    box.sync(db)
    assert class_total.of_class(db, class_4a).right == 3


def test_the_quiz_adds_nothing(db, class_4a, race):
    db.execute("UPDATE sessions SET game = 'quiz'")
    assert class_total.of_class(db, class_4a).right == 0


def test_other_classes_games_cost_nothing(db):
    own = school.build(db, 600, name="4A")
    few = steps_of(db, lambda: class_total.of_class(db, own))
    school.build(db, 2400, name="4B")
    assert 0 < steps_of(db, lambda: class_total.of_class(db, own)) < 1.3 * few


@pytest.mark.parametrize(
    ("right", "reached", "goal"),
    [(0, 0, 100), (99, 0, 100), (100, 100, 250), (499, 250, 500), (500, 500, 1000), (12345, 12000, 12500)],
)
def test_milestones(right, reached, goal):
    assert (Total(right).reached, Total(right).goal) == (reached, goal)
