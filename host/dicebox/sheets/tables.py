"""Tells from its content what kind of file a table is in, and passes it to that kind's reader."""

import re
from pathlib import Path

from dicebox.common.errors import Problem
from dicebox.common.files import first_bytes
from dicebox.sheets import addresses, limits, ods, web_page, zipped
from dicebox.sheets.decoding import Decoded, decode
from dicebox.sheets.delimited import TextGrid
from dicebox.sheets.grid import RESAVE, Grid, reading, tidied

_OTHER_FILES = {b"%PDF": "a PDF", b"{\\rtf": "rich text"}
_WEB_PAGE = re.compile(r"<(!doctype html|html|head|body|meta|table|style|div)\b", re.IGNORECASE)


def load(path: Path) -> bytes:
    """Reads just enough of the file for `read` to tell if it is too large."""
    try:
        return first_bytes(path, limits.BYTES.most + 1)
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror})", "check the file's name and folder") from error


def read(data: bytes | str, encoding: str | None = None) -> Grid:
    """Bytes are a file of any kind, and a string is pasted text. `encoding` applies only to a text file."""
    limits.BYTES.check(len(data))
    if isinstance(data, str):
        return _text(Decoded(data))
    if data.startswith(b"PK\x03\x04"):
        return _zipped(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        from dicebox.sheets import old_excel  # xlrd is seldom needed

        return old_excel.read(data)
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise Problem(f"This file is {kind}", RESAVE)
    decoded = decode(data, encoding)
    top = decoded.text[:2000].lstrip("\ufeff").lstrip()
    if top.startswith("<") and "<Workbook" not in top and _WEB_PAGE.search(top):
        return web_page.read(decoded)
    if top.startswith("<?xml"):
        raise Problem("This file is XML", RESAVE)
    return _text(decoded)


def _text(source: Decoded) -> Grid:
    if recipients := addresses.recipients(source.text.lstrip("\ufeff")):
        return Grid(tidied([part] for part in recipients if part), source=source)
    return TextGrid(source)


def _zipped(data: bytes) -> Grid:
    with reading("an Excel workbook"):
        parts = zipped.unpack(data)
    if "content.xml" in parts:
        return ods.read(parts["content.xml"])
    from dicebox.sheets.excel import WorkbookGrid  # openpyxl is slow to load

    return WorkbookGrid(parts)
