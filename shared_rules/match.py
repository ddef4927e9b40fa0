"""The base classes of every game: Game, Turn and Move.

A game's state changes only when an event is applied to it. An event is a list of words, such as
["r", "0", "256"] for a roll, and is what the log stores (see docs/developers/formats.md). Playing,
resuming and scoring on the laptop all apply the same events. A method whose name ends in `_event` only
builds one.

A seat is a player's index in the list of players. Each event names its seat, so that one damaged record
cannot shift later turns to the wrong pupil. An answer's event also holds the points that the box showed.
Those are the points that count, and `Turn.differs` is set if the rules give a different number.
"""

from shared_rules import dice, i18n, lines, notation, settings
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shared_rules.dice import Dice, RandomBytes
    from shared_rules.i18n import Translations

# A player is a pupil's number, or one of these two.
GUEST = "g"
BOX = "box"

NOTHING = "-"  # in a record, a field with no value

# The first word of an event.
ROLL = "r"
MISS = "m"  # a wrong first try, with a second to come
ANSWER = "a"  # the last try


class Illegal(ValueError):
    """An event that the rules do not allow at this point. An unreadable one raises a plain ValueError."""


def label(players: list[str], seat: int, translations: "Translations" = i18n) -> str:
    # Translators: the players' names, in up to 8 letters. "Box" is the dice box as a player.
    """What the box calls a player: "Pupil 4", "Guest 2" or "Box"."""
    player, _ = players[seat], translations.gettext
    if player == GUEST:
        return _("Guest %(number)s") % {"number": players[: seat + 1].count(GUEST)}
    return _("Box") if player == BOX else _("Pupil %(number)s") % {"number": player}


class Move:
    """One way to use a roll, such as 56÷2. `word` is its name in the log, such as `56/2`."""

    word: str
    points: int
    hint = N_("Check it, and try again.")  # shown after a wrong answer

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.word}, points={self.points}>"

    def __str__(self) -> str:
        return notation.move(self.word, settings.DEFAULTS)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.word == other.word

    def __hash__(self) -> int:
        return hash(self.word)

    def solution(self) -> str:
        """The right answer, as the log writes it."""
        return str(self.points)

    def solutions(self, form: str) -> list[str]:
        """The right answer in the given form. Only a division has more than one form."""
        return [self.solution()]

    def working(self) -> str:
        """One line that shows how to reach or check the answer, or ""."""
        return ""

    def mistake(self, answer: str) -> "str | None":
        """The name of the mistake in this answer, or None if it is right."""
        return None if lines.number(str(answer)) == int(self.solution()) else "other"


class Turn:
    """One player's roll, move, answers and points."""

    def __init__(self, seat: int, faces: "Dice", best: "Move | None") -> None:
        self.seat = seat
        self.dice = faces
        self.best = best
        self.best_points = best.points if best else 0
        self.move: Move | None = None
        self.tries: list[tuple[str, str | None]] = []  # each answer that the box marked, with its mistake
        self.points = 0
        self.differs = False  # the points shown are not what the rules give
        self.note = ""  # anything particular to the game, such as why an All-Play move scored
        self.step: int | None = None  # in Practice: the pupil's step when asked. In the Quiz: the question's
        self.run = 0  # in Practice: their right first tries in a row, before this one
        self.as_of: int | None = None  # in Practice: see class_steps.ClassSteps
        self.streak = 0  # the player's turns in a row that were right first time, ending with this one
        self.marked_by_pupil = False  # in All-Play: the pupil checked their own answer, and said it was right

    def is_right(self) -> bool:
        """Whether the last try was right."""
        return self.marked_by_pupil or bool(self.tries and not self.tries[-1][1])

    def is_right_first_time(self) -> bool:
        return self.is_right() and len(self.tries) < 2


