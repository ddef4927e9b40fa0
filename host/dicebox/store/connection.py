"""A connection to the database, and taking turns to write to it."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

Clock = Callable[[], float]  # Unix seconds

_WRITERS: dict[Path, threading.RLock] = {}


class Store(sqlite3.Connection):
    """In autocommit mode, with rows readable by name. Write inside `transaction`."""

    home: Path
    clock: Clock

    def now(self) -> int:
        return int(self.clock())

    def microseconds(self) -> int:
        return int(self.clock() * 1_000_000)

    def value(self, query: str, *values: object) -> int:
        """The query's one number, with 0 for NULL or no row."""
        row = self.execute(query, values).fetchone()
        return int(row[0] or 0) if row else 0

    def tuples(self, query: str, *values: object) -> sqlite3.Cursor:
        cursor = self.cursor()
        cursor.row_factory = None  # named rows are slower, and a year has 90,000
        return cursor.execute(query, values)

    def insert(self, table: str, row: Mapping[str, object]) -> None:
        self.insert_many(table, list(row), [tuple(row.values())])

    def insert_many(self, table: str, columns: list[str], rows: Iterable[tuple[object, ...]]) -> None:
        marks = ", ".join("?" * len(columns))
        self.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)

    def run_script(self, path: Path) -> None:
        """One statement at a time, as executescript() would commit the transaction."""
        statement = ""
        for line in path.read_text(encoding="utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                self.execute(statement)
                statement = ""

    def turn_to_write(self) -> threading.RLock:
        """This program's threads queue here for as long as it takes, where SQLite would soon give up."""
        return _WRITERS.setdefault(self.home, threading.RLock())


@contextmanager
def transaction(db: Store) -> Iterator[None]:
    """All of it is stored, or none. Inside another transaction it is simply part of that one."""
    if db.in_transaction:
        yield
        return
    with db.turn_to_write():
        _begin(db)
        with db:
            yield


def _begin(db: Store) -> None:
    """Waits for another program for as long as that one is getting work done."""
    while True:
        version = db.value("PRAGMA data_version")
        try:
            db.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError:
            if db.value("PRAGMA data_version") == version:
                raise
