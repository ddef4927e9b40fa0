"""Works a division out step by step, after a wrong answer."""

from box.ui import answer_entry, dialogs, results
from box.ui.working import step_screen
from shared_rules import notation, working
from shared_rules.games.division import Division
from shared_rules.i18n import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.match import Game, Turn


def work_through(ui: "Ui", game: "Game", turn: "Turn") -> str:
    """Shows the working, then has the child enter the answer. That scores nothing, and is not recorded.

    Returns the note to put above the right answer. Only divisions have working.
    """
    move = turn.move
    if isinstance(move, Division):
        form = results.answer_form(game, turn)
        if _show_steps(ui, game, move, form) and _copy_answer(ui, game, turn, move, form):
            return _("You did it!")
    return _("the answer")


def _show_steps(ui: "Ui", game: "Game", move: Division, form: str) -> bool:
    """Returns False if the child skips them with BACK."""
    title = notation.move(move.word, game.options)
    count = working.step_count(move, form)
    for number, step in enumerate(working.steps(move, form, game.options), 1):
        note = _("step %(number)d of %(count)d") % {"number": number, "count": count}
        if ui.ask(step_screen(title, note, move, step), "OK", "BACK") == "BACK":
            return False
    return True


def _copy_answer(ui: "Ui", game: "Game", turn: "Turn", move: Division, form: str) -> bool:
    """Asks until the answer is right. Returns False if the child gives up with BACK."""
    solution = move.solutions(form)[0].rstrip("…")
    while answer := answer_entry.ask_in_form(ui, _("Now key it in"), move, form, game.options, solution):
        if not move.mistake(answer):
            return True
        again = results.solution(game, turn, _("not yet"), _("Look, then key it in."), dialogs.TRY_AGAIN)
        if ui.ask(again, "OK", "BACK") == "BACK":
            break
    return False
