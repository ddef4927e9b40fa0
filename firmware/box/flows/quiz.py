"""Plays the Quiz. Nothing that a pupil sees or hears here may depend on whether an answer was right."""

from box.flows import questions
from box.flows.game_flow import GameFlow
from box.flows.step_memory import StepMemory
from box.ui import answer_entry, dialogs
from shared_rules.games import quiz
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import OpenSession
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.match import Game, Turn


def play(ui: "Ui", session: "OpenSession") -> None:
    game = session.game
    assert isinstance(game, quiz.Rules)
    memory = StepMemory(session.start)
    seat = game.seat
    while not game.is_over():
        questions.set_questions(ui, session, game, memory)
        still_working = [index for index, place in enumerate(game.places) if place.turn]
        seat = questions.ask_whose(ui, game, still_working, seat)
        turn = game.places[seat].turn
        assert turn and turn.move
        if answer := answer_entry.ask(ui, ui.set_player(game, seat), turn.move, game.options, may_pass=True):
            _save(session, game, turn, answer, memory)
            if not game.is_over():
                ui.show_and_wait(_thanks(game, seat))
        elif len(game.players) == 1:
            dialogs.offer_to_leave(ui)


def _save(session: "OpenSession", game: quiz.Rules, turn: "Turn", answer: str, memory: StepMemory) -> None:
    assert turn.move
    rights = game.places[turn.seat].rights + [quiz.is_right(turn.move, answer)]
    if quiz.is_finished(rights):
        # Before the record, so that a power cut cannot finish a Quiz and lose the step that it found.
        memory.note_quiz(game.players[turn.seat], quiz.starting_step(rights))
    session.record(game.try_event(turn.seat, answer))


def _thanks(game: quiz.Rules, seat: int) -> "Screen":
    if game.places[seat].is_finished():
        return _all_done("finished", game.label(seat))
    return dialogs.message("thanks", game.label(seat), _("Thank you"), _("On to your next one."))


def _all_done(id: str, title: str) -> "Screen":
    text = _("That was the last one.\nThank you for your work.")
    return dialogs.message(id, title, _("All done"), text, (("OK", N_("done")),))


def _end_screen(game: "Game") -> "Screen":
    return _all_done("end", _("Quiz"))


FLOW = GameFlow(play, _end_screen, plays_again=False)
