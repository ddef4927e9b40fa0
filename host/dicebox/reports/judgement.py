"""Decides from one pupil's latest answers what they need help with, and what has mended.

Every list of answers here is oldest first. docs/developers/report-rules.md is the overview, and
`make bench` measures how often they are right.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import takewhile

from dicebox.reports.evidence import MIN_ANSWERS, PASSED, Answer, Rate, quizzes
from shared_rules.answers import MISTAKES, OTHER
from shared_rules.games import DIVISION, practice
from shared_rules.games.practice import REMAINDERS

_LATEST = 20  # accuracy "lately" is over this many answers in games
LOOK_BACK = 200  # how many answers to search for a kind of division that seldom comes up
_STRUGGLING = 70  # per cent right
_OF_A_KIND, _FEWEST_OF_A_KIND = 10, 6  # how many answers are used, and needed, to judge one divisor or kind
_HABIT_TIMES, _HABIT_SHARE = 3, 0.4  # a mistake is a habit if made this often, and on this share of chances
_HABITS_EXPLAIN = 0.75  # of the wrong answers on those chances. Slips of every kind are no habit
_MENDED_AFTER = 5  # a need ends after this many chances in a row without the mistake
_CLEAR_SHARE = 0.6  # a divisor or kind can be called mended only if this share was once wrong
_MENDED_LISTED_FOR = 60  # answers
_RECOVERED_AFTER = 12  # trouble in general ends after this many answers with one wrong at most
_DIVISOR_ERRORS = 3.5  # standard errors; high, as every pupil has many divisors to be unlucky with


@dataclass(frozen=True)
class Need:
    """Something that a pupil needs help with: `wrong` of their latest `turns` answers showed it."""

    topic: str  # mistake, divisor, remainders, or a skill from the table of games
    wrong: int
    turns: int
    mistake: str | None = None
    divisor: int | None = None
    examples: Sequence[Answer] = field(default=(), compare=False)

    @property
    def subject(self) -> str:
        """Pupils whose needs have the same subject can be taught together."""
        return self.mistake or str(self.divisor or self.topic)


@dataclass(frozen=True)
class Mended:
    """A need that has stopped."""

    need: Need  # as it was when it last showed
    since: Rate  # on the divisions where it could have shown again
    misses: Sequence[Answer]  # the wrong answers that it explains
    day: date  # on which it could first be called mended
    is_recent: bool


@dataclass(frozen=True)
class Verdict:
    needs: list[Need]  # the most specific first
    mended: list[Mended]


def judge(answers: Sequence[Answer], other_orders: Iterable[Sequence[Answer]] = ()) -> Verdict:
    """`other_orders` are those in which the answers may really have come. A mend must hold in them all."""
    answers = _evidence(answers)
    mended = _all_mended(answers)
    needs = _needs(answers, mended)
    for order in other_orders if mended else ():
        subjects = {old.need.subject for old in _all_mended(_evidence(order))}
        mended = [old for old in mended if old.need.subject in subjects]
        if not mended:
            break
    return Verdict(needs, mended)


def _evidence(answers: Sequence[Answer]) -> list[Answer]:
    """The latest answers, less the misses that end a Quiz, which goes on until it is too hard for anybody."""
    latest = answers[-LOOK_BACK:]
    too_hard: set[int] = set()
    for quiz in quizzes(latest):
        too_hard |= set(map(id, takewhile(lambda answer: answer.mistake, reversed(quiz.answers))))
    return [answer for answer in latest if answer.mistake != PASSED and id(answer) not in too_hard]


def _all_mended(answers: Sequence[Answer]) -> list[Mended]:
    mended: list[Mended] = []
    for subject in _suspects(answers):
        if found := _mended(subject, answers, mended):
            mended.append(found)
    return mended


def in_games(answers: Sequence[Answer]) -> list[Answer]:
    """Leaves out Practice and the Quiz, whose questions get harder until the pupil misses some."""
    return [answer for answer in answers if answer.step is None and not answer.is_quiz]


def _of_kind(answers: Sequence[Answer], has_remainder: bool) -> list[Answer]:
    """The latest answers to divisions that have a remainder, or to those that have none."""
    return [answer for answer in answers if answer.has_remainder == has_remainder][-_OF_A_KIND:]


def skill_need(skill: str, rights: Sequence[bool]) -> list[Need]:
    """The need, if any, in a game without division, such as Card Dice."""
    rate = Rate(sum(rights[-_LATEST:]), len(rights[-_LATEST:]))
    goes_on = sum(rights[-_RECOVERED_AFTER:]) < _RECOVERED_AFTER - 1
    return [Need(skill, rate.wrong, rate.turns)] if goes_on and rate.is_below(_STRUGGLING) else []


def _needs(answers: Sequence[Answer], mended: Sequence[Mended]) -> list[Need]:
    if len(answers) < MIN_ANSWERS:
        return []
    repeated = dict(_repeated_mistakes(answers))
    found = sorted(_habits(repeated), key=lambda need: -need.wrong)
    for need in (*_weak_divisors(answers), *_weak_kind(answers)):
        if not _is_explained(need, found, mended):
            found.append(need)
    if repeated and not found:  # there is trouble, though it has no one name
        return [_need(DIVISION, next(iter(repeated.values())))]
    return found


def _is_explained(need: Need, narrower: Sequence[Need], mended: Sequence[Mended]) -> bool:
    """True if half of the need's wrong answers belong to narrower needs, or to ones that have mended."""
    old = {id(miss) for trouble in mended for miss in trouble.misses}  # a later answer can equal an old one
    explained = sum(
        id(wrong) in old or any(_shows(other.subject, wrong) for other in narrower) for wrong in need.examples
    )
    return 2 * explained >= need.wrong


