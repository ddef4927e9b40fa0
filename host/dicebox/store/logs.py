"""Stores the log that a sync fetched from a box, then scores, dates and assigns its new games."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicebox.common.errors import Problem
from dicebox.store import copies, dates, derived, game_pupils, log_lines
from dicebox.store.connection import Store, transaction
from dicebox.store.derived import Tally
from dicebox.store.log_lines import Line
from dicebox.store.timeline import DAY
from shared_rules import records

# Log bytes for each turn: a tested upper bound for two-player Division with one wrong try in five.
BYTES_PER_TURN = 70
_OVERLAP = 2048  # bytes that are fetched again, to see that the log is the one that the store has


class NewerRecords(Problem):
    def __init__(self) -> None:
        super().__init__("These games were saved by a newer dice box", "update dicebox to read them")


@dataclass(frozen=True)
class Visit:
    """What one sync found out about the games that a box holds under one id. See the table `syncs`."""

    box_id: str
    at: int
    since: int  # where the id's games begin
    first: int  # the position of the oldest of them that is still on the box
    log_end: int
    boot: int
    uptime: int
    chip: int | None = None
    of_copy: bool = False
    shared: bool = False  # another laptop has synced it
    by_file: bool = False  # it is a pupil's hand-in


@dataclass(frozen=True)
class Added:
    """What a sync added to the database."""

    box: str
    tally: Tally
    games: set[str]  # the ids of those that are new, or longer
    gap: bool  # the box had cleared records that this store never saw
    is_new_copy: bool

    @property
    def sessions(self) -> int:
        return len(self.games)


def fetch_from(db: Store, visit: Visit, confirmed: int) -> int:
    """Where to begin reading. `confirmed` is how far the box has been told that its log is stored."""
    earliest = next(log_lines.stored(db, visit.box_id), None)
    if not earliest or earliest.position > visit.first:
        return visit.first
    # Read after `earliest`, so that it has the box even if another sync has only just stored it.
    known_to = max(log_lines.end_of(db, box) for box in copies.family(db, visit.box_id))
    return max(visit.first, min(known_to, confirmed, visit.log_end) - _OVERLAP)


def may_have_confirmed(db: Store, box_ids: Sequence[str], confirmed: int) -> bool:
    """True if this laptop could be the one that last told the box how much of its log is stored."""
    query = "SELECT 1 FROM syncs WHERE box = ? AND log_end = ?"
    boxes = [box for box_id in box_ids for box in copies.family(db, box_id)]
    return not confirmed or any(db.value(query, box, confirmed) for box in boxes)


def add(db: Store, visit: Visit, position: int, data: bytes) -> Added:
    """Stores the log from `position` to its end, in one transaction. May raise `copies.NeedsWholeLog`."""
    lines = log_lines.split(position, data)
    if position > visit.first and lines and not lines[0].is_intact and len(lines[0].data) <= records.MAX_LINE:
        del lines[0]  # the fetch began in the middle of this line
    _refuse_newer_formats(lines)
    with transaction(db):
        placed = copies.place(db, visit.box_id, lines, is_whole_log=position == visit.first)
        box, new = placed.box, placed.added.get(placed.box, [])
        # An old file that comes again must not move the dates of its games.
        is_first_today = (bool(placed.added) or not visit.by_file) and _note_sync(db, box, visit)
        tally, games = Tally(), set()
        for holder, added in placed.added.items():
            tally = tally.plus(derived.derive(db, holder, added[0].position))
            keys = {f"{holder}-{line.session}" for line in added}
            games |= {key for key in keys if db.value("SELECT 1 FROM sessions WHERE id = ?", key)}
        dates.date_games(db, {*placed.added, box} if is_first_today else placed.added)
        if visit.shared:
            note_shared(db, {box, *placed.added})
        if visit.by_file:
            note_hands_in(db, {box, *placed.added})
        game_pupils.assign(db, placed.added)
        gap = bool(new) and not placed.is_new_copy and _follows_gap(db, box, visit, new[0])
        return Added(box, tally, games, gap, placed.is_new_copy)


def note_shared(db: Store, boxes: set[str]) -> None:
    """Notes that another laptop syncs these boxes too."""
    db.executemany("UPDATE boxes SET shared = 1 WHERE id = ?", [(box,) for box in boxes])


def note_hands_in(db: Store, boxes: set[str]) -> None:
    """Notes that these boxes are pupils' computers."""
    db.executemany("UPDATE boxes SET hands_in = 1 WHERE id = ? AND NOT hands_in", [(box,) for box in boxes])


def _refuse_newer_formats(lines: Sequence[Line]) -> None:
    for line in lines:
        if line.session == line.position and (record := records.decode(line.data)):
            try:
                records.read_start(record[1])
            except records.NewerFormat as error:
                raise NewerRecords from error
            except ValueError:
                continue  # stored anyway, to be scored after an update


def _follows_gap(db: Store, box: str, visit: Visit, line: Line) -> bool:
    before = log_lines.last_before(db, box, line.position)
    known_to = before.end if before else db.value("SELECT fork FROM boxes WHERE id = ?", box)
    return line.position > max(known_to, visit.since)


def _note_sync(db: Store, box: str, visit: Visit) -> bool:
    """Records the sync. Returns False if it only repeats one from the last 24 hours."""
    row = {
        "box": box,
        "log_end": visit.log_end,
        "first_at": visit.at,
        "last_at": visit.at,
        "boot": visit.log_end if visit.of_copy and not visit.by_file else visit.boot,
        "uptime": visit.uptime,
        "chip": visit.chip,
        "of_copy": visit.of_copy or visit.log_end < log_lines.end_of(db, box),
        "behind": dates.clock_is_behind(db),
    }
    repeated = db.execute(
        f"""UPDATE syncs SET last_at = max(last_at, :last_at) WHERE box = :box AND log_end = :log_end
            AND :first_at - first_at BETWEEN 0 AND {DAY - 1}
            AND (of_copy = :of_copy OR first_at = :first_at)""",
        row,
    )
    if not repeated.rowcount:
        db.insert("syncs", row)
    return not repeated.rowcount
