"""Dates one box's games from the times that the box and the laptops recorded, any of which may be wrong.

A log only grows, so the times of its games and syncs must rise along it. Each time gets a weight. The rising
sequence with the greatest total weight is believed, and the other times are not. See "Dates" in the
developers' page on formats.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, zip_longest
from typing import NamedTuple

DAY = 86_400
SLACK_S = 600  # clocks that differ by less than this count as agreeing
IMPOSSIBLE_BEFORE = 1_640_995_200  # 2022: a clock chip starts from 2000, and a Pico from 2021
UNLIKELY_BEFORE = 1_767_225_600  # 2026, the year of the first release
_STAMPS_WEIGHT = 0.5  # against 1 for a day of syncs: a box's clock only repeats what some laptop told it
_UNLIKELY_WEIGHT = 0.1
_REMOTE_WEIGHT = 0.4  # for a time that is far from the next sync's
_LONGER_THAN_A_HOLIDAY_S = 180 * DAY


class Sync(NamedTuple):
    """A row of `syncs`."""

    log_end: int
    first_at: int
    last_at: int
    boot: int
    uptime: int
    chip: int | None
    of_copy: bool
    behind: bool


class Reading(NamedTuple):
    """The box's clocks, at the start of a game or during it. `stamp` is its Unix time, if it had one."""

    position: int
    stamp: int | None
    uptime: int


class Dated(NamedTuple):
    """The earliest and latest time of a record. `doubted` if a wrong clock affected it."""

    not_before: int | None
    not_after: int | None
    doubted: bool


@dataclass(slots=True)
class _Claim:
    """A time that one clock gave for one position in the log."""

    position: int
    time: int
    weight: float
    source: Sync | Reading
    total: float = 0  # the weight of the best rising sequence that ends here
    previous: "_Claim | None" = None


