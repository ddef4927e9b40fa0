"""Filling in a gradebook file while leaving the rest of it unchanged."""

import io
from pathlib import Path

import openpyxl
import pytest

from dicebox.classroom import classes, roster
from dicebox.common.errors import Problem
from dicebox.exports import gradebook
from dicebox.reports import progress
from dicebox.sheets import class_list
from tests.support.first_tries import play_to_level
from tests.support.school import Box


@pytest.fixture
def made(db):
    """Zoë is at level 2 of an expected 3, Ben is at level 0, and Cy has not played."""
    listed = class_list.read("Name,ID\nZoë Poe,71\nBen Lee,72\nCy Ode,73")
    box = Box()
    play_to_level(box, 1, 2)
    play_to_level(box, 2, 0)
    box.sync(db)
    return classes.expect(db, roster.save(db, listed, "4A").school_class, 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "template",
    [
        # What stands in <> is the whole of the change.
        'Student,ID,Quiz (4)<,Dice Division>\r\n  Points Possible,,5<,100>\r\n"Poe, Zoë",71,"1,5"<,67>\r\n'
        '"Lee, Ben","72",=2+2<,0>\r\n"Ode, Cy",73<,,>\r\n"Student, Test",9,<,>',
        'Student;ID;Dice Division (8);Note\rPoints Possible;;100,00;\rZoë Newname;71;<67>;"a;\nb ""c"""\r'
        "Ben Lee;72;EX; 007\r\rCy Ode;73;;\r",
        "Class:,4A,\nPoints Possible:,20.0,\nStudent Num,Student Name,Score\n1,Zoë POE,<13.4>\n2,Al,5\n",
        "Zoë Poe<,67>\nBen Lee<,0>\n",
    ],
)
def test_every_other_byte_is_as_it_was(db, made, template, encoding):
    parts = template.replace(">", "<").split("<")
    filled = gradebook.fill(db, "".join(parts[::2]).encode(encoding), made)
    assert filled.data == "".join(parts).encode(encoding)
    if "\nBen Lee" not in template:  # with no header, the column cannot be found again
        assert gradebook.fill(db, filled.data, made).data == filled.data


def test_a_list_of_names_with_commas_becomes_a_proper_table(db, made):
    filled = gradebook.fill(db, b"Name\nLee, Ben\n", made)
    assert filled.data == b'Name,Dice Division\n"Lee, Ben",0\n'


def test_it_says_who_was_not_filled_and_why(db, made):
    filled = gradebook.fill(db, b"Name,Dice Division\nBen Lee,50\nCy Ode,\nStranger,\n", made)
    assert filled.notes == [
        "Not matched to one pupil of the class, so not filled in: Stranger.",
        "In the class, but not matched in this file: Zoë Poe.",
        "Blank, as they have no marked divisions: Cy Ode.",
        "This replaces 1 mark that the column already held.",
    ]
    assert gradebook.text_to_paste(filled.marks) == "0\n\n"
    assert gradebook.text_to_paste(gradebook.marks(progress.of_class(db, made))) == "67\n0\n"


def test_namesakes_with_no_ids_are_not_guessed_at(db, made):
    filled = gradebook.fill(db, b"Name\nBen Lee\nBen Lee\nCy Ode\n", made)
    assert [mark.pupil for mark in filled.marks[:2]] == [None, None]


def test_a_workbook_keeps_its_formulas_and_looks(db, made):
    book = openpyxl.Workbook()
    for row in (["Name", "Sum"], ["Zoë Poe", "=1+1"], ["Cy Ode", 3]):
        book.active.append(row)
    book.active["A1"].font = openpyxl.styles.Font(bold=True)
    book.save(saved := io.BytesIO())
    sheet = openpyxl.load_workbook(io.BytesIO(gradebook.fill(db, saved.getvalue(), made).data)).active
    assert list(sheet.values) == [
        ("Name", "Sum", "Dice Division"),
        ("Zoë Poe", "=1+1", 67),
        ("Cy Ode", 3, None),
    ]
    assert sheet["A1"].font.bold


def test_a_column_of_formulas_with_no_heading_is_not_taken_for_an_empty_one(db, made):
    book = openpyxl.Workbook()
    for row in (["Name"], ["Ben Lee", "=1+1"]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    sheet = openpyxl.load_workbook(io.BytesIO(gradebook.fill(db, saved.getvalue(), made).data)).active
    assert list(sheet.values)[1] == ("Ben Lee", "=1+1", 0)


@pytest.mark.parametrize(
    ("data", "title", "cause"),
    [
        (b"Name\nStranger", None, "Nobody in this file"),
        (b"Name\nBen Lee", "Name", "who each pupil is"),
        (b"Name\nBen Lee", "Final Score", "would not take"),
        (b"Name\nBen Lee", "=1+1", "would not take"),
        (b"Name,Dice Division (1),Dice Division (2)\nBen Lee,,", None, "2 columns"),
    ],
)
def test_refusals(db, made, data, title, cause):
    with pytest.raises(Problem, match=cause):
        gradebook.fill(db, data, made, title=title)


def test_by_command(dicebox, made):
    Path("in.csv").write_bytes(b"First name,Last name\nBen,Lee\n")
    command = ("gradebook", "in.csv", "--class", "4A", "--title", "Week 1, dice", "--out")
    assert "1 mark" in dicebox(*command, "out.csv")
    assert Path("out.csv").read_bytes() == b'First name,Last name,"Week 1, dice"\nBen,Lee,0\n'
    assert "0 marks" in dicebox(*command, "out.csv", "--from", "2025-10-01")
    assert "with .csv" in dicebox(*command, "out.xlsx", fails=True)
