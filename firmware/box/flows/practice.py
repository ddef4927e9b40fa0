"""Plays Practice: each pupil has their own division. Whoever is ready picks theirs, and answers it."""

from box.flows import questions, wrong_answer
from box.flows.game_flow import GameFlow
from box.flows.step_memory import StepMemory
from box.ui import answer_entry, dialogs, practice, results
from shared_rules.games.division import Division
from shared_rules.games.practice import AGAIN, MOST_DOTS, Rules, moves_up
from shared_rules.i18n import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import OpenSession
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.match import Game, Turn


def play(ui: "Ui", session: "OpenSession", previous: "Game | None" = None) -> None:
    game = session.game
    assert isinstance(game, Rules)
    memory = StepMemory(session.start)
    seat, finished_turns = game.seat, game.scored
    while True:
        for turn in finished_turns:
            _show_outcome(ui, game, turn)
        if game.is_over():
            return
        questions.set_questions(ui, session, game, memory, previous)
        seat = questions.ask_whose(ui, game, list(range(len(game.players))), seat)
        if open_turn := game.places[seat].turn:
            finished_turns = _ask_answer(ui, session, game, open_turn, memory)
        else:
            finished_turns = session.record(game.more_event(seat))


def _end_screen(game: "Game") -> "Screen":
    assert isinstance(game, Rules)
    return practice.end(game, dialogs.PLAY_AGAIN)


def _ask_answer(
    ui: "Ui", session: "OpenSession", game: Rules, turn: "Turn", memory: StepMemory
) -> "list[Turn]":
    """Takes one try, and returns the turns that it finishes.

    After a hint it returns too, so that the others can use the box while this child works on paper.
    """
    answer = _enter_answer(ui, game, turn)
    finished_turns = []
    if answer:
        if turn.move and not turn.tries and turn.note != AGAIN:
            # Before the record, so that a power cut cannot keep an answer and lose the step that it earned.
            memory.note_first_try(game.players[turn.seat], turn, not turn.move.mistake(answer))
        finished_turns = session.record(game.try_event(turn.seat, answer))
        ui.board.beep("win" if moves_up(turn) else results.tune(turn))
    if turn.tries and turn is game.places[turn.seat].turn:
        wrong_answer.show_hint(ui, game, turn)
    elif not answer and len(game.players) == 1:
        dialogs.offer_to_leave(ui)
    return finished_turns


def _enter_answer(ui: "Ui", game: Rules, turn: "Turn") -> "str | None":
    """Returns None for BACK. At step 0 the dots come first, and BACK from the answer returns to them."""
    name = ui.set_player(game, turn.seat)
    move = turn.move
    assert isinstance(move, Division)
    has_dots = turn.step == 0 and move.dividend <= MOST_DOTS
    while not has_dots or ui.ask(practice.as_dots(name, move, game.options), "OK", "BACK") == "OK":
        if turn.tries:
            answer = wrong_answer.ask_second_try(ui, game, turn)
        else:
            answer = answer_entry.ask(ui, name, move, game.options)
        if answer or not has_dots:
            return answer
    return None


def _show_outcome(ui: "Ui", game: Rules, turn: "Turn") -> None:
    ui.set_player(game, turn.seat)
    progress = game.places[turn.seat]
    if turn.is_right():
        note = results.streak(turn) or _("✓ Right!")
    else:
        note = wrong_answer.after_last_try(ui, game, turn)
    if moves_up(turn):
        ui.show_and_wait(practice.with_step_up(results.solution(game, turn, note, "")))
        return
    line = ngettext("%(count)d of %(goal)d done", "%(count)d of %(goal)d done", progress.done)
    ui.show_and_wait(
        results.solution(game, turn, note, line % {"count": progress.done, "goal": progress.goal})
    )


FLOW = GameFlow(play, _end_screen, rematch=play)
