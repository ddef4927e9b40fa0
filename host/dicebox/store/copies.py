"""Stores a box's log lines, and tells apart boxes that share an id because their flash was copied.

Such boxes have logs that are the same up to some position, the fork, and differ after it. The first to be
synced is stored under the id itself. The others are stored as `ID.2`, `ID.3` and so on, from their fork
onwards, so the shared part is stored once. Damaged lines are never used to compare two logs.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from dicebox.store import log_lines
from dicebox.store.connection import Store
from dicebox.store.log_lines import Line
from shared_rules import records


class NeedsWholeLog(Exception):
    """The fetched tail of a log is not enough to tell which copy it is. Fetch the whole log."""


@dataclass
class Placed:
    """Which box a log turned out to be, and which of its lines were new."""

    box: str
    is_new_copy: bool = False
    added: dict[str, list[Line]] = field(default_factory=dict)  # by box: lines before a fork go to the parent


@dataclass(frozen=True)
class _Comparison:
    box: str
    fork: int
    agrees_to: int  # the end of the last record that both have, or 0
    differs_at: int | None


def family(db: Store, box_id: str) -> list[str]:
    """The stored ids of the boxes that report this id."""
    return db.column("SELECT id FROM boxes WHERE id = ? OR id GLOB ?", box_id, box_id + ".*")


def index(db: Store, box: str) -> None:
    """Notes a copy's first intact line in the table `copies`. Call this when the box has new lines."""
    box_id, _, number = box.partition(".")
    if number and (first := next((line for line in log_lines.stored(db, box) if line.is_intact), None)):
        row = (box, box_id, int(number), first.position, first.data)
        db.execute("INSERT OR REPLACE INTO copies VALUES (?, ?, ?, ?, ?)", row)


def id_of(box: str) -> str:
    """The id that the box itself reports: `ID` for `ID.2`."""
    return box.partition(".")[0]


def inherited(db: Store, box: str, start: int = 0, stop: int = log_lines.ENDLESS) -> list[Line]:
    """The lines in this range that a copy shares with the boxes that it was copied from."""
    fork, parent = db.execute("SELECT fork, parent FROM boxes WHERE id = ?", (box,)).fetchone()
    if not parent or start >= fork:
        return []
    stop = min(stop, fork)
    return [*inherited(db, parent, start, stop), *log_lines.stored(db, parent, start, stop)]


def holder(db: Store, box: str, position: int) -> str:
    """The box under which this position of the log of `box` is stored: itself, or a parent."""
    fork, parent = db.execute("SELECT fork, parent FROM boxes WHERE id = ?", (box,)).fetchone()
    return holder(db, parent, position) if parent and position < fork else box


def place(db: Store, box_id: str, lines: Sequence[Line], is_whole_log: bool = True) -> Placed:
    """Finds the box that these lines belong to, and stores the new ones. Needs a transaction.

    `is_whole_log` says that they are the box's whole log. If not, this may raise `NeedsWholeLog`.
    """
    db.execute("INSERT OR IGNORE INTO boxes (id, firmware, room) VALUES (?, '', 0)", (box_id,))
    if not lines:
        return Placed(box_id)
    comparisons = _compare_with_family(db, box_id, lines)
    best = max(comparisons, key=lambda found: (found.agrees_to, found.differs_at is None))
    if not is_whole_log and not (best.agrees_to and best.differs_at is None):
        raise NeedsWholeLog
    box, fork = best.box, best.fork
    if best.differs_at is not None:
        fork = best.agrees_to or lines[0].position
        box = _add_copy(db, box_id, fork, best.box if best.agrees_to else None)
    shared = _index(lines, fork)
    added = place(db, box_id, lines[:shared]).added if shared else {}
    own = _without_games_stored_elsewhere(db, box, lines[shared:])
    if own and (new := _store(db, box, own)):
        added[box] = new
    return Placed(box, box != best.box, added)


def _compare_with_family(db: Store, box_id: str, lines: Sequence[Line]) -> Iterator[_Comparison]:
    compared: dict[str | None, _Comparison] = {}
    for box in [box_id, *_possible_copies(db, box_id, lines)]:
        fork, parent = db.execute("SELECT fork, parent FROM boxes WHERE id = ?", (box,)).fetchone()
        parent_result = compared.get(parent)
        has_diverged = parent and (
            not parent_result or (parent_result.differs_at is not None and parent_result.differs_at < fork)
        )
        if fork <= lines[-1].position and not has_diverged:
            agrees_to, differs_at = _compare(db, box, lines, _index(lines, fork))
            shared = min(fork, parent_result.agrees_to) if parent_result else 0
            compared[box] = _Comparison(box, fork, agrees_to or shared, differs_at)
            yield compared[box]


