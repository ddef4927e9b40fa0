"""A chi-squared test of the faces that a box has rolled, explained in words that a class can follow."""

import json
import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache

from dicebox.store import boxes
from dicebox.store.connection import Store
from shared_rules import games

# By the number of sides: the chi-squared values that fair dice exceed once in 20 checks, and once in 1,000.
LIMITS = {6: (11.070, 20.515), 10: (16.919, 27.877)}
ENOUGH_A_FACE = 10
_VERDICTS = {
    "fair": "These counts are as close to even as fair dice usually give: the dice look fair.",
    "unusual": (
        "These counts are more uneven than usual, but fair dice do that in about 1 check in 20. "
        "Play some more, then check again."
    ),
    "suspect": (
        "Fair dice are this uneven in fewer than 1 check in 1,000. "
        "If it stays so after more games, something is wrong with the box."
    ),
}


@dataclass(frozen=True)
class Fairness:
    counts: dict[int, int]  # by face

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def rolls(self) -> int:
        """Each die counts: a throw of three dice is three rolls."""
        return sum(self.counts.values())

    @property
    def expected(self) -> float:
        return self.rolls / self.sides

    @property
    def low(self) -> int:
        """A fair face comes up from `low` to `high` times in about 19 checks out of 20."""
        return max(0, round(self.expected - self._spread))

    @property
    def high(self) -> int:
        return round(self.expected + self._spread)

    @property
    def _spread(self) -> float:
        return 1.96 * math.sqrt(self.expected * (1 - 1 / self.sides))

    @property
    def verdict(self) -> str:
        """too-few, fair, unusual or suspect."""
        if self.expected < ENOUGH_A_FACE:
            return "too-few"
        chi_squared = sum((count - self.expected) ** 2 for count in self.counts.values()) / self.expected
        unusual, suspect = LIMITS[self.sides]
        return "suspect" if chi_squared > suspect else "unusual" if chi_squared > unusual else "fair"

    @property
    def account(self) -> str:
        rolled = f"The box has rolled {self.rolls:,} dice with {self.sides} sides."
        if self.verdict == "too-few":
            return rolled
        return (
            f"{rolled} If they are fair, each number comes up about {round(self.expected):,} times. "
            f"Luck makes the counts differ, but most will be between {self.low:,} and {self.high:,}. "
            f"Here they run from {min(self.counts.values()):,} to {max(self.counts.values()):,}."
        )

    @property
    def conclusion(self) -> str:
        too_few = f"That is too few to judge: check again after {ENOUGH_A_FACE * self.sides}."
        return _VERDICTS.get(self.verdict, too_few)


def check(db: Store, box: str | None = None) -> list[Fairness]:
    """One result for each kind of die that the box, or any box, has rolled. Left-out games count too."""
    rolled: dict[range, Counter[str]] = defaultdict(Counter)
    for game, options, rolls in boxes.rolls(db, box):
        if games.listing(game).box_rolls:
            rolled[_faces(game, options)].update(rolls)
    return [Fairness({face: rolled[faces][str(face)] for face in faces}) for faces in sorted(rolled, key=len)]


@cache
def _faces(game: str, options: str) -> range:
    return games.referee(game, json.loads(options)).dice_set.faces
