"""Reads a class's or a pupil's turns, and adds them up into the figures that the report shows."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any

from dicebox.classroom import classes, sessions, turn_dates
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.selection import Selection, keys
from dicebox.classroom.sessions import Session, TurnRow
from dicebox.classroom.turn_dates import Parts, When
from dicebox.reports import choosing, earned_steps, judgement
from dicebox.reports.choosing import Choice, Choosing
from dicebox.reports.evidence import PASSED, Answer, Quiz, Rate, different, quizzes, shows_skill
from dicebox.reports.growth import IMPROVED, SLIPPED, Growth, growth_of
from dicebox.reports.judgement import LOOK_BACK, Mended, Need
from dicebox.reports.levels import Level
from dicebox.reports.ordering import Ordering
from dicebox.store.connection import Store
from shared_rules.answers import OTHER
from shared_rules.class_steps import TOP_STEP
from shared_rules.games import DIVISION, GAMES
from shared_rules.games.practice import AGAIN

_QUIZ = "quiz"
_first_try: Callable[[TurnRow], tuple[int, int, str, str | None]] = attrgetter(
    "dividend", "divisor", "first_answer", "first_mistake"
)


@dataclass(frozen=True)
class Mistake:
    name: str  # one of shared_rules.answers.MISTAKES
    times: int  # out of accuracy.turns
    pupils: int
    examples: list[Answer]  # the latest three that differ


@dataclass
class Figures:
    """One pupil's or one class's totals.

    Accuracy is the share of first tries that were right in Division and All-Play. It leaves out answers that
    the box did not mark, and dividing by 1.
    """

    games: int = 0  # in which the pupil, or a player of the class, finished a turn
    last_played: When | None = None
    answers: list[Answer] = field(default_factory=list)  # one pupil's, in any game; oldest first
    by_skill: dict[str, Rate] = field(default_factory=lambda: defaultdict(Rate))  # first tries right
    best_moves: dict[str, Rate] = field(default_factory=lambda: defaultdict(Rate))  # by skill
    wrong: list[Answer] = field(default_factory=list)  # oldest first
    mistakes: list[Mistake] = field(default_factory=list)  # commonest first, but `other` last

    def count_game(self, when: When) -> None:
        self.games += 1
        self.last_played = max(when, self.last_played or when, key=_recency)

    @property
    def last_day(self) -> date | None:
        return self.last_played.day if self.last_played else None

    @property
    def accuracy(self) -> Rate:
        return self.by_skill[DIVISION]

    @property
    def best_move(self) -> Rate:
        return self.best_moves[DIVISION]

    @property
    def other_skills(self) -> dict[str, Rate]:
        """In the order of the table of games."""
        return {game.skill: self.by_skill[game.skill] for game in GAMES if game.skill not in ("", DIVISION)}


def _lists() -> dict[When, list[Any]]:
    return defaultdict(list)


@dataclass
class _Gathered:
    """One pupil's figures, and what has yet to be put in order, by date."""

    figures: Figures = field(default_factory=Figures)
    dates: list[When] = field(default_factory=list)
    answers: dict[When, list[Answer]] = field(default_factory=_lists)
    choices: dict[When, list[Choice]] = field(default_factory=_lists)
    other_answers: dict[str, dict[When, list[bool]]] = field(default_factory=lambda: defaultdict(_lists))


@dataclass(frozen=True)
class PupilProgress:
    pupil: Pupil
    figures: Figures
    needs: list[Need]  # the one to teach first comes first
    all_mended: list[Mended]
    growth: Growth
    choosing: Choosing
    expected_step: int

    @property
    def level(self) -> Level | None:
        return self.growth.now

    @property
    def mark(self) -> int | None:
        return self.level.mark(self.expected_step) if self.level else None

    @property
    def is_behind(self) -> bool:
        return bool(self.level and self.level.is_behind(self.expected_step))

    @property
    def mended(self) -> list[Mended]:
        """Lately. Trouble in general is left out if the pupil is already said to have improved."""
        said_already = DIVISION if self.growth.trend == IMPROVED else None
        return [old for old in self.all_mended if old.is_recent and old.need.subject != said_already]

    @cached_property
    def strengths(self) -> list[str]:
        """Why the pupil is ready for more: keys of `teaching.MORE`. Empty for one who needs help."""
        level = self.level
        if not level or level.value < self.expected_step or self.needs or self.growth.trend == SLIPPED:
            return []
        reasons = [choosing.BEST] if self.choosing.way == choosing.BEST else []
        if level.value >= min(self.expected_step + 1, TOP_STEP):
            reasons.append("high-step")
        if not reasons and level.needs_harder_questions:
            reasons.append("all-right")
        return reasons

    @cached_property
    def step(self) -> int | None:
        """The one that they have earned in Practice."""
        reached = earned_steps.reached(self.figures.answers, self.pupil.step_choices)
        return reached[0] if reached else None

    @property
    def quizzes(self) -> list[Quiz]:
        return quizzes(self.figures.answers)


