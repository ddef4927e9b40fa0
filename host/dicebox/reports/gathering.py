"""Reads each game's turns, and gathers every pupil's answers and moves by date."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from dicebox.classroom import turn_dates
from dicebox.classroom.classes import Pupil
from dicebox.classroom.selection import EVERYTHING, Selection
from dicebox.classroom.sessions import Session
from dicebox.classroom.turn_dates import PlainTurn, When
from dicebox.reports import choosing
from dicebox.reports.choosing import Choice
from dicebox.reports.evidence import PASSED, Answer, Rate, shows_skill
from dicebox.store.connection import Store
from dicebox.store.replay import UNFINISHED
from shared_rules.games import DIVISION
from shared_rules.games.practice import AGAIN


@dataclass
class Gathered:
    """What one pupil has done. The lists by date have yet to be put in one order: see ordering.py."""

    pupil: Pupil
    games: list[When] = field(default_factory=list)  # of their last turn in each
    dates: list[When] = field(default_factory=list)  # on which they made a move
    answers: dict[When, list[Answer]] = field(default_factory=dict)
    choices: dict[When, list[Choice]] = field(default_factory=dict)
    # These two are by skill. The first says which answers were right, in the games without division.
    other_answers: dict[str, dict[When, list[bool]]] = field(default_factory=lambda: defaultdict(dict))
    best_moves: dict[str, Rate] = field(default_factory=lambda: defaultdict(Rate))


def gather(
    db: Store, session: Session, seats: Mapping[int, Gathered], days: Selection = EVERYTHING
) -> dict[int, When]:
    """Adds the game's turns on those days to each seat's pupil. Returns as `turn_dates.last_played`."""
    settings = session.settings
    last_turns: dict[int, When] = {}
    finished: set[int] = set()
    for when, by_seat in turn_dates.parts_by_seat(db, session, days):
        for seat, turns in by_seat.items():
            last_turns[seat] = when
            if any(turn[2] != UNFINISHED for turn in turns):
                finished.add(seat)
            if seat in seats:
                _add_turns(seats[seat], session, settings, when, turns)
    for seat in finished & seats.keys():
        seats[seat].games.append(last_turns[seat])
    return {seat: last_turns[seat] for seat in finished}


def _add_turns(
    own: Gathered, session: Session, settings: dict[str, str], when: When, turns: list[PlainTurn]
) -> None:
    game = session.listing
    is_quiz = game.name == "quiz"
    ones = settings.get("ones", "yes")
    shared = when.day, session.id, settings["form"]
    every = choosing.turns_a_choice(session)
    moves, best_moves, choices, answers = 0, 0, [], []
    for turn in turns:
        _, number, note, dice, is_best, has_move, tries = turn[:7]
        dividend, divisor, given, mistake, step, run, as_of = turn[7:]
        if not has_move or note == AGAIN:
            continue
        moves += 1
        best_moves += is_best or 0
        if every and (number - 1) % every == 0:
            choices.append(choosing.choice(dice, ones, bool(is_best)))
        if is_quiz:
            step = None  # an Answer has one only in Practice
            if note == PASSED:
                tries, given, mistake = 1, "", PASSED
        if shows_skill(tries, divisor):
            fields = (own.pupil, dividend, divisor, given, mistake, *shared, step, is_quiz, when, run, as_of)
            answers.append(Answer._make(fields))
    if not moves:
        return
    own.dates.append(when)
    if game.best == "sought":
        own.best_moves[game.skill].add(Rate(best_moves, moves))
    if choices:
        own.choices.setdefault(when, []).extend(choices)
    if game.skill == DIVISION:
        own.answers.setdefault(when, []).extend(answers)
    else:
        own.other_answers[game.skill].setdefault(when, []).extend(not answer.mistake for answer in answers)
