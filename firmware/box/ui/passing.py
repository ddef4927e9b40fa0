"""Dialogs for passing the box round, so that each player has it in turn."""

from box.ui import dialogs
from box.ui.fonts import LARGE
from box.ui.screen import MIDDLE, TOP, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.dialogs import Rows
    from box.ui.ui import Ui


def hand_over(ui: "Ui", name: str, rows: "Rows") -> "str | None":
    def draw(at: int) -> Screen:
        screen = Screen("hand-over", "Give the box to", "no peeking", dialogs.PICK)
        screen.text(name, MIDDLE, TOP + 4, LARGE)
        return _side_by_side(screen, rows, at, 36, 40)

    return dialogs.choose(ui, rows, draw)


def compare(ui: "Ui", name: str, problem: str, solutions: list[str], rows: "Rows") -> "str | None":
    def draw(at: int) -> Screen:
        screen = Screen("compare", name, "same as yours?", dialogs.PICK)
        screen.text(problem, MIDDLE, TOP)
        if len(solutions) == 1:
            screen.text(solutions[0], MIDDLE, 23, LARGE)
        else:
            screen.paragraph(solutions[0] + "\n" + "  or  ".join(solutions[1:]), 22)
        return _side_by_side(screen, rows, at, 40, 43)

    return dialogs.choose(ui, rows, draw)


def _side_by_side(screen: Screen, rows: "Rows", at: int, first_x: int, y: int) -> Screen:
    for row, x in enumerate((first_x, 104)):
        (screen.chip if row == at else screen.text)(rows[row][1], x, y)
    return screen
