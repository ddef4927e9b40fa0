"""Corrections to stored games, and undoing them."""

from datetime import date

import pytest

from dicebox.classroom import classes, edits, roster, sessions
from dicebox.classroom.selection import Selection
from dicebox.common.errors import Problem
from dicebox.reports import progress
from tests.support.school import Box, under_list
from tests.support.teacher import correct


@pytest.fixture
def box(db):
    made = roster.make_class(db, "4A", ["Ana", "Ben"])
    roster.make_class(db, "4B", ["Cy", "Di"])
    box = Box()
    box.key = box.start("division", [1, "g", "box"], **under_list(db, made))
    box.turn("256", "56/2", "28")
    box.turn("256", "26/5", "5", "5R1")
    box.sync(db)
    return box


def seated(db, box):
    return [player.name for player in sessions.get(db, box.key).players]


def marked(db, name):
    return progress.of_class(db, classes.find(db, name)).figures.accuracy.turns


def test_a_moved_session_stays_moved_after_a_sync_until_undone(db, box):
    records = db.execute("SELECT * FROM records").fetchall()
    edit = correct(db, "move", box.key, classes.find(db, "4B"))
    assert db.execute("SELECT * FROM records").fetchall() == records
    box.turn("256", "56/2", "28")
    box.sync(db)
    assert seated(db, box) == ["Cy", "Guest 1", "Box"]
    assert [each.what for each in edits.history(db)] == ["Moved to 4B"]
    edits.undo(db, edit)
    assert (seated(db, box)[0], edits.history(db)) == ("Ana", [])


def test_a_guest_can_be_a_pupil_of_another_class(db, box):
    correct(db, "give", box.key, 1, classes.find_pupil(db, classes.find(db, "4B"), "Di"))
    assert (marked(db, "4A"), marked(db, "4B")) == (1, 1)
    assert len(sessions.select(db, Selection(classes.find(db, "4B")))) == 1


def test_the_latest_edit_counts_and_undoing_it_uncovers_the_one_before(db, box):
    correct(db, "give", box.key, 0, classes.find_pupil(db, classes.find(db, "4A"), 2))
    latest = correct(db, "give", box.key, 0, None)
    assert seated(db, box)[0] == "Guest"
    edits.undo(db, latest)
    assert seated(db, box)[0] == "Ben"


def test_one_pupil_cannot_have_two_seats_even_by_an_undo(db, box):
    ana = classes.find_pupil(db, classes.find(db, "4A"), "Ana")
    with pytest.raises(Problem, match="Ana would have two seats"):
        correct(db, "give", box.key, 1, ana)
    freed = correct(db, "give", box.key, 0, None)
    correct(db, "give", box.key, 1, ana)
    with pytest.raises(Problem, match="two seats"):
        edits.undo(db, freed)
    assert seated(db, box) == ["Guest", "Ana", "Box"]


@pytest.mark.parametrize("seat", [None, 0])
def test_what_is_left_out_does_not_count_until_put_back(db, box, seat):
    correct(db, "leave_out", box.key, seat)
    assert marked(db, "4A") == 0
    correct(db, "leave_out", box.key, seat, out=False)
    assert marked(db, "4A") == 1


def test_a_given_date_decides_the_range(db, box):
    day = date(2025, 6, 2)
    correct(db, "set_date", box.key, day)
    (session,) = sessions.select(db, Selection(first_day=day, last_day=day))
    assert session.date_is == "set by the teacher"


def test_edits_that_make_no_sense_are_refused(db, box):
    with pytest.raises(Problem, match="No child"):
        correct(db, "give", box.key, 2, classes.find_pupil(db, classes.find(db, "4A"), "Ana"))
    with pytest.raises(Problem, match="no game"):
        correct(db, "leave_out", "nothing")
    with pytest.raises(Problem, match="cannot have been played"):
        correct(db, "set_date", box.key, date.max)
    assert edits.history(db) == []