@dataclass(frozen=True)
class ClassProgress:
    school_class: SchoolClass
    figures: Figures
    pupils: list[PupilProgress]  # by number: all on the list, and leavers who played
    guest_days: list[date]  # of each game that had a guest
    loosely_dated: int  # games known only to be no later than the day that they count under
    simulated: bool


def played_last(db: Store) -> SchoolClass | None:
    """The active class that played most recently, or a finished one if none is active."""

    def when(school_class: SchoolClass) -> tuple[bool, list[tuple[date, int]]]:
        newest = sessions.read(db, keys(db, Selection(school_class), newest=1))
        return not school_class.is_finished, [(each.last_day, each.not_after or 0) for each in newest]

    return max(classes.all_classes(db), key=when, default=None)


def of_class(
    db: Store,
    school_class: SchoolClass,
    first_day: date | None = None,
    last_day: date | None = None,
) -> ClassProgress:
    return of_classes(db, [school_class], Selection(None, None, first_day, last_day))[0]


def of_pupil(
    db: Store, pupil: Pupil, first_day: date | None = None, last_day: date | None = None
) -> PupilProgress:
    own, days = _Gathered(), Selection(None, None, first_day, last_day)
    for session in sessions.stream(db, days):
        if seats := {each.seat: (pupil, own) for each in sessions.players(session) if each.pupil == pupil}:
            _count(session, turn_dates.parts(db, session, days), seats)
    return _conclude(pupil, own, classes.with_id(db, pupil.class_id).expected_step)


def of_classes(db: Store, wanted: list[SchoolClass], selection: Selection) -> list[ClassProgress]:
    played = defaultdict(list)
    for session in sessions.stream(db, selection):
        for school_class in {player.school_class for player in sessions.players(session)}:
            played[school_class].append(session)
    return [_of_class(db, school_class, played[school_class], selection) for school_class in wanted]


def _of_class(db: Store, school_class: SchoolClass, played: list[Session], days: Selection) -> ClassProgress:
    everyone = classes.pupils(db, school_class, leavers=True)
    own = {pupil.id: _Gathered() for pupil in everyone}
    whole, guest_days, loosely_dated, simulated = Figures(), [], 0, False
    selection = Selection(school_class)
    for session in played:
        simulated |= session.simulated
        if not session.listing.scores:
            continue
        parts = turn_dates.parts(db, session, days)
        last_played = turn_dates.last_played(parts)
        counted = sessions.players(session, selection)
        people = [each for each in counted if each.seat in last_played and each.kind != "box"]
        if people:
            when = max((last_played[each.seat] for each in people), key=_recency)
            whole.count_game(when)
            loosely_dated += when.may_be_earlier
            if any(each.kind == "guest" for each in people):
                guest_days.append(when.day)
        seats = {each.seat: (each.pupil, own[each.pupil.id]) for each in counted if each.pupil}
        _count(session, parts, seats)
    pupils = [
        _conclude(pupil, own.pop(pupil.id), school_class.expected_step)
        for pupil in everyone
        if pupil.listed or own[pupil.id].figures.games
    ]
    for each in pupils:
        _add(whole, each.figures)
    _finish(whole)
    return ClassProgress(school_class, whole, pupils, guest_days, loosely_dated, simulated)


def latest_answers(db: Store, school_class: SchoolClass) -> dict[Pupil, list[Answer]]:
    """For each pupil on the list, all their Practice and Quizzes, and enough of their latest other answers."""
    found = {pupil: _Gathered() for pupil in classes.pupils(db, school_class)}
    selection = Selection(school_class)
    # By whole days, as the order of one day's games may be only that in which the boxes were plugged in.
    for _, games in groupby(sessions.read(db, keys(db, selection)[::-1]), lambda game: game.last_day):
        too_few = {pupil for pupil, own in found.items() if sum(map(len, own.answers.values())) < LOOK_BACK}
        for session in games:
            seats = {
                each.seat: (each.pupil, found[each.pupil])
                for each in sessions.players(session, selection)
                if each.pupil
                and each.pupil in found
                and session.listing.skill == DIVISION
                and (each.pupil in too_few or not session.listing.graded)
            }
            if seats:
                _count(session, turn_dates.parts(db, session), seats)
    return {pupil: Ordering(own.dates).mixed(own.answers) for pupil, own in found.items()}


