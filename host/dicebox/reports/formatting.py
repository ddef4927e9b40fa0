"""Formats dates, moves and answers for people. Templates use these functions as Jinja filters."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from dicebox.classroom import sessions
from dicebox.classroom.turn_dates import When
from dicebox.common.languages import N_, _
from dicebox.reports.evidence import Answer
from shared_rules import answers, games, notation
from shared_rules.games.division import Division
from shared_rules.match import Move

_CARD_CHOICES = {"swap-": "swapped ", "shed-": "put down ", "draw": "took a card", "keep": "kept the hand"}
_MONTHS = (
    *(N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun")),
    *(N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec")),
)


def listed(words: Sequence[str]) -> str:
    """Such as "Ann, Bo and Cy"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def day(when: date) -> str:
    return _("%(day)s %(month)s %(year)s") % _parts(when)


def day_in_year(when: date) -> str:
    return _("%(day)s %(month)s") % _parts(when)


def _parts(when: date) -> dict[str, object]:
    return {"day": when.day, "month": _(_MONTHS[when.month - 1]), "year": when.year}


def on_day(unix_time: int) -> str:
    return day(date.fromtimestamp(unix_time))


def moment(unix_time: int) -> str:
    when = datetime.fromtimestamp(unix_time)
    return f"{'Today' if when.date() == date.today() else day(when)}, {when:%H:%M}"


def played(session: sessions.Session) -> str:
    """When the game was played, with no more precision than is known."""
    if session.date_is == sessions.EXACT and session.not_after and session.last_day == session.day:
        return moment(session.not_after)
    return period([session])


def period(games: Sequence[sessions.Session]) -> str:
    """When these games were played. The day of a sync is given only as the latest that it can be."""
    if any(game.date_is == sessions.NOT_KNOWN for game in games):
        return "Date not known"
    last = max(game.last_day for game in games)
    if any(game.date_is == sessions.BEFORE_FIRST_SYNC for game in games):
        return f"{day(last)} or before"
    first = min(
        date.fromtimestamp(game.not_before or 0) if game.date_is == sessions.BETWEEN_SYNCS else game.day
        for game in games
    )
    if first >= last:
        return day(last)
    return f"Between {day_in_year(first) if first.year == last.year else day(first)} and {day(last)}"


def dated(when: When | Answer) -> str:
    return f"{day(when.day)} or before" if when.may_be_earlier else day(when.day)


def has_numerals(session: sessions.Session) -> bool:
    """True if the game's dice go above 6, and so are drawn with numerals in place of pips."""
    return max(games.referee(session.game, session.settings).dice_set.faces) > 6


def move(word: str, style: dict[str, str]) -> str:
    return re.sub(r"[÷:/+×]", r" \g<0> ", notation.move(word, style))


def form_asked(given: Answer) -> str:
    """The game's form of answer or, if the pupil could choose, the one that they used."""
    if given.form == "choose" or (given.answer and not given.answer.isdigit()):
        return answers.form_of(given.answer)
    return given.form


def solution(given: Answer) -> str:
    """The right answer, as a record would have it."""
    return Division(given.dividend, given.divisor).solutions(form_asked(given))[0]


def worked(move: Move, style: dict[str, str]) -> str:
    """A move's answer, as the class would write it."""
    return notation.answer(move.solutions(style["form"])[0], style)


def cards_played(note: str) -> str:
    """From a turn's note, such as `swap-T shed-7`."""
    words = note.replace("-T", "-10").replace(" ", ", ")
    for choice, phrase in _CARD_CHOICES.items():
        words = words.replace(choice, phrase)
    return words
