"""What every game shares. A game is a fold over events, which are lists of words; see docs/formats.md.

`apply` either takes an event whole or raises ValueError. Events name their seat, so that a damaged
record cannot shift later turns to the wrong pupil. They also carry the points that were shown: those
count, and the rules' own figure is kept beside them.
"""

from shared_rules import dice, lines, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shared_rules.dice import Dice, RandomBytes

GUEST = "g"
BOX = "box"
NOTHING = "-"

ROLL = "r"
MISS = "m"
ANSWER = "a"


class Illegal(ValueError):
    """An event that the rules do not allow now. Any other ValueError is for one that they cannot read."""


def label(players: list[str], seat: int) -> str:
    player = players[seat]
    if player == GUEST:
        return f"Guest {players[: seat + 1].count(GUEST)}"
    return "Box" if player == BOX else "Pupil " + player


class Move:
    """One thing that can be done with a roll. `word` is how records name it."""

    word: str
    points: int
    hint = "Check it, and try again."  # after a wrong answer

    def solution(self) -> str:
        return str(self.points)

    def solutions(self, form: str) -> list[str]:
        return [self.solution()]

    def working(self) -> str:
        return ""

    def mistake(self, answer: str) -> "str | None":
        return None if lines.number(answer) == int(self.solution()) else "other"


class Turn:
    def __init__(self, seat: int, faces: "Dice", best: "Move | None") -> None:
        self.seat = seat
        self.dice = faces
        self.best = best
        self.best_points = best.points if best else 0
        self.move: Move | None = None
        self.tries: list[tuple[str, str | None]] = []  # each answer that the box marked, with its mistake
        self.points = 0
        self.differs = False  # the points shown are not what the rules give
        self.note = ""
        self.step: int | None = None  # in Practice: the pupil's, as the division was set
        self.marked_by_pupil = False  # as right

    def is_right(self) -> bool:
        """In the end, if not at the first try."""
        return self.marked_by_pupil or bool(self.tries and not self.tries[-1][1])


class Game:
    """A race to a target in which each turn is a roll, a move and its answer, unless overridden."""

    DICE = ""  # for a game that the dice setting does not apply to
    ROLL_EVENT = ROLL  # its third word is the dice
    INDEPENDENT = False  # True if no event changes what a later one means, so a replay may begin anywhere

    def __init__(self, players: list[str], options: dict[str, str]) -> None:
        self.players = players
        self._labels = [label(players, seat) for seat in range(len(players))]
        self.options = options
        self.dice_set = dice.DiceSet(self.DICE or options["dice"])
        self.target = settings.target(options["target"], self.dice_set.count)
        rounds = options.get("rounds", "off")
        self.rounds = 0 if rounds == "off" else int(rounds)  # if there are any, the target does not count
        self.rounds_done = 0
        self.totals = [0] * len(players)
        self.right = [0] * len(players)  # each player's turns that ended in a right answer
        self.scored: list[Turn] = []  # what the latest event completed, to show again after a power cut
        self.winners: list[int] = []
        self.seat = 0
        self.moves: Sequence[Move] = []  # best first
        self.turn: Turn | None = None  # from the roll until it is scored

    def legal_moves(self, faces: "Dice") -> "Sequence[Move]":
        raise NotImplementedError

    def label(self, seat: int) -> str:
        return self._labels[seat]

    def roll_event(self, faces: "Dice") -> list[str]:
        return [ROLL, str(self.seat), dice.to_word(faces)]

    def answer_event(self, move: Move, answer: str) -> list[str]:
        """`answer` is NOTHING when the box works it out."""
        words = [str(self.seat), move.word, answer]
        points = self._earned(move, answer)
        if not points and self.options["divides"] == "coached" and self.turn and not self.turn.tries:
            return [MISS] + words
        return [ANSWER] + words + [str(points)]

    def box_move(self, random_bytes: "RandomBytes") -> Move:
        return self.moves[
            0 if self.options.get("level") == "hard" else dice.below(len(self.moves), random_bytes)
        ]

    def apply(self, event: list[str]) -> list[Turn]:
        """Returns the turns that the event completes."""
        if self.is_over():
            raise Illegal("the game is over")
        self.scored = self._apply(event[0], event[1:])
        return self.scored

    def is_over(self) -> bool:
        return bool(self.winners)

    def is_last_round(self) -> bool:
        return self.rounds_done == self.rounds - 1 if self.rounds else max(self.totals) >= self.target

    def answers_so_far(self) -> tuple[int, int]:
        """In a game of rounds: which of each player's answers is due, and of how many."""
        return self.rounds_done + 1, self.rounds

    def unfinished(self) -> list[Turn]:
        return [self.turn] if self.turn else []

    def _apply(self, kind: str, words: list[str]) -> list[Turn]:
        if kind == ROLL:
            seat, faces = words
            self._begin_turn(self._seat(seat), faces)
            return []
        if kind == MISS:
            seat, move, answer = words
            self._try(seat, move, answer)
            return []
        if kind == ANSWER:
            seat, move, answer, shown = words
            points = lines.number(shown)
            turn = self._try(seat, move, answer)
            self._award(turn, points, self._earned(self.find(move), answer))
            return self._answered(turn)
        raise ValueError(f"'{kind}' is not an event of this game")

    def _seat(self, word: str) -> int:
        seat = lines.number(word)
        if seat >= len(self.players):
            raise Illegal(f"there is no seat {seat}")
        return seat

    def _begin_turn(self, seat: int, word: str) -> None:
        try:
            faces = self.dice_set.read(word)
        except ValueError as error:
            raise Illegal(str(error))
        self.seat = seat
        self.moves = self.legal_moves(faces)
        self.turn = Turn(seat, faces, self.moves[0]) if self.moves else None

    def find(self, word: str) -> Move:
        for move in self.moves:
            if move.word == word:
                return move
        raise Illegal(f"{word} is not a legal move")

    def _try(self, seat: str, word: str, answer: str) -> Turn:
        if not self.turn or self.seat != self._seat(seat):
            self._begin_turn(self._seat(seat), word)  # the roll's record is lost, but a move holds its dice
        move = self.find(word)
        assert self.turn
        if answer != NOTHING:
            self.turn.tries.append((answer, move.mistake(answer)))
        self.turn.move = move
        return self.turn

    def _earned(self, move: Move, answer: str) -> int:
        return move.points if answer == NOTHING or not move.mistake(answer) else 0

    def _award(self, turn: Turn, shown: int, earned: int) -> None:
        turn.points = shown
        turn.differs = shown != earned
        self.totals[turn.seat] += shown
        self.right[turn.seat] += turn.is_right()

    def _answered(self, turn: Turn) -> list[Turn]:
        self._end_turn()
        return [turn]

    def _end_turn(self) -> None:
        self.turn = None
        self.seat = (self.seat + 1) % len(self.players)
        self.rounds_done += self.seat == 0
        top, may_end = max(self.totals), self.seat == 0 or self.options["ending"] == "at-once"
        if self.rounds_done >= self.rounds if self.rounds else top >= self.target and may_end:
            self.winners = [seat for seat, total in enumerate(self.totals) if total == top]
