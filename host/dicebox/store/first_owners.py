"""The last step of migration 3, which needs the derived tables: fixes each game with the children it had.

Until then a game's numbers were looked up whenever it was read, and an erase or a restore tied a game to
its children with edits that were not the teacher's.
"""

from collections import defaultdict

from dicebox.store import owners
from dicebox.store.connection import Store

FORMAT = 3
_TIES_TO = "FROM edits JOIN sessions ON sessions.id = session WHERE value = classes.id AND NOT by_teacher"


def fix(db: Store) -> None:
    _give_lifetimes(db)
    ties = _take_ties(db)
    by_number = "SELECT sessions.id, classes.id FROM sessions LEFT JOIN classes ON number = class_number"
    for session, class_id in db.execute(by_number).fetchall():
        if class_id := ties[session].get(None, class_id):
            owners.put(db, session, class_id, _seats(db, session, class_id, ties[session]))
    moves = db.execute("SELECT id, session, value FROM edits WHERE field = 'class'").fetchall()
    for edit, session, class_id in moves:
        seats = owners.to_json(_seats(db, session, class_id, ties[session]))
        db.execute("UPDATE edits SET seats = ? WHERE id = ?", (seats, edit))


def _give_lifetimes(db: Store) -> None:
    db.execute(
        f"""UPDATE classes SET box_number = (SELECT class_number {_TIES_TO}),
            ended_at = coalesce((SELECT max(edits.id) / 1000000 {_TIES_TO}), ?)
        WHERE name IS NULL""",
        (owners.moment(db),),
    )
    first_game = "SELECT min(at) FROM sessions WHERE class_number = box_number"
    db.execute(f"UPDATE classes SET began_at = coalesce(({first_game}), ?)", (db.now(),))


def _take_ties(db: Store) -> dict[str, dict[int | None, str]]:
    """Removes them all, and returns those in force: by session, then by seat, with the class under None."""
    ties: dict[str, dict[int | None, str]] = defaultdict(dict)
    latest = """SELECT session, seat, field, value, by_teacher, max(id) FROM edits
        WHERE field IN ('class', 'pupil') AND NOT undone GROUP BY session, seat, field"""
    for session, seat, field, value, by_teacher, _ in db.execute(latest).fetchall():
        if not by_teacher:
            ties[session][seat] = value
            overruled = "UPDATE edits SET undone = 1 WHERE session = ? AND seat IS ? AND field = ?"
            db.execute(overruled, (session, seat, field))
    db.execute("DELETE FROM edits WHERE NOT by_teacher")
    return ties


def _seats(db: Store, session: str, class_id: str, ties: dict[int | None, str]) -> owners.Seats:
    tied = {seat: pupil for seat, pupil in ties.items() if seat is not None}
    return {**owners.seats_in(db, session, class_id), **tied}
