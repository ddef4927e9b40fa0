"""Finding the column to fill, and its maximum, in a gradebook whose headings we do not know."""

import csv
import io
from pathlib import Path

import pytest

from dicebox.classroom import backup, classes, roster
from dicebox.common.errors import Problem
from dicebox.exports import gradebook
from dicebox.exports.grade_columns import ColumnInDoubt
from dicebox.sheets import class_list
from dicebox.store.database import open_store
from tests.support import table_files
from tests.support.first_tries import play_to_level
from tests.support.school import Box

THREE = ["Ida Ivy", "Jon Juniper", "Kit Kale"]


@pytest.fixture
def fill(db):
    """Gives the filled rows. Ida, Jon and Kit have marks of 100, 50 and 0."""
    listed = class_list.read("ID,Name\n20260,Ida Ivy\n20261,Jon Juniper\n20262,Kit Kale")
    made, box = roster.save(db, listed, "4A").school_class, Box()
    made = classes.expect(db, made, 2)
    for number, level in enumerate([2, 1, 0], 1):
        play_to_level(box, number, level)
    box.sync(db)

    def rows(text, **options):
        return list(csv.reader(io.StringIO(gradebook.fill(db, text.encode(), made, **options).data.decode())))

    return rows


def sheet(top, cells=("", "", "")):
    """The rows in `top`, and then a row for each pupil with an email address and these cells."""
    return "\n".join(
        [top, *(f"{name},{name[0]}@x.org,{cell}" for name, cell in zip(THREE, cells, strict=True))]
    )


OUT_OF_10, OUT_OF_20, OUT_OF_100 = ["10", "5", "0"], ["20", "10", "0"], ["100", "50", "0"]


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        (sheet("Name,Posta,Dice Division\nTarih,,2 Eki 2026\nPuan,,20"), OUT_OF_20),
        (sheet("Name,Posta,Dice Division (4711)\n  Mulige point,,10.00", "789"), OUT_OF_10),
        (sheet("Name,Posta,Opdracht: Dice Division (Reëel)", ["-", "55", "-"]), OUT_OF_100),
        (sheet('Name,Posta,"Dice Division (Máx. ptos: 20, Periodo 1)"', "123"), OUT_OF_20),
        (sheet("Name,Posta,Dice Division 10 Punkte"), OUT_OF_10),
        (sheet("Name,Posta,Dice Division,Nota máxima", [",20"] * 3), OUT_OF_20),
        (sheet("Name,Posta,Grade,Maximum grade", [",10.00"] * 3), OUT_OF_10),
        (sheet("Name,Posta,Grade,Locked,Maximum grade", [",Yes,10"] * 3), OUT_OF_10),
        (sheet("Name,Posta,Dice Division\n配点,,２０"), OUT_OF_20),
        (sheet("Name,Posta,小テストDice Division (2026-10-02)"), OUT_OF_100),
        (sheet("Name,Posta,Dice Division,Period", [",4"] * 3), OUT_OF_100),
        (sheet("Name,Posta,Dice Division,Art", [",10", ",10", ",9"]), OUT_OF_100),
    ],
)
def test_the_column_and_its_maximum_are_found(fill, text, marks):
    rows = fill(text)
    assert [row[2] for row in rows[-3:]] == marks
    assert rows[0] == next(csv.reader([text.partition("\n")[0]]))


@pytest.mark.parametrize(
    ("text", "flag", "out_of"),
    [
        (sheet("Name,Posta,Bewertung,Bestwertung", [",10.00"] * 3), "--into", 10),
        (sheet("Name,Posta,Оценка,Максимальная оценка", [",20"] * 3), "--into", 20),
        (sheet("Name,Posta,Dice Division week A", ["70", "80", ""]), "--into", 100),
        (sheet("Name,Posta,Test: Dice Division (Punkte),Test: Dice Division (Prozent)"), "--into", 100),
        ("Opgave:,Dice Division\nMulige point:,10\n" + sheet("Name,Posta,Karakter"), "--into", 10),
        (sheet("Name,Posta,Dice Division sur 20"), "--out-of", 20),
        (sheet("Name,Posta,Dice Division,Bestwertung", [",12"] * 3), "--out-of", 12),
        (sheet("Name,Posta,Dice Division\nPunten,,20\nWeging,,2"), "--out-of", 20),
        (sheet("Name,Posta,Dice Division\nMaximale Punktzahl,,50", ["41", "33", "50"]), "--out-of", 50),
        (sheet("Name,Posta,Dice Division\nPisteet,,20 p."), "--out-of", 20),
        (sheet("Name,Posta,Grade,Maximum grade", [",", ",10", ",10"]), "--out-of", 10),
        (sheet(",,25\nName,Posta,Dice Division"), "--out-of", 25),
        (sheet("Name,Posta,Dice Division", "798"), "--out-of", 10),
    ],
)
def test_a_doubt_is_asked_about_and_the_answer_settles_it(fill, text, flag, out_of):
    with pytest.raises(ColumnInDoubt, match=flag) as asked:
        fill(text)
    assert (asked.value.guess.into, asked.value.guess.out_of) == ("3", out_of)
    assert [row[2] for row in fill(text, into="3", out_of="20")[-3:]] == OUT_OF_20
    assert [row[-1] for row in fill(text, into="new", title="Week B")[-3:]] == OUT_OF_100


