"""Opens the database: creates, upgrades or repairs it if need be, and turns its failures into Problems."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from dicebox.common import long_tasks
from dicebox.common.errors import Problem, Repaired
from dicebox.common.files import make_data_folder, scratch
from dicebox.common.paths import DATABASE_NAME
from dicebox.store import data_file, derived, game_pupils, migrations, repair, scrubbing
from dicebox.store.connection import BUSY_TIMEOUT_S, Clock, Store, is_busy, is_disk_failure, transaction
from dicebox.store.data_file import APPLICATION_ID, FORMAT, Source

FILE_NAME = DATABASE_NAME
_UPDATING = "Updating your data for this version of Dice Box"
_WAITING = long_tasks.Status("Waiting for another Dice Box to finish updating your data")


@contextmanager
def open_store(home: Path, clock: Clock = time.time) -> Iterator[Store]:
    try:
        make_data_folder(home)
    except OSError as error:
        raise Problem(
            f"Cannot make the data folder {home} ({error.strerror})",
            "check that its disk has room, or set DICEBOX_HOME to a folder that you can write to",
        ) from error
    try:
        with _prepared(home, clock) as db:
            yield db
    except sqlite3.DatabaseError as error:
        if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
            raise  # a bug of ours, such as a broken constraint
        if repair.is_damage(error):
            _repair(home, clock)
        raise _explain(home, error) from error


@contextmanager
def _prepared(home: Path, clock: Clock) -> Iterator[Store]:
    """The database. If its upgrade cannot be saved, a read-only copy in memory, so that exports work."""
    with closing(connect(home, clock)) as db:
        try:
            prepare(db)
        except sqlite3.OperationalError as error:
            if not is_disk_failure(error):
                raise
            disk_failure = error
        else:
            scrubbing.retry(db)
            yield db
            return
        with closing(connect(home, clock, in_memory=True)) as copy:
            db.backup(copy)
            prepare(copy)
            copy.execute("PRAGMA query_only = ON")  # a change to the copy would be lost
            try:
                yield copy
            except sqlite3.OperationalError as error:
                if is_disk_failure(error):
                    raise disk_failure from error
                raise


@contextmanager
def open_copy(source: Source, db: Store, task: str = _UPDATING) -> Iterator[Store]:
    """Opens a backup or a save, by way of a copy beside `db`, so that the file itself is never changed."""
    with scratch(db.home) as folder:
        load(source, folder, db.clock, task)
        with closing(_connect_to_copy(folder, db.clock)) as copy:
            prepare(copy)
            yield copy


def load(source: Source, folder: Path, clock: Clock, task: str = _UPDATING) -> bytes:
    """Leaves a sound and upgraded copy in a scratch folder, and returns the header that the file had.

    Raises `data_file.Damaged` or `data_file.NewerFile` if the file cannot be used.
    """
    chunks = iter(source.chunks)
    start = next(chunks, b"")
    data_file.check_header(start, source.name)
    with (folder / FILE_NAME).open("wb") as file:
        file.truncate(source.size)  # a file in a browser's memory is copied each time that it grows
        file.write(start)
        file.writelines(chunks)
    try:
        with closing(connect(folder, clock)) as copy:
            if not (repair.is_sound(copy) or repair.drop_derived_tables(copy)):
                raise sqlite3.DatabaseError
        with closing(_connect_to_copy(folder, clock)) as copy:
            prepare(copy, task)
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if is_disk_failure(error):
            raise OSError(str(error)) from error  # the copy's disk is to blame, and not the file
        raise data_file.Damaged(f"{source.name} is damaged") from error
    return start[: data_file.HEADER_BYTES]


def _connect_to_copy(folder: Path, clock: Clock) -> Store:
    """Nobody else reads a copy, and it is thrown away after a failure, so it can do with less memory."""
    copy = connect(folder, clock)
    copy.execute("PRAGMA journal_mode = OFF")
    copy.execute("PRAGMA cache_spill = ON")
    return copy


def connect(home: Path, clock: Clock, in_memory: bool = False) -> Store:
    path = ":memory:" if in_memory else home / FILE_NAME
    db = sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level=None, factory=Store)
    db.home, db.clock, db.row_factory = home, clock, sqlite3.Row
    db.execute("PRAGMA cache_spill = OFF")  # so that a long write keeps readers out only as it commits
    return db


def prepare(db: Store, task: str = _UPDATING) -> None:
    """Configures the connection, and upgrades the database if need be. `task` names that work."""
    _check_it_is_ours(db)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")  # an erased name must not linger in the file
    db.execute("PRAGMA temp_store = MEMORY")  # so that a large sort works when the system's disk is full
    if db.value("PRAGMA user_version") < FORMAT or not derived.is_current(db):
        _upgrade(db, task)


def _upgrade(db: Store, task: str) -> None:
    # The task is on the outer stack so that it reports 100% only after the commit.
    with ExitStack() as outer, transaction(db, on_wait=lambda: long_tasks.report(_WAITING)):
        _check_it_is_ours(db)  # another program may have upgraded it while we waited
        outer.enter_context(long_tasks.task(task, derived.records_to_score(db)))
        old_format = db.value("PRAGMA user_version")
        migrate(db, migrations.SCRIPTS)
        derived.bring_up_to_date(db)
        migrations.finish(db, old_format)
        game_pupils.assign(db)  # this version may score games that the last one could not


def migrate(db: Store, scripts: list[Path]) -> None:
    with transaction(db):
        for script in scripts[db.value("PRAGMA user_version") :]:
            db.run_script(script)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(scripts)}")


def _check_it_is_ours(db: Store) -> None:
    path = db.home / FILE_NAME
    try:
        data_file.check_open(db, str(path))
    except data_file.NotOurs as error:
        cure = "move it away, or set DICEBOX_HOME to another folder"
        raise Problem(f"{path} is not a dicebox database", cure) from error
    except data_file.NewerFile as error:
        cure = "update dicebox to open it"
        raise Problem(f"{path} was saved by a newer dicebox, and is left untouched", cure) from error


def _repair(home: Path, clock: Clock) -> None:
    """Raises Repaired if the damage could be repaired, so that the caller's work is run again."""
    try:
        with closing(connect(home, clock)) as db:
            if repair.drop_derived_tables(db):
                raise Repaired(
                    f"{home / FILE_NAME} was damaged, and has been mended with nothing lost", "try again"
                )
    except sqlite3.OperationalError as error:
        raise _explain(home, error) from error


def _explain(home: Path, error: sqlite3.DatabaseError) -> Problem:
    if is_busy(error):
        return Problem(
            "Another Dice Box, or another program, is busy with your data", "let it finish, then try again"
        )
    cure = "check that its disk has room and that the folder is yours, then try again"
    if repair.is_damage(error):
        cure = "move the damaged file away, then restore a backup and sync the boxes again"
    return Problem(f"Cannot use {home / FILE_NAME} ({error})", cure)
