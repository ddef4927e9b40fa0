"""The classes that a box should hold: this laptop's as they are now, and other laptops' as they were."""

import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from dicebox.store import owners
from dicebox.store.connection import Store, transaction
from shared_rules import class_lists
from shared_rules.class_lists import LABEL_SIGNS, MAX_LABEL, ClassList, class_of
from shared_rules.settings import MAX_PUPIL


@dataclass(frozen=True)
class _Ours:
    id: str
    number: str
    name: str
    pupils: dict[int, str]


def for_box(
    db: Store, held: list[ClassList], plans: Callable[[str, list[int]], str]
) -> tuple[list[ClassList], list[str]]:
    """The lists, and the names of any classes that do not fit. A new token is stored first.

    `plans` words those of a class's pupils, from its id and their numbers.
    """
    with transaction(db):
        ours = _live_classes(db)
        tokens = {each.id: _token_on_box(db, each, held) or _token(db, each) for each in ours}
        wanted = [each for each in held if each.token not in tokens.values() and not is_ours(db, each)]
    left_off = []
    for each in ours:
        label = _label(each, {other.label for other in wanted})
        numbers = sorted(each.pupils)
        wanted.append(ClassList(tokens[each.id], each.number, label, bytes(numbers), plans(each.id, numbers)))
        if len(class_lists.encode(wanted)) > class_lists.MAX_BYTES:
            wanted.pop()
            left_off.append(each.name)
    return sorted(wanted, key=lambda each: (each.label, each.token)), left_off


def is_ours(db: Store, held: ClassList) -> bool:
    """It is this laptop's to replace or drop: its class was made or restored here, or has ended."""
    has_ended = "SELECT ended_at FROM lists JOIN classes ON id = class WHERE token = ?"
    return _has_our_class(db, held) or bool(db.value(has_ended, held.token))


def is_known(db: Store, held: ClassList) -> bool:
    """Its class is, or was, one of this laptop's."""
    return _has_our_class(db, held) or bool(db.value("SELECT 1 FROM lists WHERE token = ?", held.token))


def _live_classes(db: Store) -> list[_Ours]:
    listed = "SELECT number, id FROM pupils WHERE class = ? AND listed AND number <= ?"
    live = db.execute(
        "SELECT id, number, name FROM classes WHERE ended_at IS NULL ORDER BY number"
    ).fetchall()
    return [
        _Ours(key, str(number), name, dict(db.tuples(listed, key, MAX_PUPIL))) for key, number, name in live
    ]


def _agreeing_tokens(db: Store, ours: _Ours) -> list[str]:
    """Those whose list gives each of today's numbers to the same child."""
    rows = db.tuples("SELECT token, pupils FROM lists WHERE class = ? ORDER BY token", ours.id)
    return [token for token, pupils in rows if ours.pupils.items() <= owners.from_json(pupils).items()]


def _token_on_box(db: Store, ours: _Ours, held: list[ClassList]) -> str | None:
    """A colleague's token for the same class is kept if it can be, as her laptop may not know ours."""
    agreeing = _agreeing_tokens(db, ours)
    usable = [each.token for each in held if each.token in agreeing and each.number == ours.number]
    return min(usable, key=lambda token: class_of(token) == class_of(ours.id), default=None)


def _token(db: Store, ours: _Ours) -> str:
    for token in _agreeing_tokens(db, ours):
        if class_of(token) == class_of(ours.id):
            return token
    token = class_of(ours.id) + secrets.token_hex(3)
    db.insert("lists", {"token": token, "class": ours.id, "pupils": owners.to_json(ours.pupils)})
    return token


def _has_our_class(db: Store, held: ClassList) -> bool:
    return any(class_of(key) == class_of(held.token) for (key,) in db.execute("SELECT id FROM classes"))


def _label(ours: _Ours, taken: set[str]) -> str:
    """As much of the name as the box can show, and unlike any other on it."""
    letters = unicodedata.normalize("NFKD", ours.name.replace("ß", "ss").replace("’", "'"))
    shown = "".join(sign for sign in letters if sign in LABEL_SIGNS or (sign.isascii() and sign.isalnum()))
    has_lost_much = 3 * sum(map(str.isalnum, shown)) < 2 * sum(map(str.isalnum, letters))
    name = " ".join(shown.split()) if shown.strip() and not has_lost_much else f"Class {ours.number}"
    endings = (f" ({copy})" if copy > 1 else "" for copy in count(1))
    labels = (name[: MAX_LABEL - len(ending)].rstrip() + ending for ending in endings)
    return next(label for label in labels if label not in taken)
