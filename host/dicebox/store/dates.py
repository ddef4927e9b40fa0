"""Judges the laptop's own clock, and keeps every session's date in step with the evidence."""

from collections.abc import Iterable

from dicebox.store.connection import Store
from dicebox.store.lines import ENDLESS
from dicebox.store.timeline import DAY, IMPOSSIBLE_BEFORE, UNLIKELY_BEFORE, Begun, Sync, Timeline

_DAYS_A_FAST_CLOCK_LASTS = 2


def clock_is_behind(db: Store) -> bool:
    """With syncs that lie in the future, either the clock is slow now or it was fast then.

    It is slow if they cover more days than a slip would, and more than it has since spent behind them.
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
    return bool(db.value("SELECT outlook = ? FROM derivation", _outlook(db)))


def settle(db: Store, changed: Iterable[str] = ()) -> None:
    """Dates the games of these boxes, or of all if the clock is now judged otherwise. Needs a transaction."""
    if not are_current(db):
        db.execute("UPDATE derivation SET outlook = ?", (_outlook(db),))
        changed = [box for (box,) in db.execute("SELECT id FROM boxes")]
    now = None if clock_is_behind(db) else db.now()
    for box in changed:
        _date_games(db, box, now)


def take_new_doubts(db: Store, box: str | None = None) -> bool:
    """Whether more times are disbelieved than the teacher has heard of. They now count as heard of."""
    doubts = "coalesce((SELECT times FROM doubts WHERE box = id), 0)"
    scope = "WHERE id = coalesce(?, id) AND doubts_told"
    has_new = db.value(f"SELECT count(*) FROM boxes {scope} < {doubts}", box)
    db.execute(f"UPDATE boxes SET doubts_told = {doubts} {scope} != {doubts}", (box,))
    return bool(has_new)


def _outlook(db: Store) -> str:
    """Changes whenever the laptop's clock alone could change a date."""
    if clock_is_behind(db):
        return "behind"
    horizon = db.now() + DAY
    syncs = db.value("SELECT count(*) FROM syncs WHERE first_at > ?", horizon)
    games = db.value("SELECT count(*) FROM sessions WHERE stamp > ?", horizon)
    return f"{syncs + games} ahead"


def _date_games(db: Store, box: str, now: int | None) -> None:
    query = f"SELECT {', '.join(Sync._fields)} FROM syncs WHERE box = ? ORDER BY log_end, first_at"
    syncs = list(map(Sync._make, db.tuples(query, box)))
    rows = db.tuples(
        "SELECT position, stamp, uptime, not_before, not_after, at, doubted FROM sessions"
        " WHERE box = ? ORDER BY position",
        box,
    )
    before = {Begun(*row[:3]): row[3:] for row in rows}
    timeline = Timeline(syncs, list(before), now + DAY if now else ENDLESS)
    latest = db.value("SELECT max(first_at) FROM syncs")
    for game, was in before.items():
        not_before, not_after, doubted = timeline.date(game)
        if not_after is None and now:
            not_after = max(now, (not_before or 0) + 1)  # it is here, so it has been played
        dated = (not_before, not_after, not_after or max(latest, IMPOSSIBLE_BEFORE), doubted)
        if dated != was:
            db.execute(
                "UPDATE sessions SET not_before = ?, not_after = ?, at = ?, doubted = ? WHERE id = ?",
                (*dated, f"{box}-{game.position}"),
            )
    db.execute("INSERT OR REPLACE INTO doubts (box, times) VALUES (?, ?)", (box, timeline.doubts))
