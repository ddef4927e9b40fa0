"""Does for the box on a pupil's computer what a sync does for a real one, over the same serial protocol.

It runs in the pupils' page, so it uses no database.
"""

import re
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from dicebox.common.errors import Problem
from dicebox.sync.link import Link
from dicebox.sync.ports import Timeouts
from dicebox.sync.pupil_files import CARD_GAMES, UNLESS_SET, ClassCard, HandIn, read_card
from shared_rules import class_lists, class_steps, lines, settings
from shared_rules.box_names import box_name
from shared_rules.class_lists import ClassList, class_of
from shared_rules.class_steps import ClassSteps

_MOST_CARDS = 8
_DAY_S = 86_400
_NO_DATE = 0  # no laptop believes this time, so it dates such games by the day that they come in


@dataclass(frozen=True)
class Opened:
    label: str
    was_older: bool  # the class's newer card, which was opened before, stays in use


class HandedIn(NamedTuple):
    file_name: str
    file: bytes
    code: str  # "" if the new games do not fit in one
    form_address: str


class PupilsBox:
    """`exchange` sends bytes to the box's serial port, and returns those that the box has sent.

    `cards` is the text that the attribute of that name had last time. It holds each class's newest card.
    """

    def __init__(
        self, exchange: Callable[[bytes], bytes], cards: str = "", now: Callable[[], float] = time.time
    ) -> None:
        self._stream, self._now = _Stream(exchange), now
        self._cards: list[ClassCard] = []  # the one that was opened last comes first
        for word in cards.split():
            with suppress(Problem):  # the class comes back when its card is next opened
                self._cards.append(read_card("A card", word.encode()))

    @property
    def cards(self) -> str:
        return " ".join(card.fragment() for card in self._cards)

    @property
    def game(self) -> str:
        """The game at which the card that was opened last opens the page, or ""."""
        game = self._cards[0].game if self._cards else ""
        return game if game in CARD_GAMES else ""  # this page may be older than that game

    def ask_number(self) -> None:
        """If the card names a game: ends any other, and asks whoever is at the computer for their number."""
        if self.game:
            self._link().ask("leave", self._cards[0].listed.token, self.game)

    def tell_time(self) -> None:
        """Call this whenever the box has started, and about once a minute, as a hidden tab runs slowly."""
        now = int(self._now())
        is_behind = bool(self._cards) and now < self._cards[0].made - _DAY_S
        self._link().ask("time", now if 0 < now < 10**10 and not is_behind else _NO_DATE)

    def open_card(self, name: str, data: bytes) -> Opened:
        """Makes the card's class the next to play, with its settings. Raises a Problem, about `name`."""
        offered = read_card(name, data)
        same = [held for held in self._cards if class_of(held.listed.token) == class_of(offered.listed.token)]
        card = max([*same, offered], key=lambda held: held.serial)
        # Even an older card names the game, so a class can have one link for Practice and one for a Quiz.
        others = [held for held in self._cards if held not in same]
        cards = [replace(card, game=offered.game), *others][:_MOST_CARDS]
        box, token = self._link(), card.listed.token
        if self.game:
            box.ask("leave")  # the box may be waiting at the last card's game
        box.ask("leave", token)  # or the next child would go on with another class's game
        if card is offered:  # it is opened for the first time
            box.greet()
            box.write_steps(
                token, _merged(card.steps, class_steps.decode(box.fetch("steps", token))).encode()
            )
        if (classes := _class_file(cards)) != box.fetch("classes"):
            box.write_classes(classes)
        values = _settings_of(card)
        if language := values.pop("language", ""):
            with suppress(Problem):  # this page may be older than that language
                box.ask("settings", f"language={language}")
        box.ask("settings", *lines.to_pairs(values))
        self._cards = cards
        self.tell_time()
        self.ask_number()
        return Opened(card.listed.label, card.serial > offered.serial)

    def has_games(self) -> bool:
        return self._link().hello["end"] != "0"

    def has_new_games(self) -> bool:
        """True if anything has been played since the last hand-in."""
        hello = self._link().hello
        return hello["end"] != hello["stored"]

    def hand_in(self) -> HandedIn:
        """Ends any game.

        The file has the whole log, so a later one makes up for any that never arrived. From now on the box
        may clear these games, which it does only when it is full, and oldest first.
        """
        box = self._link()
        hello, status = box.hello, box.ask("status")
        start, end = int(hello.get("oldest", hello["first"])), int(hello["end"])
        log = box.read_log(start, end)
        box.ask("stored", hello["id"], end)  # first, so that a full box can save the rest of its game
        box.ask("leave")  # or the next child would play as this one
        last = box.ask("hello")["end"]
        hand_in = HandIn(hello | {"end": last}, status, start, log + box.read_log(end, int(last)))
        box.ask("stored", hello["id"], last)
        self.ask_number()
        return self._addressed(hand_in)

    def _addressed(self, hand_in: HandIn) -> HandedIn:
        """The file's name and the code begin with the class and the pupils' numbers."""
        sender = hand_in.sender()
        own = [card for card in self._cards if class_of(card.listed.token) == class_of(sender.token)]
        # A spreadsheet would take a code that begins with + or - for a formula.
        label = own[0].listed.label.lstrip(class_lists.LABEL_SIGNS + "=@") if own else ""
        title = label or box_name(sender.box_id)
        if sender.numbers:
            title += f" ({', '.join(sender.numbers)})"
        name = "-".join(["dice-games", *re.findall(r"\w+", title)]) + ".txt"
        cards = own or self._cards
        return HandedIn(name, hand_in.file(), hand_in.code(title), cards[0].form_address if cards else "")

    def _link(self) -> Link:
        return Link("this computer", self._stream, Timeouts())


class _Stream:
    def __init__(self, exchange: Callable[[bytes], bytes]) -> None:
        self._exchange, self._unsent = exchange, b""

    def write(self, data: bytes) -> None:
        self._unsent += data

    def read(self, wait: bool = True) -> bytes:
        data, self._unsent = self._unsent, b""
        return self._exchange(data)


def _merged(on_card: ClassSteps, here: ClassSteps) -> ClassSteps:
    """The card may be older than the practice here, so only a new choice lowers a step that was earned."""
    merged = ClassSteps(on_card.as_of)
    for pupil in on_card.pupils():
        place, own = on_card.of(pupil), here.of(pupil)
        if own.is_earned and own.chosen_at >= place.chosen_at:
            place.step, place.run = max((place.step, place.run), (own.step, own.run))
            place.is_earned = place.step == own.step
            place.is_chosen = False
        merged.put(pupil, place)
    return merged


def _class_file(cards: list[ClassCard]) -> bytes:
    """Of two classes with one label, the one whose card was opened earlier is shown as "Maths (2)"."""
    data, uses = b"", Counter[str]()
    for card in cards:
        listed, label = card.listed, card.listed.label
        uses[label.casefold()] += 1
        if (count := uses[label.casefold()]) > 1:
            label = f"{label[: class_lists.MAX_LABEL - 4]} ({count})"
        line = ClassList(listed.token, listed.number, label, listed.pupils).line()
        if len(data + line) <= class_lists.MAX_BYTES:
            data += line
    return data


def _settings_of(card: ClassCard) -> dict[str, str]:
    """Leaves out any setting or value that this version lacks."""
    known = {name: value for name, value in card.settings.items() if settings.is_valid(name, value)}
    return UNLESS_SET | known | {"class": card.listed.number}
