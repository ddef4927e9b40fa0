"""The dialog for entering numbers a digit at a time, with LEFT, RIGHT and OK or on the keypad.

An entry has one or more fields, such as a quotient and a remainder. Each digit starts blank. With LEFT and
RIGHT, a field offers another digit only if the result could still be within its maximum. So for 25÷6, OK goes
straight from the 4 to the remainder. On the keypad only OK ends a field, so that 21 never becomes 2 R 1.
"""

from box.ui import dialogs
from box.ui.fonts import LARGE, SMALL
from box.ui.screen import BODY_TOP, LEFT, MIDDLE_X, RIGHT, WIDTH, Screen
from box.ui.ui import ANY_DIGIT, ARROWS, DIRECTIONS
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui

_BLANK = "_"
_DIGIT_WIDTH = 14
_DIGITS = tuple("0123456789")
_ALWAYS_WANTED = ARROWS + ("BACK", ANY_DIGIT)


class Field:
    """One number in an entry.

    name         shown in the heading while the cursor is in this field
    maximum      LEFT and RIGHT offer no further digit that would take the number past this
    most_typed   how many digits can be typed, if the screen has room
    log_prefix   what comes before the number in the log, such as "R"
    prefix       what comes before it on the screen, such as "Rest"
    if_blank     the footer's text for OK while the field is blank. Without it, a digit is required
    """

    def __init__(
        self,
        name: str,
        maximum: int,
        most_typed: int = 4,
        log_prefix: str = "",
        prefix: str = "",
        if_blank: str = "",
    ) -> None:
        self.most_typed = most_typed
        self.name = name
        self.maximum = maximum
        self.log_prefix = log_prefix
        self.prefix = prefix
        self.font = SMALL if len(prefix) > 1 else LARGE
        self.if_blank = if_blank

    def can_grow(self, digits: str) -> bool:
        return len(digits) < len(str(self.maximum)) and int(digits + "0") <= self.maximum


def _ask_about_passing(ui: "Ui", title: str) -> str:
    """Returns the press. Only ROLL passes, as it is no part of entering an answer.

    A child who came here by pressing OK once too often may not notice, so a digit or an arrow still counts.
    """
    footer = (("ROLL", N_("pass")), ("BACK", N_("go back")))
    text = _("It is fine to pass if you\ndo not know it yet.")
    if ui.board.knob_button == "ROLL":
        text = _("It is fine to pass.\nTo pass, push the knob.")
    screen = dialogs.message("pass", title, _("Pass?"), text, footer)
    return ui.ask(screen, "ROLL", "OK", "BACK", *(ARROWS + _DIGITS))


