"""A class's label: the short name that children pick on a box, such as "Math Year 4 Blue".

It is stored with the class, so it is the same on every box. No two active classes have labels that look
alike, with or without their accents. A label that is made from the class's name has no pupil's name in it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from zlib import crc32

from anyascii import anyascii

from dicebox.common.errors import Problem
from dicebox.common.text import quoted, some, tidy
from dicebox.store import game_pupils, pupil_names
from dicebox.store.connection import Store, transaction
from shared_rules.class_lists import LABEL_SIGNS, MAX_LABEL, class_of

ACCENTED = "áàâäãéèêëçíìîïóòôöõñúùûüÿæœßÁÀÂÄÃÉÈÊËÇÍÌÎÏÓÒÔÖÕÑÚÙÛÜŸÆŒ¡¿ªº°"  # the box's font has these
_ON_EVERY_BOX = "Another class"
_SHORTEST_WORD = 3
# One of these tells a class from another with the same label, as in "4A Cedar".
_WORDS = ("Apple", "Birch", "Cedar", "Daisy", "Elm", "Fern", "Grape", "Holly", "Ivy", "Maple", "Oak", "Pine")


def look_alike(label: str, other: str) -> bool:
    return hash_of(label) == hash_of(other)


def hash_of(label: str) -> int:
    """The same for labels that differ only in case, spaces or accents."""
    return crc32(anyascii(label).lower().replace(" ", "").encode())


def checked(db: Store, class_id: str, typed: str, replaces: str = "") -> str:
    """Returns a label that the teacher typed, or raises a Problem if a box could not use it."""
    label = tidy(typed)
    if not 0 < len(label) <= MAX_LABEL:
        raise Problem(f"{quoted(label)} cannot be a label", f"use from 1 to {MAX_LABEL} characters")
    if label != _showable(label):
        raise Problem(
            f"A box cannot show {quoted(label)}",
            f"use only A to Z, accents such as é and ñ, digits, spaces and {LABEL_SIGNS.strip()}",
        )
    if any(look_alike(label, other) for other in _taken(db, class_id, replaces).values()):
        raise Problem(f"The boxes already offer {quoted(label)}", "choose another label")
    return label


def choose(db: Store, class_id: str, typed: str) -> str:
    """Stores the teacher's own label, which stays when the class is renamed."""
    with transaction(db):
        label = checked(db, class_id, typed)
        if not db.value("SELECT label = ? FROM classes WHERE id = ?", label, class_id):
            _store(db, class_id, label)
        db.execute("UPDATE classes SET label_chosen = 1 WHERE id = ?", (class_id,))
    return label


def from_name(
    db: Store, class_id: str, name: str, number: int, replaces: str = "", newcomers: Sequence[str] = ()
) -> str:
    """The label that a class with this name and number would get.

    `replaces` is a class that is about to be finished, and `newcomers` are names that are about to be added.
    """
    pupils = [*pupil_names.of_classes(db, class_id, replaces), *newcomers]
    others = db.column(
        "SELECT name FROM classes WHERE ended_at IS NULL AND id NOT IN (?, ?)", class_id, replaces
    )
    kept = [word for word in name.split() if not pupil_names.found_in(word, pupils)]
    label = _shorten(_showable(" ".join(kept)), [_showable(other) for other in others])
    # "4A Smith" is still "4A", but what is left of "Zoë's group" means nothing to a child.
    is_meaningless = kept != name.split() and not any(map(str.isdigit, label))
    if not label or is_meaningless or pupil_names.found_in(label, pupils):
        label = f"Class {number}"
    return _unlike(label, class_id, _taken(db, class_id, replaces), pupils)


def suggested(db: Store, class_id: str) -> str:
    """The label that a stored class would get from its name now."""
    name, number = db.execute("SELECT name, box_number FROM classes WHERE id = ?", (class_id,)).fetchone()
    return from_name(db, class_id, name, number)


def follow_name(db: Store, class_id: str) -> None:
    """Call this after a rename."""
    if not is_chosen(db, class_id):
        _store(db, class_id, suggested(db, class_id))


def is_chosen(db: Store, class_id: str) -> bool:
    return bool(db.value("SELECT label_chosen FROM classes WHERE id = ?", class_id))


def caution(label: str, pupils: Iterable[str]) -> str:
    """What to tell the teacher if the label has one of these pupils' names, or else ""."""
    if not (found := pupil_names.found_in(label, pupils)):
        return ""
    return (
        f"The label {quoted(label)} may give away a pupil's name ({some(found)}), "
        "as every box and class card shows it."
    )


def keep_out(db: Store, class_id: str, erased: Sequence[str]) -> None:
    """Keeps names out of the label for good. Call it just before they are erased."""
    (name,) = db.execute("SELECT name FROM classes WHERE id = ?", (class_id,)).fetchone()
    if gives_away(db, class_id, erased):
        _store(db, class_id, suggested(db, class_id))
    if pupil_names.found_in(name, erased):
        # The label stops following the class's name, as nothing will know that a pupil's is in that.
        db.execute("UPDATE classes SET label_chosen = 1 WHERE id = ?", (class_id,))


