"""Finds pupils' names in a class's name or label, as in "Zoë's group"."""

import re
from collections.abc import Iterable

from anyascii import anyascii

from dicebox.store.connection import Store

# These are parts of names, as in "Ana de la Cruz", but they identify nobody.
_PARTICLES = frozenset(
    {"al", "da", "de", "del", "der", "di", "du", "el", "la", "las", "le", "los", "van", "von"}
)
_SHORTEST_INSIDE_A_WORD = 4


def of_classes(db: Store, *class_ids: str) -> list[str]:
    """Leavers are included."""
    query = "SELECT name FROM pupils WHERE class = ? AND name IS NOT NULL ORDER BY number"
    return [name for class_id in class_ids for name in db.column(query, class_id)]


def found_in(text: str, names: Iterable[str]) -> list[str]:
    """The names of which `text` has a part. "Zoë Okafor" is in "Zoes Gruppe", "TeamZoe" and "okafortwins"."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", anyascii(text))
    shown = _words(text) | _words(spaced)
    return [name for name in names if any(_is_in(part, shown) for part in _words(name) - _PARTICLES)]


def _is_in(part: str, shown: set[str]) -> bool:
    if len(part) >= _SHORTEST_INSIDE_A_WORD:
        return any(part in word for word in shown)
    return part in shown or f"{part}s" in shown


def _words(text: str) -> set[str]:
    """In the letters that a box would show. Initials and numbers are left out."""
    return set(re.findall("[a-z]{2,}", anyascii(text).lower()))
