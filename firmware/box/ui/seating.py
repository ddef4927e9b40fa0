"""The dialogs that ask who is playing: a pupil's number, and "Same players as last time?"."""

from box.ui import dialogs
from box.ui.fonts import SMALL
from box.ui.screen import BODY_TOP, LINE_HEIGHT, MIDDLE_X, WIDTH, Screen
from box.ui.ui import BLANK, NOTHING_PICKED
from shared_rules import match
from shared_rules.i18n import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from box.ui.ui import Ui


def ask_pupil(
    ui: "Ui", heading: tuple[str, str], offered: "Iterable[int]", taken: list[str], value: str, text: str = ""
) -> "str | None":
    """Asks for one player. Returns a number from `offered` that is not `taken`, GUEST, or None for BACK.

    `value` is the choice shown at first. If it is BLANK, the child has to choose before OK does anything.
    """
    text = text or _("Player %(number)d: your number?") % {"number": len(taken) + 1}

    def question(player: str) -> Screen:
        words = (
            BLANK if player == BLANK else _("Guest") if player == match.GUEST else match.label([player], 0)
        )
        return dialogs.question("pupil", *heading, text, words)

    def why_not(number: str) -> str:
        reason = _("%(number)s is taken.") if number in taken else _("There is no pupil %(number)s.")
        return reason % {"number": number}

    def draw(index: int) -> Screen:
        return question(BLANK if index == NOTHING_PICKED else values[index])

    ui.show(question(value))  # first, as making 99 strings takes as long as a frame
    values = [number for number in map(str, offered) if number not in taken] + [match.GUEST]
    index = ui.choose(
        values, draw, NOTHING_PICKED if value == BLANK else values.index(value), why_not=why_not
    )
    return None if index is None else values[index]


def ask_same_players(ui: "Ui", label: str, players: list[str]) -> "str | None":
    """Returns "yes", "no" or None. It starts on "no", so that repeated OKs cannot pick the wrong pupils."""
    rows = (("no", _("No")), ("yes", _("Yes")))
    names = {match.GUEST: _("Guest"), match.BOX: _("Box")}
    who = ", ".join([names.get(player, player) for player in players])
    if SMALL.width(who) > WIDTH:
        who = SMALL.wrap(who, WIDTH - 12)[0] + " …"

    def draw(index: int) -> Screen:
        screen = Screen("same-players", label, "", dialogs.PICK)
        screen.text(_("Same players as last time?"), MIDDLE_X, BODY_TOP + 1)
        screen.text(who, MIDDLE_X, BODY_TOP + 2 + LINE_HEIGHT)
        return dialogs.add_selector(screen, rows[index][1], 37)

    return dialogs.choose(ui, rows, draw)
