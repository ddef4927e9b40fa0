"""Parses the heading of a column of marks, as each gradebook system writes it."""

import re
from decimal import Decimal

from dicebox.common.text import words
from dicebox.sheets import headings

_MAXIMUM = r"(?P<maximum>\d{1,4}(?:[.,]\d{1,5})?)"
# The group `kind` is there if the column may hold letters or ticks instead.
_BLACKBOARD = rf"(?P<title>.+?) ?\[[^\]:]+: ?(?:up to )?{_MAXIMUM} ?(?P<kind>[^\]]*)\](?: ?\|.*)?"
_BRIGHTSPACE = rf"(?P<title>.+) Points Grade(?: ?<(?P<kind>[A-Za-z/ ]*?) ?MaxPoints: ?{_MAXIMUM}.*>| ?<.*>)?"
_SAKAI = rf"(?P<title>.+?) ?\[{_MAXIMUM}\]"
_MOODLE = r"(?:(?P<activity>[^:]+): )?(?P<title>.+) \(Real\)"
_CANVAS = r"(?P<title>.+?) ?\((?P<id>[0-9]+)\)"
_OWN = rf"(?P<title>.+?) ?\(?(?:/|out of|max:?) ?{_MAXIMUM}\)?"
_FORMATS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (_BLACKBOARD, _BRIGHTSPACE, _SAKAI, _MOODLE, _CANVAS, _OWN)
]
# Moodle's other views of an assignment, which it does not import as marks.
_MOODLE_EXTRA = re.compile(r".* \((Percentage|Letter|Feedback)\)")
# A number that a heading in an unknown format clearly gives as its maximum: `Max Pts: 10`, `(20 Punkte)`.
_LABELLED_MAXIMUM = [
    re.compile(rf"\b(?:m[aá]x|mak[sx]|макс)[^\d,;)]{{0,20}}{_MAXIMUM}(?!\d)", re.IGNORECASE),
    re.compile(rf"(?<![\d.,]){_MAXIMUM} ?p(?:ts?|kt|oints?|un[kt]\w*|ont\w*)\b", re.IGNORECASE),
]


def number(text: str) -> Decimal | None:
    """Reads `10`, `10.00` or `7,5`, in any script's digits. Returns None for anything else, and for zero."""
    text = re.sub("[,，．٫]", ".", text)
    if not re.fullmatch(_MAXIMUM, text):
        return None
    return Decimal(f"{Decimal(text).normalize():f}") or None


def parse(heading: str) -> dict[str, str]:
    """Returns the `title`, and any `maximum`, `kind`, `activity` or `id` that the heading gives."""
    for pattern in _FORMATS:
        if found := pattern.fullmatch(heading):
            return {name: value for name, value in found.groupdict().items() if value}
    return {"title": heading}


def has_title(heading: str, title: str) -> bool:
    """True if the heading is this title, in a known system's format."""
    parts = parse(heading)
    titles = (heading, parts["title"], f"{parts.get('activity', '')} {parts['title']}")
    return not is_sakai_extra(heading) and words(title) in map(words, titles)


def contains_title(heading: str, title: str) -> bool:
    """True if the title's words are in the heading, as in `Aufgabe: Dice Division (Punkte)`."""
    if is_sakai_extra(heading) or _MOODLE_EXTRA.fullmatch(heading) or not words(title):
        return False
    return _spaced(title) in _spaced(heading)


def _spaced(text: str) -> str:
    """Puts a space on each side of every word, counting a Chinese, Japanese or Korean character as one."""
    separated = re.sub(r"([\u2e80-\ud7ff])", r" \1 ", text)
    return f" {' '.join(words(separated))} "


def stated_maximum(heading: str) -> Decimal | None:
    if maximum := parse(heading).get("maximum"):
        return number(maximum)
    found = (pattern.search(heading) for pattern in _LABELLED_MAXIMUM)
    return next((number(match["maximum"]) for match in found if match), None)


def is_sakai_item(heading: str) -> bool:
    return bool(re.fullmatch(_SAKAI, heading))


def is_sakai_extra(heading: str) -> bool:
    """Sakai marks an item's comments with `*`, and a column that it ignores with `#`."""
    return heading.startswith(("* ", "# "))


def is_canvas(header: list[str]) -> bool:
    keys = [headings.key(heading) for heading in header]
    return "id" in keys and not {"sisuserid", "sisloginid", "section", "student"}.isdisjoint(keys)
