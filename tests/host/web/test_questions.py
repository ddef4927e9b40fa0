"""A page that answers a form with a question can be reloaded, and gone Back to."""

import pytest

from dicebox.classroom import classes, roster
from dicebox.platforms.protocol import NoFolder


@pytest.fixture
def school_class(db):
    return roster.make_class(db, "4A", ["Annika Quill", "Bo"])


@pytest.mark.parametrize(
    ("form", "fields"),
    [("erase", {}), ("erase-pupil", {"pupil": 1}), ("add-pupil", {"name": "Annika Quill"})],
)
def test_reloading_shows_the_question_and_does_nothing(teacher, db, school_class, form, fields):
    asked = teacher.send(f"/classes/1/{form}", **fields)
    assert "Annika" in asked.words and "Annika" not in teacher.at
    assert teacher.visit(teacher.at).text == asked.text
    assert [pupil.name for pupil in classes.pupils(db, school_class)] == ["Annika Quill", "Bo"]


def test_going_back_to_an_answered_question_leads_to_its_class(teacher, school_class):
    teacher.send("/classes/1/erase-pupil", pupil=1)
    question = teacher.at
    teacher.send(question, id=school_class.id, pupil=1, confirmed="yes")
    words = teacher.visit(question).words
    assert (teacher.at, "no longer open" in words, "Annika" in words) == ("/classes/1?", True, False)


def test_the_page_that_asks_for_a_folder_is_no_question(teacher, laptop, hub):
    laptop.no_folder = NoFolder(had_folder=True)
    teacher.send("/classes/1/erase")
    assert hub.uploads == {}
