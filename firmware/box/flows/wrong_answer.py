"""What follows a wrong answer: a hint, a second try, and the division worked out step by step."""

from box.flows import working
from box.ui import answer_entry, dialogs, results
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.match import Game, Turn


def show_hint(ui: "Ui", game: "Game", turn: "Turn") -> None:
    dialogs.ask_in_game(ui, results.hint(game, turn, N_("try again")), "OK")


def ask_second_try(ui: "Ui", game: "Game", turn: "Turn") -> "str | None":
    assert turn.move
    # Translators: about 7 letters fit after the name.
    title = _("%(player)s: 2nd try") % {"player": game.label(turn.seat)}
    return answer_entry.ask(ui, title, turn.move, game.options)


def after_last_try(ui: "Ui", game: "Game", turn: "Turn") -> str:
    """Shows the hint and then the working. Returns the note to put above the right answer."""
    if ui.ask(results.hint(game, turn, N_("show me")), "OK", "BACK") == "BACK":
        return _("the answer")
    return working.work_through(ui, game, turn)
