"""The screens of Practice: every pupil's current division, and the summary at the end."""

from box.ui.fonts import LARGE
from box.ui.screen import BODY_TOP, LEFT, LINE_HEIGHT, RIGHT, WIDTH, Screen
from shared_rules import notation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.screen import Footer
    from shared_rules.games.practice import Rules


def divisions(game: "Rules", picked: int) -> Screen:
    """A grid with one division for each pupil. The one in seat `picked` is highlighted."""
    is_done = not game.places[picked].turn
    screen = Screen("board", footer=(("<>", "find yours"), ("OK", "more" if is_done else "answer")))
    screen.subject = "done" if is_done else "open"
    for seat, progress in enumerate(game.places):
        x, y, turn, is_picked = seat % 2 * 65, seat // 2 * 27, progress.turn, seat == picked
        if is_picked:
            screen.rounded_rect(x, y, 63, 26)
        screen.text(game.label(seat), x + 2, y + 1, align=LEFT, dark=is_picked)
        screen.text(
            "↻" if turn and turn.tries else f"✓{game.totals[seat]}",
            x + 61,
            y + 1,
            align=RIGHT,
            dark=is_picked,
        )
        text = notation.move(turn.move.word, game.options) if turn and turn.move else "Done!"
        screen.text(text, x + 2, y + 10, LARGE, LEFT, is_picked)
    return screen


def end(game: "Rules", footer: "Footer") -> Screen:
    screen = Screen("end", "Well done!", "", footer)
    for seat, progress in enumerate(game.places):
        y = BODY_TOP + 1 + seat * LINE_HEIGHT
        screen.text(game.label(seat), 0, y, align=LEFT)
        screen.text(f"✓ {game.totals[seat]} right", 42, y, align=LEFT)
        screen.text(f"step {progress.step}", WIDTH, y, align=RIGHT)
    return screen
