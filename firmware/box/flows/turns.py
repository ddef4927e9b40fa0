"""The parts of a turn that the games share: showing the scores, rolling, and going back."""

from box.ui import dialogs, dice, real_dice, scores
from box.ui.ui import ROLL_INPUTS
from shared_rules import match
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import OpenSession
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.dice import Dice
    from shared_rules.match import Game, Turn


def roll(ui: "Ui", session: "OpenSession", title: str) -> "Dice | None":
    """Rolls, or asks for the players' real dice, and records the roll. Returns None if they press BACK."""
    game = session.game
    if has_real_dice(game):
        earlier = game.turn.dice if game.turn else ()
        entered = real_dice.ask(ui, title, game.dice_set, earlier)
        if entered and entered != earlier:
            session.record(game.roll_event(entered))
        return entered
    faces = game.dice_set.roll(ui.board.random_bytes)
    session.record(game.roll_event(faces))
    dice.tumble(ui, title, game, faces)
    return faces


def has_real_dice(game: "Game") -> bool:
    return game.options["roller"] == "players"


def step_back(ui: "Ui", session: "OpenSession") -> None:
    """Handles BACK before an answer is marked. Real dice can be corrected; otherwise it offers to leave."""
    game = session.game
    if not (has_real_dice(game) and roll(ui, session, game.label(game.seat))):
        dialogs.offer_to_leave(ui)


def roll_prompt(game: "Game") -> tuple[str, str]:
    """The footer's entry for the ROLL button."""
    if game.players[game.seat] == match.BOX:
        return "ROLL", N_("roll for me")
    return "ROLL", N_("our dice") if has_real_dice(game) else N_("roll")


def no_move(title: str, game: "Game", faces: "Dice") -> "Screen":
    return dice.roll_screen("no-move", title, _("no move!"), (("ROLL", N_("roll again")),), game, faces)


def begin(ui: "Ui", session: "OpenSession") -> "Turn":
    """Shows the standings, and rolls until the dice allow a move. Does neither if a turn is under way."""
    game = session.game
    name = ui.set_player(game, game.seat)
    faces = None
    while not game.turn:
        screen = no_move(name, game, faces) if faces else standings(game)
        dialogs.ask_in_game(ui, screen, *ROLL_INPUTS)
        faces = roll(ui, session, name)
    return game.turn


def standings(game: "Game") -> "Screen":
    footer = (roll_prompt(game), ("BACK", N_("leave")))
    return scores.standings(
        "turn", game, game.label(game.seat), _progress_lines(game), footer, game.totals, _goal(game)
    )


def _progress_lines(game: "Game") -> str:
    if game.is_last_round():
        # Translators: this and the next two are two lines of 8 letters, beside a player's name.
        return _("★ Last\nround!")
    if game.rounds:
        number, count = game.answers_so_far()
        return _("round\n%(number)d of %(count)d") % {"number": number, "count": count}
    return _("goal\n%(points)d") % {"points": game.target}


def _goal(game: "Game") -> int:
    """The score at which a progress bar is full. A game of rounds has no bars."""
    return 0 if game.rounds else game.target


def final_scores(game: "Game") -> "Screen":
    return scores.standings(
        "end", game, _("The end"), "\n" + _("points"), dialogs.PLAY_AGAIN, game.totals, _goal(game)
    )
