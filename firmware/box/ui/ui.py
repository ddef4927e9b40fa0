"""Shows screens and waits for presses. The dialogs are built on this."""

import framebuf

from box.ui.screen import HEIGHT, WIDTH, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from box.board import Board

ROLLS = ("ROLL", "SHAKE")
STEPS = {"LEFT": -1, "RIGHT": 1}
SAVING_AGAIN = "SAVING"  # comes as a press does, when a laptop has made room on a full box


class Ui:
    def __init__(self, board: "Board", next_press: "Callable[[int | None], str | None]") -> None:
        self.board = board
        self.next_press = next_press
        self.screen = Screen("")
        self.game = self.player = ""  # as the records name them, for `where`
        self.saving = True
        self._pixels = bytearray(WIDTH * HEIGHT // 8)
        self._frame = framebuf.FrameBuffer(self._pixels, WIDTH, HEIGHT, framebuf.MONO_VLSB)

    def show(self, screen: Screen) -> None:
        if not self.saving:
            screen = screen.with_warning("NOT SAVING")
        elif self.board.battery_low():
            screen = screen.with_warning("Battery low")
        screen.draw(self._frame)
        self.board.show(self._pixels)
        self.screen = screen

    def where(self) -> dict[str, object]:
        """What a program needs to find its way."""
        screen = self.screen
        return {
            "id": screen.id,
            "subject": screen.subject,
            "picked": screen.picked,
            "game": self.game,
            "player": self.player,
        }

    def ask(self, screen: Screen, *wanted: str) -> str:
        """Waits for one of the wanted presses, or for any if none is named."""
        self.show(screen)
        while True:
            press = self.next_press(None)
            if press and (press in wanted or not wanted):
                return press
            if press == SAVING_AGAIN:
                self.show(screen)

    def tell(self, screen: Screen) -> None:
        self.ask(screen, "OK", "ROLL", "BACK")

    def choose(self, values: list[str], draw: "Callable[[int], Screen]", at: int = 0) -> "int | None":
        """LEFT and RIGHT step round the values, and the keypad types one. BACK gives None."""
        typed = ""
        while True:
            screen = draw(at)
            screen.picked = values[at]
            press = self.ask(screen)
            if press in ("OK", "BACK"):
                return at if press == "OK" else None
            at = (at + STEPS.get(press, 0)) % len(values)
            typed = (typed + press)[-2:] if press.isdigit() else ""
            for value in (typed[-1:], typed):
                if value in values:
                    at = values.index(value)
