"""The screen for one step of a worked division, such as "4 × 10 = 40, and 13 are left"."""

from box.ui import dialogs, dots
from box.ui.fonts import LARGE
from box.ui.screen import BODY_TOP, MIDDLE_X, WIDTH, Screen
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.games.division import Division
    from shared_rules.working import WorkedStep

_DOTS_TOP = 38


def step_screen(title: str, note: str, move: "Division", step: "WorkedStep") -> Screen:
    screen = Screen("working", title, note, (dialogs.NEXT[0], ("BACK", N_("skip"))))
    lines = _fit_to_width(step.sum)
    for index, line in enumerate(lines):
        screen.text(line, MIDDLE_X, BODY_TOP + 16 * index, LARGE)
    screen.text(step.words, MIDDLE_X, BODY_TOP + 16 * len(lines) + 1)
    if len(lines) == 1 and dots.add(screen, move, step.groups, _DOTS_TOP):
        numbers = {
            "divisor": move.divisor,
            "groups": step.groups,
            "loose": move.dividend - step.groups * move.divisor,
        }
        # Translators: only for screen readers, so it may be long.
        text = _("groups of %(divisor)d: %(groups)d, and loose dots: %(loose)d")
        screen.caption(text % numbers, 0, _DOTS_TOP + 8)
    return screen


def _fit_to_width(text: str) -> list[str]:
    """Fits an equation to the screen: by dropping its spaces if need be, and then by using two lines."""
    if " = " not in text:
        return [text]
    tight = text.replace(" ", "")
    for line in (text, tight):
        if LARGE.width(line) <= WIDTH:
            return [line]
    left, right = text.split(" = ")
    for line in (left, left.replace(" ", "")):
        if LARGE.width(line) <= WIDTH:
            return [line, "= " + right]
    middle = tight.index("+", tight.index("+") + 1)  # such as 4000+900, and then +90+9=4999
    return [tight[:middle], tight[middle:]]
