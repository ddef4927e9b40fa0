"""Picks the rolls for a sheet that teaches one lesson in choosing a move."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from random import Random

from dicebox.reports.choosing import BEST, GUESSES, HABIT, ORDINARY, kind_of_roll
from dicebox.reports.odds import bonus_rolls
from shared_rules import games
from shared_rules.games import division
from shared_rules.games.division import Division

_ON_A_SHEET = 8
_BONUS_ROLLS = {GUESSES: 0, HABIT: 5, BEST: 4}  # at most; the rest are ordinary, so that a bonus is no given
_MORE_DICE = {"3d6": "4d6", "3d10": "4d10", "4d6": "4d10", "4d10": "4d10"}


@dataclass(frozen=True)
class Roll:
    faces: list[int]
    habit: Division  # the largest number over the smallest die
    best: list[Division]  # more than one if they tie


def settings_for(lesson: str, options: dict[str, str]) -> dict[str, str]:
    """The class's settings, but with more dice for those who already find the best move."""
    return options | {"dice": _MORE_DICE[options["dice"]]} if lesson == BEST else options


def rolls(lesson: str, options: dict[str, str], random: Random) -> list[Roll]:
    rules = division.Rules([], options)
    bonus = bonus_rolls(games.DIVISION, options)
    chosen = random.sample(bonus, min(len(bonus), _BONUS_ROLLS[lesson]))
    ordinary = [
        faces
        for faces in combinations_with_replacement(rules.dice_set.faces, rules.dice_set.count)
        if kind_of_roll(faces, options["ones"]) == ORDINARY
        and division.habit(rules.legal_moves(faces)).divisor > 1  # dividing by 1 would teach nothing
    ]
    chosen += random.sample(ordinary, _ON_A_SHEET - len(chosen))
    random.shuffle(chosen)
    return [_roll(rules, random.sample(faces, len(faces))) for faces in chosen]


def _roll(rules: division.Rules, faces: list[int]) -> Roll:
    moves = rules.legal_moves(tuple(faces))
    return Roll(faces, division.habit(moves), [move for move in moves if move.points == moves[0].points])
