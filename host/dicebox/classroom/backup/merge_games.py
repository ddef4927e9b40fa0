"""Copies from a backup who played each game, and the teacher's corrections."""

from dataclasses import dataclass

from dicebox.classroom import edits, sessions
from dicebox.classroom.backup.merge_people import People
from dicebox.classroom.sessions import Session
from dicebox.store import game_pupils
from dicebox.store.connection import Store

_CORRECTED = "SELECT session FROM edits WHERE field IN ('class', 'pupil') AND NOT undone"


@dataclass(frozen=True)
class Dispute:
    """A game that the backup and this laptop assign to different pupils."""

    here: Session
    there: Session


class Games:
    """Needs a transaction. `renamed` is the result of `join_logs`."""

    def __init__(self, db: Store, theirs: Store, people: People, renamed: dict[str, str]) -> None:
        self._db, self._theirs, self._people, self._renamed = db, theirs, people, renamed
        self.corrections = 0
        self._on_both: list[str] = []  # the backup's ids of games that are assigned differently here

    def join(self, is_own: bool) -> None:
        """`is_own` says that the backup is the teacher's own, as it is taken to be on an empty laptop.

        Only then is "give these games to nobody" copied. From a colleague it means just "not my pupils".
        """
        for row in self._theirs.execute("SELECT session, class, seats FROM owners").fetchall():
            self._join_owners(*row)
        batches = {
            row["batch"]
            for row in self._theirs.execute(
                "SELECT * FROM edits WHERE ? OR field != 'dismissed'", (is_own,)
            ).fetchall()
            if self._join_edit(dict(row))
        }
        self.corrections = len(batches)

    def disputes(self) -> list[Dispute]:
        """Leaves out games that a teacher has corrected, as the latest correction decides those."""
        corrected = set(self._db.column(_CORRECTED))
        keys = [key for key in self._on_both if self._our_key(key) not in corrected]
        here = {game.id: game for game in sessions.read(self._db, list(map(self._our_key, keys)))}
        pairs = [(here.get(self._our_key(there.id)), there) for there in sessions.read(self._theirs, keys)]
        return [Dispute(game, there) for game, there in pairs if game and self._differ(game, there)]

    def take_theirs(self, disputes: list[Dispute]) -> None:
        """Resolves the disputes in the backup's favour, as a correction that can be undone."""
        with edits.saving(self._db) as save:
            for dispute in disputes:
                owner = dispute.there.school_class
                assert owner
                seats = {seat: self._people.ours[key] for seat, key in _pupils(dispute.there).items()}
                save.own(dispute.here.id, self._people.ours[owner.id], dict(seats))

    def _our_key(self, key: str) -> str:
        return self._renamed.get(key, key)

    def _join_owners(self, their_key: str, their_class: str | None, their_seats: str) -> None:
        key, class_id = self._our_key(their_key), self._people.ours.get(their_class or "")
        seats = self._people.our_seats(their_seats)
        here = self._db.execute("SELECT class, seats FROM owners WHERE session = ?", (key,)).fetchone()
        if not here or (class_id and not here["class"]):
            game_pupils.save(self._db, key, class_id, seats)
        elif class_id:
            ours = game_pupils.from_json(here["seats"])
            if class_id == here["class"] and all(ours[seat] in (None, seats.get(seat)) for seat in ours):
                game_pupils.save(self._db, key, class_id, seats)  # theirs may know a seat that ours does not
            else:
                self._on_both.append(their_key)

    def _join_edit(self, edit: dict[str, object]) -> bool:
        """Copies one correction. Returns True if it is new here and has not been undone."""
        db, value = self._db, edit["value"]
        if db.value("SELECT 1 FROM edits WHERE id = ?", edit["id"]):
            db.execute("UPDATE edits SET undone = 1 WHERE id = :id AND undone < :undone", edit)
            return False
        edit |= {
            "session": self._our_key(str(edit["session"])),
            "value": self._people.ours.get(str(value), value),
        }
        if edit["seats"]:
            edit["seats"] = game_pupils.to_json(self._people.our_seats(str(edit["seats"])))
        db.insert("edits", edit)
        return not edit["undone"]

    def _differ(self, here: Session, there: Session) -> bool:
        ours = _pupils(here)
        return bool(here.school_class) and any(
            seat in ours and ours[seat] != self._people.ours[key] for seat, key in _pupils(there).items()
        )


def _pupils(session: Session) -> dict[int, str]:
    return {player.seat: player.pupil.id for player in session.players if player.pupil}
