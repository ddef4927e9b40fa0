"""Who won, and beside that what everybody got right."""

from box.ui import dialogs
from box.ui.fonts import HUGE, LARGE
from box.ui.screen import LEFT, MIDDLE, RIGHT, WIDTH, Screen
from shared_rules import match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.match import Game


def show(ui: "Ui", game: "Game") -> None:
    screen, shared = Screen("winner", keys=dialogs.NEXT), len(game.winners) > 1
    winner = "A tie!" if shared else game.label(game.winners[0])
    children = [seat for seat, player in enumerate(game.players) if player != match.BOX]
    if any(game.right):
        screen.text("♛", 0, 0, LARGE, LEFT)
        screen.text(winner, 21, 0, LARGE, LEFT)
        screen.text("" if shared else "wins!", WIDTH, 7, align=RIGHT)
        is_crowded = len(children) > 4
        for at, seat in enumerate(children):
            x, y = (at % 2 * 68, 18 + at // 2 * 9) if is_crowded else (0, 18 + at * 9)
            screen.text(game.label(seat), x, y, align=LEFT)
            screen.text(f"✓{game.right[seat]}" + " right" * (not is_crowded), x + 40, y, align=LEFT)
        screen.block(64, 18, int(is_crowded), 35)
    else:  # the box did the dividing
        screen.text("♛", MIDDLE, 2, HUGE)
        screen.text(winner, MIDDLE, 27, LARGE)
        screen.text(f"{len(game.winners)} players share the win" if shared else "is the winner!", MIDDLE, 45)
    ui.board.beep("win")
    ui.tell(screen)
