"""Remembers the other names that files give a pupil. The database erases them with the pupil's own."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from dicebox.store.connection import Store, transaction


@dataclass(frozen=True)
class KnownAs:
    pupil_id: str
    name: str
    school_ids: dict[str, str]
    by_teacher: bool = False  # she said that a row with this name and these ids is this pupil


def of_class(db: Store, class_id: str) -> list[KnownAs]:
    rows = db.execute(
        "SELECT known_as.* FROM known_as JOIN pupils ON id = pupil WHERE class = ?", (class_id,)
    )
    return [KnownAs(pupil, name, json.loads(ids), bool(by_teacher)) for pupil, name, ids, by_teacher in rows]


def add(db: Store, names: Iterable[KnownAs]) -> None:
    """Stores nothing for a pupil who is erased."""
    db.executemany(
        "INSERT OR IGNORE INTO known_as SELECT id, ?, ?, ? FROM pupils WHERE id = ? AND name IS NOT NULL",
        [(known.name, _json(known.school_ids), known.by_teacher, known.pupil_id) for known in names],
    )


def remember(db: Store, class_id: str, answers: Iterable[KnownAs]) -> None:
    """Each replaces any earlier answer about its row. If that is no pupil, its name is not stored."""
    with transaction(db):
        for answer in answers:
            db.execute(
                """DELETE FROM known_as WHERE name = ? AND school_ids = ? AND by_teacher
                AND pupil IN (SELECT id FROM pupils WHERE class = ?)""",
                (answer.name, _json(answer.school_ids), class_id),
            )
            add(db, [answer])


def _json(school_ids: dict[str, str]) -> str:
    return json.dumps(school_ids, sort_keys=True)
