"""A backup is a copy of the database. Restoring one only ever adds to what is here."""

import shutil
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from dicebox.backup import pairing
from dicebox.backup.games import Dispute, Games
from dicebox.backup.logs import join_logs
from dicebox.backup.pairing import Pair
from dicebox.backup.people import People
from dicebox.classroom import classes, selection, waiting
from dicebox.errors import Advice, Problem
from dicebox.files import replacing, scratch
from dicebox.store import database, mending, notices, owners
from dicebox.store.connection import Store, transaction
from dicebox.text import counted

_OTHER_BACKUP = "choose a file that dicebox saved as a backup"


@dataclass(frozen=True)
class Choices:
    """The teacher's corrections to what a restore would do."""

    same: Mapping[str, str] = field(default_factory=dict)  # by the backup's id: ours, or pairing.APART
    apart: Sequence[str] = ()  # the same, for classes, by their names in the backup
    trust_backup: bool = False  # over this laptop, for the disputed games


@dataclass(frozen=True)
class Restored:
    added: dict[str, int]  # how many of each thing were new here
    pairs: list[Pair]
    disputes: list[Dispute]
    notes: list[str]  # sentences that the teacher should read
    advice: list[Advice]

    def summary(self, verb: str = "Added") -> str:
        added = [counted(count, noun) for noun, count in self.added.items() if count]
        return f"{verb} {', '.join(added)}." if added else "The backup has no new games, classes or pupils."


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


def restore(
    db: Store, path: Path, name: str = "", choices: Choices | None = None, dry_run: bool = False
) -> Restored:
    """`name` is what the teacher knows the file by, if that is not its path."""
    name = name or str(path)
    with _opened(db, path, name) as theirs, transaction(db):
        if theirs.value("SELECT count(*) FROM boxes WHERE simulated"):
            raise Problem(
                f"{name} holds simulated games, which are kept apart from real ones", "choose another"
            )
        restored = _join(db, theirs, choices or Choices())
        if dry_run:
            db.rollback()
        return restored


def _join(db: Store, theirs: Store, choices: Choices) -> Restored:
    games_before, waited = selection.count(db), {game.id for game in waiting.games(db)}
    is_replacement = not pairing.sides(db)
    apart = {classes.find(theirs, name).id: pairing.APART for name in choices.apart}
    pairs = pairing.pair(db, theirs, {**choices.same, **apart})
    pairing.check(pairs)
    _hold_back_classless(db, {each.theirs.school_class.number for each in pairs if not each.ours})
    people = People(db, theirs)
    people.join(pairs)
    games = Games(db, theirs, people, join_logs(db, theirs, people.numbers_agree))
    games.join(is_replacement)
    owners.assign(db)
    disputes, notes = games.disputes(), people.notes
    if choices.trust_backup:
        games.take_theirs(disputes)
    if disputes:
        notes.append(
            f"The laptops disagree on who played {counted(len(disputes), 'game')} that both have: "
            f"{'the backup' if choices.trust_backup else 'this laptop'}'s names are kept."
        )
    if found := len(waited - {game.id for game in waiting.games(db)}):
        notes.append(f"It names the players of {counted(found, 'game')} that had been waiting.")
    added = {"game": selection.count(db) - games_before, "class": people.classes, "pupil": people.pupils}
    advice = [*notices.take_news(db), *filter(None, [waiting.notice(db)])]
    return Restored(added | {"correction": games.corrections}, pairs, disputes, notes, advice)


def _hold_back_classless(db: Store, numbers: set[int]) -> None:
    """A game here that has no class must not go to the other laptop's class just for having its number."""
    classless = "SELECT id, class_number FROM sessions WHERE id NOT IN (SELECT session FROM owners)"
    for key, number in db.tuples(classless).fetchall():
        if number in numbers:
            owners.put(db, key, None, {}, owners.Doubt.OTHER_LAPTOP)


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