def _suspects(answers: Sequence[Answer]) -> list[str]:
    """The subjects that may once have been needs, the most specific first."""
    wrong = [answer for answer in answers if answer.mistake]
    times = Counter(str(answer.mistake) for answer in wrong) + Counter(
        str(answer.divisor) for answer in wrong
    )
    often = [subject for subject in times if times[subject] >= _HABIT_TIMES and subject != OTHER]
    return [*sorted(often, key=lambda subject: (subject.isdigit(), subject)), REMAINDERS, DIVISION]


def _mended(subject: str, answers: Sequence[Answer], narrower: Sequence[Mended]) -> Mended | None:
    """Returns a Mended if the subject was a clear need, is one no longer, and now goes well."""
    places = [at for at, answer in enumerate(answers) if _is_chance(subject, answer)]
    chances = [answers[at] for at in places]
    end = _end_of_trouble(
        [_shows(subject, answer) for answer in chances], _HABIT_SHARE if subject in MISTAKES else _CLEAR_SHARE
    )
    since = chances[end:]
    fewest = MIN_ANSWERS if subject == DIVISION else _MENDED_AFTER
    latest = Rate.of(since[-_LATEST:])
    # Each wrong answer takes two more right ones, or a mistake that had turned into another would count.
    if not end or latest.right < fewest + 2 * latest.wrong:
        return None
    if subject == DIVISION and not any(answer.has_remainder for answer in since):
        return None
    # A pupil who had too few answers to be judged then is judged as soon as there were enough.
    before = answers[: max(MIN_ANSWERS, places[end - 1] + 1)]
    then = {need.subject: need for need in _needs(before, narrower)}
    if subject not in then or any(need.subject == subject for need in _needs(answers, narrower)):
        return None
    misses = [answer for answer in chances[:end] if _shows(subject, answer)]
    mended_at = places[end + fewest - 1]
    is_recent = len(answers) - mended_at <= _MENDED_LISTED_FOR
    return Mended(then[subject], Rate.of(since), misses, answers[mended_at].day, is_recent)


def _end_of_trouble(shown: Sequence[bool], share: float) -> int:
    """How many chances had passed when this share of the latest ones last showed the fault, or 0."""
    for end in range(len(shown), 0, -1):
        count = min(end, _OF_A_KIND)
        if shown[end - 1] and sum(shown[end - count : end]) >= max(_HABIT_TIMES, share * count):
            return end
    return 0


