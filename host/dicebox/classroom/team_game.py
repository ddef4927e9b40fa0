"""All-Play for a whole class, in which each team is one player and the teacher enters their whiteboards.

A game is the list of her taps, so undoing is dropping the last one. The taps become events of
`shared_rules.games.all_play`, which does all the scoring. Nothing is stored.

| Tap | Means |
|---|---|
| `dice:256` | the next roll |
| `boards` | the teams hold up their boards |
| `right:56/2`, `wrong:56/2`, `pass` | the board of the team that is due |
| `team:2` | the team in seat 2 is due, perhaps for a second time |
| `reveal` | the roll is scored |
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from shared_rules import dice, games, match
from shared_rules.games import all_play

FEWEST_TEAMS, MOST_TEAMS = games.listing("all-play").players
CROWD = 5  # from this many teams, most right answers to three dice would be cancelled


class Whiteboard(NamedTuple):
    """What a team holds up. With no move, it passes."""

    move: match.Move | None = None
    is_right: bool = False


class TeamGame:
    def __init__(self, teams: int, options: dict[str, str], taps: Iterable[str] = ()) -> None:
        self.rules = all_play.Rules([match.GUEST] * teams, options)
        self.seats = range(teams)
        self.taps: list[str] = []
        self.step = "answers"  # each roll goes through dice, moves and answers
        self.rolls = 0
        self.faces: tuple[int, ...] = ()
        self.roller = 0
        self.boards: dict[int, Whiteboard] = {}  # by seat
        self.due: int | None = None  # the seat whose board is entered next
        for tap in taps:
            self.take(tap)

    def take(self, tap: str) -> None:
        """A tap that makes no sense now is ignored, as it may be the second half of a double click."""
        kind, _, value = tap.partition(":")
        with suppress(ValueError):
            self._apply(kind, value)
            self.taps.append(tap)

    def roll(self) -> None:
        """Does nothing unless a roll is due. One that has no move is rolled again."""
        while self.step == "answers" and not self.rules.is_over():
            self.take("dice:" + dice.to_word(self.rules.dice_set.roll(os.urandom)))

    def results(self) -> list[match.Turn]:
        """Each team's turn at the roll that has just been revealed, by seat."""
        return sorted(self.rules.scored, key=lambda turn: turn.seat)

    def cancelled_by(self, turn: match.Turn) -> list[int]:
        """The other seats that had this turn's move, and had it right."""
        alike = [other for other in self.results() if other.move is turn.move and other.is_right()]
        return [other.seat for other in alike if other is not turn]

    def _apply(self, kind: str, value: str) -> None:
        match self.step, kind:
            case "answers", "dice":
                self._begin_roll(self.rules.dice_set.read(value))
            case "dice", "boards":
                self.step = "moves"
            case "moves", "team" if int(value) in self.seats:
                self.due = int(value)
            case "moves", "right" | "wrong":
                self._enter(Whiteboard(self.rules.find(value), kind == "right"))
            case "moves", "pass":
                self._enter(Whiteboard())
            case "moves", "reveal" if len(self.boards) == len(self.seats):
                self._reveal()
            case _:
                raise match.Illegal(kind)

    def _begin_roll(self, faces: tuple[int, ...]) -> None:
        if not self.rules.legal_moves(faces):
            raise match.Illegal("the roll has no move")
        self.rules.apply(self.rules.roll_event(faces))
        self.step = "dice"
        self.rolls += 1
        self.faces = faces
        self.roller = self.rules.seat
        self.boards = {}
        self.due = 0

    def _enter(self, board: Whiteboard) -> None:
        if self.due is None:
            raise match.Illegal("no board is due")
        self.boards[self.due] = board
        self.due = next((seat for seat in self.seats if seat not in self.boards), None)

    def _reveal(self) -> None:
        """The rules allow no second entry, so they are told of the boards only now."""
        for seat, board in self.boards.items():
            answer = all_play.MATCHES if board.is_right else all_play.DIFFERS
            self.rules.apply(self.rules.entry_event(seat, board.move, answer))
        self.rules.apply(self.rules.points_event())
        self.step = "answers"


def suggested_dice(teams: int, usual: str) -> str:
    """The teacher's usual dice, such as `3d6`, but four of them for a crowd."""
    return "4" + usual[1:] if teams >= CROWD else usual


def length(teams: int, options: dict[str, str]) -> int:
    """How many rolls a game has. It is 0 in a race to a target."""
    return TeamGame(teams, options).rules.answers_so_far()[1]
