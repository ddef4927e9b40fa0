"""GameFlow: the functions through which games.py runs one kind of game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from box.session import OpenSession
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.match import Game


class GameFlow:
    """Only the first two are required.

    play(ui, session)               plays the game to its end
    end_screen(game)                returns the screen of final scores
    rematch(ui, session, previous)  replaces `play` when the same players go again after the game `previous`
    most_players(settings)          the most players allowed, if the settings can lower the game's usual limit
    ask_options(ui)                 asks the game's own questions before it begins. It returns options for
                                    the start record, or None for BACK
    after_winner(ui, session)       shows more screens between the winner and the final scores
    plays_again                     False if the end screen only leads home
    """

    def __init__(
        self,
        play: "Callable[[Ui, OpenSession], None]",
        end_screen: "Callable[[Game], Screen]",
        rematch: "Callable[[Ui, OpenSession, Game], None] | None" = None,
        most_players: "Callable[[dict[str, str]], int] | None" = None,
        ask_options: "Callable[[Ui], dict[str, str] | None] | None" = None,
        after_winner: "Callable[[Ui, OpenSession], None] | None" = None,
        plays_again: bool = True,
    ) -> None:
        self.play = play
        self.end_screen = end_screen
        self.rematch = rematch
        self.most_players = most_players
        self.ask_options = ask_options
        self.after_winner = after_winner
        self.plays_again = plays_again
