"""What each move is worth, and how the players stand."""

from box.ui.fonts import LARGE
from box.ui.screen import LEFT, LINE, RIGHT, TOP, WIDTH, Screen
from shared_rules import notation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.screen import Keys
    from shared_rules.match import Game

_MOVES_A_PAGE = 8


def move_pages(game: "Game") -> int:
    return (len(game.moves) - 1) // _MOVES_A_PAGE + 1


def moves(game: "Game", page: int, keys: "Keys") -> Screen:
    """Every legal move with its points, and a star on the best."""
    first = page * _MOVES_A_PAGE
    shown = game.moves[first : first + _MOVES_A_PAGE]
    note = "★ is best" if move_pages(game) == 1 else f"{first + 1}-{first + len(shown)} of {len(game.moves)}"
    screen = Screen("moves", "Moves, points", note, keys)
    for at, move in enumerate(shown):
        x, y = at % 2 * 68, TOP + 1 + at // 2 * LINE
        screen.text(notation.move(move.word, game.options), x, y, align=LEFT)
        screen.text(str(move.points), x + 51, y, align=RIGHT)
        if move.points == game.moves[0].points:
            screen.text("★", x + 53, y, align=LEFT)
    screen.block(64, TOP, 1, 40)
    return screen


def standings(
    id: str, game: "Game", headline: str, notes: tuple[str, str], keys: "Keys", counts: list[int], goal: int
) -> Screen:
    """With a goal, and room, each player has a bar that runs towards it."""
    screen = Screen(id, keys=keys)
    screen.text(headline, 0, 0, LARGE, LEFT)
    screen.text(notes[0], WIDTH, 0, align=RIGHT)
    screen.text(notes[1], WIDTH, 9, align=RIGHT)
    crowded = len(counts) > 4
    for seat, count in enumerate(counts):
        x, width = (seat % 2 * 65, 63) if crowded else (0, WIDTH)
        y = 19 + (seat // 2 if crowded else seat) * 9 if len(counts) > 3 else 22 + seat * 11
        marked = seat in (game.winners or (game.seat,))
        if marked:
            screen.tile(x, y - 1, width if crowded else 39, 9)
        screen.text(game.label(seat), x + 2, y, align=LEFT, dark=marked)
        screen.text(str(count), x + width - 1, y, align=RIGHT, dark=marked and crowded)
        if goal and not crowded:
            screen.tile(42, y, 59, 7, False)
            screen.block(43, y + 1, 57 * min(count, goal) // goal, 5)
    return screen
