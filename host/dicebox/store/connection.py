"""A connection to the database, its transactions, and the locks that keep writers apart."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

Clock = Callable[[], float]  # Unix seconds

BUSY_TIMEOUT_S = 8  # how long a statement waits for another program's lock
_POLL_S = 0.1
_WRITE_LOCKS: dict[Path, threading.RLock] = {}


class Store(sqlite3.Connection):
    """In autocommit mode, with rows readable by name. Write inside `transaction`."""

    home: Path
    clock: Clock

    def now(self) -> int:
        return int(self.clock())

    def microseconds(self) -> int:
        return int(self.clock() * 1_000_000)

    def value(self, query: str, *values: object) -> int:
        """Runs a query for a single number. NULL, or no row, gives 0."""
        row = self.execute(query, values).fetchone()
        return int(row[0] or 0) if row else 0

    def column(self, query: str, *values: object) -> list[str]:
        """Runs a query for one column of text, such as ids."""
        return [text for (text,) in self.tuples(query, *values)]

    def tuples(self, query: str, *values: object) -> sqlite3.Cursor:
        cursor = self.cursor()
        cursor.row_factory = None  # sqlite3.Row is slower, and a school year has 90,000 rows
        return cursor.execute(query, values)

    def table_names(self) -> set[str]:
        return set(self.column("SELECT tbl_name FROM sqlite_master"))

    def insert(self, table: str, row: Mapping[str, object]) -> None:
        self.insert_many(table, list(row), [tuple(row.values())])

    def insert_many(self, table: str, columns: list[str], rows: Iterable[tuple[object, ...]]) -> None:
        marks = ", ".join("?" * len(columns))
        self.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)

    def run_script(self, path: Path) -> None:
        """Runs an SQL file one statement at a time, as executescript() would commit the transaction."""
        statement = ""
        for line in path.read_text(encoding="utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                self.execute(statement)
                statement = ""

    def write_lock(self) -> threading.RLock:
        """Threads of this process wait here with no time limit, whereas SQLite's own lock times out."""
        return _WRITE_LOCKS.setdefault(self.home, threading.RLock())


@contextmanager
def transaction(db: Store, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """Commits on success, and rolls back on an exception. Inside another transaction, it joins that one.

    With `on_wait`, it waits for another program's lock with no time limit, and calls that every second.
    """
    if db.in_transaction:
        yield
        return
    with db.write_lock():
        if on_wait:
            _begin_when_free(db, on_wait)
        else:
            _begin(db)
        with db:
            yield


def is_busy(error: sqlite3.Error) -> bool:
    """Whether another connection holds the lock. Python 3.10 gives SQLite's error codes only as text."""
    return "locked" in str(error)


def is_disk_failure(error: Exception) -> bool:
    """Whether the disk is full, failing or read-only, as opposed to a fault in the data or in the SQL."""
    signs = ("disk is full", "disk I/O error", "unable to open database", "readonly database")
    return isinstance(error, OSError) or any(sign in str(error) for sign in signs)


def _begin_when_free(db: Store, on_wait: Callable[[], None]) -> None:
    db.execute("PRAGMA busy_timeout = 0")
    try:
        for attempt in count(1):
            try:
                db.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if not is_busy(error):
                    raise
            if attempt % round(1 / _POLL_S) == 0:
                on_wait()
            time.sleep(_POLL_S)
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_S * 1000}")


def _begin(db: Store) -> None:
    """After a timeout, tries again if the other program has committed something meanwhile."""
    while True:
        version = db.value("PRAGMA data_version")
        try:
            db.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError:
            if db.value("PRAGMA data_version") == version:
                raise
