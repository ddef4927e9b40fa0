"""Describes how a pupil chooses a move: by guessing, by habit, or by finding the best.

The habit is "largest number over smallest die". It is best on an ordinary roll, and not on a bonus roll.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice

from dicebox.classroom.sessions import Session
from dicebox.reports.evidence import Rate
from dicebox.reports.judgement import LOOK_BACK
from dicebox.reports.odds import is_bonus_roll
from shared_rules import dice, games

GUESSES, HABIT, BEST = WAYS = "guesses", "habit", "best"
ORDINARY, BONUS = "ordinary", "bonus"
_USED = {ORDINARY: 30, BONUS: 8}  # how many of the latest rolls of each kind are used
_NEEDED = {ORDINARY: 12, BONUS: 4}

# A roll such as "2 5 6", its game's `ones` setting, and whether the pupil's move had the top score.
Choice = tuple[str, str, bool]


@dataclass(frozen=True)
class Choosing:
    """How often a pupil found the best move on their latest rolls of each kind."""

    ordinary: Rate
    bonus: Rate

    @property
    def has_enough_moves(self) -> bool:
        return self.ordinary.turns >= _NEEDED[ORDINARY]

    @property
    def needs_lesson(self) -> bool:
        return self.way in (GUESSES, HABIT)

    @property
    def way(self) -> str | None:
        """One of WAYS. None with too few rolls, or for a pupil who finds about half of the bonuses."""
        ordinary, bonus = self.ordinary, self.bonus
        if not self.has_enough_moves:
            return None
        if 3 * ordinary.right < 2 * ordinary.turns:
            return GUESSES
        if bonus.turns < _NEEDED[BONUS]:
            return None
        if 3 * bonus.right <= bonus.turns:
            return HABIT
        return BEST if 2 * bonus.right > bonus.turns else None


def turns_a_choice(session: Session) -> int:
    """In every how many turns, from the first, the player should take the best move. 0 if in none."""
    game = session.listing
    if game.skill != games.DIVISION or not game.best:
        return 0
    # In All-Play only the roller should. Each roll's turns begin with the roller's.
    return 1 if game.best == "sought" else len(session.players)


@cache
def choice(roll: str, ones: str, is_best: bool) -> Choice:
    """Cached so that equal choices share one tuple, as ten years have a million."""
    return roll, ones, is_best


def of(choices: Iterable[Choice]) -> Choosing:
    """`choices` are newest first."""
    rates = {ORDINARY: Rate(), BONUS: Rate()}
    for roll, ones, is_best in islice(choices, LOOK_BACK):
        kind = kind_of_roll(tuple(sorted(dice.from_word(roll))), ones)
        if kind and rates[kind].turns < _USED[kind]:
            rates[kind].count(is_best)
    return Choosing(rates[ORDINARY], rates[BONUS])


@cache
def kind_of_roll(faces: tuple[int, ...], ones: str) -> str | None:
    """ORDINARY or BONUS. None if no move is worse than another, as with 4, 4, 4."""
    moves = games.referee(games.DIVISION, {"ones": ones}).legal_moves(faces)
    if len({move.points for move in moves}) < 2:
        return None
    return BONUS if is_bonus_roll(moves) else ORDINARY
