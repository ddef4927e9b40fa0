"""The rules of Card Dice when the box is the dealer, and so tracks every card.

A card is one letter of card_dice.RANKS, and a hand or a pile is a string of them.
"""

from shared_rules import dice, match
from shared_rules.games import card_dice
from shared_rules.games.card_dice import RANKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.dice import RandomBytes

HAND = 7  # cards dealt to each player
SHUFFLE = "s"  # the event for a new draw pile
CHOICE = "c"  # the event for what a player does with their cards
# The choices. To shed is to discard every card of a rank. SHED and SWAP are followed by the rank: `shed-J`.
DRAW = "draw"
KEEP = "keep"
SHED = "shed-"
SWAP = "swap-"


def deck(setting: str) -> str:
    """All the cards. `setting` is the `deck` setting, which has a count for each rank."""
    return "".join([rank * int(count) for rank, count in zip(RANKS, setting)])


def most_players(setting: str) -> int:
    """How many hands the deck can deal, with at least one card left to draw."""
    return min(6, (len(deck(setting)) - 1) // HAND)


class Rules(card_dice.Rules):
    def __init__(self, players: list[str], options: dict[str, str]) -> None:
        super().__init__(players, options)
        if len(players) > most_players(options["deck"]):
            raise ValueError("the deck is too small")
        self.hands = [""] * len(players)
        self.pile = ""
        self.discards = deck(options["deck"])  # the first shuffle picks these up, and deals
        self.dealt = False
        self.choices: list[str] = []  # what the player may do, once they have added up the dice
        self.drawn = ""  # the card that was drawn by the latest choice, if any

    def needs_shuffle(self, choice: str) -> bool:
        return not self.pile and (choice == DRAW or choice.startswith(SWAP))

    def shuffle_event(self, random_bytes: "RandomBytes") -> list[str]:
        return [SHUFFLE, dice.shuffled(self.discards, random_bytes)]

    def choice_event(self, choice: str) -> list[str]:
        return [CHOICE, str(self.seat), choice]

    def box_choice(self, random_bytes: "RandomBytes") -> str:
        """The choice that the box makes: the best at the hard level, and otherwise a random one."""
        if self.options.get("level") == "hard":
            return max(self.choices, key=self._merit)
        return self.choices[dice.below(len(self.choices), random_bytes)]

    def _merit(self, choice: str) -> int:
        """Scores a choice for the hard level.

        It is best to shed as many cards as possible. When swapping, it is best to give up a single card, and
        the one whose value is least likely to be rolled.
        """
        if choice in (DRAW, KEEP):
            return 0
        count_in_hand = self.hands[self.seat].count(choice[-1])
        if choice.startswith(SHED):
            return count_in_hand
        return (
            6 - card_dice.ways(card_dice.worth(choice[-1], self.options["faces"])) - 6 * (count_in_hand - 1)
        )

    def _apply(self, kind: str, words: list[str]) -> list[match.Turn]:
        if kind == SHUFFLE:
            (order,) = words
            self._shuffle(order)
            return []
        if kind == CHOICE:
            seat, choice = words
            if choice not in (DRAW, KEEP) and choice[:-1] not in (SHED, SWAP):
                raise ValueError(f"'{choice}' is not a choice of this game")
            if self._seat(seat) != self.seat or choice not in self.choices or self.needs_shuffle(choice):
                raise match.Illegal(f"{choice} is not a legal choice")
            return self._choose(choice)
        if kind not in (match.ROLL, match.MISS, match.ANSWER):
            raise ValueError(f"'{kind}' is not an event of this game")
        if not self.dealt or (self.choices and kind != match.ROLL):
            raise match.Illegal(f"'{kind}' is not due")
        return super()._apply(kind, words)

    def _shuffle(self, order: str) -> None:
        if self.pile or sorted(order) != sorted(self.discards):
            raise match.Illegal("these are not the cards to shuffle")
        self.pile, self.discards = order, ""
        if not self.dealt:
            self.dealt = True
            self.hands = [order[seat * HAND : (seat + 1) * HAND] for seat in range(len(self.players))]
            self.pile = order[len(self.players) * HAND :]

    def _begin_turn(self, seat: int, word: str) -> None:
        super()._begin_turn(seat, word)
        self.choices = []

    def _answered(self, turn: match.Turn) -> list[match.Turn]:
        """Works out the player's choices. The turn is not complete until they have chosen."""
        hand = self.hands[self.seat]
        can_draw = bool(self.pile or self.discards)
        if sum(turn.dice) == card_dice.DRAW_SUM:
            self.choices = [DRAW if can_draw else KEEP]
        else:
            swaps = [SWAP + rank for rank in RANKS if rank in hand and can_draw]
            self.choices = self._sheds() or swaps + [KEEP]
        return []

    def _sheds(self) -> list[str]:
        return [
            SHED + rank for rank in self.ranks_worth(self.moves[0].total) if rank in self.hands[self.seat]
        ]

    def _choose(self, choice: str) -> list[match.Turn]:
        turn, hand, rank = self.turn, self.hands[self.seat], choice[-1]
        assert turn
        turn.note = (turn.note + " " + choice).strip()
        self.drawn = ""
        if choice not in (DRAW, KEEP):
            count = hand.count(rank) if choice.startswith(SHED) else 1
            hand = hand.replace(rank, "", count)
            self.discards += rank * count
        if choice == DRAW or choice.startswith(SWAP):
            self.drawn, self.pile = self.pile[0], self.pile[1:]
        self.hands[self.seat] = hand + self.drawn
        if choice.startswith(SWAP) and self._sheds():
            self.choices = self._sheds() + [KEEP]
            return []
        if not self.hands[self.seat]:
            self.winners = [self.seat]
        self.choices = []
        self._end_turn()
        return [turn]
