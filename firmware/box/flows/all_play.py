"""Division All-Play: everyone writes at once, the box goes round, and then all is revealed.

It is the largest game, so each half is loaded only while it is needed, behind a screen that is being read.
"""

from box.borrow import Borrowed
from box.flows import turns
from box.ui import dialogs
from box.ui.ui import READING_MS
from shared_rules.games import all_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import Session
    from box.ui.screen import Screen
    from box.ui.ui import Ui


def set_up(ui: "Ui") -> "dict[str, str] | None":
    rows = (("keyed", "The box: we key them in"), ("compared", "We do: it is quicker"))
    how = dialogs.menu(ui, "who-marks", "Who marks the answers?", rows)
    return {"entry": how} if how else None


def play(ui: "Ui", session: "Session") -> "Screen":
    game = session.game
    assert isinstance(game, all_play.Rules)
    while True:
        if game.scored:
            screen = dialogs.message(
                "results", "All-Play", "Results!", "Put the box where everyone can see it."
            )
            ui.show(screen)
            with Borrowed("reveal") as reveal:
                ui.ask(screen, "OK", "ROLL", "BACK", deaf_ms=READING_MS)
                reveal.run(ui, game)
        if game.winners:
            return turns.final_scores(game)
        faces = turns.begin(ui, session).dice
        with Borrowed("entries") as entries:
            entries.collect(ui, session, game, faces)
