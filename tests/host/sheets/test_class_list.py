"""Reading class lists in the formats, encodings and layouts that schools use."""

import io
import zipfile

import openpyxl
import pytest

from dicebox.common.errors import Problem
from dicebox.sheets import class_list, limits
from dicebox.sheets.layout import Ambiguous

TWO = ["Zoë Müller", "Ben Lee"]


def names(data, *columns):
    return [entry.name for entry in class_list.read(data, columns).entries]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\nBen Lee",
        "\r\n  Zoe\u0308\xa0 Müller \r\r\nBen Lee\r",
        "1. Zoë Müller\n2) Ben Lee\n",
        "• Zoë Müller\n- Ben Lee\n",
        "1\tZoë Müller\n2\tBen Lee\n",
        "Class 4A\nZoë Müller\nBen Lee\nTotal: 2",
        "4A, 2025/26\n\n1 Zoë Müller\n2 Ben Lee\n",
        "Pupils\n\nName\nZoë Müller\nName\nBen Lee\n",
        "Mrs Example's class,,\n,,\nSurname,First name,Age\nMüller,Zoë,9\n,,\nLee,Ben,10\nTotal,,19\n",
        "sep=;\nNr.;Name;Vorname\n1;Müller;Zoë\n2;Lee;Ben\n",
        "NOM|Prénom\nMüller|Zoë\nLee|Ben\n",
        "Nombre\tApellidos\nZoë\tMüller\nBen\tLee\n",
        "Cognome;Nome\nMüller;Zoë\nLee;Ben\n",
        "Фамилия;Имя\nMüller;Zoë\nLee;Ben\n",
        "Imię i nazwisko\nZoë Müller\nBen Lee\n",
        "Name,First name\nZoë Müller,Zoë\nBen Lee,Ben\n",
        "Student,Name,Parent name\n17,Zoë Müller,A. Müller\n18,Ben Lee,C. Lee\n",
        "Zoë Müller,z@example.com,4A\nBen Lee,b@example.com,4A\n",
        "Kiddo,Stars\nZoë Müller,3\nBen Lee,4\n",
        "Preferred Name,Last Name,First Name\nZoë,Müller,Zoltana\nN/A,Lee,Ben\n",
        "Name,Known as\nZoltana Müller,Zoë\nBenjamin Lee,Ben Lee\n",
        "Legal Surname,Forename,Preferred Surname,Preferred Forename\nOak,Zoë,Müller,\nLee,Benji,,Ben\n",
        "To: Zoë Müller <z@example.com>, 'Ben\n Lee' <b@example.com>",
        "Name\n1. Zoë Müller <z@example.com>\n2. Ben Lee <b@example.com>",
        # Canvas, Moodle, PowerSchool, Google Classroom and OneRoster
        "Student,ID,Section,Quiz (4)\n,,,Manual Posting\n  Points Possible,,,5\n"
        'Zoë Müller,8,A,\nBen Lee,9,A,\n"Student, Test",10,A,\n',
        "LastName,FirstName,ID\n  Points Possible,,\nMüller,Zoë,8\nLee,Ben,9\n",
        '"First name",Surname,"ID number","Email address"\nZoë,Müller,,z@example.com\nBen,Lee,,\n',
        "Teacher Name:,A Teacher,\nClass:,4A,\nStudent Num,Student Name,Score\n71,Zoë Müller,\n72,Ben Lee,\n",
        "Last Name,First Name,Email Address,Quiz\nDate,,,1-Sep\nPoints,,,100\nMüller,Zoë,z@example.com,\n"
        "Lee,Ben,b@example.com,\n",
        "sourcedId,status,role,givenName,familyName\na,,teacher,A,Teacher\nb,,student,Zoë,Müller\n"
        "c,active,student,Ben,Lee\nd,tobedeleted,student,Gone,Away\n",
    ],
)
def test_lists_as_teachers_save_them(text):
    assert names(text) == names(text.encode()) == TWO


