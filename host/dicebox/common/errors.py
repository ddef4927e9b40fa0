"""What the user is told when something is wrong: the cause, the cure, and the action that cures it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

_Result = TypeVar("_Result")


class Action(Enum):
    """Something that the user can ask for. The value is the terminal's words; the page has its own."""

    INSTALL = "run `dicebox install`"
    UPDATE = "update this box with `dicebox install`, which keeps its games"
    INSTALL_IMAGE = "run the command again with that file as `--uf2 FILE`"
    CHOOSE_BOARD = "run `dicebox install --board NAME`, with macropad, pico, pico2 or your own file as NAME"
    DOCTOR = "run `dicebox doctor`"
    SYNC = "run `dicebox sync`"
    FOLLOW_RULES = "run `dicebox settings --follow`, with --port if other boxes are plugged in"
    FIND_PORT = "leave --port out to look for the box"
    NEW_YEAR = "add --new-year if they are a new year's children, or --same-class if they join this class"
    SETTLE = "run `dicebox waiting` to say whose"
    CHOOSE_ENCODING = "add --encoding and another one, such as cp1252, cp1250, cp1251 or mac-roman"
    MATCH_ROWS = 'say who each row is with --match "NAME IN THE FILE=PUPIL"'
    CHOOSE_MARK_COLUMN = "add --into and the column's number or heading, or --into new to add a column"
    GIVE_MAXIMUM = "add --out-of and the number"
    ADD_CLASS = "add one on the teacher's page, or with `dicebox roster import`"


Words = Mapping[Action, str]
TERMINAL: Words = {action: action.value for action in Action}


@dataclass(frozen=True)
class Advice:
    """Neither part ends in a full stop. Each front end puts its own words in place of `{action}`."""

    cause: str
    cure: str = ""
    action: Action | None = None

    def sentence(self, words: Words = TERMINAL) -> str:
        return f"{self.cause}: {self._cure(words)}." if self.cure else f"{self.cause}."

    def cure_alone(self, words: Words = TERMINAL) -> str:
        cure = self._cure(words)
        return cure and f"{cure[0].upper()}{cure[1:]}."

    def _cure(self, words: Words) -> str:
        return self.cure.replace("{action}", words[self.action]) if self.action else self.cure


class Problem(Exception):
    """A failure that the user can put right. Both front ends show it as a sentence, with no traceback."""

    def __init__(self, cause: str, cure: str = "", action: Action | None = None) -> None:
        self.advice = [Advice(cause, cure, action)]

    def __str__(self) -> str:
        return self.sentence()

    def sentence(self, words: Words = TERMINAL) -> str:
        return "\n".join(advice.sentence(words) for advice in self.advice)


class Problems(Problem):
    """Several failures at once, such as one for each box. Each gets its own line."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.advice = [advice for problem in problems for advice in problem.advice]


class NotPersisted(Problem):
    """The change is in the browser's memory, but could not be written to the teacher's folder."""


class Repaired(Problem):
    """The work was cut short by damage that is now repaired, so it can be done again."""


def retry_after_repair(work: Callable[[], _Result]) -> _Result:
    try:
        return work()
    except Repaired:
        return work()
