"""Exact odds, by playing every possible roll through the rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product

from dicebox.common.errors import Problem
from shared_rules import games, match, settings
from shared_rules.games import division


@dataclass(frozen=True)
class Odds:
    """In a game with no best move, a roll's score is its sum."""

    dice: str
    rolls: int
    without_move: int
    spread: dict[int, int]  # how many rolls have each best score
    habit_misses: int | None  # rolls on which "largest number over smallest die" is not best

    @property
    def mean_best(self) -> Fraction:
        return Fraction(
            sum(score * rolls for score, rolls in self.spread.items()), self.rolls - self.without_move
        )

    def bars(self, step: int) -> dict[int, int]:
        """A histogram: the number of rolls in each range of `step` scores, keyed by its lowest score."""
        bars = dict.fromkeys(range(0, max(self.spread) + 1, step), 0)
        for score, rolls in self.spread.items():
            bars[score - score % step] += rolls
        return bars


def best_scores(game: str, dice: str | None = None, house_rules: dict[str, str] | None = None) -> Odds:
    fixed = games.rules_of(game).DICE
    allowed = (fixed,) if fixed else settings.CHOICES["dice"]
    dice = dice or allowed[0]
    if dice not in allowed:
        raise Problem(f"The game {game} is not played with {dice!r}", f"use --dice {' or '.join(allowed)}")
    rules = games.referee(game, {**(house_rules or {}), "dice": dice})
    rolls = list(product(rules.dice_set.faces, repeat=rules.dice_set.count))
    if not games.listing(game).best:
        return Odds(dice, len(rolls), 0, _counts([sum(roll) for roll in rolls]), None)
    playable = [moves for moves in map(rules.legal_moves, rolls) if moves]
    bests = [moves[0].points for moves in playable]
    misses = sum(map(is_bonus_roll, playable)) if isinstance(rules, division.Rules) else None
    return Odds(dice, len(rolls), len(rolls) - len(bests), _counts(bests), misses)


def bonus_rolls(game: str, options: dict[str, str]) -> list[tuple[int, ...]]:
    """The different bonus rolls under these settings, such as `dice` and `ones`, each with its faces rising.

    A game without division has none.
    """
    rules = games.referee(game, options)
    rolls = combinations_with_replacement(rules.dice_set.faces, rules.dice_set.count)
    return [roll for roll in rolls if is_bonus_roll(rules.legal_moves(roll))]


def is_bonus_roll(moves: Sequence[match.Move]) -> bool:
    """True if "largest number over smallest die" is not the best of a roll's moves, which come best first."""
    divisions = [move for move in moves if isinstance(move, division.Division)]
    return bool(divisions) and division.habit(divisions).points < moves[0].points


def _counts(scores: list[int]) -> dict[int, int]:
    return dict(sorted(Counter(scores).items()))