@pytest.mark.parametrize(
    "listed",
    [
        ["Lee, Sam", "Okafor, Ben, Jr."],
        ["Pupil 1", "Pupil 2", "Pupil 10"],
        ["=1+1", "<b>", "Robert'); DROP TABLE pupils;--", "@home", 'Ben "Bo" Lee'],
        ["王小明", "محمد علي", "Ἀλέξης", "अनन्या"],
        ["Sam Lee", "Sam Lee"],
    ],
)
@pytest.mark.parametrize("header", [[], ["Name"]])
def test_names_stay_as_written(header, listed):
    assert names("\n".join(header + listed)) == listed


@pytest.mark.parametrize(
    ("encoding", "listed"),
    [
        *((encoding, TWO) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        ("cp1252", ["José García", "Ana Muñoz", "Sean O’Brien"]),
        ("cp1250", ["Łukasz Wałek", "Jiří Dvořák"]),
        ("cp1251", ["Иван Петров", "Мария Иванова"]),
        ("cp1253", ["Γιώργος Παπάς", "Μαρία Νικολάου"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağrı Öztürk"]),
        ("cp932", ["山田 太郎", "鈴木 花子"]),
    ],
)
def test_encodings(encoding, listed):
    assert names("\r\n".join(listed).encode(encoding)) == listed


@pytest.mark.parametrize(
    ("data", "note"),
    [
        ("Class 4A\nAna\nBen", 'row 1 "Class 4A"'),
        ("Name,Stars\nAna,3\nTotal,3", 'row 3 "Total"'),
        ("Name,Email\nAna,\n,b@example.com", 'row 3 "b@example.com"'),
        ("Name,Age\nAna,9\nLee, Ben,9\nCy,9\nDi,9", 'beside "Lee"'),
        ("Ana\n?ukasz", "Letters seem to be lost"),
        ("Ana, Ben, Cy", "all on one line"),
        (workbook([["Name"], ["Ana"]], [["Name"], ["Ben"]]), "Only the sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_every_guess_is_told(data, note):
    assert note in " ".join(class_list.read(data).notes)


@pytest.mark.parametrize(
    "text",
    [
        "Ivy, Ida <I@x.org>; O'Hara, Jon T. <j@x.org>;",
        """"Ivy, Ida" <i@x.org>, "O'Hara, Jon T." <j@x.org>""",
        "Ivy, Ida <i@x.org>\nO'Hara, Jon T. <j@x.org>\n",
        "Ivy, Ida (i@x.org); O'Hara, Jon T. [mailto:j@x.org]",
        "From: Pat Oak <p@x.org>\nTo: Ivy, Ida <i@x.org> O'Hara, Jon T. <j@x.org>\nSubject: Maths",
        "Ivy, Ida <i@x.org>; office@x.org, O'Hara, Jon T. <j@x.org>",
    ],
)
def test_mail_addresses_become_ids(text):
    assert [(entry.name, entry.school_ids) for entry in class_list.read(text).entries] == [
        ("Ivy, Ida", {"email": "i@x.org"}),
        ("O'Hara, Jon T.", {"email": "j@x.org"}),
    ]


def test_a_chosen_column_of_preferred_names_has_its_gaps_filled():
    text = "Surname,Forename,Goes by\nMüller,Zoltana,Zoë\nLee,Ben,\n"
    assert names(text, "Goes by", "Surname") == TWO
    assert names(text, "Forename", "Surname") == ["Zoltana Müller", "Ben Lee"]
    assert names('Student,Nickname\n"Müller, Zoltana M.",Zoë\nLEE Benjamin,Ben') == ["Müller, Zoë", "Ben LEE"]


def test_a_workbook_is_read_from_the_sheet_with_names():
    rows = [["Class 4A"], [], [None, "No", "First name", "Last name"], [None, 4, "Zoë", "Müller"]]
    (entry,) = class_list.read(workbook([["How to use this"]], rows)).entries
    assert (entry.number, entry.name) == (4, "Zoë Müller")


@pytest.mark.parametrize("header", ["", "Name,\n"])
def test_two_columns_of_words_are_asked_about(header):
    text = header + "Müller,Zoë\nLee,Ben\n"
    with pytest.raises(Ambiguous, match="--column") as asked:
        class_list.read(text)
    assert [choice.examples for choice in asked.value.choices] == [["Müller", "Lee"], ["Zoë", "Ben"]]
    assert names(text, "2", "1") == TWO


def test_a_column_is_chosen_by_its_heading():
    text = "Kiddo,Buddy,Password\nZoë Müller,Al,hunter2\nBen Lee,Cy,hunter3\n"
    assert names(text, "kiddo") == TWO
    with pytest.raises(Ambiguous, match='no column "Child"'):
        names(text, "Child")


def test_a_password_is_neither_kept_nor_offered():
    text = "givenName,familyName,username,password\nBen,Lee,blee,hunter2\n"
    assert "hunter2" not in repr(class_list.read(text))
    with pytest.raises(Ambiguous) as asked:
        names(text, "9")
    assert "hunter2" not in repr(asked.value.choices)


def test_terminal_escapes_are_dropped():
    assert names("Ana\x1b[2J\u202e\x9b\nBen") == ["Ana[2J", "Ben"]


def packed(size):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * size)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "No names"),
        (lambda: b"Name,Email\n", "No names"),
        (lambda: b'Ana\n"Ben\nCy\nDi\n', "Line 2 has a quotation mark"),
        (lambda: b"Ana\n" + b"x" * 101, "Row 2"),
        (lambda: b"Name\nAna\0\nBen Lee\n", "is not text"),
        (lambda: "Name\nAna\0\nBen Lee\n", "not a list of names"),
        (lambda: b"%PDF-1.7", "a PDF"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "is not an Excel workbook"),
        (lambda: workbook([["Ana"]])[:-40], "damaged"),
        (lambda: b"a" * (limits.BYTES.most + 1), "5 MB"),
        (lambda: packed(limits.BYTES.most + 1), "5 MB"),
        (lambda: b"Ana\n" * 5001, "5,000 pupils"),
        (lambda: b"Ana\n" * 1_000_000, "too many rows"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(Problem, match=cause):
        class_list.read(make())


BOTH = ["Ida Ivy", "Jon Juniper"]


@pytest.mark.parametrize(
    ("text", "names", "note"),
    [
        (
            "name\tlongName\tforeName\tklasse.name\nIvyI\tIvy\tIda\t4a\nJunJ\tJuniper\tJon\t4b",
            BOTH,
            "",
        ),
        ("Nom élève;Prénom élève;Nom responsable\nIvy;Ida;Oak\nJuniper;Jon;Yew", BOTH, ""),
        ("studentLastName,studentFirstName,parentFirstName\nIvy,Ida,Pat\nJuniper,Jon,Sue", BOTH, ""),
        (
            "PUPIL_FIRST_NAME,PUPIL_SURNAME\nRequired: text,Optional: text\nIda,Ivy\nJon,Juniper",
            BOTH,
            "row 2",
        ),
        (
            "Name,Enrollment Status\nIda Ivy,Active\nKit Kale,Transferred out\nJon Juniper,",
            BOTH,
            "left: Kit Kale",
        ),
        ("Name,Active\nIda Ivy,Yes\nKit Kale,No\nJon Juniper,Yes", BOTH, "left: Kit Kale"),
        ("ID,Name\n1,Ida Ivy\n2,Jon Juniper\n1,Ida Ivy", BOTH, "taken once: Ida Ivy"),
        ("Girls (1)\nIda Ivy\nBoys:\nJon Juniper", BOTH, "Boys"),
        ("Franz List\nIda Ivy\nAnna Klass", ["Franz List", "Ida Ivy", "Anna Klass"], ""),
        ("Class List\nIda Ivy\nJon Juniper", BOTH, "Class List"),
        ("Ida Ivy\n50 Cent\n6. Sam", ["Ida Ivy", "50 Cent", "Sam"], ""),
        ("1 Ida Ivy\n2 Jon Juniper", BOTH, ""),
        (
            "<html><table><tr><th "
            "colspan=2>4A<tr><td>Name<td>Age<tr><td>Ida&nbsp;Ivy<td>9<tr><td><b>Jon</b> Juniper",
            BOTH,
            "",
        ),
    ],
)
def test_registers(text, names, note):
    listed = class_list.read(text.encode())
    assert [entry.name for entry in listed.entries] == names
    assert note in " ".join(listed.notes)
