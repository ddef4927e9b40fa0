"""Asks whether to resume the game that was being played when the box was switched off."""

from box import class_files, flash
from box.ui import dialogs
from shared_rules import games, match
from shared_rules.class_lists import UNLISTED
from shared_rules.i18n import N_, _
from shared_rules.settings import LIST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.records import Start


def run(ui: "Ui", start: "Start") -> bool:
    """`start` is the unfinished game's start record. Returns True to resume it."""
    token = start.options.get(LIST, "")
    held, is_damaged = class_files.load()
    if class_list := class_files.find(held, token):
        label = class_list.label
    elif token == UNLISTED:
        label = _("Another class")
    elif not token or is_damaged or not flash.read(flash.CLASSES):  # nothing says that its class has left
        label = _("Class %(number)s") % {"number": start.options["class"]}
    else:
        return False  # its class has left the box, so these are other children
    title = _(games.listing(start.game).menu)
    footer = (("OK", N_("play on")), ("BACK", N_("leave")))
    question = dialogs.message("carry-on", title, _("Carry on?"), label + "\n" + _players(start), footer)
    try:
        dialogs.ask_in_game(ui, question, "OK")  # not ROLL, which the next class would press without reading
    except dialogs.Leave:
        return False
    return True


def _players(start: "Start") -> str:
    names = [match.label(start.players, seat) for seat in range(len(start.players))]
    others = f" +{len(names) - 2}" if len(names) > 2 else ""
    return ", ".join(names[:2]) + others
