"""Builds the derived tables (sessions, players and turns) by replaying the records through the rules."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dicebox.common import files, long_tasks, paths
from dicebox.store import copies, dates, log_lines, replay
from dicebox.store.connection import Store
from dicebox.store.log_lines import Line
from dicebox.store.replay import Played
from shared_rules import games, match, settings
from shared_rules.games.division import Division

_SCHEMA = Path(__file__).with_name("derived.sql")
TABLES = re.findall(r"CREATE TABLE (\w+)", _SCHEMA.read_text(encoding="utf-8"))
_DERIVING_MODULES = ("copies", "dates", "derived", "log_lines", "parts", "replay", "timeline")
# `__init__` holds the version, which changes with every release.
_RULES_THAT_DERIVE_NOTHING = (
    "__init__",
    "box_names",
    "class_lists",
    "library",
    "old_classes",
    "typed_answers",
    "wire",
    "working",
)
_TURN_COLUMNS = (
    "session number seat dice move dividend divisor tries first_answer first_mistake answer mistake"
    " points move_points best_move best_points differs note step run as_of position"
)


@dataclass(frozen=True)
class Tally:
    """Counts of what some records hold."""

    turns: int = 0
    differing: int = 0  # turns where the box's score differs from the rules' score
    damaged: int = 0  # records that cannot be read, or that the rules cannot use

    def plus(self, other: "Tally", sign: int = 1) -> "Tally":
        return Tally(*(getattr(self, name) + sign * amount for name, amount in vars(other).items()))


def is_current(db: Store) -> bool:
    return _tables_are_current(db) and dates.are_current(db)


def records_to_score(db: Store) -> int:
    """How many records `bring_up_to_date` would have to score."""
    if "records" not in db.table_names() or _tables_are_current(db):
        return 0
    return db.value("SELECT count(*) FROM records")


def bring_up_to_date(db: Store) -> None:
    """Call this inside a transaction, like every function here that writes."""
    if not _tables_are_current(db):
        rebuild(db)
    dates.date_games(db)


def rebuild(db: Store) -> None:
    """Drops the derived tables, and rebuilds them from all the records."""
    for table in TABLES:
        db.execute(f"DROP TABLE IF EXISTS {table}")
    db.run_script(_SCHEMA)
    db.insert("derivation", {"rules": _fingerprint(), "outlook": ""})
    for box in db.column("SELECT id FROM boxes"):
        derive(db, box)
    dates.date_games(db)


def derive(db: Store, box: str, since: int = 0) -> Tally:
    """Scores the box's records from position `since`, and returns what they added. The caller dates them."""
    copies.index(db, box)
    previous = log_lines.last_before(db, box, since, intact=True)
    first = (previous.session or 0) if previous else 0  # the game that is in progress at `since`
    before = _tally(db, box, first)
    resumed = _resumable(db, box, first, since)
    _delete_from(db, box, first + bool(resumed))
    for session, lines in log_lines.by_session(log_lines.stored(db, box, since if resumed else first), first):
        try:
            if resumed and session == first:
                resumed.play(lines)
                _add_play(db, box, session, resumed, lines)
            else:
                _derive_session(db, box, session, lines)
        except replay.Newer:
            _delete_from(db, box, session)
            db.insert("unscored", {"box": box, "position": session, "newer": True, "records": len(lines)})
        long_tasks.advance(len(lines))
    return _tally(db, box, first).plus(before, -1)


def newer_games(db: Store, box: str | None = None) -> int:
    """How many games come from newer firmware, and so cannot be scored by this version."""
    return db.value("SELECT count(*) FROM unscored WHERE newer AND box = coalesce(?, box)", box)


def source_files() -> list[Path]:
    """The code that decides what the derived tables hold. When any of it changes, they are rebuilt."""
    store = _SCHEMA.parent
    rules = set(paths.SHARED_RULES.rglob("*.py"))
    rules -= {paths.SHARED_RULES / f"{name}.py" for name in _RULES_THAT_DERIVE_NOTHING}
    modules = [store / f"{name}.py" for name in _DERIVING_MODULES]
    return [*rules, *modules, *store.rglob("*.sql")]  # a migration may change what the tables are made from


@cache
def _fingerprint() -> str:
    return files.hash_of(source_files())


def _tables_are_current(db: Store) -> bool:
    """Whether the derived tables all exist, and were made by the same code as this."""
    if not db.table_names() >= set(TABLES):
        return False
    return bool(db.value("SELECT rules = ? FROM derivation", _fingerprint()))


def _tally(db: Store, box: str, first: int) -> Tally:
    scope = "WHERE box = ? AND position >= ?"
    sums = db.execute(
        f"SELECT total(turn_count), total(differing), total(unreadable) FROM sessions {scope}", (box, first)
    )
    turns, differing, unreadable = map(int, sums.fetchone())
    unscored = db.value(f"SELECT sum(records) FROM unscored {scope} AND NOT newer", box, first)
    return Tally(turns, differing, unreadable + unscored)


