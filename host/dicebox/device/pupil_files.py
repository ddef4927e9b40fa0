"""Encodes and decodes the two files of a lesson without hardware: the class card, and the hand-in.

Both are compressed JSON in base64, which survives mail, classroom sites and a link. The pupils' page imports
this module, so it uses no database. docs/developers/formats.md describes the formats.
"""

import gzip
import json
import re
import textwrap
import zlib
from base64 import b64decode, urlsafe_b64encode
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import unquote

from dicebox.errors import Problem
from shared_rules import class_lists, class_steps, old_classes, settings
from shared_rules.class_lists import ClassList
from shared_rules.class_steps import ClassSteps

MAX_BYTES = 2_000_000  # of a file, and of its JSON. A box's log holds about 1 MB
# A card puts back to its default every rule that it does not set, so that none lingers from another card.
UNLESS_SET = {
    name: value for name, value in settings.DEFAULTS.items() if name not in (*settings.HARDWARE, "class")
}
_CARD, _HAND_IN, _END = "dicebox-card", "dicebox-hand-in", "end"
FORMATS = {_CARD: 2, _HAND_IN: 1}
_NAMES = {_CARD: "class card", _HAND_IN: "hand-in"}
_HAND_IN_AGAIN = 'ask the pupil to press "Hand in" again, and send the new file'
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

    def file(self) -> bytes:
        lines = {"class": self.listed.line().decode(), "steps": self.steps.encode().decode()}
        return _pack(_CARD, {"serial": self.serial, "made": self.made, **lines, "settings": self.settings})

    def fragment(self) -> str:
        """The card as one word, to follow the # of a link. `read_card` reads this form too."""
        kind, version, *data, end = self.file().decode().split()
        return ".".join([kind, version, "".join(data), end])


@dataclass(frozen=True)
class HandIn:
    hello: dict[str, str]  # the box's replies to these two commands
    status: dict[str, str]
    start: int  # the position at which `log` begins
    log: bytes

    def file(self) -> bytes:
        return _pack(_HAND_IN, vars(self) | {"log": self.log.decode("latin-1")})


def read_card(name: str, data: bytes) -> ClassCard:
    """`name` begins the sentence of any Problem. The pupils' page has its own words for each kind."""
    cure = "ask your teacher for the class card again"
    version, fields = _unpack(_CARD, name, data, cure, "ask your teacher for the newest pupils' page")
    try:
        line = _typed(fields["class"], str).encode()
        serial, made = (_typed(fields[key], int) for key in ("serial", "made"))
        if version == 1:
            listed, steps = old_classes.convert_list(line), old_classes.convert_steps(line, card_made=made)
        else:
            (listed,) = class_lists.decode(line)
            steps = class_steps.decode(_typed(fields["steps"], str).encode())
        if not listed or steps.as_of is None or max(len(line), len(steps.encode())) > class_lists.MAX_BYTES:
            raise ValueError(line)
        return ClassCard(serial, made, listed, steps, _words(fields["settings"]))
    except (KeyError, ValueError) as error:
        raise Problem(f"{name} is damaged", cure) from error


def read_hand_in(name: str, data: bytes) -> HandIn:
    if data.startswith(b"PK"):  # as a classroom site gives a whole class's files
        raise Problem(f"{name} is not a hand-in", "if it is a zip file, unpack it and use the files inside")
    _, fields = _unpack(_HAND_IN, name, data, _HAND_IN_AGAIN, "update dicebox")
    try:
        start, log = _typed(fields["start"], int), _typed(fields["log"], str).encode("latin-1")
        return HandIn(_words(fields["hello"]), _words(fields["status"]), start, log)
    except (KeyError, ValueError) as error:
        raise damaged_hand_in(name) from error


def damaged_hand_in(name: str) -> Problem:
    return Problem(f"{name} is damaged", _HAND_IN_AGAIN)


def _pack(kind: str, fields: dict[str, Any]) -> bytes:
    data = urlsafe_b64encode(gzip.compress(json.dumps(fields, separators=(",", ":")).encode(), mtime=0))
    rows = textwrap.wrap(data.decode(), 76, break_on_hyphens=False)
    return "\n".join([f"{kind} {FORMATS[kind]}", *rows, _END, ""]).encode()


def _unpack(kind: str, name: str, data: bytes, cure: str, how_to_update: str) -> tuple[int, dict[str, Any]]:
    """Returns the file's format and its JSON."""
    if len(data) > MAX_BYTES:
        raise WrongKind(f"{name} is too big to be a {_NAMES[kind]}")
    words = re.findall(r"[^\s.#>]+", unquote(data.decode("utf-8-sig", "replace")))
    if not words:
        raise Problem(f"{name} is empty", cure)
    # A mail may have a greeting before the text, and a signature after it.
    words = words[next((at for at, word in enumerate(words) if word in _NAMES), 0) :]
    if words[0] != kind:
        other = f"a {_NAMES[words[0]]}, " if words[0] in _NAMES else ""
        raise WrongKind(f"{name} is {other}not a {_NAMES[kind]}")
    version = "".join(words[1:2])
    if re.fullmatch("[0-9]{1,6}", version) and int(version) > FORMATS[kind]:
        raise TooNew(f"{name} was made by a newer version", how_to_update)
    if _END not in words:
        raise Problem(f"{name} is cut short", cure)
    if words.count(kind) > 1:
        raise Problem(f"{name} is damaged, as it holds more than one {_NAMES[kind]}", cure)
    try:
        unzip = zlib.decompressobj(wbits=31)  # gzip, whose CRC-32 finds any damage
        text = unzip.decompress(
            b64decode("".join(words[2 : words.index(_END)]), "-_", validate=True), MAX_BYTES
        )
        if int(version) not in range(1, FORMATS[kind] + 1) or not unzip.eof or unzip.unused_data:
            raise ValueError(name)
        return int(version), _typed(json.loads(text), dict)
    except (ValueError, RecursionError, zlib.error) as error:
        raise Problem(f"{name} is damaged", cure) from error


def _typed(value: object, kind: type[_Value]) -> _Value:
    if not isinstance(value, kind):
        raise ValueError(value)
    return value


def _words(values: object) -> dict[str, str]:
    return {name: _typed(value, str) for name, value in _typed(values, dict).items()}
