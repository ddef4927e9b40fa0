"""Division and Damult Dice: roll, choose a move, answer it, and race to the target."""

from box.flows import turns
from box.ui import dialogs, dice, entry, moves, results
from shared_rules import match, notation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import Session
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.match import Game, Move, Turn


def play(ui: "Ui", session: "Session") -> "Screen":
    game = session.game
    while not game.winners:
        take_turn(ui, session)
    return turns.final_scores(game, game.totals, game.target)


def take_turn(ui: "Ui", session: "Session") -> None:
    game = session.game
    turn = turns.begin(ui, session)
    is_box = game.players[turn.seat] == match.BOX
    if is_box:
        _box_plays(ui, session, turn)
    while game.turn:
        move, answer = _second_try(ui, game, turn) if turn.tries else _first_try(ui, game, turn)
        session.record(game.answer_event(move, answer))
    ui.board.beep("right" if turn.points else "wrong")
    if not turn.points:
        ui.tell(results.hint(game, turn, "show me"))
    note = "" if not turn.tries else "Right!" if turn.points else "the answer is"
    ui.tell(results.result(game, turn, note, results.beside_best(game, turn)))
    if not is_box:
        results.point_out_bonus(ui, game)


def _first_try(ui: "Ui", game: "Game", turn: "Turn") -> "tuple[Move, str]":
    name, move = game.label(turn.seat), None
    while True:
        move = moves.pick(ui, name, game, turn.dice, move)
        if not move:
            dialogs.offer_to_leave(ui)
        elif (
            answer := match.NOTHING
            if game.options["divides"] == "off"
            else entry.answer(ui, name, move, game.options)
        ):
            return move, answer


def _second_try(ui: "Ui", game: "Game", turn: "Turn") -> "tuple[Move, str]":
    assert turn.move
    ui.board.beep("wrong")
    while True:
        dialogs.ask_in_game(ui, results.hint(game, turn, "try again"), "OK")
        if answer := entry.answer(ui, game.label(turn.seat), turn.move, game.options):
            return turn.move, answer


def _box_plays(ui: "Ui", session: "Session", turn: "Turn") -> None:
    game = session.game
    move = game.box_move(ui.board.random_bytes)
    session.record(game.answer_event(move, match.NOTHING))
    note = "I pick " + notation.move(move.word, game.options)
    ui.tell(dice.landed("box-move", game.label(turn.seat), note, dialogs.NEXT, game, turn.dice))
