"""Quick roll: the box only rolls the dice, for a game on paper. OK lists the moves and their points."""

from box.flows import turns
from box.ui import dice, scores
from box.ui.ui import ARROWS, DIRECTIONS, ROLL_INPUTS
from shared_rules import match
from shared_rules.games.quick import Rules
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import OpenSession, Recorder
    from box.settings import Settings
    from box.ui.ui import Ui
    from shared_rules.dice import Dice

_TITLE = N_("Quick roll")


def run(ui: "Ui", settings: "Settings", recorder: "Recorder", session: "OpenSession | None") -> "OpenSession":
    """Rolls until BACK, and returns the session that holds the rolls.

    Pass that session in next time. New rolls are added to it if possible, which saves space in the log.
    """
    ui.view.game = "quick"
    while True:
        if not session or not session.is_saved() or session.start.options != settings.values:
            session = recorder.begin("quick", [match.GUEST])
        assert isinstance(session.game, Rules)
        faces = turns.roll(ui, session, _(_TITLE))
        if not faces or _show_roll(ui, session.game, faces) == "BACK":
            return session


def _show_roll(ui: "Ui", game: Rules, faces: "Dice") -> str:
    """Shows the dice, and the moves on request. Returns the press that ends it: BACK, ROLL or SHAKE."""
    if not game.moves:
        return ui.ask(turns.no_move(_(_TITLE), game, faces), "BACK", *ROLL_INPUTS)
    rolled = dice.roll_screen(
        "rolled", _(_TITLE), "", (("ROLL", N_("again")), ("OK", N_("moves"))), game, faces
    )
    pages = scores.move_pages(game)
    footer = (("ROLL", N_("again")), ("<>", N_("more")) if pages > 1 else ("BACK", N_("dice")))
    wanted = ("OK", "BACK") + ROLL_INPUTS + (ARROWS if pages > 1 else ())
    while (press := ui.ask(rolled, "OK", "BACK", *ROLL_INPUTS)) == "OK":
        page = 0
        while True:
            press = ui.ask(scores.moves(game, page, footer), *wanted)
            if press in ROLL_INPUTS:
                return press
            if press in ("OK", "BACK"):
                break
            page = (page + DIRECTIONS[press]) % pages
    return press
