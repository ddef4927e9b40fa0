"""Division All-Play: everyone answers every roll, and all but the roller score only by being alone."""

from shared_rules import lines, match
from shared_rules.games import division

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.match import Move, Turn

ENTRY = "e"
POINTS = "p"
# In place of an answer, from a player who was shown it and compared it with their paper.
MATCHES = "yes"
DIFFERS = "no"


def score(right_moves: "list[Move | None]") -> list[int]:
    """The roller comes first. None stands for a pass or a wrong equation, which cancels nobody."""
    words = [move.word for move in right_moves if move]
    return [
        move.points if move and (at == 0 or words.count(move.word) == 1) else 0
        for at, move in enumerate(right_moves)
    ]


class Rules(division.Rules):
    def __init__(self, players: list[str], options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.entries: dict[int, Turn] = {}
        self.rounds = -(-self.rounds // max(1, len(players)))  # everybody answers each roll of a round

    def answers_so_far(self) -> tuple[int, int]:
        return self.rounds_done * len(self.players) + self.seat + 1, self.rounds * len(self.players)

    def order(self) -> list[int]:
        return [(self.seat + step) % len(self.players) for step in range(len(self.players))]

    def waiting(self) -> list[int]:
        return [seat for seat in self.order() if seat not in self.entries]

    def entry_event(self, seat: int, move: "Move | None", answer: str) -> list[str]:
        return [ENTRY, str(seat), move.word if move else match.NOTHING, answer]

    def points_event(self) -> list[str]:
        return [POINTS] + [str(points) for points in self._score()]

    def _score(self) -> list[int]:
        turns = [self.entries.get(seat) for seat in self.order()]
        return score([turn.move if turn and turn.note != "wrong" else None for turn in turns])

    def _begin_turn(self, seat: int, word: str) -> None:
        super()._begin_turn(seat, word)
        self.entries = {}

    def _apply(self, kind: str, words: list[str]) -> "list[Turn]":
        if kind == ENTRY:
            seat, move, answer = words
            self._enter(self._seat(seat), move, answer)
            return []
        if kind == POINTS:
            return self._reveal([lines.number(word) for word in words])
        if kind == match.ROLL:
            return super()._apply(kind, words)
        raise ValueError(f"'{kind}' is not an event of this game")

    def _enter(self, seat: int, word: str, answer: str) -> None:
        if not self.turn:
            self._begin_turn(self.seat, word)  # the roll's record is lost, but a move holds its dice
        if not self.turn or seat in self.entries:
            raise match.Illegal("no entry is due")
        turn = self._pass(seat)
        if word != match.NOTHING:
            turn.move = self.find(word)
            turn.marked_by_pupil = answer == MATCHES
            if answer not in (MATCHES, DIFFERS):
                turn.tries.append((answer, turn.move.mistake(answer)))
            turn.note = "wrong" if answer == DIFFERS or (turn.tries and turn.tries[0][1]) else ""
        self.entries[seat] = turn

    def _pass(self, seat: int) -> "Turn":
        assert self.turn
        turn = match.Turn(seat, self.turn.dice, self.turn.best)
        turn.note = "passed"
        return turn

    def _reveal(self, shown: list[int]) -> "list[Turn]":
        if not self.turn or len(shown) != len(self.players):
            raise match.Illegal("no points are due")
        turns = [self.entries.get(seat) or self._pass(seat) for seat in self.order()]
        for turn, points, earned in zip(turns, shown, self._score()):
            self._award(turn, points, earned)
            turn.note = turn.note or ("roller" if turn.seat == self.seat else "alone" if earned else "same")
        self._end_turn()
        return turns
