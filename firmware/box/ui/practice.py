"""The screens of Practice: every pupil's division, the dots of step 0, and the table's total at the end.

None of them shows a pupil's step, or their score beside another's.
"""

from box.ui import dots
from box.ui.fonts import LARGE, SMALL
from box.ui.screen import BODY_TOP, LEFT, MIDDLE_X, RIGHT, WIDTH, Screen
from shared_rules import notation
from shared_rules.i18n import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.screen import Footer
    from shared_rules.games.division import Division
    from shared_rules.games.practice import Rules


def divisions(game: "Rules", picked: int) -> Screen:
    """A grid with one division for each pupil. The one in seat `picked` is highlighted."""
    is_done = not game.places[picked].turn
    screen = Screen(
        "board", footer=(("<>", N_("find yours")), ("OK", N_("more") if is_done else N_("answer")))
    )
    screen.subject = "done" if is_done else "open"
    for seat, progress in enumerate(game.places):
        x, y, turn, is_picked = seat % 2 * 65, seat // 2 * 27, progress.turn, seat == picked
        if is_picked:
            screen.rounded_rect(x, y, 63, 26)
        screen.text(game.label(seat), x + 2, y + 1, align=LEFT, dark=is_picked)
        if turn and turn.tries:
            screen.text("↻", x + 61, y + 1, align=RIGHT, dark=is_picked)
        text = notation.move(turn.move.word, game.options) if turn and turn.move else _("Done!")
        font = LARGE if LARGE.width(text) <= 60 else SMALL  # four digits are too wide
        screen.text(text, x + 2, y + 18 - 4 * font.scale, font, LEFT, is_picked)
    return screen


def as_dots(name: str, move: "Division", options: dict[str, str]) -> Screen:
    screen = Screen("dots", name, notation.move(move.word, options), (("OK", N_("answer")),))
    screen.subject = move.word
    screen.text(_("How many groups of %(divisor)d?") % {"divisor": move.divisor}, MIDDLE_X, BODY_TOP)
    dots.add(screen, move, move.quotient, BODY_TOP + 10)
    screen.caption(("(" + "•" * move.divisor + ") ") * move.quotient + "•" * move.remainder, 0, 38)
    return screen


def with_step_up(solution: Screen) -> Screen:
    """Adds a banner under a right answer."""
    solution.subject = "step-up"
    solution.rounded_rect(0, 41, WIDTH, 12)
    # Translators: Practice will now be a little harder. Up to 24 letters.
    solution.text(_("★★ You moved up! ★★"), MIDDLE_X, 43, dark=True)
    return solution


def end(game: "Rules", footer: "Footer") -> Screen:
    screen = Screen("end", _("Well done!"), "", footer)
    done = sum([place.done for place in game.places])
    right = sum([place.right_first_time for place in game.places])
    if len(game.places) > 1:
        # Translators: the second line is large.
        text = ngettext("Together you did\n%(count)d division", "Together you did\n%(count)d divisions", done)
    else:
        text = ngettext("You did\n%(count)d division", "You did\n%(count)d divisions", done)
    first, _newline, second = (text % {"count": done}).partition("\n")
    screen.text(first, MIDDLE_X, BODY_TOP + 2)
    screen.text(second, MIDDLE_X, 25, LARGE)
    if right:
        score = ngettext("%(count)d right on the first try", "%(count)d right on the first try", right)
        screen.text(score % {"count": right}, MIDDLE_X, 44)
    return screen
