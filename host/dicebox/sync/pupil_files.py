"""Encodes the class card and the hand-in, and finds them again in any text.

Both are compressed JSON in base64, which survives mail, forms, classroom sites and a link. The pupils' page
imports this module, so it uses no database. docs/developers/formats.md describes the formats.
"""

import gzip
import json
import re
import textwrap
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote_to_bytes, urlsplit

from dicebox.common.errors import Problem
from shared_rules import class_lists, class_steps, lines, old_classes, records, settings
from shared_rules.class_lists import ClassList, class_of
from shared_rules.class_steps import ClassSteps
from shared_rules.games import GAMES

MAX_BYTES = 2_000_000  # of a card's file, and of any JSON. A box's log holds about 1 MB
MAX_CODE = 4_000  # characters: the longest answer that Microsoft Forms takes
# A card puts back to its default every rule that it does not set, so that none lingers from another card.
UNLESS_SET = {
    name: value for name, value in settings.DEFAULTS.items() if name not in (*settings.HARDWARE, "class")
}
CARD_GAMES = {game.name: game.menu for game in GAMES if game.flow and game.players[0] == 1}
CARD, HAND_IN, _END = "dicebox-card", "dicebox-hand-in", "end"
FORMATS = {CARD: 2, HAND_IN: 2}
_MOST_EXPANSION = 50  # times. No log compresses so well, as each record has a checksum
_MOST_SENDERS = 12
_CARD_AGAIN = "ask your teacher for the class card again"
_NOT_BASE64 = re.sub(rb"[\w-]", b"", bytes(range(256)))
_PARTS = re.compile(r"(?P<format>[0-9]{1,6})(?:of-(?P<sender>[0-9a-z-]{,200}))?(?P<data>.*)")
_Value = TypeVar("_Value")


class WrongKind(Problem):
    """The file is something else altogether."""


class TooNew(Problem):
    """The file is in a later format."""


@dataclass(frozen=True)
class ClassCard:
    serial: int  # of two cards for one class, the newer has the higher
    made: int  # Unix time, by the teacher's clock
    listed: ClassList
    steps: ClassSteps
    settings: dict[str, str]
    game: str = ""  # at which the page opens
    form_address: str = ""  # of the teacher's form, into which pupils paste their codes

    def file(self) -> bytes:
        return _as_file(CARD, [], self._data())

    def fragment(self) -> str:
        """The card as one word, to follow the # of a link."""
        return _as_word(CARD, [], self._data())

    def _data(self) -> str:
        pupils = {"class": self.listed.line().decode(), "steps": self.steps.encode().decode()}
        lesson = {"settings": self.settings, "game": self.game, "form_address": self.form_address}
        return _pack({"serial": self.serial, "made": self.made, **pupils, **lesson})


class Sender(NamedTuple):
    """Who handed in, and how long their log was. It comes before the data, so a cut hand-in still has it."""

    box_id: str
    log_end: int
    token: str  # of their class list
    numbers: list[str]

    def word(self) -> str:
        sealed = lines.seal([self.box_id, self.log_end, self.token, *self.numbers])
        return "-".join(["of", *sealed.decode().split()])


@dataclass(frozen=True)
class HandIn:
    hello: dict[str, str]  # the box's replies to these two commands
    status: dict[str, str]
    start: int  # the position at which `log` begins
    log: bytes

    def file(self) -> bytes:
        return _as_file(HAND_IN, [self.sender().word()], self._data())

    def code(self, title: str) -> str:
        """One line, with all the new games and as many earlier ones as fit. It is "" if those do not fit."""
        code, sender = "", self.sender().word()
        for position, _ in self._games_from_newest():
            if position > self._new_from():
                continue
            longer = f"{title} {_as_word(HAND_IN, [sender], self._from(position)._data())}"
            if len(longer) > MAX_CODE:
                break
            code = longer
        return code

    def sender(self) -> Sender:
        """The pupils of the new games or, if those have none, of the last game that has."""
        token, numbers = "", set[str]()
        for position, start in self._games_from_newest():
            if numbers and position < self._new_from():
                break
            played_as = start.options.get(settings.LIST, "")
            if not numbers:
                token = played_as
            if class_of(played_as) == class_of(token):
                numbers.update(filter(str.isdigit, start.players))
        first_few = sorted(numbers, key=int)[:_MOST_SENDERS]
        log_end = self.start + len(self.log)
        return Sender(self.hello.get("id", ""), log_end, token or class_lists.UNLISTED, first_few)

    def _new_from(self) -> int:
        """Where the log ended when "Hand in" was last pressed."""
        return lines.number(self.hello.get("stored", "0"))

    def _games_from_newest(self) -> Iterator[tuple[int, records.Start]]:
        """Each game's position and start record."""
        for line in reversed(self.log.splitlines(keepends=True)):
            if record := records.decode(line):
                try:
                    yield record[0], records.read_start(record[1])
                except ValueError:
                    continue  # it is some other record

    def _from(self, position: int) -> "HandIn":
        """What a sync would fetch if the box had cleared all that is before `position`."""
        hello = self.hello | {"oldest": str(position)}
        return HandIn(hello, self.status, position, self.log[position - self.start :])

    def _data(self) -> str:
        return _pack(vars(self) | {"log": self.log.decode("latin-1")})


