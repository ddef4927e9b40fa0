"""Plays Practice: each pupil has their own division. Whoever is ready picks theirs, and answers it."""

from box import classes
from box.flows import wrong_answer
from box.flows.game_flow import GameFlow
from box.ui import answer_entry, dialogs, practice, results
from shared_rules.games.practice import FIRST_STEP, Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import Session
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.match import Game, Turn


def play(ui: "Ui", session: "Session", previous: "Game | None" = None) -> None:
    game = session.game
    assert isinstance(game, Rules)
    plans = _plans(session, previous)
    seat, finished_turns = game.seat, game.scored
    while True:
        for turn in finished_turns:
            _show_outcome(ui, game, turn)
        if game.is_over():
            return
        for each_seat, progress in enumerate(game.places):
            if not (progress.turn or progress.is_finished()):
                session.record(game.question_event(each_seat, ui.board.random_bytes, plans[each_seat]))
        seat = _ask_whose(ui, game, seat)
        if open_turn := game.places[seat].turn:
            finished_turns = _ask_answer(ui, session, game, open_turn)
        else:
            finished_turns = session.record(game.more_event(seat))


def _end_screen(game: "Game") -> "Screen":
    assert isinstance(game, Rules)
    return practice.end(game, dialogs.PLAY_AGAIN)


def _plans(session: "Session", previous: "Game | None") -> list[tuple[int, str]]:
    """For each seat, the step to start at and what to focus on.

    Both come from the laptop, except that in a rematch a pupil starts at the step that they had reached.
    """
    class_list, plans = classes.of_game(session.start), []
    for seat, player in enumerate(session.start.players):
        plan = class_list.plan_of(int(player)) if player.isdigit() else None
        step, focus = plan or (FIRST_STEP, "")
        if isinstance(previous, Rules):
            step = previous.places[seat].step
        plans.append((step, focus))
    return plans


def _ask_whose(ui: "Ui", game: Rules, seat: int) -> int:
    """Shows everyone's division, starting on `seat`. Returns the seat that is picked."""
    if len(game.players) == 1:
        return 0
    values = [player if player.isdigit() else f"seat-{index}" for index, player in enumerate(game.players)]
    while (chosen := ui.choose(values, lambda index: practice.divisions(game, index), seat)) is None:
        dialogs.offer_to_leave(ui)
    return chosen


def _ask_answer(ui: "Ui", session: "Session", game: Rules, turn: "Turn") -> "list[Turn]":
    """Takes one try, and returns the turns that it finishes.

    After a hint it returns too, so that the others can use the box while this child works on paper.
    """
    assert turn.move
    name, finished_turns = ui.set_player(game, turn.seat), []
    if turn.tries:
        answer = wrong_answer.ask_second_try(ui, game, turn)
    else:
        answer = answer_entry.ask(ui, name, turn.move, game.options)
    if answer:
        finished_turns = session.record(game.try_event(turn.seat, answer))
        ui.board.beep("right" if turn.is_right() else "wrong")
    if turn.tries and turn is game.places[turn.seat].turn:
        wrong_answer.show_hint(ui, game, turn)
    elif not answer and len(game.players) == 1:
        dialogs.offer_to_leave(ui)
    return finished_turns


def _show_outcome(ui: "Ui", game: Rules, turn: "Turn") -> None:
    ui.set_player(game, turn.seat)
    progress = game.places[turn.seat]
    note = "✓ Right!" if turn.is_right() else wrong_answer.after_last_try(ui, game, turn)
    ui.show_and_wait(results.solution(game, turn, note, f"{progress.done} of {progress.goal} done"))


FLOW = GameFlow(play, _end_screen, rematch=play)