def test_a_maximum_to_the_left_is_asked_about(fill):
    with pytest.raises(ColumnInDoubt, match="may be out of 20"):
        fill(sheet("Name,Posta,Höchstpunktzahl,Dice Division", ["20,"] * 3))


def test_our_title_shows_that_the_first_row_is_a_header(fill):
    rows = fill("Ism,Familiya,Dice Division\nIda,Ivy,\nJon,Juniper,", columns=["1", "2"])
    assert [row[2:] for row in rows] == [["Dice Division"], ["100"], ["50"]]


def test_the_flags_choose_the_column_and_the_maximum(dicebox, fill):
    Path("in.csv").write_text("Name,Art,Note\nIda Ivy,,\nJon Juniper,,\n")
    command = ("gradebook", "in.csv", "--class", "4A", "--out", "out.csv")
    for bad in (
        ["--into", "9"],
        ["--into", "Music"],
        ["--into", "Name"],
        ["--out-of", "0"],
        ["--out-of", "x"],
    ):
        dicebox(*command, *bad, fails=True)
    assert not Path("out.csv").exists()
    assert '"Note", out of 7.5' in dicebox(*command, "--into", "note", "--out-of", "7,5")
    assert Path("out.csv").read_text() == "Name,Art,Note\nIda Ivy,,7.5\nJon Juniper,,3.75\n"


def test_a_plain_file_gets_an_accented_title_as_utf_8(fill):
    assert fill("Name\nIda Ivy", title="División")[0] == ["Name", "División"]


OTHER_IDS = "ID,Name\n7701,Ida Ivy\n7702,Jon Juniper\n7703,Kit Kale"


def test_another_systems_ids_say_nothing_against_a_name(db, fill, tmp_path):
    assert [row[-1] for row in fill(OTHER_IDS)[1:]] == OUT_OF_100
    with open_store(tmp_path / "colleague") as theirs:
        roster.save(theirs, class_list.read(OTHER_IDS), "4A")
        backup.write(theirs, tmp_path / "theirs.sqlite")
    backup.restore(db, tmp_path / "theirs.sqlite")
    (only,) = classes.all_classes(db)
    assert [pupil.name for pupil in classes.pupils(db, only, leavers=True)] == THREE


def test_a_file_that_cannot_be_filled_is_refused_before_any_question(db, fill):
    data = table_files.ods([["Name", "Dice Division sur 20"], ["Ida Ivy"]])
    with pytest.raises(Problem, match="not filled in"):
        gradebook.fill(db, data, classes.find(db, "4A"))


def scores(heading, ours="Dice Division", has_ids=True):
    """A gradebook with a row for each score."""
    rows = [f"{name},{name[0] * has_ids},{task}" for name in THREE for task in ("Quiz 1,8,10", f"{ours},,20")]
    return "\n".join([f"Name,ID,{heading},Score,Points Possible", *rows])


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize(("heading", "options"), [("Assignment", {}), ("Tehtävä", {"into": "Score"})])
def test_with_a_row_for_each_score_only_our_rows_are_filled(fill, heading, options, has_ids):
    rows = fill(scores(heading, has_ids=has_ids), **options)
    assert [row[3] for row in rows[1:]] == ["8", "20", "8", "10", "8", "0"]


@pytest.mark.parametrize(
    "text",
    [
        scores("Assignment", "Quiz 2"),
        scores("Tehtävä", "Dice Division 2"),
        scores("Tehtävä", "Quiz 2", has_ids=False) + "\nKit Kale,,Quiz 3,1,10",
        "Name,Assignment,Score\nIda Ivy,Quiz 1,8\nJon Juniper,Quiz 1,6",
        "Name,Tehtävä,Score\nIda Ivy,Quiz 1,8\n,Dice Division,\nJon Juniper,Quiz 1,6\n,Dice Division,",
    ],
)
def test_no_row_is_filled_if_none_is_clearly_ours(fill, text):
    with pytest.raises(Problem, match="a row for each score"):
        fill(text, into="Score", out_of="20")
