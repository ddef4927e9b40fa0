"""Tells what kind of file a table is in, whatever its name says, and has it read."""

import re
from pathlib import Path

from dicebox.errors import Problem
from dicebox.sheets import read_only
from dicebox.sheets.decoding import Decoded, decode
from dicebox.sheets.delimited import TextGrid
from dicebox.sheets.grid import MAX_BYTES, RESAVE, Grid, check_size, reading, unpacked

_OTHER_FILES = {b"%PDF": "a PDF", b"{\\rtf": "rich text"}
_WEB_PAGE = re.compile(r"<(!doctype html|html|head|body|meta|table|style|div)\b", re.IGNORECASE)


def load(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror})", "check the file's name and folder") from error


def read(data: bytes | str) -> Grid:
    """Bytes are a file's, of whatever kind; a string is pasted text."""
    check_size(len(data))
    if isinstance(data, str):
        return TextGrid(Decoded(data))
    if data.startswith(b"PK\x03\x04"):
        return _zipped(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return read_only.xls(data)
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise Problem(f"This file is {kind}", RESAVE)
    decoded = decode(data)
    top = decoded.text[:2000].lstrip()
    if top.startswith("<") and "<Workbook" not in top and _WEB_PAGE.search(top):
        return read_only.web_table(decoded.text)
    if top.startswith("<?xml"):
        raise Problem("This file is XML", RESAVE)
    return TextGrid(decoded)


def _zipped(data: bytes) -> Grid:
    with reading("an Excel workbook"), unpacked(data) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else None
    if content is not None:
        return read_only.ods(data, content)
    from dicebox.sheets.excel import WorkbookGrid  # openpyxl is slow to load

    return WorkbookGrid(data)
