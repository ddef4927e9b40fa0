"""Finding every hand-in in whatever the teacher was given."""

import csv
import html
import io
import textwrap
import zipfile
from email.message import EmailMessage

import openpyxl
import pytest

from dicebox.classroom import roster
from dicebox.sync import unwrapping
from tests.support.pupils_computer import Computer, card_of, take_in


@pytest.fixture
def computers(db):
    roster.make_class(db, "4A", ["Ann Ash", "Bo Birch"])
    return [Computer(number, card_of(db)).lesson() for number in (1, 2)]


def zipped(*files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, data in enumerate(files):
            archive.writestr(f"{number}.dat", data)
    return saved.getvalue()


def as_csv(codes, encoding="utf-8", delimiter=","):
    rows = [["Marca temporal", "Código"], *(["2026/10/05 9:14", code, "the end"] for code in codes)]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(codes):
    book = openpyxl.Workbook()
    for code in codes:  # each on a sheet of its own
        book.create_sheet().append([1, "start", "end", "anonymous", "", wrapped(code, "_x000D_\n")])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def wrapped(code, line_end="\n", width=9):
    return line_end.join(textwrap.wrap(code, width))


def as_html(codes):
    return "".join("<p>" + wrapped(code, f"<wbr><br>\n{html.escape('>')}&nbsp;") + "</p>" for code in codes)


def mail(text="Hola, aquí está.", encoding="quoted-printable", subtype="plain", attached=()):
    message = EmailMessage()
    message["Subject"] = "Mis juegos"
    message.set_content(text, subtype, cte=encoding)
    for data in attached:
        message.add_attachment(data, "application", "octet-stream", filename="file")
    return bytes(message)


def forwarded(codes):
    inner, outer = EmailMessage(), EmailMessage()
    inner.set_content(" ".join(codes), cte="base64")
    inner.add_alternative("Hello" + as_html(codes), "html")
    outer.set_content("See below.")
    outer.add_attachment(inner)
    return bytes(outer)


WAYS = {
    "one line": lambda codes: "".join(codes).encode(),
    "quoted and wrapped": lambda codes: f"I <3 it\n{wrapped(' '.join(codes), chr(10) + '> > ')}\n--".encode(),
    "csv": as_csv,
    "utf-16": lambda codes: as_csv(codes, "utf-16", "\t"),
    "cp1252": lambda codes: as_csv(codes, "cp1252", ";"),
    "csv in a zip": lambda codes: zipped(b"\x89PNG", as_csv(codes)),
    "workbook": as_workbook,
    "web page": lambda codes: as_html(codes).encode(),
    "mail": lambda codes: mail("¡Hola! " + "\n".join(codes)),
    "html mail": lambda codes: mail("Hi" + as_html(codes), "base64", "html"),
    "forwarded": forwarded,
    "mailbox": lambda codes: b"".join(b"From a@b Mon Oct 5\n" + mail(code, "base64") for code in codes),
    "four deep": lambda codes: zipped(mail(attached=[zipped(as_workbook(codes))])),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_code_is_found(db, computers, way):
    taken = take_in(db, WAYS[way]([computer.page.hand_in().code for computer in computers]))
    assert (taken.files, taken.refused) == (2, [])
    assert taken.new_turns == sum(computer.turns for computer in computers)


def test_what_cannot_be_read_is_named_and_the_rest_of_the_zip_goes_in(db, computers):
    first, second = (computer.page.hand_in() for computer in computers)
    cut = as_csv([first.code[:300], second.code[:300]])
    too_deep = zipped(zipped(zipped(zipped(second.file))))
    taken = take_in(db, zipped(cut, b"PK\x03\x04", too_deep, mail(attached=[first.file])))
    damaged, deep, unread = map(str, taken.refused)
    assert damaged.startswith('"file 1/1.dat" is damaged') and "too many zips" in deep
    assert unread.startswith('A hand-in in "file 1/0.dat" is ') and "ask Bo Birch (4A) for the file" in unread
    assert taken.new_turns == computers[0].turns


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: zipped(bytes(unwrapping.BYTES.most + 1)), "too big"),
        (lambda: zipped(*[zipped(bytes(8_000_000))] * 3), "too big"),
        (lambda: zipped(*[zipped(*[b""] * 700)] * 3), "too many files"),
        (lambda: b"dicebox-hand-in 1 " * 5001, "too many hand-ins"),
        (lambda: mail() + b"\n" * 300_001, "too long a mail"),
        (lambda: b'Content-Type: text/plain; name="' + b";" * 200_000, "too long a header"),
        (lambda: b"Content-Type: multipart/mixed; boundary=a\n\n--a\n" * 900, "too many mails"),
    ],
)
def test_the_limits_count_all_that_is_inside(db, make, said):
    (problem,) = take_in(db, make()).refused
    assert said in str(problem)
