"""Merges two copies of one teacher's data, such as those that dicebox.html saved on two computers.

It differs from a restore in one way: a name that is erased in either copy is erased in both.
"""

from dicebox.classroom import backup, erase
from dicebox.classroom.backup import pairing
from dicebox.store import database
from dicebox.store.connection import Store

_ERASED = "SELECT id FROM classes WHERE name IS NULL UNION ALL SELECT id FROM pupils WHERE name IS NULL"


def merge(db: Store, other: Store, name: str) -> backup.Restored:
    copy_erasures(db, other)
    restored = backup.restore(db, other.home / database.FILE_NAME, name, backup.Choices(is_own=True))
    copy_erasures(other, db)
    return restored


def count_erased(db: Store) -> int:
    """It never falls, as an erased class or pupil keeps a nameless row."""
    return db.value(f"SELECT count(*) FROM ({_ERASED})")


def copy_erasures(source: Store, target: Store) -> None:
    target_ids = pairing.known_ids(target, source)
    erased = {target_ids.get(key) for key in source.column(_ERASED)}
    for side in pairing.sides(target):
        if side.school_class.name and side.school_class.id in erased:
            erase.erase_class(target, side.school_class)
            continue
        for pupil in side.pupils:
            if pupil.name and pupil.id in erased:
                erase.erase_pupil(target, pupil)
