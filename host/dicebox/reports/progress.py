"""Turns what a class's pupils have done into the figures and findings that the report shows."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from dicebox.classroom import classes, sessions
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.selection import Selection, keys
from dicebox.classroom.sessions import Session
from dicebox.classroom.turn_dates import When
from dicebox.reports import choosing, earned_steps, judgement
from dicebox.reports.choosing import Choosing
from dicebox.reports.evidence import Answer, Quiz, Rate, different, quizzes
from dicebox.reports.gathering import Gathered, gather
from dicebox.reports.growth import IMPROVED, SLIPPED, Growth, growth_of
from dicebox.reports.judgement import LOOK_BACK, Mended, Need
from dicebox.reports.levels import Level
from dicebox.reports.ordering import Ordering
from dicebox.store.connection import Store
from shared_rules.answers import OTHER
from shared_rules.class_steps import TOP_STEP
from shared_rules.games import DIVISION, GAMES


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
        return not school_class.is_finished, [(game.last_day, game.not_after or 0) for game in newest]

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
    own, days = Gathered(pupil), Selection(None, None, first_day, last_day)
    for session in sessions.stream(db, days):
        if seats := {player.seat: own for player in sessions.players(session) if player.pupil == pupil}:
            gather(db, session, seats, days)
    return _conclude(own, classes.with_id(db, pupil.class_id).expected_step)


def of_classes(db: Store, wanted: list[SchoolClass], selection: Selection) -> list[ClassProgress]:
    played = defaultdict(list)
    for session in sessions.stream(db, selection):
        for school_class in {player.school_class for player in sessions.players(session)}:
            played[school_class].append(session)
    return [_of_class(db, school_class, played[school_class], selection) for school_class in wanted]


def _of_class(db: Store, school_class: SchoolClass, played: list[Session], days: Selection) -> ClassProgress:
    gathered = {pupil.id: Gathered(pupil) for pupil in classes.pupils(db, school_class, leavers=True)}
    games, guest_days, selection = [], [], Selection(school_class)
    for session in played:
        if not session.listing.scores:
            continue
        counted = sessions.players(session, selection)
        seats = {player.seat: gathered[player.pupil.id] for player in counted if player.pupil}
        last_played = gather(db, session, seats, days)
        people = [player for player in counted if player.seat in last_played and player.kind != "box"]
        if when := _latest({last_played[player.seat] for player in people}):
            games.append(when)
            if any(player.kind == "guest" for player in people):
                guest_days.append(when.day)
    pupils = [
        _conclude(own, school_class.expected_step)
        for own in gathered.values()
        if own.pupil.listed or own.games
    ]
    whole = Figures(len(games), _latest(games))
    for own in pupils:
        _add(whole, own.figures)
    _finish(whole)
    loosely_dated = sum(when.may_be_earlier for when in games)
    simulated = any(session.simulated for session in played)
    return ClassProgress(school_class, whole, pupils, guest_days, loosely_dated, simulated)


def latest_answers(db: Store, school_class: SchoolClass) -> dict[Pupil, list[Answer]]:
    """For each pupil on the list, all their Practice and Quizzes, and enough of their other answers."""
    gathered = {pupil: Gathered(pupil) for pupil in classes.pupils(db, school_class)}
    selection = Selection(school_class)
    # By whole days, as the order of one day's games may be only that in which the boxes were plugged in.
    for _, games in groupby(sessions.read(db, keys(db, selection)[::-1]), lambda game: game.last_day):
        too_few = {
            pupil for pupil, own in gathered.items() if sum(map(len, own.answers.values())) < LOOK_BACK
        }
        for session in games:
            wanted = too_few if session.listing.graded else gathered
            seats = {
                player.seat: gathered[player.pupil]
                for player in sessions.players(session, selection)
                if player.pupil and player.pupil in wanted
            }
            if seats and session.listing.skill == DIVISION:
                gather(db, session, seats)
    return {pupil: Ordering(own.dates).mixed(own.answers) for pupil, own in gathered.items()}


def _latest(dates: Collection[When]) -> When | None:
    """Of those on the last day, one that is certainly on it comes first."""
    last_day = max((when.day for when in dates), default=None)
    return min(
        (when for when in dates if when.day == last_day), key=attrgetter("may_be_earlier"), default=None
    )


def _add(whole: Figures, part: Figures) -> None:
    for skill, rate in part.by_skill.items():
        whole.by_skill[skill].add(rate)
    for skill, rate in part.best_moves.items():
        whole.best_moves[skill].add(rate)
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


def _conclude(own: Gathered, expected_step: int) -> PupilProgress:
    ordering = Ordering(own.dates)
    answers = ordering.mixed(own.answers)
    figures = Figures(len(own.games), _latest(own.games), answers, best_moves=own.best_moves)
    graded = judgement.in_games(answers)
    figures.wrong = [answer for answer in graded if answer.mistake]
    figures.by_skill[DIVISION] = Rate(len(graded) - len(figures.wrong), len(graded))
    _finish(figures)
    verdict = judgement.judge(answers, ordering.other_orders(own.answers))
    growth = growth_of(answers, ordering.other_orders(own.answers))
    needs = list(verdict.needs)
    for skill in figures.other_skills:
        rights = ordering.mixed(own.other_answers[skill])
        figures.by_skill[skill] = Rate(sum(rights), len(rights))
        needs += judgement.skill_need(skill, rights)
    chooses = choosing.of(reversed(ordering.mixed(own.choices)))
    return PupilProgress(own.pupil, figures, needs, verdict.mended, growth, chooses, expected_step)
