"""Compares two spellings of a name: whether they are the same, fit one child, or only look alike."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from anyascii import anyascii

from dicebox.common.text import words

_SUFFIXES = {"jr", "sr", "jnr", "snr", "ii", "iii", "iv"}
_BRACKETED = re.compile(r'\(([^()]*)\)|["“]([^"“”]*)["”]')
_RESPELT = 0.8  # two spellings that are this similar may be one name


@dataclass(frozen=True)
class Name:
    key: str  # equal for `Lee, Zoë` and `zoe LEE`
    parts: tuple[str, ...]  # from the first name to the surname; never empty
    suffix: str  # such as `jr`
    marks_surname: bool  # by a comma or capitals, so that its order does not matter


def spellings(text: str) -> list[Name]:
    """Parses a name. `Reyes, Anastasia (Ana)` gives Ana Reyes as well."""
    plain = re.sub("[\xc0-\u024f]", lambda letter: anyascii(letter[0]), text)  # Ł and ø too
    asides = [_word(round_ or quoted) for round_, quoted in _BRACKETED.findall(plain)]
    before, comma, after = _BRACKETED.sub(" ", plain).partition(",")
    family, given = before.split(), after.split()
    capitals = [part for part in family if part.isupper() and len(_word(part)) > 1 and not plain.isupper()]
    if not comma and capitals:
        family, given = capitals, [part for part in family if part not in capitals]
    parts = [word for part in given + family if (word := _word(part))]
    suffix = next((word for word in parts[1:] if word in _SUFFIXES), "")
    first, *rest = [word for word in parts if word != suffix] or [text]
    key, is_marked = " ".join(sorted(words(plain))) or text, bool(comma or capitals)
    name = Name(key, (first, *filter(None, asides), *rest), suffix, is_marked)
    return [
        name,
        *(Name(key, (aside, *rest), suffix, is_marked) for aside in asides if rest and aside.isalpha()),
    ]


def _word(text: str) -> str:
    return "".join(words(text))


def is_reversed(one: Name, other: Name) -> bool:
    """`James Thomas` may not be `Thomas James`, but is `Thomas, James` or `THOMAS James`."""
    return not (one.marks_surname or other.marks_surname) and "".join(one.parts) != "".join(other.parts)


def fits(one: Name, other: Name) -> bool:
    """True if they differ only in that one has a middle name, an initial for it, or a `Jr.`."""
    short, long = sorted((one.parts, other.parts), key=len)
    middles = iter(long[1:-1])
    return (
        (short[0], short[-1]) == (long[0], long[-1])
        and all(
            any(part in (middle, middle[0]) or middle == part[0] for middle in middles)
            for part in short[1:-1]
        )
        and len({one.suffix, other.suffix} - {""}) < 2
    )


def is_shortened(one: Name, other: Name) -> bool:
    """True for `Ben O.` and `Benjamin Okoro`, and for the same words in another order."""
    short, long = sorted((one.parts, other.parts), key=len)
    first_fits = long[0].startswith(short[0]) or short[0].startswith(long[0]) or set(short) <= set(long)
    return first_fits and all(
        any(word.startswith(part) or part.startswith(word) for word in long) for part in short[1:]
    )


def is_variant(one: Name, other: Name) -> bool:
    """True for a name that is shortened or respelt."""
    pairs = ((one.key, other.key), (" ".join(one.parts), " ".join(other.parts)))
    matchers = (SequenceMatcher(None, *pair) for pair in pairs)
    return is_shortened(one, other) or any(
        matcher.quick_ratio() >= _RESPELT and matcher.ratio() >= _RESPELT for matcher in matchers
    )


def shares_first_name(one: Name, other: Name) -> bool:
    return one.parts[0] == other.parts[0]


def shares_surname(one: Name, other: Name) -> bool:
    return one.parts[-1] in other.parts[1:] or other.parts[-1] in one.parts[1:]
