"""General dialogs: menus, questions and messages.

A dialog that offers a choice takes `rows` of (value, text). It returns the chosen value, or None if the
player pressed BACK. Its `first` argument is the value that is highlighted at the start.

Every text that a dialog is given is already translated, except in a footer. See `Screen.add_footer`.
"""

from box.ui.fonts import LARGE
from box.ui.screen import BODY_TOP, LEFT, LINE_HEIGHT, MIDDLE_X, RIGHT, WIDTH, Screen
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from box.ui.screen import Footer
    from box.ui.ui import Ui

    Rows = Sequence[tuple[str, str]]  # each choice's value, and the text shown for it

# Common footers.
# Translators: what a button does. The two on one screen share about 17 letters.
PICK = (("<>", N_("change")), ("OK", N_("choose")))
NEXT = (("OK", N_("next")),)
TRY_AGAIN = (("OK", N_("try again")),)
PLAY_AGAIN = (("OK", N_("play again")), ("BACK", N_("stop")))

_MENU_ROWS = 4


class Leave(Exception):
    """Raised to end a game early, once the players have confirmed that they want to leave."""


def choose(
    ui: "Ui", rows: "Rows", draw: "Callable[[int], Screen]", first: "str | None" = None
) -> "str | None":
    """A choice whose screen the caller makes: `draw(index)` shows it with that row highlighted."""
    values = [value for value, _text in rows]
    index = ui.choose(values, draw, values.index(first) if first in values else 0)
    return None if index is None else values[index]


def menu(
    ui: "Ui",
    id: str,
    title: str,
    rows: "Rows",
    first: "str | None" = None,
    beside: "list[str] | None" = None,
    subject: str = "",
) -> "str | None":
    """A list with four rows to a page. `beside` has optional text for the right of each row."""

    def draw(index: int) -> Screen:
        screen = Screen(id, title, f"{index + 1}/{len(rows)}" if len(rows) > _MENU_ROWS else "", PICK)
        screen.subject = subject
        top_row = index - index % _MENU_ROWS
        for row in range(top_row, min(len(rows), top_row + _MENU_ROWS)):
            y = BODY_TOP + 1 + (row - top_row) * LINE_HEIGHT
            if row == index:
                screen.rounded_rect(0, y - 1, WIDTH, LINE_HEIGHT)
            screen.text(rows[row][1], 3, y, align=LEFT, dark=row == index)
            if beside:
                screen.text(beside[row], WIDTH - 3, y, align=RIGHT, dark=row == index)
        return screen

    return choose(ui, rows, draw, first)


def add_selector(screen: Screen, value: str, y: int) -> Screen:
    """Adds `value` in large text between a left and a right arrow."""
    screen.text("<", 0, y + 3, align=LEFT)
    screen.text(value, MIDDLE_X, y, LARGE)
    screen.text(">", WIDTH, y + 3, align=RIGHT)
    return screen


def question(id: str, title: str, note: str, text: str, value: str) -> Screen:
    screen = Screen(id, title, note, PICK)
    screen.text(text, MIDDLE_X, BODY_TOP + 3)
    return add_selector(screen, value, 31)


def pick_one(
    ui: "Ui", id: str, title: str, text: str, rows: "Rows", first: "str | None" = None
) -> "str | None":
    """A question whose choices are shown one at a time."""
    return choose(ui, rows, lambda index: question(id, title, "", text, rows[index][1]), first)


def message(id: str, title: str, headline: str, text: str, footer: "Footer" = NEXT, note: str = "") -> Screen:
    screen = Screen(id, title, note, footer)
    screen.text(headline, MIDDLE_X, BODY_TOP + 2, LARGE)
    screen.paragraph(text, 34)
    return screen


def refuse(ui: "Ui", number: str, text: str, headline: str = "") -> None:
    """Says why an entry was not taken. The rest of its digits are ignored, and its OK only closes this."""
    # Translators: a number that a child typed, and that the box cannot use.
    headline = headline or _("%(number)s?") % {"number": number}
    # Not `ui.ask`, as no screen is deeper in the small stack, which a sync and an interrupt need too.
    ui.show(message("illegal", _("Not allowed"), headline, text, TRY_AGAIN))
    ui.wait(("OK", "BACK"))


def show_loading(ui: "Ui", title: str, percent: int = 0) -> None:
    """Shows _("Get ready") during slow work, with a progress bar if `percent` is not 0."""
    screen = Screen("loading", title)
    screen.text(_("Get ready"), MIDDLE_X, 28, LARGE)
    if percent:
        screen.rounded_rect(12, 50, 104, 9, False)
        screen.rect(14, 52, percent, 5)
    ui.show(screen)
    ui.wait((), 2)  # lets the event loop collect garbage, to make room. 1 ms could be over before it starts


def offer_to_leave(ui: "Ui") -> None:
    """Asks whether to leave the game, and raises Leave if the answer is yes."""
    rows = (("stay", _("No, keep playing")), ("leave", _("Yes, leave")))
    if menu(ui, "leave", _("Leave this game?"), rows) == "leave":
        raise Leave


def ask_in_game(ui: "Ui", screen: Screen, *wanted: str) -> str:
    """Like `ui.ask`, but BACK offers to leave the game. For screens that have no earlier step."""
    while (press := ui.ask(screen, "BACK", *wanted)) == "BACK":
        offer_to_leave(ui)
    return press
