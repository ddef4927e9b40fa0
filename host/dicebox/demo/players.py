"""Simulated pupils, who play whatever game is on the screen and make the mistakes that real ones do."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from dicebox.demo.hands import ENTRIES, Hands, Lost
from shared_rules import answers, games, match
from shared_rules.games import division

# From the true quotient, remainder and divisor, to what a pupil with that idea writes.
_SLIPS: dict[str, Callable[[int, int, int], str]] = {
    "remainder-as-decimal": lambda q, r, d: f"{q}.{r}",
    "remainder-left-out": lambda q, r, d: f"{q}",
    "remainder-too-big": lambda q, r, d: f"{q - 1}R{r + d}",
    "counted-up": lambda q, r, d: f"{q + 1}R{d - r}",
    "swapped": lambda q, r, d: f"{r}R{q}",
    "missing-zero": lambda q, r, d: f"{str(q).replace('0', '')}R{r}",
    "quotient-off-by-one": lambda q, r, d: f"{q - 1}R{r}",
    "wrong-remainder": lambda q, r, d: f"{q}R{r + 1}",
    "other": lambda q, r, d: f"{q + 3}R{r}",
}


@dataclass(frozen=True)
class Habits:
    """How one simulated pupil plays."""

    slips: float = 0.0  # how often an answer is wrong
    mistake: str = "other"  # the mistake made, where the division allows it
    finds_best: float = 1.0


class Group:
    """Pupils round one box. Anybody not in `pupils`, which goes by number, plays as `others` does."""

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
            at = 0 if self._chance(pupil.finds_best) else self._random.randrange(len(moves))
            hands.pick(moves[at].word, moves)
        elif where.id in ENTRIES and where.subject.startswith("="):
            hands.enter(where.subject[1:])
        elif where.id in ("form", *ENTRIES):
            hands.enter(self._answer(pupil, self._move(where.subject)))
        elif where.id == "board":
            self._next_at_the_board()
        elif where.id == "real-dice":
            hands.choose(str(self._random.randint(1, 6)))
        elif where.id == "compare":
            hands.press("RIGHT" if self._chance(pupil.slips) else "LEFT", "OK")
        elif where.id == "add":
            total = sum(hands.dice())
            total += (-1 if total > 2 else 1) * self._careless(pupil)
            hands.choose(str(total), "RIGHT" if total <= 7 else "LEFT")
        elif where.id in ("rolled", "lock", "self-test"):
            raise Lost(f"This is no game:\n{hands.screen}")
        else:
            hands.press("OK")

    def _chance(self, chance: float) -> bool:
        return self._random.random() < chance

    def _careless(self, pupil: Habits) -> bool:
        """A wrong idea about division does not spoil adding and multiplying."""
        return self._chance(pupil.slips if pupil.mistake == "other" else 0.1)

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

    def _answer(self, pupil: Habits, move: match.Move) -> str:
        if not isinstance(move, division.Division):
            return str(int(move.solution()) + self._careless(pupil))
        forms = ["remainder", "decimal"] if self.hands.at == "form" else [self.hands.at]
        if move.divisor > 1 and self._chance(pupil.slips):
            return _slip(move, pupil.mistake, forms)
        return _right(move, forms[0])

    def _real_cards(self) -> None:
        """The cards are out of the box's sight, so after a while somebody simply wins."""
        self._real_card_rolls += 1
        if self._real_card_rolls % 15:
            self.hands.press("ROLL")
        else:
            self.hands.press("OK", "LEFT", "OK", "RIGHT", "OK")


def _right(move: division.Division, form: str) -> str:
    return move.solutions(form)[0].rstrip("…")


def _slip(move: division.Division, mistake: str, forms: list[str]) -> str:
    answer = _SLIPS[mistake](move.quotient, move.remainder, move.divisor)
    is_near = int(re.split("[R.]", answer)[0] or 0) <= max(9, 3 * move.quotient)
    can_be_entered = answers.form_of(answer) in forms and is_near and not re.search(r"R\d\d", answer)
    if can_be_entered and move.mistake(answer) == mistake:
        return answer
    # That idea does no harm here, so only a pupil who is careless in general goes wrong.
    return str(move.quotient - 1) if mistake == "other" else _right(move, forms[0])
