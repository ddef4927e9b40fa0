"""Writes each game's date into the database, and detects a laptop clock that is set too early."""

from collections.abc import Iterable

from dicebox.store.connection import Store
from dicebox.store.lines import ENDLESS
from dicebox.store.timeline import DAY, IMPOSSIBLE_BEFORE, UNLIKELY_BEFORE, GameStart, Sync, Timeline

_DAYS_A_FAST_CLOCK_LASTS = 2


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
        changed = [box for (box,) in db.execute("SELECT id FROM boxes")]
    now = None if clock_is_behind(db) else db.now()
    for box in changed:
        _date_box(db, box, now)


def take_new_doubts(db: Store, box: str | None = None) -> bool:
    """True if more times are disbelieved than the teacher has been told of. Marks them as told."""
    doubts = "coalesce((SELECT times FROM doubts WHERE box = id), 0)"
    scope = "WHERE id = coalesce(?, id) AND doubts_told"
    has_new = db.value(f"SELECT count(*) FROM boxes {scope} < {doubts}", box)
    db.execute(f"UPDATE boxes SET doubts_told = {doubts} {scope} != {doubts}", (box,))
    return bool(has_new)


def _clock_state(db: Store) -> str:
    """A summary that changes whenever the laptop's clock alone could change a game's date."""
    if clock_is_behind(db):
        return "behind"
    horizon = db.now() + DAY
    syncs = db.value("SELECT count(*) FROM syncs WHERE first_at > ?", horizon)
    games = db.value("SELECT count(*) FROM sessions WHERE stamp > ?", horizon)
    return f"{syncs + games} ahead"


def _date_box(db: Store, box: str, now: int | None) -> None:
    query = f"SELECT {', '.join(Sync._fields)} FROM syncs WHERE box = ? ORDER BY log_end, first_at"
    syncs = list(map(Sync._make, db.tuples(query, box)))
    rows = db.tuples(
        "SELECT position, stamp, uptime, not_before, not_after, at, doubted FROM sessions"
        " WHERE box = ? ORDER BY position",
        box,
    )
    before = {GameStart(*row[:3]): row[3:] for row in rows}
    timeline = Timeline(syncs, list(before), now + DAY if now else ENDLESS)
    latest = db.value("SELECT max(first_at) FROM syncs")
    for game, was in before.items():
        not_before, not_after, doubted = timeline.date(game)
        if not_after is None and now:
            not_after = max(now, (not_before or 0) + 1)  # it is stored, so it was played before now
        dated = (not_before, not_after, not_after or max(latest, IMPOSSIBLE_BEFORE), doubted)
        if dated != was:
            db.execute(
                "UPDATE sessions SET not_before = ?, not_after = ?, at = ?, doubted = ? WHERE id = ?",
                (*dated, f"{box}-{game.position}"),
            )
    db.execute("INSERT OR REPLACE INTO doubts (box, times) VALUES (?, ?)", (box, timeline.doubts))