class Found(NamedTuple):
    """A card or a hand-in that `find` has come upon. In each method, `name` begins any Problem's sentence."""

    format: int
    sender: Sender | None
    data: str  # base64, which runs on into any text that follows it

    def card(self, name: str) -> ClassCard:
        if self.format > FORMATS[CARD]:
            raise TooNew(f"{name} was made by a newer version", "ask your teacher for the newest page")
        try:
            return _card_from(self.format, self._unpack(name, _CARD_AGAIN))
        except (KeyError, ValueError) as error:
            raise Problem(f"{name} is damaged", _CARD_AGAIN) from error

    def hand_in(self, name: str, cure: str) -> HandIn:
        if self.format > FORMATS[HAND_IN]:
            raise TooNew(f"{name} was made by a newer version", "update dicebox")
        try:
            fields = self._unpack(name, cure)
            start, log = _typed(fields["start"], int), _typed(fields["log"], str).encode("latin-1")
            return HandIn(_words(fields["hello"]), _words(fields["status"]), start, log)
        except (KeyError, ValueError) as error:
            raise Problem(f"{name} is damaged", cure) from error

    def _unpack(self, name: str, cure: str) -> dict[str, Any]:
        """gzip knows where its data ends, and its CRC-32 finds any damage. Raises ValueError for that."""
        unzip = zlib.decompressobj(wbits=31)
        whole_bytes = self.data[:-1] if len(self.data) % 4 == 1 else self.data
        most = min(MAX_BYTES, _MOST_EXPANSION * len(self.data))
        try:
            text = unzip.decompress(urlsafe_b64decode(whole_bytes + "=="), most)
            if not unzip.eof and not self.data.endswith(_END):
                raise Problem(f"{name} is cut short", cure)
            if not unzip.eof or not self.format:
                raise ValueError(name)
            return _typed(json.loads(text), dict)
        except (RecursionError, zlib.error) as error:
            raise ValueError(name) from error


def find(kind: str, text: bytes) -> Iterator[Found]:
    """Every CARD or HAND_IN in the text.

    Only the letters of base64 count. So neither the encoding, nor wrapped or quoted lines, nor what comes
    before or after makes any difference.
    """
    letters = text.translate(None, _NOT_BASE64).decode()
    for piece in letters.split(kind)[1:]:
        if parts := _PARTS.match(piece):
            yield Found(int(parts["format"]), _sender_from(parts["sender"] or ""), parts["data"])


def read_card(name: str, data: bytes) -> ClassCard:
    """From a file or a link. The pupils' page has its own words for each kind of Problem."""
    if not data:
        raise Problem(f"{name} is empty", _CARD_AGAIN)
    found = list(find(CARD, unquote_to_bytes(data))) if len(data) <= MAX_BYTES else []
    if len(found) != 1:
        raise WrongKind(f"{name} is not a class card")
    return found[0].card(name)


def is_form_address(address: str) -> bool:
    try:
        has_site = bool(urlsplit(address).hostname)
    except ValueError:
        return False
    return has_site and bool(re.fullmatch(r"(?i:https)://\S{,1000}", address)) and address.isprintable()


def _card_from(version: int, fields: dict[str, Any]) -> ClassCard:
    line = _typed(fields["class"], str).encode()
    serial, made = (_typed(fields[key], int) for key in ("serial", "made"))
    if version == 1:
        listed, steps = old_classes.convert_list(line), old_classes.convert_steps(line, card_made=made)
    else:
        (listed,) = class_lists.decode(line)
        steps = class_steps.decode(_typed(fields["steps"], str).encode())
    if not listed or steps.as_of is None or max(len(line), len(steps.encode())) > class_lists.MAX_BYTES:
        raise ValueError(line)
    game, address = (_typed(fields.get(key, ""), str) for key in ("game", "form_address"))
    if address and not is_form_address(address):  # the page makes a link of it
        raise ValueError(address)
    return ClassCard(serial, made, listed, steps, _words(fields["settings"]), game, address)


def _sender_from(word: str) -> Sender | None:
    try:
        box_id, log_end, token, *numbers = lines.unseal(word.replace("-", " ").encode() + b"\n") or []
        return Sender(box_id, lines.number(log_end), token, numbers)
    except ValueError:
        return None


def _pack(fields: dict[str, Any]) -> str:
    text = json.dumps(fields, separators=(",", ":"))
    return urlsafe_b64encode(gzip.compress(text.encode(), 9, mtime=0)).decode()


def _as_file(kind: str, head: list[str], data: str) -> bytes:
    rows = textwrap.wrap(data, 76, break_on_hyphens=False)
    return "\n".join([f"{kind} {FORMATS[kind]}", *head, *rows, _END, ""]).encode()


def _as_word(kind: str, head: list[str], data: str) -> str:
    return ".".join([kind, str(FORMATS[kind]), *head, data, _END])


def _typed(value: object, kind: type[_Value]) -> _Value:
    if not isinstance(value, kind):
        raise ValueError(value)
    return value


def _words(values: object) -> dict[str, str]:
    return {name: _typed(value, str) for name, value in _typed(values, dict).items()}
