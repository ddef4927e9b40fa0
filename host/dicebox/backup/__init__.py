"""A backup is a copy of the database. Restoring one only ever adds to what is here."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from dicebox.backup.logs import join_logs
from dicebox.backup.merge import Merge
from dicebox.classroom import selection
from dicebox.errors import Problem
from dicebox.files import replacing, scratch
from dicebox.store import database, mending, notices
from dicebox.store.connection import Store, transaction
from dicebox.text import counted

_OTHER_BACKUP = "choose a file that dicebox saved as a backup"


@dataclass(frozen=True)
class Restored:
    """How many of each were new here."""

    games: int
    classes: int
    pupils: int
    edits: int
    notes: list[str]  # sentences that the teacher should read

    @property
    def summary(self) -> str:
        counts = {"game": self.games, "class": self.classes, "pupil": self.pupils, "correction": self.edits}
        added = [counted(count, noun) for noun, count in counts.items() if count]
        return f"Added {', '.join(added)}." if added else "The backup has no new games, classes or pupils."


def write(db: Store, path: Path) -> None:
    if path.exists() and path.samefile(db.home / database.FILE_NAME):
        raise Problem(f"{path} is where dicebox keeps its data", "save the backup under another name")
    if not mending.is_sound(db):
        raise sqlite3.DatabaseError("it is damaged")  # for `open_store` to mend, or to explain
    with replacing(path, db.home) as draft:
        draft.touch()  # for a plain reason if the folder is missing or forbidden
        try:
            db.execute("VACUUM INTO ?", (str(draft),))
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from error


def restore(db: Store, path: Path, name: str = "") -> Restored:
    """`name` is what the teacher knows the file by, if that is not its path."""
    name = name or str(path)
    with _opened(db, path, name) as theirs, transaction(db):
        if theirs.value("SELECT count(*) FROM boxes WHERE simulated"):
            raise Problem(
                f"{name} holds simulated games, which are kept apart from real ones", "choose another"
            )
        games, merge = selection.count(db), Merge(db, theirs)
        merge.run(join_logs(db, theirs))
        notes = merge.notes + [notice.sentence() for notice in notices.take_news(db)]
        return Restored(selection.count(db) - games, merge.classes, merge.pupils, merge.edits, notes)


@contextmanager
def _opened(db: Store, path: Path, name: str) -> Iterator[Store]:
    """A checked and upgraded copy of the backup, so that the file itself is never written to."""
    with scratch(db.home) as folder:
        try:
            original = path.open("rb")
        except OSError as error:
            raise Problem(
                f"Cannot read {name} ({error.strerror})", "check the file's name and folder"
            ) from error
        with original, (folder / database.FILE_NAME).open("wb") as copy:
            shutil.copyfileobj(original, copy)
        with closing(database.connect(folder, db.clock)) as theirs:
            try:
                _check(theirs, name)
            except (sqlite3.DatabaseError, UnicodeError) as error:
                raise Problem(f"{name} is damaged or is not a backup", _OTHER_BACKUP) from error
            yield theirs


def _check(backup: Store, name: str) -> None:
    if backup.value("PRAGMA application_id") != database.APPLICATION_ID:
        raise Problem(f"{name} is not a backup", _OTHER_BACKUP)
    if backup.value("PRAGMA user_version") > database.FORMAT:
        raise Problem(f"{name} was saved by a newer dicebox", "update dicebox, then restore it")
    if not (mending.is_sound(backup) or mending.mend(backup)):
        raise sqlite3.DatabaseError
    if backup.execute("PRAGMA foreign_key_check").fetchone():
        raise sqlite3.DatabaseError
    backup.execute("SELECT 1 FROM boxes, records, syncs, classes, pupils, edits LIMIT 0")
    database.prepare(backup)