def gives_away(db: Store, class_id: str, pupils: Sequence[str]) -> bool:
    """A label that was made from the class's name may have cut a pupil's short, so that is searched too."""
    name, label = db.execute("SELECT name, label FROM classes WHERE id = ?", (class_id,)).fetchone()
    return bool(pupil_names.found_in(label if is_chosen(db, class_id) else f"{label} {name}", pupils))


def make_unique(db: Store, class_id: str, on_box: dict[str, str] | None = None) -> str:
    """Changes the class's label for good if another class has it, and returns the label.

    `on_box` holds the labels of other laptops' classes on one box, by token.
    """
    (label,) = db.execute("SELECT label FROM classes WHERE id = ?", (class_id,)).fetchone()
    unique = _unlike(
        label, class_id, _taken(db, class_id) | (on_box or {}), pupil_names.of_classes(db, class_id)
    )
    if unique != label:
        _store(db, class_id, unique)
    return unique


def end_passed_on(db: Store, on_box: Iterable[str] = ()) -> None:
    """Ends each of our lists whose label another class now has, as that class's children would pick it.

    `on_box` are the labels of other laptops' classes.
    """
    for token in passed_on(db, on_box):
        game_pupils.end_list(db, token, game_pupils.class_change_time(db))


def passed_on(db: Store, on_box: Iterable[str] = ()) -> dict[str, str | None]:
    """By a list's token, the id of the class that now has its label. None is another laptop's class."""
    active = db.tuples("SELECT id, label FROM classes WHERE ended_at IS NULL")
    holders: dict[int, str | None] = {hash_of(label): None for label in on_box}
    holders |= {hash_of(label): class_id for class_id, label in active}
    open_lists = db.tuples("SELECT token, class, label_hash FROM lists WHERE ended_at IS NULL")
    return {
        token: holders[label_hash]
        for token, class_id, label_hash in open_lists
        if holders.get(label_hash, class_id) != class_id and class_of(token) == class_of(class_id)
    }


def _store(db: Store, class_id: str, label: str) -> None:
    db.execute(
        "UPDATE classes SET label = ?, labelled_at = max(labelled_at + 1, ?) WHERE id = ?",
        (label, db.microseconds(), class_id),
    )
    end_passed_on(db)


def _taken(db: Store, class_id: str, replaces: str = "") -> dict[str, str]:
    """The labels of the other active classes, by the start of their tokens."""
    rows = db.tuples(
        "SELECT id, label FROM classes WHERE ended_at IS NULL AND label IS NOT NULL AND id NOT IN (?, ?)",
        class_id,
        replaces,
    )
    return {class_of(key): label for key, label in rows} | {"-": _ON_EVERY_BOX}


def _unlike(label: str, class_id: str, taken: dict[str, str], pupils: Sequence[str]) -> str:
    rivals = [token for token, other in taken.items() if look_alike(label, other)]
    if not rivals:
        return label
    words = _words(class_id, rivals[0], pupils)
    labels = (f"{_shorten(label, [], MAX_LABEL - len(word) - 1)} {word}" for word in words)
    return next(new for new in labels if not any(look_alike(new, other) for other in taken.values()))


def _words(class_id: str, rival_token: str, pupils: Sequence[str]) -> Iterator[str]:
    """The two classes pick from different halves of _WORDS, so their laptops never pick the same word."""
    half = _WORDS[0::2] if class_of(class_id) < class_of(rival_token) else _WORDS[1::2]
    start = crc32(class_id.encode()) % len(half)
    usable = [word for word in half[start:] + half[:start] if not pupil_names.found_in(word, pupils)]
    yield from usable
    stem = usable[0] if usable else "No"
    yield from (f"{stem} {number}" for number in count(2))


def _shorten(name: str, others: Iterable[str], room: int = MAX_LABEL) -> str:
    """Abbreviates words, and then drops them, from the front.

    It spares what is likely to tell the class from others: numbers, the last word, and words that a
    similar name lacks.
    """
    words = name.split()
    similar = [other.split() for other in others if 2 * len(set(other.split()) & set(words)) >= len(words)]
    nearest = max(similar, key=lambda other: len(set(other) & set(words)), default=words)
    common = [at for at, word in enumerate(words[:-1]) if word in nearest and not any(map(str.isdigit, word))]
    for dropped in range(len(common) + 1):
        kept = [(word, at in common) for at, word in enumerate(words) if at not in common[:dropped]]
        for letters in range(room, _SHORTEST_WORD - 1, -1):
            label = " ".join(word[:letters] if is_common else word for word, is_common in kept)
            if len(label) <= room:
                return label
    head = (room - 1) // 2
    return f"{label[:head]}.{label[head + 1 - room :]}"


def _showable(name: str) -> str:
    """The box's font has only Latin letters, so the Cyrillic "10Б" becomes "10B"."""
    latin = "".join(sign if sign in ACCENTED else anyascii(sign) for sign in tidy(name))
    kept = (sign if sign.isalnum() or sign in LABEL_SIGNS + ACCENTED else " " for sign in latin)
    return " ".join("".join(kept).split())
