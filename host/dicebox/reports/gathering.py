"""Reads each game's turns, and gathers every pupil's answers and moves by date."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from dicebox.classroom import turn_dates
from dicebox.classroom.classes import Pupil
from dicebox.classroom.selection import EVERYTHING, Selection
from dicebox.classroom.sessions import Session, TurnRow
from dicebox.classroom.turn_dates import When
from dicebox.reports import choosing
from dicebox.reports.choosing import Choice
from dicebox.reports.evidence import PASSED, Answer, Rate, shows_skill
from dicebox.store.connection import Store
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
    parts = turn_dates.parts(db, session, days)
    for when, turns in parts:
        for seat, own in seats.items():
            _add_turns(own, session, when, [turn for turn in turns if turn.seat == seat])
    last_played = turn_dates.last_played(parts)
    for seat in last_played.keys() & seats.keys():
        seats[seat].games.append(last_played[seat])
    return last_played


def _add_turns(own: Gathered, session: Session, when: When, turns: list[TurnRow]) -> None:
    moves = [turn for turn in turns if turn.move and turn.note != AGAIN]
    if not moves:
        return
    game = session.listing
    own.dates.append(when)
    if game.best == "sought":
        best = sum(turn.move_points == turn.best_points for turn in moves)
        own.best_moves[game.skill].add(Rate(best, len(moves)))
    if every := choosing.turns_a_choice(session):
        ones = session.settings.get("ones", "yes")
        own.choices.setdefault(when, []).extend(
            choosing.choice(turn.dice, ones, turn.move_points == turn.best_points)
            for turn in moves
            if (turn.number - 1) % every == 0
        )
    answers = _answers(own.pupil, session, when, moves)
    if game.skill == DIVISION:
        own.answers.setdefault(when, []).extend(answers)
    else:
        own.other_answers[game.skill].setdefault(when, []).extend(not answer.mistake for answer in answers)


def _answers(pupil: Pupil, session: Session, when: When, turns: list[TurnRow]) -> Iterator[Answer]:
    is_quiz = session.game == "quiz"
    shared = when.day, session.id, session.settings["form"]
    for turn in turns:
        if is_quiz and turn.note == PASSED:
            turn = turn._replace(tries=1, first_answer="", first_mistake=PASSED)
        if shows_skill(turn.tries, turn.divisor):
            first_try = turn.dividend, turn.divisor, turn.first_answer, turn.first_mistake
            step = None if is_quiz else turn.step  # an Answer has one only in Practice
            yield Answer._make((pupil, *first_try, *shared, step, is_quiz, when, turn.run, turn.as_of))
