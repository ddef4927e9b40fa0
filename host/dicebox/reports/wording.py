"""The words and filters that templates use, on the page and in the report file alike."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from dicebox.classroom import sessions
from dicebox.classroom.classes import SchoolClass
from dicebox.classroom.selection import Selection, keys
from dicebox.reports import teaching, tomorrow
from dicebox.reports.evidence import ENOUGH, SECURE, STRUGGLING, Answer
from dicebox.store import boxes
from dicebox.store.connection import Store
from dicebox.text import counted
from shared_rules import answers, games, notation, setting_table, settings
from shared_rules.games.division import Division
from shared_rules.match import Move

FOLDER = Path(__file__).parent  # of the templates and style sheets that the page and the file share
GAMES = {game.name: game.title for game in games.GAMES}
DICE = {value: on_page for value, _, on_page in setting_table.BY_NAME["dice"].choices}
_CARD_CHOICES = {"swap-": "swapped ", "shed-": "put down ", "draw": "took a card", "keep": "kept the hand"}


def teach(environment: Environment) -> None:
    environment.undefined = StrictUndefined
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals.update(
        GAMES=GAMES,
        DICE=DICE,
        teaching=teaching,
        tomorrow=tomorrow,
        ENOUGH=ENOUGH,
        STRUGGLING=STRUGGLING,
        SECURE=SECURE,
    )
    environment.filters.update(
        counted=counted,
        listed=listed,
        day=day,
        moment=moment,
        on_day=lambda unix_time: day(date.fromtimestamp(unix_time)),
        move=move,
        answer=notation.answer,
        solution=solution,
        form_asked=form_asked,
        worked=worked,
        played=played,
        cards_played=cards_played,
        has_numerals=has_numerals,
    )


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def moment(unix_time: int) -> str:
    when = datetime.fromtimestamp(unix_time)
    return f"{'Today' if when.date() == date.today() else day(when)}, {when:%H:%M}"


def played(session: sessions.Session) -> str:
    """When, and no more exactly than is known."""
    if session.date_is == sessions.NOT_KNOWN:
        return "Date not known"
    if session.date_is == sessions.EXACT and session.not_after:
        return moment(session.not_after)
    if session.date_is == sessions.SET_BY_TEACHER:
        return day(session.day)
    if session.not_before is None:
        return f"{day(session.day)} or before"
    earliest = date.fromtimestamp(session.not_before)
    if earliest == session.day:
        return day(earliest)
    return f"Between {day(earliest).removesuffix(f' {session.day.year}')} and {day(session.day)}"


def has_numerals(session: sessions.Session) -> bool:
    """Its dice have faces that pips cannot show."""
    return max(games.referee(session.game, session.settings).dice_set.faces) > 6


def house_settings(db: Store, school_class: SchoolClass | None = None) -> dict[str, str]:
    """A class's are those of its latest game. The school's are those of the box that was synced last."""
    newest = [each.settings for each in sessions.read(db, keys(db, Selection(school_class), newest=1))]
    told = [] if school_class else [box for box in boxes.known(db) if box.settings]
    found = max(told, key=lambda box: box.synced_at or 0).settings if told else newest[0] if newest else {}
    return settings.DEFAULTS | {
        name: value for name, value in found.items() if settings.is_valid(name, value)
    }


def move(word: str, style: dict[str, str]) -> str:
    return re.sub(r"[÷:/+×]", r" \g<0> ", notation.move(word, style))


def form_asked(given: Answer) -> str:
    """The game's form of answer or, if the pupil could choose, the one that they used."""
    return (
        answers.form_of(given.answer) if given.form == "choose" or not given.answer.isdigit() else given.form
    )


def solution(given: Answer) -> str:
    """The right answer, as a record would have it."""
    return Division(given.dividend, given.divisor).solutions(form_asked(given))[0]


def worked(move: Move, style: dict[str, str]) -> str:
    """A move's answer, as the class would write it."""
    return notation.answer(move.solutions(style["form"])[0], style)


def cards_played(note: str) -> str:
    """From a turn's note, such as `swap-T shed-7`."""
    words = note.replace("-T", "-10").replace(" ", ", ")
    for choice, told in _CARD_CHOICES.items():
        words = words.replace(choice, told)
    return words
