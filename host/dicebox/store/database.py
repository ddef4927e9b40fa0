"""Opens the database: creates, upgrades or repairs it if need be, and turns its failures into Problems."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from dicebox.common.errors import Problem, Repaired
from dicebox.common.files import make_data_folder
from dicebox.common.paths import DATABASE_NAME
from dicebox.store import derived, long_tasks, migrations, owners, repair, scrubbing
from dicebox.store.connection import BUSY_TIMEOUT_S, Clock, Store, is_busy, is_disk_failure, transaction
from dicebox.store.long_tasks import Progress, Status

FILE_NAME = DATABASE_NAME
APPLICATION_ID = int.from_bytes(b"DICE", "big")
FORMAT = len(migrations.SCRIPTS)
_WAITING = Status("Waiting for another Dice Box to finish updating your data")


@contextmanager
def open_store(home: Path, clock: Clock = time.time, progress: Progress | None = None) -> Iterator[Store]:
    """`progress` is told of slow work: an upgrade as the database opens, or a restore while it is open."""
    try:
        make_data_folder(home)
    except OSError as error:
        raise Problem(
            f"Cannot make the data folder {home} ({error.strerror})",
            "check that its disk has room, or set DICEBOX_HOME to a folder that you can write to",
        ) from error
    try:
        with long_tasks.reporting_to(progress), _prepared(home, clock) as db:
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


def connect(home: Path, clock: Clock, in_memory: bool = False) -> Store:
    path = ":memory:" if in_memory else home / FILE_NAME
    db = sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level=None, factory=Store)
    db.home, db.clock, db.row_factory = home, clock, sqlite3.Row
    db.execute("PRAGMA cache_spill = OFF")  # so that a long write keeps readers out only as it commits
    return db


def prepare(db: Store, task: str = "Updating your data for this version of Dice Box") -> None:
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
        owners.assign(db)  # this version may score games that the last one could not


def migrate(db: Store, scripts: list[Path]) -> None:
    with transaction(db):
        for script in scripts[db.value("PRAGMA user_version") :]:
            db.run_script(script)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(scripts)}")


def _check_it_is_ours(db: Store) -> None:
    path = db.home / FILE_NAME
    if db.value("SELECT count(*) FROM sqlite_master") and db.value("PRAGMA application_id") != APPLICATION_ID:
        raise Problem(
            f"{path} is not a dicebox database", "move it away, or set DICEBOX_HOME to another folder"
        )
    if db.value("PRAGMA user_version") > FORMAT:
        raise Problem(
            f"{path} was saved by a newer dicebox, and is left untouched", "update dicebox to open it"
        )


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
