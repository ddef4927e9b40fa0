"""Gets the texts out of whatever the teacher was given: a zip, a workbook, a saved mail, or any other file.

A workbook is a zip of XML, so it needs no reader of its own. pupil_files.py finds the hand-ins in each text.
"""

import email
import html
import re
from collections.abc import Iterator

from dicebox.common.errors import Problem
from dicebox.sheets import zipped
from dicebox.sheets.limits import Limit

_IN_PARTS = "take in its files or rows a few at a time"
BYTES = Limit(20_000_000, "is too big (the limit is 20 MB, once unpacked)", _IN_PARTS)
PARTS = Limit(2_000, "has too many files inside it (the limit is {})", _IN_PARTS)
DEPTH = Limit(4, "is inside too many zips or mails (the limit is {})", "unpack it first")
HAND_INS = Limit(5_000, "has too many hand-ins (the limit is {})", _IN_PARTS)
_PASTE = "paste its text, or save its attachments"
_MAIL_LINES = Limit(300_000, "is too long a mail (the limit is {} lines)", _PASTE)
_HEADER_LENGTH = Limit(2_000, "is a mail with too long a header (the limit is {} characters)", _PASTE)
_MULTIPARTS = Limit(200, "has too many mails inside it (the limit is {})", _PASTE)

_CONTENT_HEADER = re.compile(rb"(?im)^content-[\w-]{1,30}:.*(?:\n[ \t].*){,1000}")
_HEADER = re.compile(rb"From |[\w-]+:")
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")

Part = tuple[str, bytes | Problem]  # a path, and its content or why that cannot be read


def texts(path: str, data: bytes) -> list[Part]:
    """Each Problem's cause lacks its subject, as in "is too big". Its path is the subject."""
    try:
        return list(_Unwrapper().texts(path, data))
    except Problem as problem:
        return [(path, problem)]


class _Unwrapper:
    """Applies the limits to one file together with all that is inside it."""

    def __init__(self) -> None:
        self._bytes = self._parts = 0

    def texts(self, path: str, data: bytes, depth: int = 0) -> Iterator[Part]:
        BYTES.check(self._bytes + len(data))
        is_zip = data.startswith(b"PK\x03\x04")
        if not is_zip and not _is_mail(data):
            self._bytes += len(data)
            yield path, _without_markup(data)
            return
        try:
            DEPTH.check(depth + 1)
            parts = _unpack(data, is_zip)
        except Problem as problem:
            self._bytes += len(data)
            yield path, problem
            return
        self._parts += len(parts)
        PARTS.check(self._parts)
        for name, content in parts:
            yield from self.texts(f"{path}/{name}" if name else path, content, depth + 1)


def _unpack(data: bytes, is_zip: bool) -> list[tuple[str, bytes]]:
    try:
        return list(zipped.unpack(data, BYTES, PARTS).items() if is_zip else _mail_parts(data))
    except Problem:
        raise
    except Exception as error:  # a damaged file can fail in any layer: zip, zlib or the mail's parser
        raise Problem("is damaged, or has a password", "download or save it again") from error


def _is_mail(data: bytes) -> bool:
    """Only a mail that says how it is encoded needs decoding. Any other is plain text."""
    if not _HEADER.match(data):
        return False
    headers = re.split(rb"\r?\n\r?\n", data, maxsplit=1)[0]
    return bool(_CONTENT_HEADER.search(headers))


def _mail_parts(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The limits come first, as the mail library is slow over long headers and over parts within parts."""
    _MAIL_LINES.check(max(data.count(b"\n"), data.count(b"\r")))
    _HEADER_LENGTH.check(max(map(len, _CONTENT_HEADER.findall(data))))
    is_mailbox = data.startswith(b"From ")
    mails = re.split(rb"\n(?=From )", data) if is_mailbox else [data]
    PARTS.check(len(mails) + data.count(b"\n--") // 2)
    for mail in mails:
        _MULTIPARTS.check(mail.lower().count(b"multipart/"))
        for part in email.message_from_bytes(mail).walk():
            if isinstance(content := part.get_payload(decode=True), bytes):
                is_html = part.get_content_subtype() == "html"
                yield part.get_filename(""), b"<html>" + content if is_html else content
            elif part.epilogue:  # such as a second mail that was pasted after this one
                yield "", part.epilogue.strip().encode(errors="ignore")


def _without_markup(data: bytes) -> bytes:
    """HTML or XML may have tags in the middle of a code. Excel writes a line's end as _x000D_."""
    if not _MARKUP.match(data):
        return data
    text = re.sub(rb"</?[A-Za-z][^<>]*>|_x000D_", b"", data)
    return html.unescape(text.decode("latin-1")).encode(errors="ignore")
