"""The top of a class's report: groups to teach together, who is ready for more, and who has changed."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from dicebox.reports import choosing, teaching
from dicebox.reports.evidence import MIN_ANSWERS
from dicebox.reports.growth import IMPROVED, SLIPPED
from dicebox.reports.judgement import Need
from dicebox.reports.progress import ClassProgress, PupilProgress

LATELY = timedelta(14)  # counted back from the class's last game, so a holiday makes nobody absent

Group = list[tuple[PupilProgress, Need]]  # pupils with the same need, the greatest first


@dataclass(frozen=True)
class Tomorrow:
    groups: list[Group]  # the most pressing first
    behind: list[PupilProgress]  # the furthest first
    choosers: dict[str, list[PupilProgress]]  # by way of choosing, less those in `ready` for it
    ready: dict[str, list[PupilProgress]]  # by strength
    mended: list[PupilProgress]
    slipped: list[PupilProgress]
    improved: list[PupilProgress]
    absent: list[PupilProgress]  # the longest first
    since: date  # when "lately" begins
    guest_games: int  # since then
    unmarked: list[PupilProgress]  # recent players who have too few answers, or too easy ones, for a mark
    judged: int  # pupils with a level


def of(report: ClassProgress) -> Tomorrow:
    listed = [own for own in report.pupils if own.pupil.listed]
    since = (report.figures.last_day or date.today()) - LATELY
    groups: dict[str, Group] = defaultdict(list)
    unmarked, absent = [], []
    for own in listed:
        for need in own.needs:
            groups[need.subject].append((own, need))
        if (own.figures.last_day or date.min) < since:
            absent.append(own)
        elif own.mark is None:
            unmarked.append(own)
    ranked = [sorted(group, key=lambda member: -_weight(member[1])) for group in groups.values()]
    ready = {reason: [own for own in listed if reason in own.strengths] for reason in teaching.MORE}
    choosers = {
        way: [own for own in listed if own.choosing.way == way and way not in own.strengths]
        for way in choosing.WAYS
    }
    return Tomorrow(
        groups=sorted(ranked, key=lambda group: -sum(_weight(need) for _, need in group)),
        behind=sorted((own for own in listed if own.is_behind), key=lambda own: own.mark or 0),
        choosers={way: pupils for way, pupils in choosers.items() if pupils},
        ready={reason: pupils for reason, pupils in ready.items() if pupils},
        mended=[own for own in listed if own.mended],
        slipped=[own for own in listed if own.growth.trend == SLIPPED],
        improved=[own for own in listed if own.growth.trend == IMPROVED],
        absent=sorted(absent, key=lambda own: own.figures.last_day or date.min),
        since=since,
        guest_games=sum(day >= since for day in report.guest_days),
        unmarked=unmarked,
        judged=sum(bool(own.level) for own in listed),
    )


def _weight(need: Need) -> float:
    """How pressing a need is. Adding MIN_ANSWERS to the denominator ranks 9 wrong of 10 above 3 of 3."""
    return need.wrong / (need.turns + MIN_ANSWERS)