def _has_recovered(answers: Sequence[Answer]) -> bool:
    return Rate.of(answers[-_RECOVERED_AFTER:]).right >= _RECOVERED_AFTER - 1


def _shows(subject: str, answer: Answer) -> bool:
    """True if the answer is wrong in the way that the subject describes."""
    if not answer.mistake:
        return False
    return answer.mistake == subject if subject in MISTAKES else _is_chance(subject, answer)


def _need(topic: str, answers: Sequence[Answer], divisor: int | None = None) -> Need:
    wrong = [answer for answer in answers if answer.mistake]
    return Need(topic, len(wrong), len(answers), divisor=divisor, examples=wrong)


def _repeated_mistakes(answers: Sequence[Answer]) -> Iterator[tuple[str, list[Answer]]]:
    """Yields each named mistake that keeps coming back, with the latest answers where it could show."""
    for mistake in sorted({answer.mistake for answer in answers if answer.mistake} - {OTHER}):
        chances = [answer for answer in answers if _is_chance(mistake, answer)][-_OF_A_KIND:]
        made = [answer.mistake == mistake for answer in chances]
        if any(made[-_MENDED_AFTER:]) and sum(made) >= max(_HABIT_TIMES, _HABIT_SHARE * len(chances)):
            yield mistake, chances


def _habits(repeated: dict[str, list[Answer]]) -> Iterator[Need]:
    """A repeated mistake is a habit if it, with any other repeated one, explains most wrong answers."""
    for mistake, chances in repeated.items():
        wrong = [answer for answer in chances if answer.mistake]
        if sum(answer.mistake in repeated for answer in wrong) >= _HABITS_EXPLAIN * len(wrong):
            made = [answer for answer in wrong if answer.mistake == mistake]
            yield Need("mistake", len(made), len(chances), mistake, examples=made)


def _is_chance(subject: str, answer: Answer) -> bool:
    """True if this division could have shown the need. Leaving out a remainder needs a remainder."""
    if subject in (DIVISION, answer.mistake):
        return True
    if subject == "remainder-as-decimal" and answer.form not in ("decimal", "choose"):
        return False
    return practice.can_show(subject, answer.dividend, answer.divisor)


def _is_weak(answers: Sequence[Answer], fewest: int = _FEWEST_OF_A_KIND) -> bool:
    """True if at least half are wrong, and the pupil has not since had five in a row right."""
    goes_on = any(answer.mistake for answer in answers[-_MENDED_AFTER:])
    return len(answers) >= fewest and goes_on and 2 * Rate.of(answers).wrong >= len(answers)


def _weak_divisors(answers: Sequence[Answer]) -> Iterator[Need]:
    for divisor in sorted({answer.divisor for answer in answers}):
        places = [at for at, answer in enumerate(answers) if answer.divisor == divisor][-_OF_A_KIND:]
        own = [answers[at] for at in places]
        if not _is_weak(own):
            continue
        # Compare with other divisors over the same period, as the pupil may have changed since.
        others = [answer for answer in answers if answer.divisor != divisor]
        others = others[-max(_LATEST, len(answers) - places[0] - len(own)) :]
        is_remainders = _is_weak(_of_kind(others, True), _HABIT_TIMES)
        if (
            len(others) >= MIN_ANSWERS
            and not is_remainders
            and Rate.of(own).is_clearly_below(Rate.of(others), _DIVISOR_ERRORS)
        ):
            yield _need("divisor", own, divisor)


def _weak_kind(answers: Sequence[Answer]) -> list[Need]:
    """A need with remainders, if exact divisions go well. Otherwise one with division in general."""
    exact, with_remainder = _of_kind(answers, False), _of_kind(answers, True)
    if _is_weak(with_remainder) and 4 * Rate.of(exact).wrong <= len(exact):
        return [_need(REMAINDERS, with_remainder)]
    if _has_recovered(answers):
        return []
    graded = in_games(answers)[-_LATEST:]
    if in_games(answers[-_LATEST:]) and Rate.of(graded).is_below(_STRUGGLING):
        return [_need(DIVISION, graded)]
    return [_need(DIVISION, exact + with_remainder)] if _is_weak(exact) or _is_weak(with_remainder) else []
