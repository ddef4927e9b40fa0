"""Splits a box's log into lines, and reads stored lines back. Damaged lines are stored too."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dicebox.store.connection import Store
from shared_rules import records

ENDLESS = 1 << 62  # larger than any position or time


class Line(NamedTuple):
    position: int
    session: int | None  # None if it is damaged
    data: bytes

    @property
    def end(self) -> int:
        return self.position + len(self.data)

    @property
    def is_intact(self) -> bool:
        return self.session is not None


def split(position: int, data: bytes) -> list[Line]:
    """`position` is where `data` begins in the log."""
    lines: list[Line] = []
    for found in re.finditer(rb"[^\n]*\n|[^\n]+", data):
        line, start = found.group(), position + found.start()
        # A damaged line end joins two records, and the second may be intact.
        for cut in range(max(0, len(line) - records.MAX_LINE), len(line)):
            if (record := records.decode(line[cut:])) and record[0] <= start + cut:
                if cut:
                    lines.append(Line(start, None, line[:cut]))
                lines.append(Line(start + cut, record[0], line[cut:]))
                break
        else:
            lines.append(Line(start, None, line))
    return lines


def stored(db: Store, box: str, start: int = 0, stop: int = ENDLESS) -> Iterator[Line]:
    """The box's stored lines that begin in this range."""
    query = (
        "SELECT position, session, line FROM records"
        " WHERE box = ? AND position >= ? AND position < ? ORDER BY position"
    )
    return map(Line._make, db.tuples(query, box, start, stop))


def last_before(db: Store, box: str, position: int = ENDLESS, intact: bool = False) -> Line | None:
    query = (
        "SELECT position, session, line FROM records"
        " WHERE box = ? AND position < ? AND (session NOT NULL OR NOT ?) ORDER BY position DESC LIMIT 1"
    )
    return next(map(Line._make, db.tuples(query, box, position, intact).fetchall()), None)


def end_of(db: Store, box: str) -> int:
    last = last_before(db, box)
    return last.end if last else 0


def by_session(lines: Iterable[Line], session: int) -> Iterator[tuple[int, list[Line]]]:
    """Groups lines by game, and yields (session number, lines).

    `session` is the game that is in progress where the lines begin.
    """
    group: list[Line] = []
    damaged: list[Line] = []  # the next intact line decides which game these belong to
    for line in lines:
        if line.session is None:
            damaged.append(line)
            continue
        if line.session > session:
            earlier = [bad for bad in damaged if bad.end <= line.session]
            yield from _close(session, group, earlier)
            session, group = line.session, []
            damaged = [bad for bad in damaged if bad.end > line.session]
        group += [*damaged, line]
        damaged = []
    yield from _close(session, group, damaged)


def _close(session: int, group: list[Line], damaged: list[Line]) -> Iterator[tuple[int, list[Line]]]:
    """Yields a game's lines, with any damaged ones after it unless it was over or they start another."""
    last = records.decode(group[-1].data) if group and damaged else None
    has_ended = last is not None and last[1] == [records.END]
    own = next((at for at, line in enumerate(damaged) if has_ended or _looks_like_start(line)), len(damaged))
    if lines := group + damaged[:own]:
        yield session, lines
    if damaged[own:]:
        yield damaged[own].position, damaged[own:]


def _looks_like_start(line: Line) -> bool:
    number = b"%d " % line.position
    return line.data.startswith(number) or line.data[len(number) :].startswith(f"{records.START} ".encode())