def _recency(when: When) -> tuple[date, bool]:
    return when.day, not when.may_be_earlier


def _count(session: Session, parts: Parts, seats: dict[int, tuple[Pupil, _Gathered]]) -> None:
    """Adds one game's turns to what is gathered for the pupil in each seat."""
    last_played, settings = turn_dates.last_played(parts), session.settings
    for seat, (pupil, own) in seats.items():
        if seat in last_played:
            own.figures.count_game(last_played[seat])
        for when, turns in parts:
            if moves := [turn for turn in turns if turn.seat == seat and turn.move and turn.note != AGAIN]:
                own.dates.append(when)
                _count_moves(session, settings.get("ones", "yes"), when, moves, own)
                _count_answers(session, settings["form"], when, moves, pupil, own)


def _count_moves(session: Session, ones: str, when: When, turns: list[TurnRow], own: _Gathered) -> None:
    game = session.listing
    if game.best == "sought":
        own.figures.best_moves[game.skill].count_all([turn.move_points == turn.best_points for turn in turns])
    if every := choosing.turns_a_choice(session):
        own.choices[when] += [
            choosing.choice(turn.dice, ones, turn.move_points == turn.best_points)
            for turn in turns
            if (turn.number - 1) % every == 0
        ]


def _count_answers(
    session: Session, form: str, when: When, turns: list[TurnRow], pupil: Pupil, own: _Gathered
) -> None:
    game = session.listing
    if game.name == _QUIZ:
        own.answers[when] += [_quiz_answer(turn, pupil, session, form, when) for turn in turns]
        return
    turns = [turn for turn in turns if shows_skill(turn.tries, turn.divisor)]
    rights = [not turn.first_mistake for turn in turns]
    if game.graded:
        own.figures.by_skill[game.skill].count_all(rights)
    if game.skill != DIVISION:
        own.other_answers[game.skill][when] += rights
        return
    shared = when.day, session.id, form
    own.answers[when] += [
        Answer(pupil, *_first_try(turn), *shared, turn.step, False, when, turn.run, turn.as_of)
        for turn in turns
    ]


def _quiz_answer(turn: TurnRow, pupil: Pupil, session: Session, form: str, when: When) -> Answer:
    dividend, divisor, given, mistake = _first_try(turn)
    if turn.note == PASSED:
        given, mistake = "", PASSED
    return Answer(
        pupil, dividend, divisor, given, mistake, when.day, session.id, form, is_quiz=True, when=when
    )


def _add(whole: Figures, part: Figures) -> None:
    for name in ("by_skill", "best_moves"):
        totals = getattr(whole, name)
        for key, rate in getattr(part, name).items():
            totals[key].right += rate.right
            totals[key].turns += rate.turns
    whole.wrong += part.wrong


def _finish(figures: Figures) -> None:
    figures.wrong.sort(key=lambda example: example.day)
    by_name = defaultdict(list)
    for example in reversed(figures.wrong):
        by_name[str(example.mistake)].append(example)
    figures.mistakes = [
        Mistake(name, len(found), len({example.pupil.id for example in found}), different(found, 3))
        for name, found in by_name.items()
    ]
    figures.mistakes.sort(key=lambda mistake: (mistake.name == OTHER, -mistake.times))


def _conclude(pupil: Pupil, own: _Gathered, expected_step: int) -> PupilProgress:
    figures, ordering = own.figures, Ordering(own.dates)
    figures.answers = ordering.mixed(own.answers)
    figures.wrong = [answer for answer in judgement.in_games(figures.answers) if answer.mistake]
    _finish(figures)
    verdict = judgement.judge(figures.answers, ordering.other_orders(own.answers))
    growth = growth_of(figures.answers, ordering.other_orders(own.answers))
    needs = list(verdict.needs)
    for skill in figures.other_skills:
        needs += judgement.skill_need(skill, ordering.mixed(own.other_answers[skill]))
    chooses = choosing.of(reversed(ordering.mixed(own.choices)))
    return PupilProgress(pupil, figures, needs, verdict.mended, growth, chooses, expected_step)
