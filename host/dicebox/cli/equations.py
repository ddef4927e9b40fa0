"""For `dicebox check` and `score`: parses dice and equations as people type them, and marks them."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from dicebox.common.errors import Problem
from shared_rules import library, typed_answers
from shared_rules.games import all_play, division

LONGEST = typed_answers.LONGEST
_EQUATION = re.compile(r"(\d{1,9}) ?[÷:/] ?(\d{1,9}) ?[=≈](.*)", re.ASCII)
_FACES = {str(face): face for face in range(10)}
# A line or a dot over the digits that repeat, or over the first and the last of them.
_OVER_DIGITS = "\u0304\u0305\u0307"
_REPEATING = re.compile(f"[0-9] ?[{_OVER_DIGITS}](?:[0-9]*[0-9] ?[{_OVER_DIGITS}])*")
_SIGNS = str.maketrans("⁄∕∶➗·・‧。٫،、’", "//:÷.....,,'") | {ord("⋯"): "..."}
_ILLEGAL = {
    "wrong-dice": "it must use each die once, with one die as the divisor",
    "zero-divisor": "nothing can be divided by 0",
    "one-divisor": "the house rule is no dividing by 1",
    "leading-zero": "the dividend cannot begin with 0",
}


@dataclass
class MarkedEquation:
    """Its fields are those of `dicebox check --json`."""

    equation: str
    legal: bool
    right: bool
    points: int
    mistake: str | None
    reason: str


def read_dice(words: list[str], game: str) -> tuple[int, ...]:
    faces = [_FACES.get(face, face) for face in " ".join(words).replace(",", " ").split()]
    try:
        return library.checked_dice(faces, game)
    except ValueError as error:
        message = str(error)
        raise Problem(message[0].upper() + message[1:]) from error


def read(text: str) -> tuple[str, str, str]:
    """The dividend, the divisor, and the answer as the records write it."""
    if len(text) <= LONGEST and (found := _EQUATION.fullmatch(_tidy(text))):
        dividend, divisor, answer = found.groups()
        with suppress(ValueError):
            return dividend, divisor, typed_answers.read(answer, int(dividend), int(divisor))
    raise Problem(
        f"Cannot read {text[:40]!r}",
        'write an equation in quotes, like "25 / 6 = 4 R 1", "25 / 6 = 4 1/6" or "25 / 6 = 4.17"',
    )


def _tidy(text: str) -> str:
    """Turns other scripts and signs into ASCII, which `typed_answers` cannot do on MicroPython."""
    # Without a space, 4½ and 4¹⁄₂ would unfold into 41/2.
    spaced = re.sub("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+", lambda found: " " + found[0], text)
    plain = "".join(map(_plain_character, unicodedata.normalize("NFKC", spaced).translate(_SIGNS)))
    return " ".join(_REPEATING.sub(lambda found: f"({re.sub('[^0-9]', '', found[0])})", plain).split())


def _plain_character(character: str) -> str:
    """A digit of any script becomes its ASCII digit, and a letter of any script becomes `x`."""
    category = unicodedata.category(character)
    if character.isascii() or character in _OVER_DIGITS:
        return character.lower()
    if category == "Nd":
        return str(int(character))
    if category == "Cf":  # invisible, such as the marks that set the direction of Arabic
        return ""
    return "x" if category[0] in "LM" else character


def mark(rules: division.Rules, dice: tuple[int, ...], texts: list[str]) -> list[MarkedEquation]:
    """Several equations are one All-Play turn, the roller's first."""
    marks, right_moves = zip(*(_mark_alone(rules, dice, text) for text in texts), strict=True)
    for marked, points in zip(marks, all_play.score(list(right_moves)), strict=True):
        marked.points = points
        if marked.right and not points:
            marked.reason = "right, but another player has the same"
    return list(marks)


def _mark_alone(
    rules: division.Rules, dice: tuple[int, ...], text: str
) -> tuple[MarkedEquation, division.Division | None]:
    if text.strip().lower() == "pass":
        return MarkedEquation(text, True, False, 0, "passed", "passed"), None
    dividend, divisor, answer = read(text)
    if why := rules.why_illegal(dice, dividend, divisor):
        return MarkedEquation(text, False, False, 0, why, f"not a legal move: {_ILLEGAL[why]}"), None
    move = division.Division(int(dividend), int(divisor))
    if mistake := move.mistake(answer):
        solution = move.solution().replace("R", " R ")
        reason = f"wrong ({mistake}): the answer is {solution}"
        return MarkedEquation(text, True, False, 0, mistake, reason), None
    return MarkedEquation(text, True, True, 0, None, "right"), move
