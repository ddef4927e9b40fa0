"""Works out how a text file was encoded."""

import codecs
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

import chardet

from dicebox.errors import Problem

# UTF-32 comes first, as its mark begins with UTF-16's.
_MARKED = ("utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be")
_WESTERN = "cp1252"
_LEGACY = (
    *(_WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("mac_roman", "cp850", "cp932", "cp949", "gb18030", "big5hkscs"),
)
_SAMPLE = 20_000


class Decoded(NamedTuple):
    text: str
    encoding: str = "utf-8"
    mark: bytes = b""  # the byte-order mark, if there was one
    guessed: bool = False


def decode(data: bytes) -> Decoded:
    for encoding in _MARKED:
        if data.startswith(mark := "\ufeff".encode(encoding)):
            with suppress(UnicodeError):
                return Decoded(data[len(mark) :].decode(encoding), encoding, mark)
            break
    else:
        with suppress(UnicodeError):
            odd, even = data[1::2].count(0), data[::2].count(0)
            # In UTF-16 every line end has a zero byte beside it, as does every Latin letter.
            if max(odd, even) > max(1, data.count(b"\n")):
                encoding = "utf-16-le" if odd > even else "utf-16-be"
                return Decoded(data.decode(encoding), encoding, guessed=True)
            return Decoded(data.decode("utf-8"))
        if b"\0" not in data and (guess := _guess(data)):
            return Decoded(data.decode(guess), guess, guessed=True)
    raise Problem("This file is damaged or is not text", "save the list again as CSV UTF-8 or Excel (.xlsx)")


def _guess(data: bytes) -> str | None:
    """A class list is too short for statistics alone, so spellings that no name has are ruled out first."""
    oddities = {}
    for encoding in _LEGACY:
        with suppress(UnicodeError):
            oddities[codecs.lookup(encoding).name] = _oddities(data.decode(encoding)[:_SAMPLE])
    likely = [encoding for encoding, count in oddities.items() if count == min(oddities.values())]
    if len(likely) < 2:
        return likely[0] if likely else None
    ranked = chardet.detect_all(
        data[:_SAMPLE], ignore_threshold=True, include_encodings=likely, no_match_encoding=likely[0]
    )
    scores = {codecs.lookup(each["encoding"]).name: each["confidence"] for each in ranked if each["encoding"]}
    # Western is much the commonest, so it wins a near tie.
    return max(likely, key=lambda encoding: scores.get(encoding, 0) * (1.5 if encoding == _WESTERN else 1))


def _oddities(text: str) -> int:
    """Words with a symbol, two alphabets, or an accented capital inside."""
    count = 0
    for word in set(re.findall(r"[A-Za-z\x80-\U0010ffff]+", re.sub(r"[\s’‘“”–—°º№]", " ", text))):
        if not word.isascii():
            latin = {unicodedata.name(sign, "").startswith("LATIN") for sign in word}
            inner_capital = not word.isupper() and any(sign.isupper() and sign > "z" for sign in word[1:])
            small_first = word[0].islower() and word[0] > "z"
            count += 2 * (not word.isalpha() or len(latin) > 1 or inner_capital) + small_first
    return count
