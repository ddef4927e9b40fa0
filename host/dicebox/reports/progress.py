"""What the turns say about a class and each pupil. Every figure carries the number of turns it rests on."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from dicebox.classroom import classes, sessions
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.classroom.selection import Selection
from dicebox.classroom.sessions import Session
from dicebox.store.connection import Store
from shared_rules.answers import OTHER
from shared_rules.games import DIVISION, GAMES

ENOUGH = 10  # turns; no conclusion is drawn from fewer
STRUGGLING = 70  # per cent of first tries right
HABIT_TIMES, HABIT_SHARE = 4, 0.15  # a mistake made this often, and on this share of turns, is no slip
BEYOND_LUCK = 3.5  # standard errors; high, as every pupil has many divisors to be unlucky with

_MOVES = """SELECT seat, move_points = best_points, tries, dividend, divisor, first_answer, first_mistake
    FROM turns WHERE session = ? AND move IS NOT NULL ORDER BY number"""


def shows_skill(tries: int, divisor: int | None) -> bool:
    """The box marked the answer, and it was not a division by 1."""
    return tries > 0 and divisor != 1


@dataclass(slots=True)
class Rate:
    right: int = 0
    turns: int = 0

    @property
    def percent(self) -> int | None:
        """Rounded half up; None with no turns."""
        return (200 * self.right + self.turns) // (2 * self.turns) if self.turns else None

    @property
    def enough(self) -> bool:
        return self.turns >= ENOUGH

    def count(self, right: bool) -> None:
        self.right += right
        self.turns += 1

    def is_below(self, percent: float) -> bool:
        return self.enough and (self.percent or 0) < percent


class Example(NamedTuple):
    """A wrong first try. `answer` is as in the records; shared_rules.notation writes it out."""

    pupil: Pupil
    dividend: int
    divisor: int
    answer: str
    mistake: str
    day: date
    session: str


@dataclass(frozen=True)
class Mistake:
    name: str  # one of shared_rules.answers.MISTAKES
    times: int  # out of accuracy.turns
    pupils: int
    examples: list[Example]  # the latest three that differ


@dataclass
class Figures:
    """Accuracy is first tries right in the games that divide, less unmarked answers and dividing by 1."""

    games: int = 0
    practised: int = 0  # answers in a game that is not graded
    by_skill: dict[str, Rate] = field(default_factory=lambda: defaultdict(Rate))  # first tries right
    best_moves: dict[str, Rate] = field(default_factory=lambda: defaultdict(Rate))  # by skill, where sought
    by_week: dict[date, Rate] = field(default_factory=lambda: defaultdict(Rate))  # by Monday, in order
    by_divisor: dict[int, Rate] = field(default_factory=lambda: defaultdict(Rate))  # in order
    wrong: list[Example] = field(default_factory=list)  # oldest first
    mistakes: list[Mistake] = field(default_factory=list)  # commonest first, but `other` last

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
class Need:
    """`wrong` of `turns` went wrong in this way."""

    topic: str  # mistake, divisor, or a skill from the table of games: division is that with no clear pattern
    wrong: int
    turns: int
    mistake: Mistake | None = None
    divisor: int | None = None


@dataclass(frozen=True)
class PupilProgress:
    pupil: Pupil
    figures: Figures
    needs: list[Need]  # the one to teach first comes first


@dataclass(frozen=True)
class ClassProgress:
    school_class: SchoolClass
    figures: Figures
    pupils: list[PupilProgress]  # by number: all on the list, and leavers who played
    needing_help: list[PupilProgress]  # greatest need first; no leavers
    loosely_dated: int  # games known only to be no later than the day that they count under
    simulated: bool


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
    figures = Figures()
    for session in sessions.stream(db, Selection(None, None, first_day, last_day)):
        if seats := {
            each.seat: (pupil, figures) for each in sessions.players(session) if each.pupil == pupil
        }:
            _count(db, session, seats)
    return _conclude(pupil, figures)


def of_classes(db: Store, wanted: list[SchoolClass], selection: Selection) -> list[ClassProgress]:
    played = defaultdict(list)
    for session in sessions.stream(db, selection):
        for school_class in {player.school_class for player in sessions.players(session)}:
            played[school_class].append(session)
    return [_of_class(db, school_class, played[school_class]) for school_class in wanted]


def _of_class(db: Store, school_class: SchoolClass, played: list[Session]) -> ClassProgress:
    everyone = classes.pupils(db, school_class, leavers=True)
    own = {pupil.id: Figures() for pupil in everyone}
    whole, loosely_dated, simulated = Figures(), 0, False
    selection = Selection(school_class)
    for session in played:
        whole.games += session.listing.scores
        loosely_dated += session.date_is not in (sessions.EXACT, sessions.SET_BY_TEACHER)
        simulated |= session.simulated
        counted = sessions.players(session, selection)
        seats = {each.seat: (each.pupil, own[each.pupil.id]) for each in counted if each.pupil}
        _count(db, session, seats)
    pupils = [_conclude(pupil, own[pupil.id]) for pupil in everyone if pupil.listed or own[pupil.id].games]
    for each in pupils:
        _add(whole, each.figures)
    _finish(whole)
    needing_help = sorted((each for each in pupils if each.needs and each.pupil.listed), key=_urgency)
    return ClassProgress(school_class, whole, pupils, needing_help, loosely_dated, simulated)


def practice(figures: Figures, most: int = 12) -> list[Example]:
    """Different divisions that went wrong: the latest of the commonest mistake first."""
    rank = {mistake.name: at for at, mistake in enumerate(figures.mistakes)}
    latest_first = figures.wrong[::-1]
    return _different(sorted(latest_first, key=lambda example: rank[example.mistake]), most)


def _count(db: Store, session: Session, seats: dict[int, tuple[Pupil, Figures]]) -> None:
    game, week = session.listing, session.day - timedelta(session.day.weekday())
    for _, figures in seats.values():
        figures.games += 1
    for seat, is_best, tries, dividend, divisor, answer, mistake in db.tuples(_MOVES, session.id):
        if seat not in seats:
            continue
        pupil, figures = seats[seat]
        if not game.graded:
            figures.practised += 1
            continue
        if game.best == "sought":
            figures.best_moves[game.skill].count(is_best)
        if not shows_skill(tries, divisor):
            continue
        figures.by_skill[game.skill].count(not mistake)
        if game.skill != DIVISION or not divisor:
            continue
        figures.by_week[week].count(not mistake)
        figures.by_divisor[divisor].count(not mistake)
        if mistake:
            figures.wrong.append(Example(pupil, dividend, divisor, answer, mistake, session.day, session.id))


def _add(whole: Figures, part: Figures) -> None:
    for name in ("by_skill", "best_moves", "by_week", "by_divisor"):
        totals = getattr(whole, name)
        for key, rate in getattr(part, name).items():
            totals[key].right += rate.right
            totals[key].turns += rate.turns
    whole.wrong += part.wrong


def _finish(figures: Figures) -> None:
    figures.by_week = dict(sorted(figures.by_week.items()))
    figures.by_divisor = dict(sorted(figures.by_divisor.items()))
    figures.wrong.sort(key=lambda example: example.day)
    by_name = defaultdict(list)
    for example in reversed(figures.wrong):
        by_name[example.mistake].append(example)
    figures.mistakes = [
        Mistake(name, len(found), len({example.pupil.id for example in found}), _different(found, 3))
        for name, found in by_name.items()
    ]
    figures.mistakes.sort(key=lambda mistake: (mistake.name == OTHER, -mistake.times))


def _different(examples: list[Example], most: int) -> list[Example]:
    chosen: dict[tuple[int, int], Example] = {}
    for example in examples:
        if len(chosen) == most:
            break
        chosen.setdefault((example.dividend, example.divisor), example)
    return list(chosen.values())


def _conclude(pupil: Pupil, figures: Figures) -> PupilProgress:
    _finish(figures)
    needs = list(_division_needs(figures)) if figures.accuracy.enough else []
    rates = figures.other_skills
    missed = figures.accuracy.turns - figures.accuracy.right
    if 2 * sum(need.wrong for need in needs) < missed:  # no pattern explains most of it
        rates = {DIVISION: figures.accuracy, **rates}
    needs += [
        Need(topic, rate.turns - rate.right, rate.turns)
        for topic, rate in rates.items()
        if rate.is_below(STRUGGLING)
    ]
    return PupilProgress(pupil, figures, needs)


def _division_needs(figures: Figures) -> Iterator[Need]:
    overall = figures.accuracy
    for mistake in figures.mistakes:
        if mistake.name != OTHER and mistake.times >= max(HABIT_TIMES, HABIT_SHARE * overall.turns):
            yield Need("mistake", mistake.times, overall.turns, mistake=mistake)
    for divisor, rate in figures.by_divisor.items():
        others = Rate(overall.right - rate.right, overall.turns - rate.turns)
        if others.enough and rate.is_below(STRUGGLING) and _is_clearly_worse(rate, others):
            yield Need("divisor", rate.turns - rate.right, rate.turns, divisor=divisor)


def _is_clearly_worse(rate: Rate, others: Rate) -> bool:
    pooled = (rate.right + others.right) / (rate.turns + others.turns)
    error = math.sqrt(pooled * (1 - pooled) * (1 / rate.turns + 1 / others.turns))
    return others.right / others.turns - rate.right / rate.turns > BEYOND_LUCK * error


def _urgency(progress: PupilProgress) -> float:
    """By the share of all answers that were wrong. The added turns keep a thin figure from leading."""
    rates = (progress.figures.accuracy, *progress.figures.other_skills.values())
    return -max((rate.turns - rate.right) / (rate.turns + ENOUGH) for rate in rates)
