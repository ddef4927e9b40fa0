"""Small files that ask for a great deal of work are read, or refused with the limit that they pass."""

import io
import struct
import zipfile

import pytest

from dicebox.common.errors import Problem
from dicebox.sheets import class_list
from tests.support import table_files
from tests.support.table_files import zipped

ROWS = [["Name"], ["Ida Ivy"], ["Jon Juniper"]]
PAGE, CONTENT = table_files.html(ROWS), table_files.ods_content(ROWS)
PRINT_AREA = '<definedName name="_xlnm.Print_Area">%s</definedName>'
SHEET = "xl/worksheets/sheet1.xml"


def ods(old, new):
    return zipped({"content.xml": CONTENT.replace(old, new)})


def xlsx(*changes):
    """Each change is a part's name, some of its text, and what to put in front of that."""
    with zipfile.ZipFile(io.BytesIO(table_files.xlsx(ROWS))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for name, text, added in changes:
        assert text in parts[name]
        parts[name] = parts[name].replace(text, added + text, 1)
    return zipped(parts)


def circular_xls():
    """The short sector that holds the workbook names itself as the next one."""

    def entry(name, kind, child, start, size):
        label = (name + "\0").encode("utf-16-le")
        return struct.pack("<64sHBBiii36xii4x", label, len(label), kind, 1, -1, -1, child, start, size)

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16xHHHHH10xiiiiiiiii", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, 2, 1, -2, 0, 0
    )
    directory = entry("Root Entry", 5, 1, 3, 512) + entry("Workbook", 2, -1, 0, 100)
    sectors = [header, struct.pack("<4i", -3, -2, -2, -2), directory.ljust(512, b"\0"), bytes(4), b""]
    return b"".join(sector.ljust(512, b"\xff") for sector in sectors)


READ = {
    "unclosed tags": lambda: PAGE + b"<a " * 100_000,
    "unclosed comments": lambda: PAGE + b"<!--" * 100_000,
    "unclosed quotes": lambda: PAGE + b'<a b="' * 50_000,
    "many styles": lambda: zipped({"content.xml": CONTENT, "styles.xml": "<a/>" * 500_000}),
    "a picture": lambda: b"<html><img src='data:image/png;base64," + b"A" * 10**6 + b"'>" + PAGE,
    "many spaces": lambda: ods("<text:p>", '<text:p><text:s text:c="9999999999"/>'),
    "a comment": lambda: ods(
        "<text:p>", "<office:annotation><text:p>Hi</text:p></office:annotation><text:p>"
    ),
}
REFUSED = [
    (lambda: b"Ana\n" * 20_001, "too many rows"),
    (lambda: b"Ana," * 2001 + b"\n", "too many columns"),
    (lambda: (b"Ana" + b"," * 999 + b"\n") * 1001, "too many cells"),
    (lambda: PAGE + b"<b>" * 300_000, "too many XML or HTML tags"),
    (lambda: b"<table><tr>" + b"<td colspan=100>" * 11_000, "too many cells"),
    (lambda: b"<table><tr>" + b"<td colspan=100 rowspan=9999>" * 1000 + b"<tr>" * 9999, "too many cells"),
    (lambda: PAGE.replace(b"Jon", b"<!--") + PAGE, "damaged"),
    (lambda: ods("<text:p>Ida", "<a/>" * 300_000 + "<text:p>Ida"), "too many XML or HTML tags"),
    (lambda: ods("<table:table-row", '<table:table-row table:number-rows-repeated="99999999"'), "many rows"),
    (lambda: ods("-cell><text:p>", '-cell table:number-columns-repeated="9999999"><text:p>'), "many columns"),
    (
        lambda: ods("-cell><text:p>", '-cell table:number-columns-repeated="40"><text:p>' + "x" * 10**6),
        "too much text",
    ),
    (lambda: ods("Ida", "<text:span>" * 100_000 + "</text:span>" * 100_000), "damaged"),
    (lambda: zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]>' + CONTENT}), "damaged"),
    (lambda: zipped({"content.xml": CONTENT}, zipfile.ZIP_BZIP2), "damaged"),
    (lambda: zipped(dict.fromkeys(map(str, range(2001)), "")), "too many parts"),
    (lambda: xlsx(("xl/styles.xml", "</cellXfs>", "<xf/>" * 50_000)), "too many styles"),
    (lambda: xlsx((SHEET, "</row>", "<c/>" * 300_000)), "too many XML or HTML tags"),
    (
        lambda: xlsx(
            (SHEET, "<dimension", " " * 10**6),
            ("xl/workbook.xml", "</sheets>", '<sheet name="B" sheetId="1" r:id="rId1"/>' * 1000),
        ),
        "same sheet or drawing too often",
    ),
    (lambda: PAGE + b"<a " * 300_000, "too many XML or HTML tags"),
    (lambda: PAGE + b"<a b='" + b"c" * 10**6 + b"'>", "tag that is too long"),
    (lambda: PAGE + b"&a" * 600_001, "too many attributes or entities"),
    (lambda: xlsx((SHEET, "<pageMargins", f'<dataValidation sqref="{"A1 " * 50_000}"/>')), "too many styles"),
    (lambda: xlsx(("xl/styles.xml", "<fonts", f'<numFmt formatCode="{"[" * 256}"/>')), "number format"),
    (lambda: xlsx(("xl/workbook.xml", "<calcPr", PRINT_AREA % ("a" * 5001))), "print areas"),
    (circular_xls, "damaged"),
]


@pytest.mark.parametrize("kind", READ)
def test_what_is_not_the_table_is_passed_over(kind):
    assert [entry.name for entry in class_list.read(READ[kind]()).entries] == ["Ida Ivy", "Jon Juniper"]


@pytest.mark.parametrize(("make", "cause"), REFUSED)
def test_each_limit_is_refused_by_its_own_name(make, cause):
    with pytest.raises(Problem, match=cause):
        class_list.read(make())