def _possible_copies(db: Store, box_id: str, lines: Sequence[Line]) -> list[str]:
    """Parents first. It leaves out each copy whose first line differs from an intact one of these."""
    if not db.value("SELECT 1 FROM copies WHERE family = ?", box_id):
        return []
    query = "SELECT number, box FROM copies WHERE family = ? AND"
    found: set[tuple[int, str]] = set()
    unknown_from = 0  # since the last intact line
    for line in lines:
        if not line.is_intact:
            continue
        if unknown_from < line.position:
            found.update(
                db.tuples(f"{query} position >= ? AND position < ?", box_id, unknown_from, line.position)
            )
        found.update(db.tuples(f"{query} position = ? AND line = ?", box_id, line.position, line.data))
        unknown_from = line.end
    return [box for _, box in sorted(found)]


def _compare(db: Store, box: str, lines: Sequence[Line], first: int) -> tuple[int, int | None]:
    """Returns where the last matching line ends, and the position of the first that differs, if any."""
    ours = (line for line in _stored_over(db, box, lines[first].position) if line.is_intact)
    next_stored = next(ours, None)
    skipped_end = agrees_to = 0
    for line in islice(lines, first, None):
        while next_stored and next_stored.position < line.position:
            skipped_end = max(skipped_end, next_stored.end)
            next_stored = next(ours, None)
        if line == next_stored:
            agrees_to = line.end
        elif line.is_intact and (
            skipped_end > line.position or (next_stored and next_stored.position < line.end)
        ):
            return agrees_to, line.position
    return agrees_to, None


def _add_copy(db: Store, box_id: str, fork: int, parent: str | None) -> str:
    highest = db.value("SELECT max(number) FROM copies WHERE family = ?", box_id) or 1
    names = (f"{box_id}.{number}" for number in count(highest + 1))
    box = next(name for name in names if not db.value("SELECT 1 FROM boxes WHERE id = ?", name))
    db.insert("boxes", {"id": box, "firmware": "", "room": 0, "fork": fork, "parent": parent})
    return box


def _without_games_stored_elsewhere(db: Store, box: str, lines: Sequence[Line]) -> Sequence[Line]:
    """A piece of a log that overlapped nothing may have gone to the wrong copy. Its games stay there."""
    if not db.value("SELECT 1 FROM boxes WHERE id = ?", id_of(box) + ".2"):
        return lines
    games = log_lines.by_session(lines, 0)
    return [line for _, game in games if not _is_stored_elsewhere(db, box, game) for line in game]


def _is_stored_elsewhere(db: Store, box: str, game: list[Line]) -> bool:
    """Only for a game with a time, as two copies could otherwise play the same one by chance."""
    try:
        _, event = records.decode(game[0].data) or (0, [])
        time = records.read_start(event).time
    except ValueError:
        return False
    start, end = game[0].position, game[-1].end
    query = "SELECT box FROM sessions WHERE stamp = ? AND position = ? AND box != ?"
    return any(
        id_of(other) == id_of(box) and list(log_lines.stored(db, other, start, end)) == game
        for other in db.column(query, time, start, box)
    )


def _store(db: Store, box: str, lines: Sequence[Line]) -> list[Line]:
    """Stores and returns the new lines.

    An intact line replaces damaged ones at the same position. Of a damaged line, only the bytes that are not
    yet stored are added.
    """
    ours = list(_stored_over(db, box, lines[0].position, lines[-1].end))
    known = set(ours)
    unknown = [line for line in lines if line not in known]
    intact = [line for line in unknown if line.is_intact]
    replaced = {old for line in intact for old in _overlapping(ours, line) if not old.is_intact}
    db.executemany(
        "DELETE FROM records WHERE box = ? AND position = ?", ((box, old.position) for old in replaced)
    )
    ours = [line for line in ours if line not in replaced]
    new = []
    for line in unknown:
        start = max((old.end for old in _overlapping(ours, line)), default=line.position)
        if start == line.position:
            new.append(line)
        elif start < line.end:
            new.append(Line(start, None, line.data[start - line.position :]))
    db.insert_many("records", ["box", "position", "session", "line"], ((box, *line) for line in new))
    return new


def _stored_over(db: Store, box: str, start: int, stop: int = log_lines.ENDLESS) -> Iterator[Line]:
    """The stored lines in this range, beginning with any that `start` falls inside."""
    before = log_lines.last_before(db, box, start)
    return log_lines.stored(db, box, before.position if before else start, stop)


def _overlapping(lines: Sequence[Line], line: Line) -> list[Line]:
    near = lines[max(0, _index(lines, line.position) - 1) : _index(lines, line.end)]
    return [other for other in near if other.end > line.position]


def _index(lines: Sequence[Line], position: int) -> int:
    return bisect_left(lines, (position,))
