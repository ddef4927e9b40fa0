"""The dialogs that ask who is playing: a pupil's number, and "Same players as last time?"."""

from box.ui import dialogs
from box.ui.screen import BODY_TOP, LINE_HEIGHT, MIDDLE_X, Screen
from box.ui.ui import BLANK, DIRECTIONS
from shared_rules import match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from box.ui.ui import Ui


def pupil(
    ui: "Ui", heading: tuple[str, str], offered: "Iterable[int]", taken: list[str], value: str
) -> "str | None":
    """Asks for one player. Returns a number from `offered` that is not `taken`, GUEST, or None for BACK.

    `value` is the choice shown at first. If it is BLANK, the child has to choose before OK does anything.
    """
    seated = [int(player) for player in taken if player.isdigit()]
    numbers = [number for number in offered if number not in seated] + [0]  # 0 stands for a guest
    typed = ""
    while True:
        text = f"Player {len(taken) + 1}: your number?"
        if typed and value == BLANK:
            text = f"{typed} is taken" if typed in taken else f"There is no pupil {typed}"
        words = {BLANK: BLANK, match.GUEST: "Guest"}.get(value, "Pupil " + value)
        screen = dialogs.question("pupil", heading[0], heading[1], text, words)
        screen.picked = value
        press = ui.ask(screen)
        if press == "BACK" or (press == "OK" and value != BLANK):
            return value if press == "OK" else None
        if press.isdigit():
            typed = (typed + press if len(typed) == 1 else press).lstrip("0")
            value = typed if typed and int(typed) in numbers else BLANK
        elif press in DIRECTIONS:
            index = numbers.index(int(value) if value.isdigit() else 0) + DIRECTIONS[press]
            if value == BLANK and press == "LEFT":
                index += 1  # BLANK lies between the guest and the first pupil
            value, typed = str(numbers[index % len(numbers)] or match.GUEST), ""


def same_players(ui: "Ui", label: str, players: list[str]) -> "str | None":
    """Returns "yes", "no" or None. It starts on "no", so that repeated OKs cannot pick the wrong pupils."""
    rows = (("no", "No"), ("yes", "Yes"))
    names = {match.GUEST: "Guest", match.BOX: "Box"}
    who = ", ".join([names.get(player, player) for player in players])

    def draw(index: int) -> Screen:
        screen = Screen("same-players", label, "", dialogs.PICK)
        screen.text("Same players as last time?", MIDDLE_X, BODY_TOP + 1)
        screen.text(who if len(who) <= 30 else who[:22] + "…", MIDDLE_X, BODY_TOP + 2 + LINE_HEIGHT)
        return dialogs.add_selector(screen, rows[index][1], 37)

    return dialogs.choose(ui, rows, draw)
