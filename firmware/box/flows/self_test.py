"""The self-test, which shows someone who has just wired a box that each part works."""

from box.ui import maintenance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui


def run(ui: "Ui") -> None:
    """It takes two BACKs in a row to leave, because the first one tests that button."""
    seen: set[str] = set()
    last_press = last_digit = ""
    while True:
        ui.show(maintenance.self_test(ui.board.parts(), seen, ui.board.motion(), last_digit))
        if press := ui.next_press(200):
            if press == last_press == "BACK":
                return
            ui.board.beep("right")
            seen.add(press)
            last_press = press
            if press.isdigit():
                last_digit = press
