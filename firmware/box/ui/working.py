"""The screen for one step of a worked division, such as "4 × 10 = 40, and 13 are left"."""

from box.ui import dialogs
from box.ui.fonts import LARGE
from box.ui.screen import BODY_TOP, MIDDLE_X, WIDTH, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.games.division import Division
    from shared_rules.working import Step

_DOTS_Y = 37
_MOST_ROWS = 5
_DOT_SPACING = 3


def step_screen(title: str, note: str, move: "Division", step: "Step") -> Screen:
    screen = Screen("working", title, note, (dialogs.NEXT[0], ("BACK", "skip")))
    lines = _fit_to_width(step.sum)
    for index, line in enumerate(lines):
        screen.text(line, MIDDLE_X, BODY_TOP + 16 * index, LARGE)
    screen.text(step.words, MIDDLE_X, BODY_TOP + 16 * len(lines))
    if len(lines) == 1:
        _add_dots(screen, move, step.groups)
    return screen


def _fit_to_width(text: str) -> list[str]:
    """Fits an equation to the screen: by dropping its spaces if need be, and then by using two lines."""
    tight = text.replace(" ", "")
    for line in (text, tight):
        if LARGE.width(line) <= WIDTH:
            return [line]
    left, right = text.split(" = ")
    return [left if LARGE.width(left) <= WIDTH else left.replace(" ", ""), "= " + right]


def _add_dots(screen: Screen, move: "Division", groups: int) -> None:
    """Draws the dividend as dots in groups the size of the divisor, if they fit.

    The first `groups` groups have been taken away so far. They are underlined, and have larger dots.
    """
    size, columns = move.divisor, -(-move.divisor // _MOST_ROWS)
    group_width, rows = columns * _DOT_SPACING + 2, -(-size // columns)
    width = -(-move.dividend // size) * group_width + 4
    if width > WIDTH:
        return
    for dot in range(move.dividend):
        group, in_group = divmod(dot, size)
        x, is_taken = (WIDTH - width) // 2 + group * group_width, group < groups
        if is_taken and not in_group:
            screen.rect(x, _DOTS_Y + rows * _DOT_SPACING, group_width - _DOT_SPACING, 1)
        x += in_group // rows * _DOT_SPACING + (0 if is_taken else 4)
        dot_size = 2 if is_taken else 1
        screen.rect(x, _DOTS_Y + in_group % rows * _DOT_SPACING, dot_size, dot_size)
    screen.caption(f"{groups} groups of {size}, and {move.dividend - groups * size} dots", 0, _DOTS_Y + 8)
