"""Puts one pupil's answers, or moves, in order of time, when that order is only partly known.

A box with no clock tells only that an answer came between two syncs. Answers on different boxes whose spans
of time overlap are mixed evenly. The mix depends on which spans overlap, and not on their exact times, so it
is the same whichever box was plugged in first.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from functools import cached_property
from itertools import accumulate, chain, groupby
from math import inf
from operator import itemgetter
from typing import TypeVar

from dicebox.classroom.sessions import EXACT, SET_BY_TEACHER
from dicebox.classroom.turn_dates import When
from dicebox.store.timeline import DAY

_Item = TypeVar("_Item")
_Span = tuple[float, float]  # one is before another if it ends no later than the other begins

_ROUND_OF_SYNCS_S = 3600  # the longest that a teacher takes to plug in all the boxes
_INSTANT = 0.5  # the length of an exact time's span, in seconds
_DAWN = datetime(1971, 1, 1)  # Windows has no Unix time before 1970


class Ordering:
    """Is made from all the dates on which a pupil played. `items` has those of each date, oldest first."""

    def __init__(self, dates: Iterable[When]) -> None:
        spans = _spans(sorted(dates, key=itemgetter(0, 1)))
        logs: dict[tuple[str, date | None], list[When]] = defaultdict(list)
        for when in spans:
            # A day that the teacher set need not agree with the order of the box's log.
            logs[when.box, when.day if when.date_is == SET_BY_TEACHER else None].append(when)
        self._logs = list(logs.values())
        self._ranks = _ranks([_in_step([spans[when] for when in log]) for log in self._logs])

    def is_before(self, first: When, second: When) -> bool:
        """Whether that is known for certain."""
        if first.box == second.box:
            return first.position < second.position
        return self._rank_of[first][1] <= self._rank_of[second][0]

    @cached_property
    def _rank_of(self) -> dict[When, _Span]:
        return dict(zip(chain(*self._logs), chain(*self._ranks), strict=True))

    def mixed(self, items: Mapping[When, Sequence[_Item]]) -> list[_Item]:
        listed, all_ranks = self._listed(items)
        return _sorted(listed, [_spread(ranks) for ranks in all_ranks])

    def other_orders(self, items: Mapping[When, Sequence[_Item]]) -> Iterator[list[_Item]]:
        """Others that may be true: with each box in turn as early, and as late, as it can be."""
        listed, all_ranks = self._listed(items)
        spread = [_spread(ranks) for ranks in all_ranks]
        seen = [_sorted(listed, spread)]
        for box, ranks in enumerate(all_ranks):
            earliest = [first + 1e-9 for first, _ in ranks]
            latest = [last - 1e-9 for _, last in ranks]
            for places in (earliest, latest):
                order = _sorted(listed, [*spread[:box], places, *spread[box + 1 :]])
                if order not in seen:
                    seen.append(order)
                    yield order

    def _listed(self, items: Mapping[When, Sequence[_Item]]) -> tuple[list[_Item], list[list[_Span]]]:
        """All the items, log after log; and for each log, the span of each of its items."""
        listed: list[_Item] = []
        all_ranks = []
        for log, ranks in zip(self._logs, self._ranks, strict=True):
            spans: list[_Span] = []
            for found, rank in zip(map(items.get, log), ranks, strict=True):
                if found:
                    listed += found
                    spans += [rank] * len(found)
            all_ranks.append(spans)
        return listed, all_ranks


def _sorted(items: list[_Item], places_by_log: list[list[float]]) -> list[_Item]:
    places = list(chain(*places_by_log))
    return [items[at] for at in sorted(range(len(items)), key=places.__getitem__)]


def _spans(dates: list[When]) -> dict[When, _Span]:
    """Boxes that are plugged in one after another count as synced at one moment.

    Otherwise the minutes between them would make this week on one box overlap next week on the other.
    """
    spans = {when: _span(when) for when in dates}
    loose = sorted({span for when, span in spans.items() if when.date_is not in (EXACT, SET_BY_TEACHER)})
    shortened = {}
    for start, end in loose:
        near = loose[bisect_left(loose, (end - _ROUND_OF_SYNCS_S,)) : bisect_left(loose, (end,))]
        # The overlap must also be a small share of both, or one lesson's syncs would all be one round.
        starts = [begins for begins, ends in near if 4 * (end - begins) <= min(end - start, ends - begins)]
        shortened[start, end] = (start, min(starts, default=end))
    return {when: shortened.get(span, span) for when, span in spans.items()}


def _span(when: When) -> _Span:
    if when.date_is == SET_BY_TEACHER:
        midnight = max(_DAWN, datetime.combine(when.day, time())).timestamp()
        return midnight, midnight + DAY
    if when.not_before and when.date_is == EXACT:
        return when.not_before, when.not_before + _INSTANT
    return (when.not_before or 0) + _INSTANT, when.not_after or inf


def _in_step(spans: list[_Span]) -> list[_Span]:
    """Narrows the spans of one log, as none begins before an earlier one or ends after a later one."""
    starts = list(accumulate((start for start, _ in spans), max))
    ends = [max(end, start + _INSTANT) for start, (_, end) in zip(starts, spans, strict=True)]
    return list(zip(starts, reversed(list(accumulate(reversed(ends), min))), strict=True))


def _ranks(logs: list[list[_Span]]) -> list[list[_Span]]:
    """The same spans, measured in how many others are known to be earlier, in place of seconds."""
    starts = [*sorted(start for start, _ in chain(*logs)), inf]
    ends = sorted(end for _, end in chain(*logs))
    return [
        [
            (bisect_right(ends, start), bisect_right(ends, starts[bisect_left(starts, end)]))
            for start, end in log
        ]
        for log in logs
    ]


def _spread(ranks: list[_Span]) -> list[float]:
    """Places one log's items evenly over their spans, without changing their order."""
    places = []
    for (first, last), group in groupby(ranks):
        count = len(list(group))
        places += [first + (last - first) * (at + 0.5) / count for at in range(count)]
    return sorted(places)
