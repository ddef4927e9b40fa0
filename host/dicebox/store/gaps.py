"""Remembers which pupils' computers have games that have not come in.

A code holds only the end of a log, and a cut hand-in holds none of it, but each says how long the log is.
That is noted until all of the log up to there is stored. Every function that writes needs a transaction.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicebox.store import copies, game_pupils
from dicebox.store.connection import Store
from shared_rules.box_names import box_name


class Gap(NamedTuple):
    box: str
    who: str  # by name, such as "Ann Ash (4A)"
    by_number: str  # such as "pupil 7 (4A)", for where no name may be shown


def note(db: Store, box_id: str, log_end: int, token: str, numbers: Sequence[str]) -> None:
    row = (box_id, log_end, token, " ".join(numbers))
    db.execute("INSERT OR IGNORE INTO gaps (box, log_end, token, numbers) VALUES (?, ?, ?, ?)", row)


def close_filled(db: Store, box_id: str) -> None:
    ends = db.tuples("SELECT log_end FROM gaps WHERE box = ? AND NOT given_up", box_id).fetchall()
    if not ends:
        return
    given_up_to = db.value("SELECT max(log_end) FROM gaps WHERE box = ? AND given_up", box_id)
    query = """SELECT session, max(position + length(line)) FROM records
        WHERE box = ? AND session >= ? GROUP BY session"""
    games = [game for box in copies.family(db, box_id) for game in db.tuples(query, box, given_up_to)]
    reached = {given_up_to}  # the positions up to which no game is missing
    for start, end in sorted(games):
        if start in reached:
            reached.add(end)
    filled = [(box_id, end) for (end,) in ends if end in reached or end < given_up_to]
    db.executemany("DELETE FROM gaps WHERE box = ? AND log_end = ?", filled)


def is_noted(db: Store, box_id: str, log_end: int) -> bool:
    return bool(
        db.value("SELECT 1 FROM gaps WHERE box = ? AND log_end = ? AND NOT given_up", box_id, log_end)
    )


def give_up(db: Store, box_id: str) -> None:
    db.execute("UPDATE gaps SET given_up = 1 WHERE box = ?", (box_id,))


def join(db: Store, theirs: Store) -> None:
    """Adds a backup's gaps, after its records. Either side's records may fill the other's gaps."""
    db.executemany(
        "INSERT INTO gaps VALUES (?, ?, ?, ?, ?) ON CONFLICT (box, log_end)"
        " DO UPDATE SET given_up = 1 WHERE excluded.given_up",
        theirs.tuples("SELECT box, log_end, token, numbers, given_up FROM gaps"),
    )
    for box_id in db.column("SELECT DISTINCT box FROM gaps"):
        close_filled(db, box_id)


def unfilled(db: Store) -> list[Gap]:
    """For each computer, whoever handed in last, as their file has all its games. Not of a finished class."""
    query = """SELECT box, token, numbers, max(log_end) FROM gaps
        LEFT JOIN lists USING (token) LEFT JOIN classes ON classes.id = class
        WHERE NOT given_up AND classes.ended_at IS NULL AND (class IS NULL OR name NOT NULL) GROUP BY box"""
    rows = db.tuples(query).fetchall()
    return [describe(db, box_id, token, numbers.split()) for box_id, token, numbers, _ in rows]


def describe(db: Store, box_id: str, token: str, numbers: Sequence[str]) -> Gap:
    query = "SELECT id, label, pupils FROM lists JOIN classes ON id = class WHERE token = ?"
    class_id, label, listed = db.execute(query, (token,)).fetchone() or (None, "", "{}")
    name_of = dict(db.tuples("SELECT id, name FROM pupils WHERE class = ?", class_id))
    names = {str(number): name_of.get(pupil) for number, pupil in game_pupils.from_json(listed).items()}

    def either(known: Mapping[str, str | None]) -> str:
        pupils = " or ".join(known.get(number) or f"pupil {number}" for number in numbers)
        who = pupils or f"the guest on {box_name(box_id)}"
        return f"{who} ({label})" if label else who

    return Gap(box_id, either(names), either({}))
