"""Steps that the games' flows share."""

from box.ui import dialogs, dice, scores
from box.ui.ui import ROLLS
from shared_rules import match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import Session
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.dice import Dice
    from shared_rules.match import Game, Turn

ROLL_KEYS = (("ROLL", "roll"), ("BACK", "leave"))


def roll(ui: "Ui", session: "Session", title: str) -> "Dice":
    game = session.game
    faces = game.dice_set.roll(ui.board.random_bytes)
    session.record(game.roll_event(faces))
    dice.tumble(ui, title, game, faces)
    return faces


def no_move(title: str, game: "Game", faces: "Dice") -> "Screen":
    return dice.landed("no-move", title, "no move!", (("ROLL", "roll again"),), game, faces)


def hand_to(ui: "Ui", game: "Game", seat: int) -> str:
    """The box is now this player's. Returns what to call them."""
    ui.player = game.players[seat]
    return game.label(seat)


def whose_turn(game: "Game") -> str:
    return "roll for me" if game.players[game.seat] == match.BOX else "your turn"


def begin(ui: "Ui", session: "Session") -> "Turn":
    """Shows the scores and rolls until there is a move, unless the dice are rolled already."""
    game = session.game
    name = hand_to(ui, game, game.seat)
    screen = None
    while not game.turn:
        notes = (whose_turn(game), f"goal {game.target}")
        screen = screen or scores.standings("turn", game, name, notes, ROLL_KEYS, game.totals, game.target)
        dialogs.ask_in_game(ui, screen, *ROLLS)
        faces = roll(ui, session, name)
        screen = None if game.turn else no_move(name, game, faces)
    return game.turn


def final_scores(game: "Game", counts: list[int], goal: int, note: str = "") -> "Screen":
    keys = (("OK", "play again"), ("BACK", "stop"))
    return scores.standings("end", game, "The end", ("", note), keys, counts, goal)
