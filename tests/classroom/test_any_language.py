"""Lists and gradebooks with headings that we do not know: the table's structure or the teacher decides."""

import csv
import io
from itertools import product
from pathlib import Path

import pytest

from dicebox import backup
from dicebox.classroom import classes, roster
from dicebox.errors import Action, Problem
from dicebox.exports import gradebook
from dicebox.exports.grade_columns import ColumnInDoubt
from dicebox.sheets import class_list
from dicebox.store.database import open_store
from tests.support import table_files
from tests.support.school import Box

THREE = ["Ida Ivy", "Jon Juniper", "Kit Kale"]
MANY = [
    f"{first} {last}"
    for first, last in product(
        ["Aino", "Eero", "Liv", "Olek", "Tove"], ["Aho", "Berg", "Cruz", "Dahl", "Eck"]
    )
]


def names(data, *columns, **options):
    return [entry.name for entry in class_list.read(data, columns, **options).entries]


def doubts(data, *columns, **options):
    return " ".join(doubt.sentence() for doubt in class_list.read(data, columns, **options).doubts)


@pytest.mark.parametrize("save", table_files.FORMATS)
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
@pytest.mark.parametrize("pupils", [THREE, MANY], ids=["three", "many"])
def test_rows_above_the_pupils_are_left_out(save, order, pupils):
    rows = [["Oppilas", "Sähköposti", "Koe"], ["Päivämäärä", "", "2. lokak."], ["Pisteet", "", "20"]]
    rows += [[name, f"p{at}@example.org", str(at % 20)] for at, name in enumerate(pupils)]
    listed = class_list.read(save([[row[at] for at in order] for row in rows]))
    assert ([entry.name for entry in listed.entries], listed.doubts) == (pupils, [])


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,Prov\n  Möjliga poäng,,\n"Ivy, Ida",701,\n"Juniper, Jon",702,\n"Kale, Kit",703,',
        "Name,Email,Test\nMaximale Punktzahl,,10\nIda Ivy,i@x.org,\nJon Juniper,j@x.org,\nKit Kale,k@x.org,",
        "Name,Email,Test\nPuntos,,10\nIda Ivy,i@x.org,7\nJon Juniper,j@x.org,8\nKit Kale,k@x.org,9\n,,8",
        "Имя,Фамилия,Тест\nБаллы,,10\nIda,Ivy,\nJon,Juniper,\nKit,Kale,",
        "Ida Ivy\nJon Juniper\nKit Kale\n3 oppilasta",
        "Ida Ivy\nJon Juniper\nKit Kale\n合計3人",
        "Ida Ivy\nJon Juniper\nKit Kale\n٣ تلاميذ",
        "Ida de Ivy\nJon Juniper\nKit Kale\n3 alumnos de clase",
        "1. Ida Ivy\n2. Jon Juniper\n3. Kit Kale\n3 elever",
        "Name,Email\nIda Ivy,i@x.org\nJon Juniper,j@x.org\nKit Kale,k@x.org\nYhteensä,3",
        "Nr;Name\n1;Ida Ivy\n2;Jon Juniper\n3;Kit Kale\n;Razem 3",
    ],
)
def test_points_rows_and_closing_counts_are_not_pupils(text):
    assert len(names(text)) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email,Age\nIda Ivy,,10\nJon Juniper,j@x.org,9\nKit Kale,k@x.org,9",
        "Name,Email\nIda Ivy,i@x.org\nJon Juniper,j@x.org\nKit,",
        "First name,Last name,Age\nSukarno,,9\nJon,Juniper,9\nKit,Kale,9",
        "Name,Stars\nIda Ivy,5\nJon Juniper,1\nKit,2",
        "Sam\nBen\nSam 2",
        "Ana\nBen\n2. Sam",
    ],
)
def test_a_pupil_who_differs_in_one_way_stays(text):
    assert len(names(text)) == 3


@pytest.mark.parametrize("save", table_files.FORMATS)
@pytest.mark.parametrize(("usual", "left"), [("", "2025-10-16"), ("Kirjoilla", "Eronnut"), ("1", "0")])
def test_possible_leavers_are_shown_with_their_value(save, usual, left):
    rows = [["Tila", "Oppilas", "Sukupuoli", "Ikä"]]
    rows += [
        [left if at in (3, 20) else usual, name, "TP"[at % 2], "10" if at == 5 else "9"]
        for at, name in enumerate(MANY)
    ]
    (doubt,) = class_list.read(save(rows)).doubts
    assert f'{MANY[3]} ("{left}"), {MANY[20]} ("{left}"),' in doubt.cause
    assert doubt.action is Action.TAKE_OUT


@pytest.mark.parametrize(
    "header",
    [
        "Sukunimi;Kutsumanimi",
        "Efternamn;Tilltalsnamn",
        "Name;Rufname",
        "Familiya;First name",
        "Prezime;Lično",
    ],
)
def test_half_a_name_is_asked_about(header):
    text = f"{header}\nIvy;Ida\nJuniper;Jon\nKale;Kit"
    with pytest.raises(class_list.Ambiguous, match="only half of each name"):
        names(text)
    assert names(text, "2", "1") == THREE


