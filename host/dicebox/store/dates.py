"""Stores the dates of games and their turns, and detects a laptop clock that is set too early."""

from collections import defaultdict
from collections.abc import Iterable

from dicebox.store.connection import Store
from dicebox.store.log_lines import ENDLESS
from dicebox.store.parts import GameClocks, Splitter
from dicebox.store.timeline import DAY, IMPOSSIBLE_BEFORE, UNLIKELY_BEFORE, Reading, Sync, Timeline

_DAYS_A_FAST_CLOCK_LASTS = 2
_Times = tuple[int | None, int | None, int]  # not_before, not_after and at
_Row = tuple[object, ...]


def clock_is_behind(db: Store) -> bool:
    """True if this laptop's clock seems to be set too early.

    When stored syncs lie in the future, either the clock is slow now or it was fast then. It counts as slow
    if those syncs cover more than two days, plus the days on which it has synced while behind.
    """
    now = db.now()
    if now < UNLIKELY_BEFORE:
        latest = max(db.value("SELECT max(first_at) FROM syncs"), db.value("SELECT max(stamp) FROM sessions"))
        if now < IMPOSSIBLE_BEFORE or latest >= max(UNLIKELY_BEFORE, now + DAY):
            return True
    days = f"SELECT count(DISTINCT first_at / {DAY}) FROM syncs WHERE"
    ahead = db.value(f"{days} first_at > ?", now + DAY) - _DAYS_A_FAST_CLOCK_LASTS
    return ahead > 0 and ahead > db.value(f"{days} behind")


def are_current(db: Store) -> bool:
    """False if the laptop's clock has changed so much that the games must be dated again."""
    return bool(db.value("SELECT outlook = ? FROM derivation", _clock_state(db)))


def date_games(db: Store, changed: Iterable[str] = ()) -> None:
    """Dates the games of these boxes, or of all if `are_current` is false. Needs a transaction."""
    if not are_current(db):
        db.execute("UPDATE derivation SET outlook = ?", (_clock_state(db),))
        changed = db.column("SELECT id FROM boxes")
    now = None if clock_is_behind(db) else db.now()
    for box in changed:
        _date_box(db, box, now)


def take_new_doubts(db: Store, box: str | None = None) -> bool:
    """True if more times are disbelieved than the teacher has been told of. Marks them as told."""
    doubts = "coalesce((SELECT times FROM doubts WHERE box = id), 0)"
    scope = f"WHERE {'id = ?' if box else '? IS NULL'} AND doubts_told"  # so that one box is found by its key
    has_new = db.value(f"SELECT count(*) FROM boxes {scope} < {doubts}", box)
    db.execute(f"UPDATE boxes SET doubts_told = {doubts} {scope} != {doubts}", (box,))
    return bool(has_new) and not clock_is_behind(db)  # which has a warning of its own


def _clock_state(db: Store) -> str:
    """A summary that changes whenever the laptop's clock alone could change a game's date."""
    if clock_is_behind(db):
        return "behind"
    horizon = db.now() + DAY
    syncs = db.value("SELECT count(*) FROM syncs WHERE first_at > ?", horizon)
    games = db.value("SELECT count(*) FROM sessions WHERE stamp > ?", horizon)
    readings = db.value("SELECT count(*) FROM readings WHERE stamp > ?", horizon)
    return f"{syncs + games + readings} ahead"


def _date_box(db: Store, box: str, now: int | None) -> None:
    query = f"SELECT {', '.join(Sync._fields)} FROM syncs WHERE box = ? ORDER BY log_end, first_at"
    syncs = list(map(Sync._make, db.tuples(query, box)))
    games = _games(db, box)
    readings = sorted(reading for game in games for reading in (game.start, *game.readings))
    timeline = Timeline(syncs, readings, now + DAY if now else ENDLESS)
    splitter = Splitter(timeline, readings)
    latest = max(db.value("SELECT max(first_at) FROM syncs"), IMPOSSIBLE_BEFORE)

    def times(not_before: int | None, not_after: int | None, at: int | None = None) -> _Times:
        if not_after is None and now:
            not_after = max(now, (not_before or 0) + 1)  # it is stored, so it was played before now
        return not_before, not_after, at or not_after or latest

    starts: set[_Row] = set()
    parts: set[_Row] = set()
    for game in games:
        not_before, not_after, doubted = splitter.dates[game.start]
        own = [(game.id, position, *times(*rest)) for position, *rest in splitter.parts(game)]
        parts.update(own)
        starts.add((*times(not_before, not_after), doubted, max(part[-1] for part in own), game.id))
    _save(db, box, starts, parts)
    db.execute("INSERT OR REPLACE INTO doubts (box, times) VALUES (?, ?)", (box, timeline.doubts))


def _games(db: Store, box: str) -> list[GameClocks]:
    readings, damaged = defaultdict(list), defaultdict(list)
    query = "SELECT session, position, stamp, uptime FROM readings WHERE box = ? ORDER BY position"
    for key, position, stamp, uptime in db.tuples(query, box):
        if uptime is None:
            damaged[key].append(position)
        else:
            readings[key].append(Reading(position, stamp, uptime))
    query = """SELECT id, coalesce(first_turn, position), coalesce(last_turn, position),
        position, stamp, uptime FROM sessions WHERE box = ?"""
    return [
        GameClocks(key, Reading(*start), readings[key], damaged[key], first_turn, last_turn)
        for key, first_turn, last_turn, *start in db.tuples(query, box)
    ]


def _save(db: Store, box: str, starts: set[_Row], parts: set[_Row]) -> None:
    """Writes only the rows that have changed, which at most syncs are those of the new games."""
    dates = "not_before, not_after, at, doubted, last_at"
    stored = set(db.tuples(f"SELECT {dates}, id FROM sessions WHERE box = ?", box))
    db.executemany(f"UPDATE sessions SET ({dates}) = (?, ?, ?, ?, ?) WHERE id = ?", starts - stored)
    columns = ["session", "position", "not_before", "not_after", "at"]
    stored = set(db.tuples(f"SELECT {', '.join(columns)} FROM parts WHERE box = ?", box))
    db.executemany(
        "DELETE FROM parts WHERE session = ? AND position = ?", (row[:2] for row in stored - parts)
    )
    db.insert_many("parts", ["box", *columns], ((box, *row) for row in parts - stored))