class Game:
    """A game in which players take turns to roll, choose a move and answer it, until one reaches the target.

    A subclass supplies `legal_moves`, and overrides whatever else is different.
    """

    DICE = ""  # if set, the game always uses these dice, whatever the settings say
    ROLL_EVENT = ROLL  # the kind of event that records a roll. Its third word is the dice
    INDEPENDENT = False  # True if no event depends on an earlier one, so that a replay can start anywhere

    def __init__(self, players: list[str], options: dict[str, str]) -> None:
        self.players = players
        self._labels: list[str] = []
        self._labels_language = ""
        self.options = options
        self.dice_set = dice.DiceSet(self.DICE or options["dice"])
        self.target = settings.target(options["target"], self.dice_set.count)
        rounds = options.get("rounds", "off")
        self.rounds = 0 if rounds == "off" else int(rounds)  # 0 means that they play to the target
        self.rounds_done = 0
        self.totals = [0] * len(players)
        self.right = [0] * len(players)  # how many of each player's turns ended in a right answer
        self._streaks = [0] * len(players)
        self.scored: list[Turn] = []  # the turns that the latest event completed
        self.winners: list[int] = []  # their seats
        self.seat = 0  # whose turn it is
        self.moves: Sequence[Move] = []  # for the latest roll, best first
        self.turn: Turn | None = None  # from the roll until it is scored

    def legal_moves(self, faces: "Dice") -> "Sequence[Move]":
        """The moves for this roll, best first."""
        raise NotImplementedError

    def label(self, seat: int) -> str:
        if self._labels_language != i18n.language:  # the laptop can change it during a game
            self._labels_language = i18n.language
            self._labels = [label(self.players, index) for index in range(len(self.players))]
        return self._labels[seat]

    def roll_event(self, faces: "Dice") -> list[str]:
        return [ROLL, str(self.seat), dice.to_word(faces)]

    def answer_event(self, move: Move, answer: str) -> list[str]:
        """A MISS if the answer is wrong and a second try is due, and otherwise an ANSWER.

        `answer` is NOTHING when the box works it out.
        """
        words = [str(self.seat), move.word, answer]
        points = self._earned(move, answer)
        if not points and self.options["divides"] == "coached" and self.turn and not self.turn.tries:
            return [MISS] + words
        return [ANSWER] + words + [str(points)]

    def box_move(self, random_bytes: "RandomBytes") -> Move:
        """The move that the box plays: the best at the hard level, and otherwise a random one."""
        if self.options.get("level") == "hard":
            return self.moves[0]
        return self.moves[dice.below(len(self.moves), random_bytes)]

    def apply(self, event: list[str]) -> list[Turn]:
        """Returns the turns that the event completes. Raises ValueError if it cannot be applied."""
        if self.is_over():
            raise Illegal("the game is over")
        self.scored = self._apply(event[0], event[1:])
        return self.scored

    def is_over(self) -> bool:
        return bool(self.winners)

    def why_won(self) -> str:
        """One line for the winner's screen, because the winner may not have the most right answers."""
        return _("with the most points: %(points)d") % {"points": max(self.totals)}

    def is_last_round(self) -> bool:
        return self.rounds_done == self.rounds - 1 if self.rounds else max(self.totals) >= self.target

    def answers_so_far(self) -> tuple[int, int]:
        """In a game with a set number of rounds: the two numbers in "round 3 of 12"."""
        return self.rounds_done + 1, self.rounds

    def unfinished(self) -> list[Turn]:
        """The turns that have begun but have not been scored."""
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
        """The current roll's move with this name. Raises Illegal if there is none."""
        for move in self.moves:
            if move.word == word:
                return move
        raise Illegal(f"{word} is not a legal move")

    def _try(self, seat: str, word: str, answer: str) -> Turn:
        """Adds a move and its answer to the current turn."""
        if not self.turn or self.seat != self._seat(seat):
            # The roll's record was damaged, but the move's digits are the dice.
            self._begin_turn(self._seat(seat), word)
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
        if turn.is_right():
            self.right[turn.seat] += 1
        turn.streak = self._streaks[turn.seat] + 1 if turn.is_right_first_time() else 0
        self._streaks[turn.seat] = turn.streak

    def _answered(self, turn: Turn) -> list[Turn]:
        """Called after a turn's last try. Returns the turns that are now complete."""
        self._end_turn()
        return [turn]

    def _end_turn(self) -> None:
        self.turn = None
        self.seat = (self.seat + 1) % len(self.players)
        if self.seat == 0:
            self.rounds_done += 1
        top = max(self.totals)
        if self.rounds:
            has_ended = self.rounds_done >= self.rounds
        else:
            has_ended = top >= self.target and (self.seat == 0 or self.options["ending"] == "at-once")
        if has_ended:
            self.winners = [seat for seat, total in enumerate(self.totals) if total == top]
