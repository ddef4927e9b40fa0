"""The code behind the package's public names. The box never loads this.

The games trust their arguments, which come from the box's own screens. These functions check them first.
"""

from shared_rules import answers, games, settings, typed_answers
from shared_rules.dice import DiceSet
from shared_rules.games import division

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.dice import Dice
    from shared_rules.match import Game, Move

_TOO_LARGE = 10**answers.MOST_DIGITS
_LONGEST_SHOWN = 40  # characters of a bad argument, in a message


class PublicDivision(division.Division):
    """A move that takes its answer as people type it, and not only as the log writes it."""

    def mistake(self, answer: object) -> "str | None":
        return mistake(self.dividend, self.divisor, answer)

    def __repr__(self) -> str:
        return repr(division.Division(self.dividend, self.divisor))


def legal_moves(dice: "Any", game: str, allow_ones: bool) -> "list[Move]":
    with_moves = [listing.name for listing in games.GAMES if listing.best]
    if _known_game(game) not in with_moves:
        raise ValueError(f"the game {game} has no moves to choose from: use {_one_of(with_moves)}")
    if not isinstance(allow_ones, bool):
        raise ValueError(f"allow_ones must be True or False, not {_shown(allow_ones)}")
    return list(referee(game, {"ones": "yes" if allow_ones else "no"}).legal_moves(dice))


def mistake(dividend: object, divisor: object, answer: object) -> "str | None":
    dividend = _whole_number("the dividend", dividend, lowest=0)
    divisor = _whole_number("the divisor", divisor, lowest=1)
    if _is_integer(answer):
        answer = str(_whole_number("the answer", answer, lowest=0))
    if not isinstance(answer, str):
        # A float will not do, because 4.2 is right for 25÷6 and 4.20 is wrong.
        raise ValueError(f"the answer must be a whole number, or a string like '4.17', not {_shown(answer)}")
    return answers.mistake(dividend, divisor, typed_answers.read(answer, dividend, divisor))


def referee(game: str, options: object) -> "Game":
    rules_class = games.rules_of(_known_game(game))
    rules = rules_class([], _settings(options, rules_class.DICE))
    unchecked = rules.legal_moves

    def checked(faces: object) -> "list[Move]":
        return [_public(move) for move in unchecked(checked_dice(faces, game))]

    rules.legal_moves = checked  # type: ignore[method-assign]
    return rules


def checked_dice(dice: object, game: str) -> "Dice":
    """A game without dice of its own takes any roll that some value of the `dice` setting can give."""
    if not isinstance(dice, (list, tuple)):
        raise ValueError(f"the dice must be a list or a tuple, such as (2, 5, 6), not {_shown(dice)}")
    counts, faces = [3, 4], range(10)
    if own_dice := games.rules_of(game).DICE:
        dice_set = DiceSet(own_dice)
        counts, faces = [dice_set.count], dice_set.faces
    if len(dice) not in counts:
        raise ValueError(f"the game {game} takes {' or '.join(map(str, counts))} dice, not {len(dice)}")
    for face in dice:
        if not _is_integer(face) or int(face) not in faces:
            raise ValueError(
                f"a die cannot show {_shown(face)}: give whole numbers from {faces[0]} to {faces[-1]}"
            )
    return tuple(map(int, dice))


def _public(move: "Move") -> "Move":
    return PublicDivision(move.dividend, move.divisor) if isinstance(move, division.Division) else move


def _known_game(game: str) -> str:
    names = [listing.name for listing in games.GAMES]
    if not isinstance(game, str) or game not in names:
        raise ValueError(f"there is no game {_shown(game)}: use {_one_of(names)}")
    return game


def _settings(options: object, own_dice: str) -> dict[str, str]:
    chosen = settings.DEFAULTS.copy()
    if options is None:
        return chosen
    if not isinstance(options, dict):
        raise ValueError("the settings must be a dict, such as {'ones': 'no'}, not " + _shown(options))
    for name, value in options.items():
        if name not in settings.DEFAULTS and name not in settings.ASKED:
            raise ValueError(f"there is no setting {_shown(name)}: use {_one_of(sorted(settings.DEFAULTS))}")
        word = _shown(int(value)) if _is_integer(value) else value
        is_own_dice = own_dice and (name, word) == ("dice", own_dice)
        if not isinstance(word, str) or not (is_own_dice or settings.all_known({name: word})):
            raise ValueError(f"the setting {name} cannot be {_shown(value)}: use {_allowed(name)}")
        chosen[name] = word
    return chosen


def _allowed(setting: str) -> str:
    if setting in settings.RANGES:
        return "a number from %d to %d" % settings.RANGES[setting]
    choices = settings.CHOICES.get(setting) or settings.ASKED.get(setting)
    return _one_of(list(choices)) if choices else f"a string like {settings.DEFAULTS[setting]!r}"


def _whole_number(name: str, value: "Any", lowest: int) -> int:
    if not _is_integer(value) or value < lowest:
        raise ValueError(f"{name} must be a whole number, {lowest} or more, not {_shown(value)}")
    if value >= _TOO_LARGE:
        raise ValueError(f"{name} must have at most {answers.MOST_DIGITS} digits")
    return int(value)


def _is_integer(value: object) -> bool:
    """NumPy's integers count, by their `__index__`. True and False do not."""
    return not isinstance(value, bool) and (isinstance(value, int) or hasattr(value, "__index__"))


def _one_of(names: list[str]) -> str:
    return "one of " + ", ".join(names)


def _shown(value: object) -> str:
    if isinstance(value, int) and abs(value) >= _TOO_LARGE:  # CPython refuses to print a very long one
        return f"a number of more than {answers.MOST_DIGITS} digits"
    text = repr(value)
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."
