"""The self-test, which shows someone who has just put a box together that each part works."""

import time

from box.ui import maintenance
from shared_rules.i18n import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.board import Board
    from box.ui.ui import Ui

_LEAVE_AFTER_MS = 120_000


def run(ui: "Ui") -> None:
    """It takes two BACKs in a row to leave, because the first one tests that button.

    It also ends by itself when left alone, as BACK may be the button that is broken.
    """
    board = ui.board
    last_press = ""
    last_press_at = time.ticks_ms()
    buttons = board.button_names()
    seen: set[str] = set()
    while time.ticks_diff(time.ticks_ms(), last_press_at) < _LEAVE_AFTER_MS:
        step = _next_step(board, buttons, seen)
        ui.show(maintenance.self_test(step, board.parts(), buttons, seen, board.motion()))
        board.light(buttons - seen or {"BACK"})
        if press := ui.next_press(200):
            if press == last_press == "BACK":
                return
            board.beep("right")
            seen.add(press)
            last_press, last_press_at = press, time.ticks_ms()


def _next_step(board: "Board", buttons: set[str], seen: set[str]) -> str:
    if board.has_knob:
        if "RIGHT" not in seen:
            return _("That was anticlockwise") if "LEFT" in seen else _("Turn the knob clockwise")
        if "LEFT" not in seen:
            return _("Now turn it back")
        if board.knob_button and board.knob_button not in seen:
            return _("Push the knob")
    if not board.has_lights:
        return _("Press each, then shake")
    if buttons - seen:
        return _("Press each lit key")
    return _("Now shake me") if board.detects_shakes() and "SHAKE" not in seen else _("All done")
