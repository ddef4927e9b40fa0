"""Starts or resumes a game, and runs the steps around it: who is playing, the winner, and playing again."""

from box import loader
from box.ui import dialogs, winner
from shared_rules.i18n import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.flows.game_flow import GameFlow
    from box.session import OpenSession, Recorder
    from box.settings import Settings
    from box.ui.ui import Ui
    from shared_rules.games import Listing
    from shared_rules.match import Game
    from shared_rules.records import Start


def run(
    ui: "Ui",
    settings: "Settings",
    recorder: "Recorder",
    listing: "Listing",
    unfinished: "tuple[int, Start] | None" = None,
    alone: bool = False,
) -> bool:
    """Plays one game after another, until the players stop. Returns False if none was begun.

    `unfinished` is the number and start record of a session to resume. `alone` is as in players.py.
    """
    flow: GameFlow = loader.load(listing.flow).FLOW

    def show_progress(percent: int) -> None:
        dialogs.show_loading(ui, _(listing.menu), percent)

    def begin(last: "Start | None") -> "tuple[OpenSession | None, bool]":
        """Returns the new session (None for BACK), and whether the players of `last` are going again."""
        most_players = flow.most_players(settings.values) if flow.most_players else listing.players[1]
        while chosen := loader.run("players", ui, settings, listing, most_players, last, alone):
            players, options, is_rematch = chosen
            answers = flow.ask_options(ui) if flow.ask_options and not is_rematch else {}
            if answers is not None:
                options.update(answers)
                return recorder.begin(listing.name, players, options), is_rematch
            last = None  # after BACK, always ask who is playing
        return None, False

    session: OpenSession | None
    if unfinished:
        number, start = unfinished
        session = recorder.resume(number, start, show_progress)
    else:
        session, _is_rematch = begin(None)
    if not session:
        return False

    ui.view.game = listing.name
    previous = None  # the game just finished, if its players are going again and the flow has a use for it
    while session and _play_or_leave(ui, recorder, flow, session, previous):
        dialogs.show_loading(ui, _(listing.heading))
        last = session.start
        previous = session.game if flow.rematch else None
        session = None  # frees the finished game before the next one is set up
        session, is_rematch = begin(last)
        if not is_rematch:
            previous = None
    return True


def _play_or_leave(
    ui: "Ui", recorder: "Recorder", flow: "GameFlow", session: "OpenSession", previous: "Game | None"
) -> bool:
    """Plays one game. Returns True if the players want another."""
    recorder.current = session
    try:
        _play(ui, flow, session, previous)
        return ui.ask(flow.end_screen(session.game), "OK", "BACK") == "OK" and flow.plays_again
    except dialogs.Leave:
        session.end()
        return False
    finally:
        recorder.current = None


def _play(ui: "Ui", flow: "GameFlow", session: "OpenSession", previous: "Game | None") -> None:
    if previous and flow.rematch:
        flow.rematch(ui, session, previous)
    else:
        flow.play(ui, session)
    session.end()
    if session.game.winners:
        ui.board.beep("win")
        ui.show_and_wait(winner.screen_for(session.game))
    if flow.after_winner:
        flow.after_winner(ui, session)
