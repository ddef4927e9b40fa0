"""What Practice and the Quiz share: each pupil has a division of their own, and whoever is ready picks it."""

from box.ui import dialogs, practice
from shared_rules.class_steps import PupilStep
from shared_rules.games.practice import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from box.flows.step_memory import StepMemory
    from box.session import OpenSession
    from box.ui.ui import Ui
    from shared_rules.match import Game


def set_questions(
    ui: "Ui", session: "OpenSession", game: Rules, memory: "StepMemory", previous: "Game | None" = None
) -> None:
    """Gives a question to everybody who needs one. In a rematch, even a guest keeps their step."""
    for seat, place in enumerate(game.places):
        if place.turn or place.is_finished():
            continue
        stored = memory.step_of(game.players[seat])
        if not stored and not place.asked and isinstance(previous, Rules):
            stored = PupilStep(previous.places[seat].step, previous.places[seat].run)
        session.record(game.question_event(seat, ui.board.random_bytes, stored, memory.as_of()))


def ask_whose(ui: "Ui", game: Rules, seats: "Sequence[int]", last: int) -> int:
    """Shows everyone's division, and returns which of `seats` is picked. It starts on `last`, if it can."""
    if len(game.players) == 1:
        return 0
    values = [game.players[seat] if game.players[seat].isdigit() else f"seat-{seat}" for seat in seats]
    first = seats.index(last) if last in seats else 0
    while (chosen := ui.choose(values, lambda index: practice.divisions(game, seats[index]), first)) is None:
        dialogs.offer_to_leave(ui)
    return seats[chosen]
