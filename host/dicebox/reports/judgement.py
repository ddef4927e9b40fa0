"""Decides from one pupil's latest answers what they need help with, what has mended, and how they changed.

Every list of answers here is oldest first. docs/developers/report-rules.md gives the rules in words, and
`make bench` measures how often they are right.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from dicebox.reports.evidence import ENOUGH, STRUGGLING, Answer, Rate
from shared_rules.answers import MISTAKES, OTHER
from shared_rules.games import DIVISION, practice
from shared_rules.games.practice import REMAINDERS

LATEST = 20  # accuracy "lately" is over this many answers in games
LOOK_BACK = 200  # how many answers to search for a kind of division that seldom comes up
OF_A_KIND, FEWEST_OF_A_KIND = 10, 6  # how many answers are used, and needed, to judge one divisor or kind
_HABIT_TIMES, _HABIT_SHARE = 3, 0.4  # a mistake is a habit if made this often, and on this share of chances
_MENDED_AFTER = 5  # a need ends after this many chances in a row without the mistake
_CLEAR_SHARE = 0.6  # a divisor or kind can be called mended only if this share was once wrong
_MENDED_LISTED_FOR = 60  # answers
_RECOVERED_AFTER = 12  # trouble in general, or a slip, ends after this many answers with one wrong at most
_CHANGE_POINTS, _CHANGE_ERRORS = 20, 2.5  # a trend needs both: percentage points, and standard errors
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
    is_recent: bool


@dataclass(frozen=True)
class Change:
    """A pupil's accuracy in their latest answers, beside their accuracy in all earlier ones."""

    earlier: Rate
    latest: Rate
    has_recovered: bool  # the latest wrong answers belong to a trouble that is over
    is_in_doubt: bool = False  # the answers may have come in an order that shows no such change

    @property
    def trend(self) -> str | None:
        earlier, latest = self.earlier, self.latest
        if self.is_in_doubt:
            return None
        if not earlier.enough or abs((latest.percent or 0) - (earlier.percent or 0)) < _CHANGE_POINTS:
            return None
        if earlier.is_clearly_below(latest, _CHANGE_ERRORS):
            return "improved"
        return (
            "slipped" if latest.is_clearly_below(earlier, _CHANGE_ERRORS) and not self.has_recovered else None
        )


@dataclass(frozen=True)
class Verdict:
    needs: list[Need]  # the most specific first
    mended: list[Mended]  # lately
    change: Change


def of(answers: Sequence[Answer], other_orders: Iterable[Sequence[Answer]] = ()) -> Verdict:
    """`other_orders` are those in which the answers may really have come. A change must hold in them all."""
    verdict = _of_one_order(answers)
    mended = [old for old in verdict.mended if old.is_recent]
    change = verdict.change
    for order in other_orders if mended or change.trend else ():
        other = _of_one_order(order)
        subjects = {old.need.subject for old in other.mended}
        mended = [old for old in mended if old.need.subject in subjects]
        if other.change.trend != change.trend:
            change = replace(change, is_in_doubt=True)
    said_already = DIVISION if change.trend == "improved" else None
    lately = [old for old in mended if old.need.subject != said_already]
    return Verdict(verdict.needs, lately, change)


def _of_one_order(answers: Sequence[Answer]) -> Verdict:
    graded, answers = in_games(answers), answers[-LOOK_BACK:]
    mended: list[Mended] = []
    for subject in _suspects(answers):
        if found := _mended(subject, answers, mended):
            mended.append(found)
    latest = graded[-LATEST:]
    has_recovered = _has_recovered(answers) or _is_explained(_need(DIVISION, latest), [], mended)
    change = Change(Rate.of(graded[:-LATEST]), Rate.of(latest), has_recovered)
    return Verdict(_needs(answers, mended), mended, change)


def needs(answers: Sequence[Answer]) -> list[Need]:
    return of(answers).needs


def in_games(answers: Sequence[Answer]) -> list[Answer]:
    """Leaves out Practice, which adapts so that every pupil gets about four in five right."""
    return [each for each in answers if each.step is None]


def of_kind(answers: Sequence[Answer], has_remainder: bool) -> list[Answer]:
    """The latest answers to divisions that have a remainder, or to those that have none."""
    return [each for each in answers[-LOOK_BACK:] if each.has_remainder == has_remainder][-OF_A_KIND:]


def skill_need(skill: str, rights: Sequence[bool]) -> list[Need]:
    """The need, if any, in a game without division, such as Card Dice."""
    rate = Rate(sum(rights[-LATEST:]), len(rights[-LATEST:]))
    goes_on = sum(rights[-_RECOVERED_AFTER:]) < _RECOVERED_AFTER - 1
    return [Need(skill, rate.wrong, rate.turns)] if goes_on and rate.is_below(STRUGGLING) else []


def _needs(answers: Sequence[Answer], mended: Sequence[Mended]) -> list[Need]:
    if len(answers) < ENOUGH:
        return []
    found = sorted(_habits(answers), key=lambda need: -need.wrong)
    for need in (*_weak_divisors(answers), *_weak_kind(answers)):
        if not _is_explained(need, found, mended):
            found.append(need)
    return found


def _is_explained(need: Need, narrower: Sequence[Need], mended: Sequence[Mended]) -> bool:
    """True if half of the need's wrong answers belong to narrower needs, or to ones that have mended."""
    old = {id(wrong) for each in mended for wrong in each.misses}  # a later answer can equal an old one
    explained = sum(
        id(wrong) in old or any(_shows(other.subject, wrong) for other in narrower) for wrong in need.examples
    )
    return 2 * explained >= need.wrong


