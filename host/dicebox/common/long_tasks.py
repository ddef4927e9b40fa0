"""How slow work says how far it has got: an upgrade, a restore, a sync or an install.

The work calls `report`, and a front end chooses what to show with `listening`. The listeners are in a context
variable, so no callback is passed down, and each thread has its own.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

MIN_RECORDS = 20_000  # fewer take a second or so, which needs no progress report


@dataclass(frozen=True)
class Status:
    """Work that holds up everything else. Each status replaces the one before."""

    text: str  # for the teacher, with no full stop
    percent: int | None = None  # None while waiting for another program; 100 only once the task is done


class InstallStep(str):
    """A sentence about an install. It stays in view, below the steps before it."""


@dataclass(frozen=True)
class Transfer:
    """Bytes on their way to or from a box."""

    done: int
    total: int


@dataclass(frozen=True)
class _Scored:
    records: int


_Report = TypeVar("_Report", Status, InstallStep, Transfer, _Scored)
_Listeners = tuple[tuple[type, Callable[[Any], object]], ...]  # each with the kind of report that it wants
_listeners: ContextVar[_Listeners] = ContextVar("listeners", default=())


def report(news: _Report) -> None:
    for kind, listener in _listeners.get():
        if isinstance(news, kind):
            listener(news)


@contextmanager
def listening(kind: type[_Report], listener: Callable[[_Report], object]) -> Iterator[None]:
    """Sends this thread's reports of one kind to `listener`, as well as to any that already gets them."""
    before: _Listeners = _listeners.get()
    _listeners.set((*before, (kind, listener)))
    try:
        yield
    finally:
        _listeners.set(before)


@contextmanager
def task(text: str, records: int) -> Iterator[None]:
    """Reports a Status for each whole percent, while about this many records are scored."""
    if records < MIN_RECORDS:
        yield
        return
    done = percent = 0

    def count(scored: _Scored) -> None:
        nonlocal done, percent
        done += scored.records
        reached = min(99, 100 * done // records)
        if reached > percent:
            percent = reached
            report(Status(text, percent))

    report(Status(text, 0))
    with listening(_Scored, count):
        yield
    report(Status(text, 100))


def advance(records: int) -> None:
    """Counts scored records towards the task that is running, if there is one."""
    report(_Scored(records))
