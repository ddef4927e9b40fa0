"""The rows of every export. Scripts rely on these columns: add to the end, and never rename."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timezone
from functools import lru_cache

from dicebox.classroom import classes, sessions, turn_dates
from dicebox.classroom.selection import Selection
from dicebox.classroom.sessions import Player, Session
from dicebox.classroom.turn_dates import When
from dicebox.reports import progress
from dicebox.reports.evidence import shows_skill
from dicebox.store.connection import Store
from shared_rules import notation, settings
from shared_rules.box_names import box_name
from shared_rules.games.practice import AGAIN

Cell = str | int | float | date | datetime | None
Row = tuple[Cell, ...]

_WHO = "session player game class pupil_number"
_WHEN = "date date_is not_before not_after state kind class_number box simulated"
_SCORE = "total won turns first_tries first_tries_right score_differs unreadable_records"
_TURN = (
    "turn dice move dividend divisor answer points best_move best_points"
    " tries first_try first_try_right mistake note score_differs"
)
_PUPIL = (
    "class pupil_number name on_list games first_tries first_tries_right accuracy commonest_mistake"
    " moves best_moves damult_tries damult_right card_dice_tries card_dice_right class_number simulated"
    " level mark"
)
_SKILL_COLUMNS = ("damult", "card-dice")


@dataclass(frozen=True)
class ExportSheet:
    name: str
    columns: list[str]
    rows: Iterable[Row]  # made as they are read


def scores(db: Store, selection: Selection) -> ExportSheet:
    return ExportSheet("Scores", f"{_WHO} {_SCORE} {_WHEN}".split(), _score_rows(db, selection))


def turns(db: Store, selection: Selection) -> ExportSheet:
    return ExportSheet("Turns", f"{_WHO} {_TURN} {_WHEN} step".split(), _turn_rows(db, selection))


def pupils(db: Store, selection: Selection) -> ExportSheet:
    return ExportSheet("Pupils", _PUPIL.split(), _pupil_rows(db, selection))


def _score_rows(db: Store, selection: Selection) -> Iterator[Row]:
    for session in sessions.stream(db, selection):
        parts = turn_dates.parts(db, session, selection)
        played = [turn for _, turns in parts for turn in turns]
        if all(session.players[turn.seat].kind == "box" for turn in played):
            continue  # it was left before anybody answered
        last_played = turn_dates.last_played(parts)
        for player in sessions.players(session, selection):
            own = [turn for turn in played if turn.seat == player.seat and turn.note != AGAIN]
            right = [turn.first_mistake is None for turn in own if shows_skill(turn.tries, turn.divisor)]
            last = last_played.get(player.seat, parts[-1][0])
            who, when = _about(session, player, session if last.day == session.day else last)
            differs = int(any(turn.differs for turn in own))
            yield (
                *(*who, player.total, int(player.won), len(own), len(right), sum(right)),
                *(differs, session.unreadable, *when),
            )


def _turn_rows(db: Store, selection: Selection) -> Iterator[Row]:
    for session in sessions.stream(db, selection):
        players = sessions.players(session, selection)
        dated = []
        for dates, turns in turn_dates.parts(db, session, selection):
            seats = {player.seat: _about(session, player, dates) for player in players}
            dated += [(turn, *seats[turn.seat]) for turn in turns if turn.seat in seats]
        for turn, who, when in sorted(dated, key=lambda row: row[0].number):
            right = int(turn.first_mistake is None) if turn.tries else None
            what = (
                *(turn.number, turn.dice or None, _move(turn.move), turn.dividend, turn.divisor),
                *(_answer(turn.answer), turn.points, _move(turn.best_move), turn.best_points),
                *(turn.tries, _answer(turn.first_answer), right, turn.first_mistake),
                *(turn.note or None, turn.differs),
            )
            yield (*who, *what, *when, turn.step)


def _pupil_rows(db: Store, selection: Selection) -> Iterator[Row]:
    wanted = [selection.school_class] if selection.school_class else classes.all_classes(db)
    for report in progress.of_classes(db, wanted, replace(selection, school_class=None)):
        for own in report.pupils:
            pupil, figures = own.pupil, own.figures
            rates = [figures.best_move, *(figures.by_skill[skill] for skill in _SKILL_COLUMNS)]
            yield (
                *(report.school_class.name, pupil.number, pupil.name, int(pupil.listed), figures.games),
                *(figures.accuracy.turns, figures.accuracy.right, figures.accuracy.percent),
                figures.mistakes[0].name if figures.mistakes else None,
                *(count for rate in rates for count in (rate.turns, rate.right)),
                *(report.school_class.box_number, int(report.simulated)),
                *(own.level.value if own.level else None, own.mark),
            )


def _about(session: Session, player: Player, when: When | Session) -> tuple[Row, Row]:
    """The player's values for the columns in _WHO and in _WHEN."""
    own = player.school_class
    span = [
        None if time is None or when.date_is == sessions.SET_BY_TEACHER else _local(time)
        for time in (when.not_before, when.not_after)
    ]
    return (
        (session.id, player.name, session.game, own.name if own else None, player.number),
        (
            *(when.day, when.date_is, *span, session.state, player.kind),
            *(own.box_number if own else session.class_number, box_name(session.box), int(session.simulated)),
        ),
    )


def _local(unix_time: int) -> datetime:
    """Local time with its UTC offset, which tells apart the hour that repeats when clocks go back."""
    return datetime.fromtimestamp(unix_time, timezone.utc).astimezone()


@lru_cache(maxsize=4096)
def _move(word: str | None) -> str | None:
    return word and notation.move(word, settings.DEFAULTS)


@lru_cache(maxsize=4096)
def _answer(word: str | None) -> str | None:
    if word and "/" in word and "+" not in word:
        word = "0+" + word  # Excel reads 1/6 as a date, but 0 1/6 as a fraction
    return word and notation.answer(word, settings.DEFAULTS)
