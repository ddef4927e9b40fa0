"""The Ui class, which shows a screen and waits for a press. Every dialog is built on it."""

import time

import framebuf

from box.ui.screen import HEIGHT, WIDTH, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from box.board import Board
    from shared_rules.match import Game

ROLL_INPUTS = ("ROLL", "SHAKE")
DIRECTIONS = {"LEFT": -1, "RIGHT": 1}
NOTHING_PICKED = -1  # an index for `Ui.choose`
BLANK = "?"  # shown in place of a value that has not been chosen yet
READING_MS = 600  # how long a hint ignores OK, so that a double press cannot skip it
SAVING_AGAIN = "SAVING"  # delivered like a press, when a sync has made room on a full box


class View:
    """What the box is showing. The Ui writes it, and the laptop can read it over the serial link."""

    def __init__(self) -> None:
        self.screen = Screen("")
        self.game = self.player = ""  # as the log names them

    def where(self) -> dict[str, object]:
        """The reply to the `where` command, which programs use to find their way through the screens."""
        screen = self.screen
        return {
            "id": screen.id,
            "subject": screen.subject,
            "picked": screen.picked,
            "game": self.game,
            "player": self.player,
        }


class Ui:
    def __init__(
        self,
        board: "Board",
        view: View,
        next_press: "Callable[[int | None], str | None]",
        is_saving: "Callable[[], bool]",
    ) -> None:
        """`next_press(timeout_ms)` waits for input. While `is_saving()` is false, screens carry a warning."""
        self.board = board
        self.view = view
        self.next_press = next_press
        self._is_saving = is_saving
        self._pixels = bytearray(WIDTH * HEIGHT // 8)
        self._frame = framebuf.FrameBuffer(self._pixels, WIDTH, HEIGHT, framebuf.MONO_VLSB)
        # The same buffer seen as whole bytes, because `fill` clears it ten times as fast that way.
        self._frame_as_bytes = framebuf.FrameBuffer(self._pixels, WIDTH, HEIGHT // 8, framebuf.GS8)

    def show(self, screen: Screen) -> None:
        if not self._is_saving():
            screen = screen.with_warning("NOT SAVING")
        elif self.board.battery_low():
            screen = screen.with_warning("Battery low")
        self._frame_as_bytes.fill(0)
        screen.draw(self._frame)
        self.board.show(self._pixels)
        self.view.screen = screen

    def set_player(self, game: "Game", seat: int) -> str:
        """Notes who should be holding the box, and returns their name, such as "Pupil 4"."""
        self.view.player = game.players[seat]
        return game.label(seat)

    def ask(self, screen: Screen, *wanted: str, ignore_ok_ms: int = 0) -> str:
        """Shows the screen and returns the first of the `wanted` presses, or any press if none is named.

        OK is ignored for the first `ignore_ok_ms`, when it is probably the second half of a double press.
        """
        self.show(screen)
        shown_at = time.ticks_ms()
        while True:
            press = self.next_press(None)
            if press == "OK" and 0 <= time.ticks_diff(time.ticks_ms(), shown_at) < ignore_ok_ms:
                continue
            if press and (press in wanted or not wanted):
                return press
            if press == SAVING_AGAIN:
                self.show(screen)  # without its warning

    def show_and_wait(self, screen: Screen) -> None:
        self.ask(screen, "OK", "ROLL", "BACK")

    def choose(
        self,
        values: list[str],
        draw: "Callable[[int], Screen]",
        index: int = 0,
        typing_confirms: bool = False,
    ) -> "int | None":
        """Lets the player choose one of `values`. Returns its index, or None for BACK.

        `draw(index)` makes the screen. LEFT and RIGHT move through the values, and a value that is a number
        can be typed on the keypad. With `typing_confirms`, a typed value needs no OK.

        If `index` starts as NOTHING_PICKED, OK does nothing until the player has moved: RIGHT goes to the
        first value, and LEFT to the last.
        """
        typed = ""
        while True:
            screen = draw(index)
            screen.picked = values[index] if index != NOTHING_PICKED else BLANK
            press = self.ask(screen)
            if press == "BACK":
                return None
            if press == "OK" and index != NOTHING_PICKED:
                return index
            if press in DIRECTIONS:
                index = (max(index, 0) - 1 if press == "LEFT" else index + 1) % len(values)
            typed = (typed + press)[-2:] if press.isdigit() else ""
            for value in (typed[-1:], typed):  # a two-digit match wins over a one-digit match
                if value in values:
                    index = values.index(value)
            if typing_confirms and press in values:
                draw(index)
                return index
