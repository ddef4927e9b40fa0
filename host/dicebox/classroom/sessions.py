"""Loads games, players and turns, with pupils' names and the teacher's corrections applied.

A session is one game played on one box.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from dicebox.classroom import classes
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.selection import EVERYTHING, Selection, keys
from dicebox.common.errors import Problem
from dicebox.common.text import quoted
from dicebox.store import game_pupils
from dicebox.store.connection import Store
from shared_rules import games

EXACT = "exact"
BETWEEN_SYNCS = "between two syncs"
BEFORE_FIRST_SYNC = "before the first sync"
SET_BY_TEACHER = "set by the teacher"
NOT_KNOWN = "not known"


@dataclass(slots=True)
class Player:
    seat: int
    kind: str  # pupil, guest, or box
    name: str  # the pupil's, or else the label; unique within the session
    label: str  # as a box shows it in English
    school_class: SchoolClass | None  # the session's, unless moved to a pupil of another class
    number: int | None
    pupil: Pupil | None
    total: int
    won: bool
    left_out: bool
    waits: bool  # a pupil number was picked, but it is not known which child that was


@dataclass(slots=True)
class Session:
    id: str
    box: str
    game: str
    state: str  # finished, left, or open
    school_class: SchoolClass | None
    class_number: int | None  # None once its class is erased
    day: date  # the day it counts under: the latest that it can be, unless the teacher set one
    date_is: str  # one of the five above
    not_before: int | None  # Unix seconds, as the box and the syncs tell it
    not_after: int | None
    doubted: bool  # a clock that would have dated it was wrong
    simulated: bool
    unreadable: int
    left_out: bool
    settings_json: str
    players: list[Player]  # by seat
    token: str | None  # of the class list that the box offered
    last_day: date  # later than `day` if the game was carried on

    @property
    def settings(self) -> dict[str, str]:
        return dict(_decoded(self.settings_json))

    @property
    def listing(self) -> games.Listing:
        return games.listing(self.game)


class TurnRow(NamedTuple):
    """See `turns` in derived.sql."""

    number: int
    seat: int
    dice: str
    move: str | None
    dividend: int | None
    divisor: int | None
    tries: int
    first_answer: str | None
    first_mistake: str | None
    answer: str | None
    mistake: str | None
    points: int
    move_points: int | None
    best_move: str | None
    best_points: int
    differs: int
    note: str
    step: int | None
    run: int
    as_of: int | None
    position: int


_SESSIONS = """
    SELECT sessions.id, box, game, state, sessions.class_number, not_before, not_after, at, doubted,
        simulated, unreadable, settings, token, owners.class, seats,
        seat, kind, pupil_number, guest_number, total, won, last_at
    FROM sessions CROSS JOIN boxes ON boxes.id = box
        CROSS JOIN players ON players.session = sessions.id
        LEFT JOIN owners ON owners.session = sessions.id
    WHERE sessions.id IN ({}) ORDER BY sessions.id, seat"""
_TURNS = f"SELECT {', '.join(TurnRow._fields)} FROM turns WHERE session = ? ORDER BY number"
_EDITS = (
    "SELECT session, seat, field, value, seats FROM edits WHERE session IN ({}) AND NOT undone ORDER BY id"
)
_BATCH = 200
_Edits = dict[tuple[str, int | None], str | None]  # by field and seat
_decoded = lru_cache(json.loads)  # most games have the same settings


def select(db: Store, selection: Selection = EVERYTHING) -> list[Session]:
    """Oldest first. Games that the teacher left out are included, with `left_out` set."""
    return list(stream(db, selection))


def stream(db: Store, selection: Selection = EVERYTHING) -> Iterator[Session]:
    """As `select`, but in batches, so that a long export neither fills memory nor blocks a sync."""
    return read(db, keys(db, selection))


def read(db: Store, session_ids: list[str]) -> Iterator[Session]:
    reader = _SessionReader(db)
    for start in range(0, len(session_ids), _BATCH):
        yield from reader.read(session_ids[start : start + _BATCH])


def get(db: Store, session_id: str) -> Session:
    for session in read(db, [session_id]):
        return session
    raise Problem(
        f"There is no game {quoted(session_id)} on this laptop", "choose one from the list of games"
    )


def players(session: Session, selection: Selection = EVERYTHING) -> list[Player]:
    """The players who count in a report: those of the selected class who are not left out."""
    wanted = selection.school_class
    return [
        player
        for player in session.players
        if not (session.left_out or player.left_out) and (not wanted or player.school_class == wanted)
    ]


def player_label(kind: str, pupil_number: int | None, guest_number: int | None) -> str:
    if kind == "box":
        return "Box"
    return f"Guest {guest_number}" if kind == "guest" else f"Pupil {pupil_number}"


def turns(db: Store, session: Session) -> list[TurnRow]:
    return list(map(TurnRow._make, db.tuples(_TURNS, session.id)))


class _SessionReader:
    """Builds Session objects, looking up each game's class and pupils and applying corrections."""

    def __init__(self, db: Store) -> None:
        self.class_by_id = {found.id: found for found in classes.all_classes(db)}
        self.pupil_by_id = {
            pupil.id: pupil
            for school_class in self.class_by_id.values()
            for pupil in classes.pupils(db, school_class, leavers=True)
        }
        self.db = db

    def read(self, batch: list[str]) -> list[Session]:
        placeholders = ", ".join("?" * len(batch))
        edits: dict[str, _Edits] = defaultdict(dict)
        for session, seat, field, value, seats in self.db.tuples(_EDITS.format(placeholders), *batch):
            edits[session][field, seat] = value
            if seats:
                edits[session]["seats", None] = seats
        rows = self.db.tuples(_SESSIONS.format(placeholders), *batch)
        found = {key: self._session(list(seats), edits[key]) for key, seats in groupby(rows, itemgetter(0))}
        return [found[key] for key in batch if key in found]

    def _session(self, rows: list[Any], edits: _Edits) -> Session:
        key, box, game, state, number, not_before, not_after, at, doubted = rows[0][:9]
        simulated, unreadable, settings, token, class_id, seats = rows[0][9:15]
        class_id, pupils = _owners(class_id, seats, edits)
        school_class = self.class_by_id.get(class_id or "")
        if class_id:
            number = school_class.box_number if school_class else None
        if given := edits.get(("date", None)):
            day, date_is, doubted = date.fromisoformat(given), SET_BY_TEACHER, False
        else:
            day, date_is = date.fromtimestamp(at), how_well_dated(not_before, not_after)
        left_out = edits.get(("left_out", None)) == "yes"
        needs_no_question = left_out or ("dismissed", None) in edits or bool(class_id and not school_class)
        seated = [self._player(row[15:-1], school_class, pupils, edits, needs_no_question) for row in rows]
        if len({player.name for player in seated}) < len(seated):
            _tell_apart(seated)
        return Session(
            key,
            box,
            game,
            state,
            school_class,
            number,
            day,
            date_is,
            not_before,
            not_after,
            bool(doubted),
            bool(simulated),
            unreadable,
            left_out,
            settings,
            seated,
            token,
            day if given else date.fromtimestamp(rows[0][-1]),
        )

    def _player(
        self,
        row: Any,
        school_class: SchoolClass | None,
        pupils: game_pupils.Seats,
        edits: _Edits,
        needs_no_question: bool,
    ) -> Player:
        seat, kind, number, guest_number, total, won = row
        label = player_label(kind, number, guest_number)
        name = label
        is_given = ("pupil", seat) in edits
        pupil = self.pupil_by_id.get(edits.get(("pupil", seat), pupils.get(seat)) or "")
        if pupil:
            kind, number, name = "pupil", pupil.number, pupil.label
            school_class = self.class_by_id[pupil.class_id]
        elif is_given:
            kind, number, name = "guest", None, "Guest"
        left_out = edits.get(("left_out", seat)) == "yes"
        waits = kind == "pupil" and not (pupils.get(seat) or is_given or needs_no_question or left_out)
        waits = waits and ("dismissed", seat) not in edits
        return Player(seat, kind, name, label, school_class, number, pupil, total, bool(won), left_out, waits)


