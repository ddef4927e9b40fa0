"""Reading class lists whose headings we do not know, by their structure or by asking."""

from itertools import product
from pathlib import Path

import pytest

from dicebox.sheets import class_list
from dicebox.sheets.layout import Ambiguous
from tests.support import table_files

THREE = ["Ida Ivy", "Jon Juniper", "Kit Kale"]
MANY = [
    f"{first} {last}"
    for first, last in product(
        ["Aino", "Eero", "Liv", "Olek", "Tove"], ["Aho", "Berg", "Cruz", "Dahl", "Eck"]
    )
]


def names(data, *columns, **options):
    return [entry.name for entry in class_list.read(data, columns, **options).entries]


@pytest.mark.parametrize("save", table_files.FORMATS)
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
@pytest.mark.parametrize("pupils", [THREE, MANY], ids=["three", "many"])
def test_rows_above_the_pupils_are_left_out(save, order, pupils):
    rows = [["Oppilas", "Sähköposti", "Koe"], ["Päivämäärä", "", "2. lokak."], ["Pisteet", "", "20"]]
    rows += [[name, f"p{at}@example.org", str(at % 20)] for at, name in enumerate(pupils)]
    listed = class_list.read(save([[row[at] for at in order] for row in rows]))
    assert ([entry.name for entry in listed.entries], listed.questions) == (pupils, [])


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
def test_leavers_in_any_language_can_be_left_out_by_their_value(save, usual, left):
    rows = [["Tila", "Oppilas", "Sukupuoli", "Ikä"]]
    rows += [
        [left if at in (3, 20) else usual, name, "TP"[at % 2], "10" if at == 5 else "9"]
        for at, name in enumerate(MANY)
    ]
    listed = class_list.read(save(rows))
    assert (listed.splits[0].counts, listed.questions, listed.notes) == ({usual: 23, left: 2}, [], [])
    kept = names(save(rows), wanted=class_list.Wanted(only=[f"tila={usual}"]))
    assert kept == [name for at, name in enumerate(MANY) if at not in (3, 20)]


@pytest.mark.parametrize(
    "header",
    [
        "Sukunimi;Etunimet",
        "Name;Rufname",
        "Familiya;First name",
        "Prezime;Lično",
    ],
)
def test_half_a_name_is_asked_about(header):
    text = f"{header}\nIvy;Ida\nJuniper;Jon\nKale;Kit"
    with pytest.raises(Ambiguous, match="only half of each name"):
        names(text)
    assert names(text, "2", "1") == THREE


def test_a_column_of_a_few_values_is_not_half_a_name():
    houses = "\n".join(f"{name.replace(' ', '')},{['Oak', 'Elm'][at % 2]}" for at, name in enumerate(MANY))
    assert len(names("First name,House\n" + houses)) == 25


def test_the_teacher_says_whether_there_is_a_header(dicebox):
    Path("list.csv").write_text("სახელი,გვარი\nIda,Ivy\nJon,Juniper\n", encoding="utf-8")
    command = ("roster", "import", "list.csv", "--class", "4A")
    assert "--column" in dicebox(*command, fails=True)
    command += ("--column", "1", "--column", "2")
    assert dicebox(*command, fails=True).count("--header") == 1
    printed = dicebox(*command, "--header")
    assert ("has 2 pupils" in printed, "--header" in printed) == (True, False)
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
