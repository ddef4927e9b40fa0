"""Dialogs for passing the box round, so that each player has it in turn."""

from box.ui import dialogs
from box.ui.fonts import LARGE, SMALL
from box.ui.screen import LINE, MIDDLE, TOP, WIDTH, Screen
from box.ui.ui import NOTHING_YET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.dialogs import Rows
    from box.ui.ui import Ui


def hand_over(ui: "Ui", name: str, rows: "Rows") -> "str | None":
    def draw(at: int) -> Screen:
        screen = Screen("hand-over", "No peeking, everyone!", "", dialogs.PICK)
        screen.text("Give the box to", MIDDLE, TOP + 1)
        screen.text(name, MIDDLE, 23, LARGE)
        return _side_by_side(screen, rows, at, (36, 104), 43)

    return dialogs.choose(ui, rows, draw)


def compare(ui: "Ui", name: str, problem: str, ways: list[list[str]], rows: "Rows") -> "str | None":
    """`ways` to write the answer take a line for each form. Nothing is picked at first."""
    lines = [" or ".join(line) for line in ways]

    def draw(at: int) -> Screen:
        screen = Screen("compare", name, "did you get it?", dialogs.PICK)
        if len(lines) == 1:
            screen.text(problem, MIDDLE, TOP)
            screen.text(lines[0], MIDDLE, 23, LARGE if LARGE.width(lines[0]) <= WIDTH else SMALL)
        else:
            for row, line in enumerate([problem + " " + lines[0]] + lines[1:]):
                screen.text(line, MIDDLE, TOP + 1 + row * LINE)
        return _side_by_side(screen, rows, at, (90, 38), 45)  # RIGHT leads to the first row

    at = ui.choose([key for key, _ in rows], draw, NOTHING_YET)
    return None if at is None else rows[at][0]


def _side_by_side(screen: Screen, rows: "Rows", at: int, places: tuple[int, int], y: int) -> Screen:
    for row, x in enumerate(places):
        (screen.chip if row == at else screen.text)(rows[row][1], x, y)
    return screen
