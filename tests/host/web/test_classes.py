"""The pages that import, rename and erase a class."""

import io

from dicebox.classroom import classes
from dicebox.store.database import FILE_NAME


def names(db, name="4A"):
    return [(pupil.number, pupil.name) for pupil in classes.pupils(db, classes.find(db, name))]


def test_a_list_is_shown_before_it_is_saved(teacher, db):
    assert (
        "1 Ana Diaz 2 Bo Lind" in teacher.send("/classes/list", name="4A", names="Ana Diaz\r\nBo Lind").words
    )
    assert not classes.all_classes(db)
    assert "4A is saved, with 2 pupils" in teacher.send(teacher.at).words
    assert names(db) == [(1, "Ana Diaz"), (2, "Bo Lind")]


def test_a_second_list_shows_who_came_and_went(teacher, db):
    teacher.send("/classes/list", name="4A", names="Ana Diaz\nBo Lind")
    teacher.send(teacher.at)
    seen = teacher.send("/classes/list", name="4A", names="Cy Moss\nBo Lind").words
    assert "No longer on the list: Ana Diaz" in seen
    assert "3 Cy Moss new" in seen


def test_an_ambiguous_file_asks_for_the_column(teacher, db):
    file = io.BytesIO(b"Ana Diaz,Pat Diaz\nBo Lind,Sam Lind\nCy Moss,Jo Moss\n"), "list.csv"
    assert "Which column" in teacher.send("/classes/list", name="4A", file=file).words
    teacher.visit(teacher.at + "&column=2&header=no")
    teacher.send(teacher.at)
    assert names(db) == [(1, "Pat Diaz"), (2, "Sam Lind"), (3, "Jo Moss")]


def test_a_refused_list_keeps_what_was_typed(teacher, played):
    reply = teacher.send("/classes/list", name="4B", number="1", names="Ana Diaz\nBo Lind")
    assert "Class number 1 belongs to 4A" in reply.words
    assert "Ana Diaz\nBo Lind</textarea>" in reply.text
    assert "no names yet" in teacher.send("/classes/list", name="4B", names=" ").words


def test_renaming_and_erasing(teacher, db, played, home):
    teacher.visit("/classes/1")
    assert "3 Zebedee" in teacher.send("/classes/1/rename-pupil", pupil=3, name="Zebedee").words
    assert "Otters" in teacher.send("/classes/1/rename", name="Otters").words
    assert "Zebedee, number 3 in Otters" in teacher.send("/classes/1/erase-pupil", pupil=3).words
    assert "Zebedee" not in teacher.send("/classes/1/erase-pupil", pupil=3, id=played.id, confirmed=1).words
    assert b"Zebedee" not in (home / FILE_NAME).read_bytes()
    assert "Otters, with 7 names" in teacher.send("/classes/1/erase").words
    assert "No classes yet" in teacher.send("/classes/1/erase", id=played.id, confirmed=1).words


def test_the_top_bar_leads_to_the_classes_of_the_teacher_and_of_the_sample(teacher):
    assert 'href="/classes">Classes</a>' in teacher.visit("/files").text
    assert 'href="/sample/classes">Classes</a>' in teacher.visit("/sample/files").text
