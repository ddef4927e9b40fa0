"""Practice's screens: everybody's division at once, and how far each has got."""

from box.ui.fonts import LARGE
from box.ui.screen import LEFT, LINE, RIGHT, TOP, WIDTH, Screen
from shared_rules import notation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.screen import Keys
    from shared_rules.games.practice import Rules


def divisions(game: "Rules", picked: int) -> Screen:
    is_done = not game.places[picked].turn
    screen = Screen("board", keys=(("<>", "find yours"), ("OK", "more" if is_done else "answer")))
    screen.subject = "done" if is_done else "open"
    for seat, place in enumerate(game.places):
        x, y, turn, lit = seat % 2 * 65, seat // 2 * 27, place.turn, seat == picked
        if lit:
            screen.tile(x, y, 63, 26)
        screen.text(game.label(seat), x + 2, y + 1, align=LEFT, dark=lit)
        screen.text(
            "↻" if turn and turn.tries else f"✓{game.totals[seat]}", x + 61, y + 1, align=RIGHT, dark=lit
        )
        text = notation.move(turn.move.word, game.options) if turn and turn.move else "Done!"
        screen.text(text, x + 2, y + 10, LARGE, LEFT, lit)
    return screen


def end(game: "Rules", keys: "Keys") -> Screen:
    screen = Screen("end", "Well done!", "", keys)
    for seat, place in enumerate(game.places):
        y = TOP + 1 + seat * LINE
        screen.text(game.label(seat), 0, y, align=LEFT)
        screen.text(f"✓ {game.totals[seat]} right", 42, y, align=LEFT)
        screen.text(f"step {place.step}", WIDTH, y, align=RIGHT)
    return screen
