"""Saves rows of text in each kind of file that a class list can be."""

import csv
import io
import zipfile
from html import escape

import openpyxl


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def text(rows):
    csv.writer(saved := io.StringIO(), delimiter=";").writerows(rows)
    return saved.getvalue().encode()


def xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _markup(rows, row_form, cell_form):
    return "".join(row_form % "".join(cell_form % escape(cell) for cell in row) for row in rows)


def html(rows):
    return f"<table>{_markup(rows, '<tr>%s</tr>', '<td>%s</td>')}</table>".encode()


def ods_content(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = _markup(
        rows,
        "<table:table-row>%s</table:table-row>",
        "<table:table-cell><text:p>%s</text:p></table:table-cell>",
    )
    return (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="A">'
        f"{body}</table:table></office:spreadsheet></office:body></office:document-content>"
    )


def ods(rows):
    return zipped({"content.xml": ods_content(rows)})


FORMATS = [text, xlsx, html, ods]