def _owners(class_id: str | None, seats: str | None, edits: _Edits) -> tuple[str | None, game_pupils.Seats]:
    """The game's class and each seat's pupil, after any move to another class."""
    pupils = game_pupils.from_json(seats or "{}")
    moved_to = edits.get(("class", None))
    if not moved_to:
        return class_id, pupils
    # A move made on a laptop that lacked a pupil leaves her seat empty. If we know her, she stays.
    known = pupils if moved_to == class_id else {}
    given = game_pupils.from_json(edits["seats", None] or "{}")
    return moved_to, {seat: pupil or known.get(seat) for seat, pupil in given.items()}


def how_well_dated(not_before: int | None, not_after: int | None) -> str:
    if not_after is None:
        return NOT_KNOWN
    if not_before == not_after:
        return EXACT
    return BETWEEN_SYNCS if not_before else BEFORE_FIRST_SYNC


def _tell_apart(seated: list[Player]) -> None:
    """Makes the players' names unique, by adding pupil numbers or else seats."""
    uses = Counter(player.name for player in seated)
    for player in seated:
        if uses[player.name] > 1 and player.number:
            player.name += f" ({player.number})"
    if len({player.name for player in seated}) < len(seated):
        for player in seated:
            player.name += f", seat {player.seat + 1}"
