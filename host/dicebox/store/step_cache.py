"""Keeps each class's Practice steps as a box is sent them, so that a sync with nothing new is quick."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache

from dicebox.common import files, paths
from dicebox.store.connection import Store, transaction
from shared_rules import class_steps
from shared_rules.class_steps import ClassSteps

# These change whenever a game is added, extended, redated, assigned or corrected, or a pupil changes.
_DATA_VERSION = (
    "SELECT count(*), sum(turn_count), sum(unreadable), sum(last_at), sum(not_before) FROM sessions",
    "SELECT count(class), sum(length(seats)) FROM owners",
    "SELECT count(*), sum(undone) FROM edits",
    "SELECT count(*), sum(listed * number), sum(planned_at % 1000000007) FROM pupils",
)


def get(db: Store, class_ids: Sequence[str], work_out: Callable[[str], ClassSteps]) -> dict[str, ClassSteps]:
    """By class id. What `work_out(class_id)` gives is kept until the data or the code changes."""
    state = [tuple(db.execute(query).fetchone()) for query in _DATA_VERSION]
    version = hashlib.sha256(f"{state} {_code_version()}".encode()).hexdigest()
    kept = dict(db.tuples("SELECT class, steps FROM class_steps WHERE data_version = ?", version))
    for class_id in set(class_ids) - kept.keys():
        kept[class_id] = work_out(class_id).encode()
        with transaction(db):
            db.execute(
                "INSERT OR REPLACE INTO class_steps VALUES (?, ?, ?)", (class_id, version, kept[class_id])
            )
    return {class_id: class_steps.decode(kept[class_id]) for class_id in class_ids}


@cache
def _code_version() -> str:
    """A hash of the code that reads the answers and works the steps out."""
    folders = [paths.SHARED_RULES, *(paths.PACKAGE / name for name in ("reports", "classroom", "store"))]
    return files.hash_of(path for folder in folders for path in folder.rglob("*.py"))