class Timeline:
    """`syncs` and `readings` are in the log's order. A time after `horizon` is in the future, so is wrong."""

    def __init__(self, syncs: list[Sync], readings: list[Reading], horizon: int) -> None:
        self._syncs, self._readings, self._horizon = syncs, readings, horizon
        self._believed: set[Sync | Reading] = _heaviest_rising(self._claims())
        self._disputed: set[Sync] = set()  # good as an upper bound, but not for exact times
        self._drop_inconsistent()
        self._believe_copies()
        self._good = [sync for sync in syncs if sync in self._believed]
        # Of files that are taken in together, a shorter one is recorded only if it happens to come first.
        self._apart = [
            sync
            for sync, following in zip_longest(self._good, self._good[1:])
            if not (sync.of_copy and following and following.first_at - sync.first_at < DAY)
        ]
        # Item N is the latest time among the first N believed syncs, leaving out syncs of copies.
        self._last_seen = [0, *accumulate((0 if sync.of_copy else sync.last_at for sync in self._good), max)]

    @property
    def doubts(self) -> int:
        """How many times are not believed."""
        stamped = [reading for reading in self._readings if reading.stamp is not None]
        return sum(source not in self._believed for source in (*self._syncs, *stamped))

    def date(self, reading: Reading) -> Dated:
        after = _next_sync(self._good, reading.position)
        if reading in self._believed and reading.stamp is not None:
            exact = min(reading.stamp, after.first_at) if after else reading.stamp
            return Dated(exact, exact, False)
        fetched_by = _next_sync(self._syncs, reading.position)
        doubted = reading.stamp is not None or fetched_by != after or after in self._disputed
        if after and self._is_since_power_on(reading.position, after):
            exact = after.first_at - max(0, after.uptime - reading.uptime)
            return Dated(exact, exact, doubted)
        return Dated(*self.between_syncs(reading.position), doubted)

    def between_syncs(self, position: int) -> tuple[int | None, int | None]:
        """The earliest and latest time that the syncs alone allow for a record."""
        earliest = self._last_seen[_first_after(self._good, position)] or None
        if not (after := _next_sync(self._good, position)):
            return earliest, None
        if self._is_since_power_on(position, after):
            return after.first_at - after.uptime, after.first_at
        return earliest if earliest and earliest <= after.first_at else None, after.first_at

    def breaks(self, start: int, stop: int) -> list[int]:
        """The positions after `start`, up to `stop`, at which a sync shows that play may have paused."""
        syncs = self._apart[_first_after(self._apart, start) : _first_after(self._apart, stop) + 1]
        return [
            position for sync in syncs for position in (sync.boot, sync.log_end) if start < position <= stop
        ]

    def uptime_since(self, reading: Reading, position: int) -> int | None:
        """The seconds from a reading to the sync that fetched `position`, if the box stayed switched on."""
        sync = _next_sync(self._apart, position)
        return sync.uptime - reading.uptime if sync and reading.position >= sync.boot else None

    def _is_since_power_on(self, position: int, sync: Sync) -> bool:
        """True if the sync's uptime dates the record. That of a hand-in cannot, as the file may be old."""
        return position >= sync.boot and not sync.of_copy and sync not in self._disputed

    def _is_possible(self, time: int) -> bool:
        return IMPOSSIBLE_BEFORE <= time <= self._horizon

    def _claims(self) -> list[_Claim]:
        claims = [*self._sync_claims(), *self._stamp_claims()]
        claims = [claim for claim in claims if self._is_possible(claim.time)]
        claims.sort(key=lambda claim: claim.position)  # stable: a sync, then the game begun after it
        next_sync = None
        for claim in reversed(claims):
            if claim.time < UNLIKELY_BEFORE:
                claim.weight *= _UNLIKELY_WEIGHT
            if next_sync and abs(next_sync - claim.time) > _LONGER_THAN_A_HOLIDAY_S:
                claim.weight *= _REMOTE_WEIGHT
            if isinstance(claim.source, Sync):
                next_sync = claim.time
        return claims

    def _sync_claims(self) -> Iterator[_Claim]:
        """One day's syncs all use one laptop's clock, so they share a weight of 1."""
        syncs = [sync for sync in self._syncs if not (sync.of_copy or sync.behind)]
        for run in (list(run) for _, run in groupby(syncs, lambda sync: sync.first_at // DAY)):
            yield from (_Claim(sync.log_end, sync.first_at, 1 / len(run), sync) for sync in run)

    def _stamp_claims(self) -> Iterator[_Claim]:
        """The games between two syncs all use the box's clock, so they share one weight."""
        for _, between in groupby(self._readings, lambda read: _first_after(self._syncs, read.position)):
            stamped = [(reading, reading.stamp) for reading in between if reading.stamp is not None]
            for reading, stamp in stamped:
                yield _Claim(reading.position, stamp, _STAMPS_WEIGHT / len(stamped), reading)

    def _drop_inconsistent(self) -> None:
        """Drops times that are in order, but disagree with the box's uptime or its clock chip."""
        before: list[Sync] = []
        for sync in [sync for sync in self._syncs if sync in self._believed]:
            while before and _saw_games_too_soon(before[-1], sync):
                self._believed.discard(earlier := before.pop())
                self._distrust(earlier.first_at, earlier, sync)
            if sync.chip is not None and sync.chip < sync.first_at - DAY:
                self._distrust(sync.chip, before[-1] if before else None, sync)
                if before and before[-1].first_at <= sync.chip and not _agrees_with_chip(before[-1]):
                    self._believed.discard(before.pop())  # it may be what set the chip wrong
            before.append(sync)

    def _distrust(self, slower_time: int, earlier: Sync | None, later: Sync) -> None:
        start = earlier.log_end if earlier else 0
        self._believed -= {reading for reading in self._readings if start <= reading.position < later.log_end}
        if slower_time >= UNLIKELY_BEFORE or later.first_at < UNLIKELY_BEFORE:
            self._disputed.add(later)  # either clock may be the wrong one

    def _believe_copies(self) -> None:
        """A sync of a copied box shows that its games were played by then, unless out of order."""
        latest = 0
        for _, group in groupby(self._syncs, lambda sync: sync.log_end):
            syncs = list(group)
            for sync in syncs:
                is_usable = sync.of_copy and not sync.behind and self._is_possible(sync.first_at)
                if is_usable and sync.first_at + SLACK_S >= latest:
                    self._believed.add(sync)
            latest = max([latest, *(sync.first_at for sync in syncs if sync in self._believed)])


def _first_after(syncs: list[Sync], position: int) -> int:
    return bisect_right(syncs, position, key=lambda sync: sync.log_end)


def _next_sync(syncs: list[Sync], position: int) -> Sync | None:
    at = _first_after(syncs, position)
    return syncs[at] if at < len(syncs) else None


def _saw_games_too_soon(earlier: Sync, later: Sync) -> bool:
    """True if the later sync's uptime puts power-on after an earlier sync that already had those games."""
    return later.boot < earlier.log_end and later.first_at - later.uptime > earlier.first_at + DAY


def _agrees_with_chip(sync: Sync) -> bool:
    return sync.chip is not None and abs(sync.chip - sync.first_at) <= DAY


def _heaviest_rising(claims: list[_Claim]) -> set[Sync | Reading]:
    """The rising sequence with the greatest weight.

    In a tie the later times win, so that "not after" is still true of a game.
    """
    ends: list[_Claim] = []  # the best sequences so far, in order of last time and of weight
    for claim in claims:
        reach = bisect_right(ends, claim.time + SLACK_S, key=lambda end: end.time)
        claim.previous = ends[reach - 1] if reach else None
        claim.total = claim.weight + (claim.previous.total if claim.previous else 0)
        at = bisect_right(ends, claim.time, key=lambda end: end.time)
        while at < len(ends) and ends[at].total < claim.total - 1e-9:
            del ends[at]
        ends.insert(at, claim)
    believed, last = set(), ends[-1] if ends else None
    while last:
        believed.add(last.source)
        last = last.previous
    return believed