def _resumable(db: Store, box: str, session: int, since: int) -> Played | None:
    """A run of quick rolls can be any length, so scoring resumes where it stopped, without a replay."""
    if db.value("SELECT played_to = ? FROM sessions WHERE id = ?", since, f"{box}-{session}"):
        for start in log_lines.stored(db, box, session, session + 1):
            played = replay.begin(start.data)
            if played and played.game.INDEPENDENT:
                return played
    return None


def _delete_from(db: Store, box: str, first: int) -> None:
    scope = "WHERE box = ? AND position >= ?"
    for table in ("turns", "players", "readings", "parts"):
        db.execute(f"DELETE FROM {table} WHERE session IN (SELECT id FROM sessions {scope})", (box, first))
    for table in ("sessions", "unscored"):
        db.execute(f"DELETE FROM {table} {scope}", (box, first))


def _derive_session(db: Store, box: str, session: int, own: list[Line]) -> None:
    # If this box's flash was copied from another in mid-game, the first turns are stored under that box.
    shared = copies.inherited(db, box, session) if session < own[0].position else []
    start, *rest = shared + own
    if start.position > session:
        return  # the box deleted the start of this game before this laptop synced it
    if not (played := replay.begin(start.data)):
        db.insert("unscored", {"box": box, "position": session, "newer": False, "records": len(own)})
        return
    if shared:
        played.play(shared[1:])
        played, rest = Played(played.start, played.game), own
    played.play(rest)
    played.finish()
    if played.turns or not shared:
        _add_session(db, box, session, played)
        _add_play(db, box, session, played, own)


def _add_session(db: Store, box: str, position: int, played: Played) -> None:
    key, start = f"{box}-{position}", played.start
    options = {name: value for name, value in start.options.items() if name not in settings.HARDWARE}
    token = options.pop(settings.LIST, None)
    row = {"id": key, "box": box, "position": position, "game": start.game, "state": "open"}
    row |= {"class_number": int(options["class"]), "settings": json.dumps(options), "rolls": ""}
    row |= {"token": token, "stamp": start.time, "uptime": start.uptime}
    db.insert("sessions", row | dict.fromkeys(("turn_count", "differing", "unreadable", "played_to"), 0))
    for seat, player in enumerate(start.players):
        kind = {match.GUEST: "guest", match.BOX: "box"}.get(player, "pupil")
        who = {
            "kind": kind,
            "pupil_number": int(player) if kind == "pupil" else None,
            "guest_number": start.players[: seat + 1].count(player) if kind == "guest" else None,
        }
        db.insert("players", {"session": key, "seat": seat, **who, "total": 0, "won": False})


def _add_play(db: Store, box: str, position: int, played: Played, lines: list[Line]) -> None:
    key = f"{box}-{position}"
    game, turns = played.game, played.turns
    first_number = db.value("SELECT turn_count FROM sessions WHERE id = ?", key) + 1
    db.execute(
        """UPDATE sessions SET state = :state, rolls = rolls || :rolls, turn_count = turn_count + :turns,
            differing = differing + :differing, unreadable = unreadable + :unreadable, played_to = :played_to,
            first_turn = coalesce(first_turn, :first_turn), last_turn = coalesce(:last_turn, last_turn)
        WHERE id = :id""",
        {
            "id": key,
            "state": _state(played),
            "rolls": "".join(played.rolls),
            "turns": len(turns),
            "differing": sum(turn.differs for turn in turns),
            "unreadable": played.unreadable,
            "played_to": lines[-1].end if lines[-1].is_intact else 0,
            "first_turn": min(played.positions, default=None),
            "last_turn": max(played.positions, default=None),
        },
    )
    db.executemany(
        "UPDATE players SET total = total + ?, won = ? WHERE session = ? AND seat = ?",
        ((total, seat in game.winners, key, seat) for seat, total in enumerate(game.totals)),
    )
    numbered = enumerate(zip(turns, played.positions, strict=True), first_number)
    rows = ((key, number, *_turn_columns(turn), at) for number, (turn, at) in numbered)
    db.insert_many("turns", _TURN_COLUMNS.split(), rows)
    readings = [*played.readings, *((at, None, None) for at in played.damaged_at)]
    columns = ["box", "session", "position", "stamp", "uptime"]
    db.insert_many("readings", columns, ((box, key, *reading) for reading in readings))


def _state(played: Played) -> str:
    if played.game.is_over() or not games.listing(played.start.game).scores:
        return "finished"
    return "left" if played.left else "open"


def _turn_columns(turn: match.Turn) -> tuple[object, ...]:
    move = turn.move
    return (
        turn.seat,
        " ".join(map(str, turn.dice)),
        move and move.word,
        *((move.dividend, move.divisor) if isinstance(move, Division) else (None, None)),
        len(turn.tries),
        *((*turn.tries[0], *turn.tries[-1]) if turn.tries else (None,) * 4),
        turn.points,
        move and turn.best and move.points,
        turn.best and turn.best.word,
        turn.best_points,
        turn.differs,
        turn.note,
        turn.step,
        turn.run,
        turn.as_of,
    )
