"""Plays Division and Damult Dice: players take turns to roll, choose a move and answer it."""

from box.flows import turns, wrong_answer
from box.flows.game_flow import GameFlow
from box.ui import answer_entry, best_move, dialogs, dice, move_picker, results
from shared_rules import match, notation
from shared_rules.games import division
from shared_rules.i18n import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import OpenSession
    from box.ui.ui import Ui
    from shared_rules.match import Game, Move, Turn


def play(ui: "Ui", session: "OpenSession") -> None:
    game = session.game
    while True:
        for turn in game.scored:
            _show_outcome(ui, game, turn)
        if game.winners:
            return
        turn = turns.begin(ui, session)
        if game.players[turn.seat] == match.BOX:
            _box_plays(ui, session, turn)
            continue
        attempt = _second_try(ui, game, turn) if turn.tries else _first_try(ui, game, turn)
        if attempt:
            session.record(game.answer_event(*attempt))
            ui.board.beep(results.tune(turn))
        else:
            turns.step_back(ui, session)


def _first_try(ui: "Ui", game: "Game", turn: "Turn") -> "tuple[Move, str] | None":
    """Returns the move and the answer, or None for BACK."""
    name, move = game.label(turn.seat), None
    while move := move_picker.ask(ui, name, game, turn.dice, move):
        if game.options["divides"] == "off":
            return move, match.NOTHING
        if answer := answer_entry.ask(ui, name, move, game.options):
            return move, answer
    return None


def _second_try(ui: "Ui", game: "Game", turn: "Turn") -> "tuple[Move, str]":
    """The move cannot be changed now, so BACK only shows the hint again."""
    assert turn.move
    while True:
        wrong_answer.show_hint(ui, game, turn)
        if answer := wrong_answer.ask_second_try(ui, game, turn):
            return turn.move, answer


def _show_outcome(ui: "Ui", game: "Game", turn: "Turn") -> None:
    assert turn.move
    ui.set_player(game, turn.seat)
    if turn.points:
        note = (results.streak(turn) or _("Right!")) if turn.tries else ""
        # Translators: two lines of 14 letters, beside the points.
        outcome = results.points(game, turn, note, _("★ The best\nmove!"), best_move.short_reason(turn))
    else:
        line = _("No points this time.") if isinstance(game, division.Rules) else turn.move.working()
        outcome = results.solution(game, turn, wrong_answer.after_last_try(ui, game, turn), line)
    ui.show_and_wait(outcome)
    if game.players[turn.seat] != match.BOX and (why := best_move.screen(game, turn)):
        ui.show_and_wait(why)


def _box_plays(ui: "Ui", session: "OpenSession", turn: "Turn") -> None:
    game = session.game
    move = game.box_move(ui.board.random_bytes)
    session.record(game.answer_event(move, match.NOTHING))
    note = _("I pick %(move)s") % {"move": notation.move(move.word, game.options)}
    ui.show_and_wait(dice.roll_screen("box-move", game.label(turn.seat), note, dialogs.NEXT, game, turn.dice))


FLOW = GameFlow(play, turns.final_scores)
