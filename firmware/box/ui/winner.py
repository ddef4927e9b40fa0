"""The screen that names the winner, and shows how many answers each child got right."""

from box.ui import dialogs
from box.ui.fonts import HUGE, LARGE
from box.ui.screen import LEFT, MIDDLE_X, RIGHT, WIDTH, Screen
from shared_rules import match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.match import Game


def show(ui: "Ui", game: "Game") -> None:
    screen, is_tie = Screen("winner", footer=dialogs.NEXT), len(game.winners) > 1
    winner = "A tie!" if is_tie else game.label(game.winners[0])
    children = [seat for seat, player in enumerate(game.players) if player != match.BOX]
    if any(game.right):
        screen.text("♛", 0, 0, LARGE, LEFT)
        screen.text(winner, 21, 0, LARGE, LEFT)
        screen.text("" if is_tie else "wins!", WIDTH, 7, align=RIGHT)
        two_columns = len(children) > 4
        for index, seat in enumerate(children):
            x, y = (index % 2 * 68, 18 + index // 2 * 9) if two_columns else (0, 18 + index * 9)
            screen.text(game.label(seat), x, y, align=LEFT)
            screen.text(f"✓{game.right[seat]}" + ("" if two_columns else " right"), x + 40, y, align=LEFT)
        if two_columns:
            screen.rect(64, 18, 1, 35)
    else:  # there are no right answers to count, as when the box does the dividing
        screen.text("♛", MIDDLE_X, 2, HUGE)
        screen.text(winner, MIDDLE_X, 27, LARGE)
        screen.text(
            f"{len(game.winners)} players share the win" if is_tie else "is the winner!", MIDDLE_X, 45
        )
    ui.board.beep("win")
    ui.show_and_wait(screen)
