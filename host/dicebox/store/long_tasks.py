"""Reports the progress of slow work on the database, such as scoring every game again after an update.

A front end chooses where reports go with `reporting_to`. That sets a context variable, so no callback
needs to be passed down.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

MIN_RECORDS = 20_000  # fewer take a second or so, which needs no progress report


@dataclass(frozen=True)
class Status:
    text: str  # for the teacher, with no full stop
    percent: int | None = None  # None while waiting for another program; 100 only once the task is done


Progress = Callable[[Status], None]
_Value = TypeVar("_Value")
_listeners: ContextVar[tuple[Progress, ...]] = ContextVar("listeners", default=())
_on_advance: ContextVar[Callable[[int], None] | None] = ContextVar("on_advance", default=None)


@contextmanager
def reporting_to(progress: Progress | None) -> Iterator[None]:
    """Sends this thread's reports to `progress`, as well as to any callback that already gets them."""
    with _set(_listeners, (*_listeners.get(), progress) if progress else _listeners.get()):
        yield


def report(status: Status) -> None:
    for progress in _listeners.get():
        progress(status)


@contextmanager
def task(text: str, records: int) -> Iterator[None]:
    """Reports progress, once for each whole percent, while about this many records are scored."""
    if records < MIN_RECORDS:
        yield
        return
    done = percent = 0

    def count(more: int) -> None:
        nonlocal done, percent
        done += more
        if (reached := min(99, 100 * done // records)) > percent:
            percent = reached
            report(Status(text, percent))

    report(Status(text, 0))
    with _set(_on_advance, count):
        yield
    report(Status(text, 100))


def advance(records: int) -> None:
    """Counts records towards the task that is running, if there is one."""
    if count := _on_advance.get():
        count(records)


@contextmanager
def _set(variable: ContextVar[_Value], value: _Value) -> Iterator[None]:
    before = variable.get()
    variable.set(value)
    try:
        yield
    finally:
        variable.set(before)