def _suspects(answers: Sequence[Answer]) -> list[str]:
    """The subjects that may once have been needs, the most specific first."""
    wrong = [each for each in answers if each.mistake]
    times = Counter(str(each.mistake) for each in wrong) + Counter(str(each.divisor) for each in wrong)
    often = [subject for subject in times if times[subject] >= _HABIT_TIMES and subject != OTHER]
    return [*sorted(often, key=lambda subject: (subject.isdigit(), subject)), REMAINDERS, DIVISION]


def _mended(subject: str, answers: Sequence[Answer], narrower: Sequence[Mended]) -> Mended | None:
    """Returns a Mended if the subject was a clear need, is one no longer, and now goes well."""
    places = [at for at, each in enumerate(answers) if _is_chance(subject, each)]
    chances = [answers[at] for at in places]
    end = _end_of_trouble(
        [_shows(subject, each) for each in chances], _HABIT_SHARE if subject in MISTAKES else _CLEAR_SHARE
    )
    since, fewest = chances[end:], ENOUGH if subject == DIVISION else _MENDED_AFTER
    latest = Rate.of(since[-LATEST:])
    # Each wrong answer takes two more right ones, or a mistake that had turned into another would count.
    if not end or latest.right < fewest + 2 * latest.wrong:
        return None
    if subject == DIVISION and not any(each.has_remainder for each in since):
        return None
    # A pupil who had too few answers to be judged then is judged as soon as there were enough.
    before = answers[: max(ENOUGH, places[end - 1] + 1)]
    then, now = ({need.subject: need for need in _needs(each, narrower)} for each in (before, answers))
    if subject not in then or subject in now:
        return None
    misses = [each for each in chances[:end] if _shows(subject, each)]
    is_recent = len(answers) - places[end + fewest - 1] <= _MENDED_LISTED_FOR
    return Mended(then[subject], Rate.of(since), misses, is_recent)


def _end_of_trouble(shown: Sequence[bool], share: float) -> int:
    """How many chances had passed when this share of the latest ones last showed the fault, or 0."""
    for end in range(len(shown), 0, -1):
        count = min(end, OF_A_KIND)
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
    wrong = [each for each in answers if each.mistake]
    return Need(topic, len(wrong), len(answers), divisor=divisor, examples=wrong)


def _habits(answers: Sequence[Answer]) -> Iterator[Need]:
    """Yields a Need for each named mistake that the pupil keeps making."""
    for mistake in sorted({each.mistake for each in answers if each.mistake} - {OTHER}):
        chances = [each for each in answers if _is_chance(mistake, each)][-OF_A_KIND:]
        made = [each for each in chances if each.mistake == mistake]
        goes_on = any(each.mistake == mistake for each in chances[-_MENDED_AFTER:])
        if goes_on and len(made) >= max(_HABIT_TIMES, _HABIT_SHARE * len(chances)):
            yield Need("mistake", len(made), len(chances), mistake, examples=made)


def _is_chance(subject: str, answer: Answer) -> bool:
    """True if this division could have shown the need. Leaving out a remainder needs a remainder."""
    if subject in (DIVISION, answer.mistake):
        return True
    if subject == "remainder-as-decimal" and answer.form not in ("decimal", "choose"):
        return False
    return practice.can_show(subject, answer.dividend, answer.divisor)


def _is_weak(answers: Sequence[Answer], fewest: int = FEWEST_OF_A_KIND) -> bool:
    """True if at least half are wrong, and the pupil has not since had five in a row right."""
    goes_on = any(each.mistake for each in answers[-_MENDED_AFTER:])
    return len(answers) >= fewest and goes_on and 2 * Rate.of(answers).wrong >= len(answers)


def _weak_divisors(answers: Sequence[Answer]) -> Iterator[Need]:
    for divisor in sorted({each.divisor for each in answers}):
        places = [at for at, each in enumerate(answers) if each.divisor == divisor][-OF_A_KIND:]
        own = [answers[at] for at in places]
        if not _is_weak(own):
            continue
        # Compare with other divisors over the same period, as the pupil may have changed since.
        others = [each for each in answers if each.divisor != divisor]
        others = others[-max(LATEST, len(answers) - places[0] - len(own)) :]
        is_remainders = _is_weak(of_kind(others, True), _HABIT_TIMES)
        if (
            len(others) >= ENOUGH
            and not is_remainders
            and Rate.of(own).is_clearly_below(Rate.of(others), _DIVISOR_ERRORS)
        ):
            yield _need("divisor", own, divisor)


def _weak_kind(answers: Sequence[Answer]) -> list[Need]:
    """A need with remainders, if exact divisions go well. Otherwise one with division in general."""
    exact, with_remainder = of_kind(answers, False), of_kind(answers, True)
    if _is_weak(with_remainder) and 4 * Rate.of(exact).wrong <= len(exact):
        return [_need(REMAINDERS, with_remainder)]
    if _has_recovered(answers):
        return []
    graded = in_games(answers)[-LATEST:]
    if in_games(answers[-LATEST:]) and Rate.of(graded).is_below(STRUGGLING):
        return [_need(DIVISION, graded)]
    return [_need(DIVISION, exact + with_remainder)] if _is_weak(exact) or _is_weak(with_remainder) else []
