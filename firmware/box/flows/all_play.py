"""Division All-Play: everyone writes at once, the box goes round, and then all is revealed."""

import time

from box.flows import turns
from box.ui import dialogs, dice, entry, moves, passing, results, scores
from shared_rules import match, notation
from shared_rules.games import all_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import Session
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.dice import Dice
    from shared_rules.match import Move, Turn

_REASONS = {
    "roller": ("The roller", "scores!"),
    "alone": ("Only you", "had it!"),
    "wrong": ("Your answer", "was not right"),
    "passed": ("You", "passed"),
}


def set_up(ui: "Ui") -> "dict[str, str] | None":
    rows = (("keyed", "The box: we key them in"), ("compared", "We do: it is quicker"))
    how = dialogs.menu(ui, "who-marks", "Who marks the answers?", rows)
    return {"entry": how} if how else None


def play(ui: "Ui", session: "Session") -> "Screen":
    game = session.game
    assert isinstance(game, all_play.Rules)
    while not game.winners:
        faces = turns.begin(ui, session).dice
        if not game.entries:
            _everyone_writes(ui, game, faces)
        for seat in game.waiting():
            move, answer = _equation_of(ui, game, seat, faces)
            session.record(game.entry_event(seat, move, answer))
        _reveal(ui, game, session.record(game.points_event()))
    return turns.final_scores(game, game.totals, game.target)


def _everyone_writes(ui: "Ui", game: all_play.Rules, faces: "Dice") -> None:
    seconds = 0 if game.options["timer"] == "off" else int(game.options["timer"])
    note, began = "", time.ticks_ms()
    while True:
        wait_ms = None
        if seconds:
            left_ms = seconds * 1000 - time.ticks_diff(time.ticks_ms(), began)
            if left_ms > 0:
                note, wait_ms = f"{(left_ms + 999) // 1000} s", left_ms % 1000 or 1000
            else:
                note, seconds = "Time is up!", 0
                ui.board.beep("wrong")
        ui.show(dice.landed("write", "Everyone write", note, (("OK", "we are all ready"),), game, faces))
        press = ui.next_press(wait_ms)
        if press == "OK":
            return
        if press == "BACK":
            dialogs.offer_to_leave(ui)


def _equation_of(ui: "Ui", game: all_play.Rules, seat: int, faces: "Dice") -> "tuple[Move | None, str]":
    name = turns.hand_to(ui, game, seat)
    while True:
        choice, move = passing.hand_over(ui, name, (("move", "I have a move"), ("pass", "I pass"))), None
        if not choice:
            dialogs.offer_to_leave(ui)
        elif choice == "pass":
            return None, match.NOTHING
        while choice and (move := moves.pick(ui, name, game, faces, move)):
            ask = _compare if game.options.get("entry") == "compared" else entry.answer
            if answer := ask(ui, name, move, game.options):
                return move, answer


def _compare(ui: "Ui", title: str, move: "Move", options: dict[str, str]) -> "str | None":
    solutions = [notation.answer(word, options) for word in move.solutions(options["form"])]
    rows = ((all_play.MATCHES, "Yes, the same"), (all_play.DIFFERS, "No"))
    return passing.compare(ui, title, notation.move(move.word, options) + " =", solutions, rows)


def _reveal(ui: "Ui", game: all_play.Rules, scored: "list[Turn]") -> None:
    ui.tell(dialogs.message("results", "All-Play", "Results!", "Put the box where everyone can see it."))
    for turn in scored:
        if turn.tries and turn.note == "wrong":
            ui.tell(results.hint(game, turn, "show me"))
        reason = _REASONS.get(turn.note) or ("Same as", game.label(_twin(turn, scored).seat))
        ui.board.beep("right" if turn.points else "wrong")
        ui.tell(results.result(game, turn, "the answer is" if turn.note == "wrong" else "", reason))
    ui.tell(scores.moves(game, 0, dialogs.NEXT))
    results.point_out_bonus(ui, game)


def _twin(turn: "Turn", scored: "list[Turn]") -> "Turn":
    return next(
        other for other in scored if other is not turn and other.move is turn.move and other.note != "wrong"
    )
