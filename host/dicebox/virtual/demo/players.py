"""Simulated pupils, who play whatever game is on the screen."""

from collections.abc import Sequence
from random import Random

from dicebox.virtual.demo.habits import Habits
from dicebox.virtual.demo.hands import ENTRIES, Hands, Lost
from shared_rules import games, match
from shared_rules.games import division


class Group:
    """The pupils at one box. `pupils` is by pupil number, and anybody else plays as `others`."""

    def __init__(
        self, hands: Hands, pupils: dict[int, Habits], random: Random, others: Habits | None = None
    ) -> None:
        self.hands = hands
        self._pupils = {str(number): habits for number, habits in pupils.items()}
        self._others = others or Habits()
        self._random = random
        self._real_card_rolls = 0
        self.options: dict[str, str] = {}  # the house rules, if the box has any

    def play_to_the_end(self) -> None:
        """Stops at the final scores."""
        while self.hands.at != "end":
            self.step()

    def step(self) -> None:
        hands, where = self.hands, self.hands.box.where
        pupil = self._pupils.get(where.player, self._others)
        if where.id == "whose-roll":
            self._real_cards()
        elif where.id in ("home", "turn", "no-move"):
            hands.press("ROLL")
        elif where.id in ("move", "place"):
            moves = self._moves()
            hands.pick(pupil.choose(moves, self._random).word, moves)
        elif where.id in ENTRIES and where.subject.startswith("="):
            hands.enter(where.subject[1:])
        elif where.id in ("form", *ENTRIES):
            forms = ["remainder", "decimal"] if where.id == "form" else [where.id]
            move = self._move(where.subject)
            answer = pupil.answer(move, self._random, forms)
            is_pass = where.game == "quiz" and move.mistake(answer) and self._random.random() < pupil.passes
            hands.enter(match.NOTHING if is_pass else answer)
        elif where.id == "board":
            self._next_at_the_board()
        elif where.id == "real-dice":
            hands.choose(str(self._random.randint(1, 6)))
        elif where.id == "compare":
            hands.press("RIGHT" if self._random.random() < pupil.slips else "LEFT", "OK")
        elif where.id == "add":
            total = sum(hands.dice())
            if pupil.is_careless(self._random):
                total += -1 if total > 2 else 1
            hands.choose(str(total), "RIGHT" if total <= 7 else "LEFT")
        elif where.id in ("rolled", "lock", "self-test"):
            raise Lost(f"This is no game:\n{hands.screen}")
        else:
            hands.press("OK")

    def _moves(self) -> Sequence[match.Move]:
        return games.referee(self.hands.box.where.game, self.options).legal_moves(self.hands.dice())

    def _move(self, word: str) -> match.Move:
        if "/" in word:
            return division.Division(*map(int, word.split("/")))
        return next(move for move in self._moves() if move.word == word)

    def _next_at_the_board(self) -> None:
        self.hands.press("RIGHT")
        if self.hands.box.where.subject == "open":
            self.hands.press("OK")

    def _real_cards(self) -> None:
        """The cards are out of the box's sight, so after a while somebody simply wins."""
        self._real_card_rolls += 1
        if self._real_card_rolls % 15:
            self.hands.press("ROLL")
        else:
            self.hands.press("OK", "LEFT", "OK", "RIGHT", "OK")
