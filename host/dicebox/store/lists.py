"""The class lists that a box should hold: this laptop's as they are now, and other laptops' as they were.

Each list has a token, which a game records. The `lists` table says which child had each number under it.
"""

import secrets
from contextlib import nullcontext
from dataclasses import dataclass

from dicebox.store import game_pupils, labels
from dicebox.store.connection import Store, transaction
from shared_rules.class_lists import ClassList, class_of
from shared_rules.settings import MAX_PUPIL


@dataclass(frozen=True)
class OwnList:
    """One of this laptop's active classes."""

    class_id: str
    name: str
    for_box: ClassList
    lost_label: str | None  # the label that it has just given up, as another laptop's class has it


def for_box(db: Store, held: list[ClassList], dry_run: bool = False) -> tuple[list[OwnList], list[ClassList]]:
    """Returns our lists, and those of `held` that are other laptops'.

    It stores any new token or label. With `dry_run` it makes none, and a list that needs a token has "".
    """
    with nullcontext() if dry_run else transaction(db):
        active = db.execute(
            "SELECT id, number, name, label FROM classes WHERE ended_at IS NULL ORDER BY number"
        ).fetchall()
        pupils = {key: _listed_pupils(db, key) for key, *_ in active}
        shared = {key: _colleagues_token(db, key, pupils[key], held) for key in pupils}
        others = [found for found in held if found.token not in shared.values() and not is_ours(db, found)]
        on_box = {other.token: other.label for other in others}
        ours = []
        for key, number, name, old_label in active:
            label = old_label if dry_run else labels.make_unique(db, key, on_box)
            token = shared[key] or _own_token(db, key, pupils[key], label)
            if not (token or dry_run):
                token = _new_token(db, key, pupils[key], label)
            listed = ClassList(token, str(number), label, bytes(sorted(pupils[key])))
            ours.append(OwnList(key, name, listed, None if label == old_label else old_label))
        if on_box and not dry_run:
            labels.end_passed_on(db, on_box.values())
    return ours, others


def is_ours(db: Store, held: ClassList) -> bool:
    """Whether this laptop may replace or drop the list: its class was made or restored here, or has ended."""
    ended_at = """SELECT coalesce(lists.ended_at, classes.ended_at)
        FROM lists JOIN classes ON id = class WHERE token = ?"""
    return _has_our_class(db, held) or bool(db.value(ended_at, held.token))


def has_colleagues_class(db: Store, held: list[ClassList]) -> bool:
    return not all(is_ours(db, class_list) for class_list in held)


def is_known(db: Store, held: ClassList) -> bool:
    """Whether the list's class is, or was, one of this laptop's."""
    return _has_our_class(db, held) or bool(db.value("SELECT 1 FROM lists WHERE token = ?", held.token))


def _listed_pupils(db: Store, class_id: str) -> dict[int, str]:
    query = "SELECT number, id FROM pupils WHERE class = ? AND listed AND number <= ?"
    return dict(db.tuples(query, class_id, MAX_PUPIL))


def _valid_lists(db: Store, class_id: str, pupils: dict[int, str]) -> dict[str, int]:
    """The label's hash, by token, of each list that has not ended and has the class's pupils of today."""
    query = "SELECT token, label_hash, pupils FROM lists WHERE class = ? AND ended_at IS NULL ORDER BY token"
    rows = db.tuples(query, class_id)
    return {
        token: label
        for token, label, listed in rows
        if pupils.items() <= game_pupils.from_json(listed).items()
    }


def _colleagues_token(db: Store, class_id: str, pupils: dict[int, str], held: list[ClassList]) -> str:
    """A colleague's token for the same class stays on the box, as her laptop may not know ours."""
    valid = _valid_lists(db, class_id, pupils)
    tokens = [found.token for found in held if found.token in valid]
    return next((token for token in tokens if class_of(token) != class_of(class_id)), "")


def _own_token(db: Store, class_id: str, pupils: dict[int, str], label: str) -> str:
    for token, shown_as in _valid_lists(db, class_id, pupils).items():
        if class_of(token) == class_of(class_id) and shown_as == labels.hash_of(label):
            return token
    return ""


def _new_token(db: Store, class_id: str, pupils: dict[int, str], label: str) -> str:
    token = class_of(class_id) + secrets.token_hex(3)
    db.insert(
        "lists",
        {
            "token": token,
            "class": class_id,
            "pupils": game_pupils.to_json(pupils),
            "label_hash": labels.hash_of(label),
        },
    )
    return token


def _has_our_class(db: Store, held: ClassList) -> bool:
    return any(class_of(key) == class_of(held.token) for key in db.column("SELECT id FROM classes"))