def test_a_column_that_is_unlikely_to_be_half_a_name_is_only_mentioned():
    assert "--column" in doubts("Name,Pet\nIda,Dog\nJon,Cat\nKit,Newt")
    houses = "\n".join(f"{name.replace(' ', '')},{['Oak', 'Elm'][at % 2]}" for at, name in enumerate(MANY))
    assert doubts("First name,House\n" + houses) == ""


def test_the_teacher_says_whether_there_is_a_header(dicebox):
    Path("list.csv").write_text("სახელი,გვარი\nIda,Ivy\nJon,Juniper\n", encoding="utf-8")
    command = ("roster", "import", "list.csv", "--class", "4A")
    assert "--header" in dicebox(*command, fails=True)
    command += ("--column", "1", "--column", "2")
    assert "add --header" in dicebox(*command)
    printed = dicebox(*command, "--header")
    assert ("has 2 pupils" in printed, "--header" in printed) == (True, False)
    assert "--header" in doubts("Mwanafunzi\nIda Ivy\nJon Juniper")
    assert doubts("Ida Ivy\nJon Juniper") == doubts("Ida,Ivy\nJon,Juniper", "1", "2", header=False) == ""
    Path("one.csv").write_text("שם התלמיד\nIda Ivy\nJon Juniper\n", encoding="utf-8")
    assert "add --header" in dicebox("roster", "import", "one.csv", "--class", "4B")
    assert names("Kid\nAna", header=False) == ["Kid", "Ana"]


def test_the_teacher_is_told_the_encoding_and_can_change_it(dicebox):
    Path("list.txt").write_bytes("Zoë Smith\nJosé García\n".encode("mac_roman"))
    command = ("roster", "import", "list.txt", "--class")
    assert "was read as cp" in dicebox(*command, "4A")
    assert "José García" in dicebox(*command, "4B", "--encoding", "mac_roman")
    assert "cannot be read as UTF-8" in dicebox(*command, "4C", "--encoding", "utf-8", fails=True)
    for name in ("klingon", "hex"):
        assert "no encoding called" in dicebox(*command, "4C", "--encoding", name, fails=True)
    assert names('"Name","ID"\nIda,1'.encode("utf-8-sig"), encoding="utf-8") == ["Ida"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            "<tr><th>Class<th>Surname<th>First name<th>Gender<tr><td rowspan=3>4A<td rowspan='2'>Ivy<td>Ida"
            "<td>F<tr><td>Jon<td>M<tr><td>Kale<td>Kit<td>M",
            ["Ida Ivy", "Jon Ivy", "Kit Kale"],
        ),
        (
            "<tr><th rowspan=2>Name<th colspan=2>Parents<tr><th>Who<th>Phone"
            "<tr><td rowspan=2>Ida Ivy<td>Pat<td>1<tr><td>Sue<td>2<tr><td>Jon Juniper<td>Al<td>3",
            THREE[:2],
        ),
    ],
)
def test_cells_that_span_rows(rows, expected):
    assert names(f"<table>{rows}</table>".encode()) == expected


@pytest.fixture
def fill(db):
    """Gives the filled rows. Ida, Jon and Kit have 100, 50 and 0 per cent right."""
    listed = class_list.read("ID,Name\n20260,Ida Ivy\n20261,Jon Juniper\n20262,Kit Kale")
    made, box = roster.save(db, listed, "4A").school_class, Box()
    for number, answers in enumerate([("28", "28"), ("28", "27"), ("27", "27")], 1):
        box.start("division", [number])
        for answer in answers:
            box.turn("256", "56/2", answer)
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


def test_lists_from_two_systems_can_be_imported_in_turn(db):
    """Kit is missing from the second list, and so alone keeps the first system's id."""
    office = "ID,Name\n20260,Ida Ivy\n20261,Jon Juniper\n20262,Kit Kale"
    roster.save(db, class_list.read(office), "4A")
    for text in (OTHER_IDS.rpartition("\n")[0], office):
        assert roster.save(db, class_list.read(text), "4A").newcomers == []


def test_an_id_under_another_heading_tells_namesakes_apart(db):
    roster.save(db, class_list.read("ID,Name\n501,Ida Ivy\n502,Jon Juniper\n503,Sam Lee\n504,Sam Lee"), "4A")
    canvas = "ID,SIS User ID,Name\n71,504,Sam Lee\n72,503,Sam Lee\n73,501,Ida Ivy\n74,502,Jon Juniper"
    assert [pupil.number for pupil in roster.preview(db, class_list.read(canvas), "4A").pupils] == [
        4,
        3,
        1,
        2,
    ]


def test_a_file_that_cannot_be_filled_is_refused_before_any_question(db, fill):
    data = table_files.ods([["Name", "Dice Division sur 20"], ["Ida Ivy"]])
    with pytest.raises(Problem, match="not filled in"):
        gradebook.fill(db, data, classes.find(db, "4A"))
