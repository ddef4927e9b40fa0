"""Filling in gradebooks from Blackboard, Brightspace, Canvas, Moodle and other systems."""

import csv
import io
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from dicebox import exports
from dicebox.classroom import classes, roster
from dicebox.common.errors import Problem
from dicebox.exports import gradebook
from dicebox.sheets import class_list
from tests.support.first_tries import play_to_level
from tests.support.school import Box


@pytest.fixture
def fill(db):
    """Ida has a mark of 67, Jon has 100, and Kit has not played. Gives the filled file's rows."""
    made, box = roster.make_class(db, "4A", ["Ida Ivy", "Jon Juniper", "Kit Kale"]), Box()
    made = classes.expect(db, made, 3)
    play_to_level(box, 1, 2)
    play_to_level(box, 2, 3)
    box.sync(db)

    def rows(text, separator=",", encoding="utf-8", **options):
        filled = gradebook.fill(db, text.encode(encoding), made, **options).data
        assert gradebook.fill(db, filled, made, **options).data == filled
        return list(csv.reader(io.StringIO(filled.decode(encoding)), delimiter=separator))

    rows.school_class = made
    return rows


def column(rows, heading):
    return [row[rows[0].index(heading)] for row in rows[1:]]


@pytest.mark.parametrize("total", ["20", "20 Score", "up to 20 Percentage"])
def test_blackboard_wants_its_own_heading_and_marks_out_of_its_total(fill, total):
    heading = f"Dice Division [Total Pts: {total}] |55"
    text = f'"Last Name"\t"First Name"\t"{heading}"\r\n"Ivy"\t"Ida"\t""\r\n"Juniper"\t"Jon"\t""\r\n'
    for title in (None, heading):
        rows = fill(text, "\t", "utf-16", title=title)
        assert (len(rows[0]), column(rows, heading)) == (3, ["13.4", "20"])


@pytest.mark.parametrize(
    ("before", "heading", "marks"),
    [
        ("Dice Division Points Grade <Numeric MaxPoints:5 Weight:10>", None, ["3.35", "5"]),
        ("Spelling Points Grade <Numeric MaxPoints:5>", "Dice Division Points Grade", ["67", "100"]),
    ],
)
def test_brightspace_wants_points_grade_and_its_indicator_last(fill, before, heading, marks):
    rows = fill(
        f"OrgDefinedId,Last Name,First Name,{before},End-of-Line "
        "Indicator\n#1,Ivy,Ida,,#\n#2,Juniper,Jon,,#\n"
    )
    assert column(rows, heading or before) == marks
    assert [row[-1] for row in rows] == ["End-of-Line Indicator", "#", "#"]


def test_sakai_wants_the_item_and_not_its_comments(fill):
    rows = fill('Student ID,Name,* Dice Division,Dice Division [10.0]\ni,"Ivy, Ida",Good,\n')
    assert rows[1][2:] == ["Good", "6.7"]
    assert fill("Student ID,Name,Art [5],* Dice Division\ni,Ida Ivy,,\n")[0][-1] == "Dice Division [100]"


@pytest.mark.parametrize("item", ["Dice Division (Real)", "Assignment: Dice Division (Real)", "Art (Real)"])
def test_moodle_wants_nothing_over_100_and_its_last_column_last(fill, item):
    last = "Last downloaded from this course"
    rows = fill(f"First name,Last name,{item},Dice Division (Percentage),{last}\nIda,Ivy,-,-,1790000000\n")
    assert (column(rows, item if "Dice" in item else "Dice Division"), rows[1][-1]) == (["67"], "1790000000")
    assert (rows[0][-1], column(rows, "Dice Division (Percentage)")) == (last, ["-"])


POWERSCHOOL = "Score Type:,{},\nPoints Possible:,20,\nStudent Num,Student Name,Score\n1,Ida Ivy,\n"
CANVAS = (
    "Student,ID,SIS User ID,Section,Quiz (7),Total (8)\nPoints Possible,,,,50,(read only)\nIda "
    "Ivy,1,s1,4A,,\n"
)


def test_powerschool_wants_its_score_type(fill):
    assert [fill(POWERSCHOOL.format(kind))[-1][-1] for kind in ("POINTS", "PERCENT")] == ["13.4", "67"]


def test_canvas_wants_its_leading_columns_and_points_row(fill):
    assert fill(CANVAS, title="Quiz")[2] == ["Ida Ivy", "1", "s1", "4A", "33.5", ""]
    assert column(fill(CANVAS), "Dice Division") == ["100", "67"]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        *(
            (CANVAS, title)
            for title in ("Dice Final Score", "Override Grade", "Section", "Root Account", "Total")
        ),
        (POWERSCHOOL.format("GRADESCALE"), None),
        ("Name,Dice Division [Total Pts: 10 Letter] |1\nIda Ivy,\n", None),
        ("Name,Dice Division Points Grade <PassFail MaxPoints:10>\nIda Ivy,\n", None),
        ("<table><tr><td>Ida Ivy</table>", None),
    ],
)
def test_a_column_that_would_not_take_the_mark_is_refused(fill, text, title):
    with pytest.raises(Problem, match=r"would not take|does not take points|who each pupil is|not filled in"):
        fill(text, title=title)


@pytest.mark.parametrize(("other", "mark"), [("7,5", "6,7"), ("7.5", "6.7"), ("", "6,7")])
def test_the_files_own_decimal_mark_is_kept(fill, other, mark):
    assert fill(f"Name;Art;Dice Division /10\nIda Ivy;{other};\n", ";")[1][2] == mark


def test_a_typed_mark_stays_and_a_pupil_on_two_rows_gets_both(fill):
    rows = fill("ID,Name,Dice Division\n1,Ida Ivy,\n3,Kit Kale,55\n1,Ida Ivy,\n")
    assert column(rows, "Dice Division") == ["67", "55", "67"]


def office(path, kind):
    """LibreOffice's own reading of the file, saved as another kind."""
    program = shutil.which("soffice") or pytest.skip("no LibreOffice on PATH")
    profile = f"-env:UserInstallation={Path('profile').absolute().as_uri()}"
    subprocess.run(
        [program, profile, "--headless", "--convert-to", kind, "--outdir", "out", path], check=True
    )
    return Path("out", path).with_suffix("." + kind).read_bytes()


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_libreoffice_opens_our_workbooks_and_we_read_its_files(db, fill):
    rows = [[7001, "Ida Ivy", "=2*21", None, "=SUM(C2:D2)", "=2*E2"], [7002, "Jon Juniper"]]
    Path("grades.xlsx").write_bytes(workbook(["ID", "Name", "Quiz", "Dice Division", "Sum", "Twice"], *rows))
    Path("filled.xlsx").write_bytes(gradebook.fill(db, office("grades.xlsx", "xlsx"), fill.school_class).data)
    assert openpyxl.load_workbook("filled.xlsx", data_only=True).active["C2"].value == 42
    assert office("filled.xlsx", "csv").splitlines()[1] == b"7001,Ida Ivy,42,67,109,218"
    exports.write(db, Path("scores.xlsx"))
    assert b"Jon Juniper,division,4A,2,230" in office("scores.xlsx", "csv")
    for kind in ("xls", "ods", "html"):
        entries = class_list.read(office("filled.xlsx", kind)).entries
        assert [(each.name, each.school_ids["id"]) for each in entries] == [
            ("Ida Ivy", "7001"),
            ("Jon Juniper", "7002"),
        ]
