"""Plays Division All-Play: everyone writes an equation, enters it in secret, and then sees who scored.

The two halves of a round together would leave under 48 kB of heap free, so they are loaded in turn.
"""

from box import loader
from box.flows import turns
from box.flows.game_flow import GameFlow
from box.ui import dialogs, dice
from shared_rules.games import all_play
from shared_rules.i18n import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import OpenSession
    from box.ui.ui import Ui


def play(ui: "Ui", session: "OpenSession") -> None:
    game = session.game
    assert isinstance(game, all_play.Rules)
    while True:
        if game.scored:
            text = _("Put the box where everyone can see it.")
            ui.show(dialogs.message("results", _("All-Play"), _("Results!"), text))
            loader.run("all_play_results", ui, game)
        if game.winners:
            return
        faces = turns.begin(ui, session).dice
        ui.show(dice.roll_screen("write", _("Everyone write"), "", (), game, faces))
        if not loader.run("all_play_entry", ui, session, faces):
            turns.step_back(ui, session)


def _ask_who_marks(ui: "Ui") -> "dict[str, str] | None":
    rows = (("keyed", _("The box: we key them in")), ("compared", _("We do: it is quicker")))
    choice = dialogs.menu(ui, "who-marks", _("Who marks the answers?"), rows)
    return {"entry": choice} if choice else None


FLOW = GameFlow(play, turns.final_scores, ask_options=_ask_who_marks)
