"""The teacher's corrections to games. They are stored apart from the logs, so each Save can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from sqlite3 import Row

from dicebox.classroom import sessions
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.sessions import Player, Session
from dicebox.common.errors import Problem
from dicebox.common.text import some
from dicebox.store import game_pupils
from dicebox.store.connection import Store, transaction

_MICROSECONDS = 1_000_000


@dataclass(frozen=True)
class Edit:
    id: int  # to give to `undo`
    made_at: datetime
    what: str  # such as "Moved 3 games to 4A"


class Save:
    """A batch of corrections, which are undone together. One that would change nothing is not stored."""

    def __init__(self, db: Store) -> None:
        self._db = db
        # After every other edit, even if the clock was set back.
        self.id = self._next = max(db.microseconds(), db.value("SELECT max(id) FROM edits") + 1)
        self.changed: set[str] = set()  # the sessions
        self._reseated: set[str] = set()

    def move(self, session: Session, school_class: SchoolClass) -> None:
        if session.school_class != school_class:
            self.own(
                session.id, school_class.id, game_pupils.pupils_by_seat(self._db, session.id, school_class.id)
            )

    def own(self, session_id: str, class_id: str, seats: game_pupils.Seats) -> None:
        """Assigns the game to this class and these pupils."""
        self._add(session_id, None, "class", class_id, game_pupils.to_json(seats))

    def give(self, session: Session, seat: int, pupil: Pupil | None) -> None:
        """Gives one seat to a pupil of any class. None makes the player a guest."""
        player = _child_at(session, seat)
        if (player.pupil, player.kind) != (pupil, "pupil" if pupil else "guest"):
            self._add(session.id, seat, "pupil", pupil.id if pupil else None)

    def give_all(self, games: list[Session], from_id: str, pupil: Pupil | None) -> None:
        """Gives one child's seat in each of these games to another. Games without that child are skipped."""
        seats = [
            (game, player.seat)
            for game in games
            for player in game.players
            if player.pupil and player.pupil.id == from_id
        ]
        if not seats:
            raise Problem(
                "That pupil played in none of these games, so nothing was changed", "tick their games"
            )
        for game, seat in seats:
            self.give(game, seat, pupil)

    def dismiss(self, session: Session, seat: int | None = None) -> None:
        """Stops a game, or one seat of it, from waiting: it belongs to nobody on this laptop."""
        self._add(session.id, seat, "dismissed", "yes")

    def set_date(self, session: Session, day: date) -> None:
        if not date(2000, 1, 1) <= day <= date.fromtimestamp(self._db.now()):
            raise Problem(f"A game cannot have been played on {day}", "choose today or a day not long past")
        if (session.day, session.date_is) != (day, sessions.SET_BY_TEACHER):
            self._add(session.id, None, "date", day.isoformat())

    def leave_out(self, session: Session, seat: int | None = None, out: bool = True) -> None:
        """Takes a session, or one player of it, out of every report and export; or puts it back."""
        if out != (session if seat is None else _child_at(session, seat)).left_out:
            self._add(session.id, seat, "left_out", "yes" if out else "no")

    def check(self) -> None:
        _refuse_two_seats(self._db, self._reseated)

    def _add(
        self, session: str, seat: int | None, field: str, value: str | None, seats: str | None = None
    ) -> None:
        where = {"id": self._next, "batch": self.id, "session": session, "seat": seat}
        self._db.insert(
            "edits", {**where, "field": field, "value": value, "seats": seats, "by_teacher": True}
        )
        self._next += 1
        self.changed.add(session)
        if field in ("class", "pupil"):
            self._reseated.add(session)


@contextmanager
def saving(db: Store) -> Iterator[Save]:
    """One Save, in a transaction. If it would give a pupil two seats in a game, nothing is stored."""
    with transaction(db):
        save = Save(db)
        yield save
        save.check()


def undo(db: Store, edit: int) -> bool:
    """Undoes the Save that the edit was part of. False if there is none to undo."""
    scope = "batch = (SELECT batch FROM edits WHERE id = CAST(? AS INTEGER)) AND NOT undone"
    with transaction(db):
        reseated = db.column(
            f"SELECT session FROM edits WHERE {scope} AND field IN ('class', 'pupil')", str(edit)
        )
        undone = db.execute(f"UPDATE edits SET undone = 1 WHERE {scope}", (str(edit),)).rowcount
        _refuse_two_seats(db, reseated)
    return bool(undone)


def _refuse_two_seats(db: Store, session_ids: Iterable[str]) -> None:
    for session in sessions.read(db, list(session_ids)):
        pupils = [player.pupil for player in session.players if player.pupil]
        for pupil in pupils:
            if pupils.count(pupil) > 1:
                raise Problem(
                    f"{pupil.label} would have two seats in the game of {session.day.day} {session.day:%b}, "
                    "so nothing was changed",
                    "give the other seat to somebody else first, or to a guest",
                )


def history(db: Store, session: str | None = None, most: int = 50) -> list[Edit]:
    """What can be undone, newest first."""
    where = "" if session is None else "AND session = :session"
    batches = db.execute(
        f"SELECT DISTINCT batch FROM edits WHERE NOT undone {where} ORDER BY batch DESC LIMIT :most",
        {"session": session, "most": most},
    ).fetchall()
    return [
        Edit(batch, datetime.fromtimestamp(batch // _MICROSECONDS), _describe(db, batch))
        for (batch,) in batches
    ]


def _child_at(session: Session, seat: int) -> Player:
    for player in session.players:
        if player.seat == seat and player.kind != "box":
            return player
    raise Problem("No child played in that seat", "choose one of the game's pupils or guests")


def _describe(db: Store, batch: int) -> str:
    rows = db.execute(
        """SELECT session, field, value, kind, pupil_number, guest_number, classes.name AS class,
            coalesce(pupils.name, 'Pupil ' || pupils.number) AS pupil
        FROM edits LEFT JOIN players USING (session, seat)
            LEFT JOIN classes ON classes.id = value LEFT JOIN pupils ON pupils.id = value
        WHERE batch = ? ORDER BY edits.id""",
        (batch,),
    )
    games = defaultdict(set)
    for row in rows:
        games[_describe_one(row)].add(row["session"])
    return some(
        [f"{change} ({len(keys):,} games)" if len(keys) > 1 else change for change, keys in games.items()], 4
    )


def _describe_one(row: Row) -> str:
    player = row["kind"], row["pupil_number"], row["guest_number"]
    who = f"{sessions.player_label(*player)} " if row["kind"] else ""
    if row["field"] == "class":
        return f"Moved to {row['class'] or 'a class that is now erased'}"
    if row["field"] == "pupil":
        return f"Gave the turns of {who}to {row['pupil'] or 'a guest'}"
    if row["field"] == "date":
        return f"Dated {row['value']}"
    if row["field"] == "dismissed":
        return f"Gave {who}to nobody"
    return f"Left {who}out" if row["value"] == "yes" else f"Put {who}back in"
