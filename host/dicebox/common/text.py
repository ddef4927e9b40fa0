"""Cleans, compares and formats text: users' names, quotations in messages, and plurals."""

import re
import unicodedata
from collections.abc import Sequence
from zlib import crc32

MAX_NAME = 100
MOST_NAMES = 40  # in one message: enough for a whole class
# Terminal escapes, marks that turn the rest of a line round, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LATIN_ACCENTS = re.compile(r"[\u0300-\u036f]")


def tidy(text: str) -> str:
    """Returns the text as one printable line."""
    visible = _UNPRINTABLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def words(text: str) -> list[str]:
    """Splits the text into words, dropping case, Latin accents and punctuation."""
    plain = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return "".join(" " if unicodedata.category(sign)[0] == "P" else sign for sign in plain).split()


def loosely(name: str) -> str:
    """A key for comparing names, which is the same for `Lee, Zoë` and `zoe LEE`."""
    return " ".join(sorted(words(name))) or name


def digest(*texts: str) -> str:
    """A checksum by which to know these texts again, without storing them."""
    return f"{crc32(repr(texts).casefold().encode()):08x}"


def quoted(text: str) -> str:
    text = tidy(text[:200])
    return f'"{text[:40]}..."' if len(text) > 43 else f'"{text}"'


def some(items: Sequence[object], most: int = 6) -> str:
    """Joins the first few items, as in "Ann, Bo and 3 more"."""
    shown = ", ".join(map(str, items[:most]))
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


def counted(number: int, one: str, many: str = "") -> str:
    """Such as "1 game" or "1,200 games"."""
    many = many or one + ("es" if one.endswith(("s", "x")) else "s")
    return f"{number:,} {one if number == 1 else many}"
