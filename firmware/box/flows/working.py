"""Works a missed division through. The child keys in its answer, which scores nothing and is no try."""

from box.ui import dialogs, entry, results, steps
from shared_rules import notation, working

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.games.division import Division
    from shared_rules.match import Game, Turn


def run(ui: "Ui", game: "Game", turn: "Turn", move: "Division") -> bool:
    """False if the child skipped it with BACK."""
    form, options = results.form(game, turn), game.options
    title, found = notation.move(move.word, options), working.steps(move, form, options)
    for at, step in enumerate(found):
        if ui.ask(steps.step(title, f"step {at + 1} of {len(found)}", move, step), "OK", "BACK") == "BACK":
            return False
    solution = move.solutions(form)[0].rstrip("…")
    while answer := entry.in_form(ui, "Now key it in", move, form, options, solution):
        if not move.mistake(answer):
            return True
        again = results.solution(game, turn, "not yet", "Look, then key it in.", dialogs.TRY_AGAIN)
        if ui.ask(again, "OK", "BACK") == "BACK":
            break
    return False
