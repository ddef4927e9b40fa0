"""The screen that names the winner, says what won the game, and shows each child's right answers.

After a tie, it lists only those who tied.
"""

from box.ui import dialogs, scores
from box.ui.fonts import HUGE, LARGE, SMALL
from box.ui.screen import LEFT, MIDDLE_X, RIGHT, WIDTH, Screen
from shared_rules import match
from shared_rules.i18n import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.match import Game


def screen_for(game: "Game") -> Screen:
    screen = Screen("winner", footer=dialogs.NEXT)
    winner = game.label(game.winners[0])
    if len(game.winners) > 1:
        _add_heading(screen, _("A tie!"))
        _add_players(screen, game, game.winners)
    elif any(game.right):
        room = _add_heading(screen, winner)
        # Translators: after the winner's name. It is left out if it does not fit.
        wins = _("wins!")
        if SMALL.width(wins) <= room:
            screen.text(wins, WIDTH, 7, align=RIGHT)
        _add_players(screen, game, [seat for seat, player in enumerate(game.players) if player != match.BOX])
    else:  # there are no right answers to count, as when the box does the dividing
        screen.text("♛", MIDDLE_X, 2, HUGE)
        screen.text(winner, MIDDLE_X, 27, LARGE)
        screen.text(_("is the winner!"), MIDDLE_X, 45)
    return screen


def _add_heading(screen: Screen, text: str) -> int:
    """Returns the width that is left beside it."""
    screen.text("♛", 0, 0, LARGE, LEFT)
    return WIDTH - 23 - screen.text(text, 21, 0, LARGE, LEFT)


def _add_players(screen: Screen, game: "Game", seats: list[int]) -> None:
    """Says what won the game, and lists these players with their right answers."""
    screen.text(game.why_won(), 0, 16 if len(seats) > 6 else 17, align=LEFT)
    two_columns = len(seats) > 3
    rows = (len(seats) + 1) // 2 if two_columns else len(seats)
    top, spacing = (24, 8) if rows > 3 else (28, 9)
    labels, widest = scores.names(game, 58 - SMALL.width(f"✓{max(game.right)}") if two_columns else 60)
    for index, seat in enumerate(seats):
        x, y = (index % 2 * 68, top + index // 2 * spacing) if two_columns else (0, top + index * spacing)
        screen.text(labels[seat], x, y, align=LEFT)
        if any(game.right) and game.players[seat] != match.BOX:
            count = game.right[seat]
            right = "✓%(count)d" if two_columns else ngettext("✓%(count)d right", "✓%(count)d right", count)
            screen.text(right % {"count": count}, x + widest + (2 if two_columns else 8), y, align=LEFT)
    if two_columns:
        screen.rect(64, top, 1, rows * spacing - 2)
