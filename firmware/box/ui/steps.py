"""One step of a division's working."""

from box.ui import dialogs
from box.ui.fonts import LARGE
from box.ui.screen import MIDDLE, TOP, WIDTH, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.games.division import Division
    from shared_rules.working import Step

_DOTS_Y = 37
_DOTS_DOWN = 5
_PITCH = 3


def step(title: str, note: str, move: "Division", step: "Step") -> Screen:
    screen = Screen("working", title, note, (dialogs.NEXT[0], ("BACK", "skip")))
    lines = _fitted(step.sum)
    for at, line in enumerate(lines):
        screen.text(line, MIDDLE, TOP + 16 * at, LARGE)
    screen.text(step.words, MIDDLE, TOP + 16 * len(lines))
    if len(lines) == 1:
        _dots(screen, move, step.groups)
    return screen


def _fitted(text: str) -> list[str]:
    tight = text.replace(" ", "")
    for line in (text, tight):
        if LARGE.width(line) <= WIDTH:
            return [line]
    left, right = text.split(" = ")
    return [left if LARGE.width(left) <= WIDTH else left.replace(" ", ""), "= " + right]


def _dots(screen: Screen, move: "Division", groups: int) -> None:
    """If they fit: the groups that are taken, each on a line, and apart from them the dots that are left."""
    size, across = move.divisor, -(-move.divisor // _DOTS_DOWN)
    pitch, down = across * _PITCH + 2, -(-size // across)
    width = -(-move.dividend // size) * pitch + 4
    if width > WIDTH:
        return
    for dot in range(move.dividend):
        group, within = divmod(dot, size)
        x, is_taken = (WIDTH - width) // 2 + group * pitch, group < groups
        if is_taken and not within:
            screen.block(x, _DOTS_Y + down * _PITCH, pitch - _PITCH, 1)
        x += within // down * _PITCH + (0 if is_taken else 4)
        screen.block(x, _DOTS_Y + within % down * _PITCH, 1 + is_taken, 1 + is_taken)
    screen.caption(f"{groups} groups of {size}, and {move.dividend - groups * size} dots", 0, _DOTS_Y + 8)