class NumberEntry:
    """Remembers its digits between calls of `ask`, so that the player can correct a refused entry."""

    def __init__(self, id: str, problem: str, fields: list[Field], subject: str = "") -> None:
        self._id, self._problem, self._fields, self._subject = id, problem, fields, subject
        self._entered = [""]  # the digits of each field reached so far, without the one under the cursor
        self._cursor = _BLANK  # the digit that is being changed
        self._is_typed = False  # the latest digit came from the keypad
        self._prefixes_width = sum([field.font.width(field.prefix) + 8 for field in fields if field.prefix])
        # What the two cached screens in `_draw` were made from.
        self._digits_shown: list[str] = []
        self._background_text: tuple[str, bool] | None = None

    def ask(self, ui: "Ui", title: str, may_pass: bool = False) -> "list[str] | None":
        """Returns the digits of each field that was reached, or None for BACK with nothing entered.

        With `may_pass`, OK with nothing entered offers to pass. A pass is a first field with no digits.
        """
        while True:
            offers_pass = may_pass and self._entered == [""] and self._cursor == _BLANK
            # Translators: what OK does in the Quiz, for a child who cannot do this division.
            action = N_("pass") if offers_pass else self._ok_action()
            ui.show(self._draw(title, action))
            wanted = _ALWAYS_WANTED + _DIGITS if self._has_room() else _ALWAYS_WANTED
            press = ui.wait(wanted + ("OK",) if action else wanted)
            if offers_pass and press == "OK":
                press = _ask_about_passing(ui, title)
                if press == "ROLL":
                    return [""]
                if press in ("OK", "BACK"):
                    continue
            if press in DIRECTIONS:
                digit = 0 if self._cursor == _BLANK else int(self._cursor)
                self._cursor, self._is_typed = str((digit + DIRECTIONS[press]) % 10), False
            elif press == "BACK":
                if not self._step_back():
                    return None
            elif press == "OK":
                if self._is_complete() or (self._cursor == _BLANK and not self._entered[-1]):
                    return self._entered[:-1] + [self._digits()]
                self._advance(self._cursor != _BLANK and not self._is_typed)
            elif press in wanted:
                if self._is_typed:
                    self._entered[-1] = self._digits()
                self._cursor, self._is_typed = press, True
            else:
                # The digits that did fit are dropped too, or OK would send a number that nobody typed.
                self.clear()
                dialogs.refuse(ui, "", _("That has too many digits.\nKey it in again."), _("Too long"))

    def clear(self) -> None:
        self._entered, self._cursor = [""], _BLANK

    def _field(self) -> Field:
        return self._fields[len(self._entered) - 1]

    def _digits(self) -> str:
        return self._entered[-1] + self._cursor.strip(_BLANK)

    def _is_last_field(self) -> bool:
        return len(self._entered) == len(self._fields)

    def _is_complete(self) -> bool:
        """Whether the last field has been reached, and offers no further digit."""
        return self._is_last_field() and (
            self._cursor == _BLANK or self._is_typed or not self._field().can_grow(self._digits())
        )

    def _ok_action(self) -> str:
        """What OK would do now, in the footer's words. Empty if it would do nothing."""
        if not self._digits():
            return self._field().if_blank
        if self._is_complete():
            return N_("done")
        return N_("no more") if self._cursor == _BLANK else N_("next")

    def _advance(self, may_grow: bool) -> None:
        """Accepts the digit under the cursor, and moves to the next digit or the next field."""
        self._entered[-1], self._cursor = self._digits(), _BLANK
        if not (may_grow and self._field().can_grow(self._entered[-1])):
            self._entered.append("")

    def _has_room(self) -> bool:
        """Whether another digit can be typed. One that replaces a blank or a dialled digit always can."""
        if not self._is_typed or self._cursor == _BLANK:
            return True
        return len(self._digits()) < self._field().most_typed and self._width() + _DIGIT_WIDTH <= WIDTH

    def _width(self) -> int:
        """In pixels, with the cursor, and a blank for each field that has not been reached."""
        slots = sum(map(len, self._entered)) + 1 + len(self._fields) - len(self._entered)
        return self._prefixes_width + slots * _DIGIT_WIDTH

    def _step_back(self) -> bool:
        """Clears the digit under the cursor, or moves back to the one before. False if there is none.

        After typing it does both at once, as Backspace would.
        """
        entered = self._entered
        if self._cursor == _BLANK and not entered[-1]:
            if len(entered) == 1:
                return False
            entered.pop()
        if entered[-1] and (self._is_typed or self._cursor == _BLANK):
            entered[-1], self._cursor = entered[-1][:-1], entered[-1][-1]
        else:
            self._cursor = _BLANK
        return True

    def _draw(self, title: str, action: str) -> Screen:
        """Laying out text is slow, so all but the cursor's digit is cached until it changes."""
        if self._entered != self._digits_shown:
            self._digits_shown, self._background_text = self._entered[:], None
            self._digits_screen, self._cursor_x = self._lay_out(title)
        offers_more = bool(self._entered[-1]) and self._cursor == _BLANK
        if (action, offers_more) != self._background_text:
            self._background_text, self._background = (action, offers_more), self._digits_screen.copy()
            self._background.text(_("more?") if offers_more else self._field().name, WIDTH, 0, SMALL, RIGHT)
            self._background.add_footer(
                (("<>", N_("change")), ("OK", action)) if action else (("<>", N_("choose a digit")),)
            )
        screen = self._background.copy()
        screen.picked += self._cursor
        screen.badge(self._cursor, self._cursor_x, 35, LARGE)
        return screen

    def _lay_out(self, title: str) -> tuple[Screen, int]:
        """Returns a screen with the problem and every digit but the cursor's, and the cursor's x."""
        screen, entered = Screen(self._id, title), self._entered
        screen.subject = self._subject
        screen.text(self._problem, MIDDLE_X, BODY_TOP + 1, LARGE)
        x = MIDDLE_X - self._width() // 2
        for index, field in enumerate(self._fields):
            if field.prefix:
                y = 41 if field.font is SMALL else 35
                x += screen.text(field.prefix, x + 4, y, field.font, LEFT) + 8
            digits = entered[index] if index < len(entered) else _BLANK
            for digit in digits:
                screen.text(digit, x + _DIGIT_WIDTH // 2, 35, LARGE)
                x += _DIGIT_WIDTH
            if index < len(entered):
                screen.picked += field.log_prefix + digits
            if index == len(entered) - 1:
                cursor_x, x = x + _DIGIT_WIDTH // 2, x + _DIGIT_WIDTH
        return screen, cursor_x
