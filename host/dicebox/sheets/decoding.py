"""Turns a text file's bytes into text, and names encodings for the teacher."""

import codecs
from typing import NamedTuple

import chardet

from dicebox.common.errors import Action, Advice, Problem
from dicebox.common.text import quoted

# The encodings that the page offers, by Python's name. The command line takes any that Python knows.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European, Windows",
    "mac-roman": "Western European, Mac",
    "cp850": "Western European, DOS",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "koi8-u": "Cyrillic, KOI8",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
}


class Decoded(NamedTuple):
    text: str
    encoding: str | None = None  # None for pasted text


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Uses the encoding that the teacher chose, or else chardet's guess."""
    encoding = encoding or _guess(data)
    if not encoding:
        raise Problem(
            "This file is damaged or is not text", "save the list again as CSV UTF-8 or Excel (.xlsx)"
        )
    try:
        return Decoded(data.decode(encoding), codecs.lookup(encoding).name)
    except UnicodeError:
        raise Problem(
            f"This file cannot be read as {describe(encoding)}", "{action}", Action.CHOOSE_ENCODING
        ) from None
    except (LookupError, ValueError):
        raise Problem(
            f"There is no encoding called {quoted(encoding)}", "give one such as utf-8, cp1252 or cp1251"
        ) from None


def _guess(data: bytes) -> str | None:
    return chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        compat_names=False,
        max_bytes=len(data) + 1,
    )["encoding"]


def describe(encoding: str) -> str:
    """Such as `cp1251 (Cyrillic)` or `UTF-8`."""
    if encoding.startswith("utf"):
        return encoding.upper().replace("-SIG", " with a byte-order mark")
    return f"{encoding} ({ENCODINGS[encoding]})" if encoding in ENCODINGS else encoding


def advice(source: Decoded) -> list[Advice]:
    """Asks the teacher to check the names. Unicode and plain ASCII are recognised reliably."""
    if not source.encoding or source.encoding.startswith("utf") or source.text.isascii():
        return []
    cause = f"The file was read as {describe(source.encoding)}"
    return [Advice(cause, "if a name looks wrong, {action}", Action.CHOOSE_ENCODING)]
