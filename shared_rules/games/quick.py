"""The rules of quick roll: it records Division's dice and the best score, but nobody makes a move."""

from shared_rules import dice, lines
from shared_rules.games import division

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.dice import Dice
    from shared_rules.match import Turn

QUICK_ROLL = "q"  # its only event


class Rules(division.Rules):
    ROLL_EVENT = QUICK_ROLL
    INDEPENDENT = True

    def roll_event(self, faces: "Dice") -> list[str]:
        moves = self.legal_moves(faces)
        return [QUICK_ROLL, "0", dice.to_word(faces), str(moves[0].points if moves else 0)]

    def _apply(self, kind: str, words: list[str]) -> "list[Turn]":
        if kind != QUICK_ROLL:
            raise ValueError(f"'{kind}' is not an event of this game")
        seat, faces, best = words
        shown = lines.number(best)
        self._begin_turn(self._seat(seat), faces)
        turn, self.turn = self.turn, None
        if not turn:
            return []
        turn.differs = shown != turn.best_points
        turn.best_points = shown
        return [turn]
