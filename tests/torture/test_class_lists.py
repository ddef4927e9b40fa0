"""Fuzzes the class-list reader. Any file gives names or a Problem; a well-made one, the right names."""

import csv
import io
import zipfile
from contextlib import suppress
from decimal import Decimal
from functools import cache

import openpyxl
from hypothesis import given
from hypothesis import strategies as st

from dicebox.common.errors import Problem
from dicebox.common.text import MAX_NAME, tidy
from dicebox.sheets import class_list, limits, tables

PIECES = [
    *("Name", "First name", "Surname", "ID", "No", "role", "Points Possible", "Total", "sep=", "Ana", "Zoë"),
    *("1.", "23", "²", "٣", "a@b.c", "Class:", "=1", '"', '""', " ", "\x1b", "\ufeff", "\u2028", "\ud800"),
    *",,,;\t|\n\n\n\r",
]
SOUP = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
GIVEN = st.sampled_from(["Ana", "Zoë", "Мария", "小明", "Jean-Luc", "Sam", 'Bo "B"', "=A1", "محمد"])
FAMILY = st.sampled_from(["Lee", "O'Neil", "van der Berg", "Иванова", "Ode, Jr.", "王", "Ñandú", "A;B"])
HEADERS = st.sampled_from(
    [("First name", "Last name"), ("Vorname", "Name"), ("PRÉNOM", "NOM"), ("Имя", "Фамилия")]
)


def read_or_refuse(data, columns=()):
    try:
        listed = class_list.read(data, columns)
    except Problem as problem:
        said = [str(problem)]
    else:
        assert 0 < len(listed.entries) <= limits.PUPILS.most
        assert all(0 < len(entry.name) <= MAX_NAME for entry in listed.entries)
        said = (
            listed.notes
            + [question.sentence() for question in listed.questions]
            + [entry.name for entry in listed.entries]
        )
    assert all(text == tidy(text) and len(text) < 1000 for text in said)


@cache
def workbook_parts():
    book = openpyxl.Workbook()
    for row in (["No", "Name"], [1, "Ana"], [2, "Ben"]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@given(
    st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"PK\x03\x04", b"Name\n"]), st.binary(max_size=200)
)
def test_any_bytes(start, data):
    read_or_refuse(start + data)


@given(SOUP | st.text(), st.lists(st.sampled_from(["1", "2", "0", "Name", "", "²"]), max_size=2))
def test_any_text(text, columns):
    read_or_refuse(text, columns)


@given(st.data())
def test_a_damaged_workbook(data):
    parts = dict(workbook_parts())
    name = data.draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml"]))
    at, cut = data.draw(st.integers(0, 1000)), data.draw(st.integers(0, 3))
    noise = data.draw(st.sampled_from([b"", b"9999999", b"ZZ", b"<", b"\xff", b"-", b"&#27;"]))
    parts[name] = parts[name][:at] + noise + parts[name][at + cut :]
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    read_or_refuse(saved.getvalue())


@given(
    pupils=st.lists(st.tuples(GIVEN, FAMILY), min_size=1, max_size=8),
    header=HEADERS,
    order=st.permutations(range(4)),
    above=st.sampled_from([[], [["Class 4A"], []], [["Teacher:", "A. Example"], ["Pupils"]]]),
    separator=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_well_made_list_is_never_misread(
    pupils, header, order, above, separator, ending, quoting, encoding
):
    rows = [(*header, "ID", "Remarks")] + [
        (*name, 700 + at, "sits; here, now") for at, name in enumerate(pupils)
    ]
    text = io.StringIO(newline="")
    writer = csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting)
    writer.writerows(above + [[row[at] for at in order] for row in rows])
    listed = class_list.read(text.getvalue().encode(encoding))
    assert [entry.name for entry in listed.entries] == [" ".join(name) for name in pupils]


def filled(rows):
    return [{at: tidy(cell) for at, cell in enumerate(cells) if tidy(cell)} for cells in rows]


@given(SOUP, st.integers(0, 5), st.integers(0, 5))
def test_filling_one_cell_changes_no_other(text, row, column):
    with suppress(Problem):
        before = tables.read(text.encode(errors="replace"))
        if row < len(before.rows) and before.rows[row]:
            expected = [list(cells) for cells in before.rows]
            expected[row] += [""] * (column + 1 - len(expected[row]))
            expected[row][column] = "67"
            written = before.changed({(row, column): Decimal(67)}).decode("utf-8-sig")
            after = csv.reader(
                io.StringIO(written, newline=""), delimiter=before.separator, skipinitialspace=True
            )
            assert filled(after)[row:] == filled(expected)[row:]
