"""The Ui class, which shows a screen and waits for a press. Every dialog is built on it."""

import framebuf

from box.ui import dialogs
from box.ui.screen import HEIGHT, WIDTH, Screen
from shared_rules.i18n import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from box.board import Board
    from shared_rules.match import Game

ROLL_INPUTS = ("ROLL", "SHAKE")
ARROWS = ("LEFT", "RIGHT")
DIRECTIONS = {"LEFT": -1, "RIGHT": 1}
NOTHING_PICKED = -1  # an index for `Ui.choose`
BLANK = "?"  # shown in place of a value that has not been chosen yet
ANY_DIGIT = "DIGIT"  # an input that lights no key, for a dialog that refuses the digits it cannot use
REDRAW = "REDRAW"  # delivered like a press, when a laptop has made room on a full box or changed the language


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
        self._shown = view.screen  # as it was before any warning was added
        self._pixels = bytearray(WIDTH * HEIGHT // 8)
        self._frame = framebuf.FrameBuffer(self._pixels, WIDTH, HEIGHT, framebuf.MONO_VLSB)

    def show(self, screen: Screen) -> None:
        self._shown = screen
        if not self._is_saving():
            # Translators: warnings that cover the top right corner. Up to 10 letters.
            screen = screen.with_warning(_("NOT SAVING"))
        elif self.board.battery_low():
            screen = screen.with_warning(_("Battery low"))
        self._frame.fill(0)
        screen.draw(self._frame)
        self.board.show(self._pixels)
        self.view.screen = screen

    def set_player(self, game: "Game", seat: int) -> str:
        """Notes who should be holding the box, and returns their name, such as "Pupil 4"."""
        self.view.player = game.players[seat]
        return game.label(seat)

    def ask(self, screen: Screen, *wanted: str) -> str:
        """Shows the screen, and returns the first of the `wanted` presses."""
        self.show(screen)
        return self.wait(wanted)

    def wait(self, wanted: tuple[str, ...], timeout_ms: "int | None" = None) -> str:
        """Lights the `wanted` keys, and returns the first to be pressed. Name only those that do something.

        With a timeout, it returns "" when the time runs out, or sooner after any other press.
        """
        self.board.light(wanted)
        while True:
            press = self.next_press(timeout_ms) or ""
            if press in wanted or (ANY_DIGIT in wanted and press.isdigit()):
                return press
            if timeout_ms:
                return ""
            if press == REDRAW:
                self.show(self._shown)  # without its warning

    def show_and_wait(self, screen: Screen) -> None:
        self.ask(screen, "OK", "ROLL", "BACK")

    def choose(
        self,
        values: list[str],
        draw: "Callable[[int], Screen]",
        index: int = 0,
        typing_confirms: bool = False,
        why_not: "Callable[[str], str] | None" = None,
    ) -> "int | None":
        """Lets the player choose one of `values`. Returns its index, or None for BACK.

        `draw(index)` makes the screen. LEFT and RIGHT move through the values. If `index` starts as
        NOTHING_PICKED, OK does nothing until the player has moved: RIGHT goes to the first value, and LEFT
        to the last.

        A value that is a number can be typed, and BACK then erases a digit. With `typing_confirms`, it needs
        no OK. Any other number is refused, with the reason that `why_not(number)` gives.
        """
        typed, digits_follow = "", None
        digits: tuple[str, ...] = ()  # those that can be typed after `digits_follow`
        while True:
            picked = values.index(typed) if typed in values else index
            is_partial = bool(typed) and typed not in values
            screen = draw(picked)
            screen.picked = BLANK if is_partial or picked == NOTHING_PICKED else values[picked]
            self.show(screen.with_warning(typed + "_") if is_partial else screen)
            if typed != digits_follow:  # slow for a long list, so it comes after the frame
                digits_follow, digits = typed, next_digits(filter(str.isdigit, values), typed)
            wanted = ("BACK", ANY_DIGIT) + digits
            if len(values) > 1 or picked == NOTHING_PICKED:
                wanted += ARROWS
            if typed or picked != NOTHING_PICKED:
                wanted += ("OK",)
            press = self.wait(wanted)
            if press in DIRECTIONS:
                index, typed = (max(picked, 0) - 1 if press == "LEFT" else picked + 1) % len(values), ""
            elif press == "BACK":
                if not typed:
                    return None
                typed = typed[:-1]
            elif press == "OK" and not is_partial:
                return picked
            elif press in digits:
                typed += press
                if typing_confirms:
                    draw(values.index(typed))
                    return values.index(typed)
            else:
                number, typed = typed if press == "OK" else typed + press, ""
                dialogs.refuse(self, number, why_not(number) if why_not else _("That is not a choice here."))


def next_digits(words: "Iterable[str]", typed: str) -> tuple[str, ...]:
    """What can be typed after `typed`, on the way to one of `words`."""
    at = len(typed)
    return tuple({word[at] for word in words if len(word) > at and word.startswith(typed)})
