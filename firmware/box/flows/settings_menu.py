"""The settings menu. It opens only after a sequence of presses that a child will not make by accident."""

from box.flows import display_setup, language
from box.ui import cards, dialogs, maintenance
from box.ui.number_entry import Field, NumberEntry
from box.ui.ui import DIRECTIONS
from shared_rules.games.card_dice import RANKS
from shared_rules.i18n import N_, _, ngettext
from shared_rules.setting_table import BY_NAME, SETTINGS, Setting
from shared_rules.settings import SMALLEST_DECK, is_valid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.settings import Settings
    from box.ui.ui import Ui

_UNLOCK = ("LEFT", "LEFT", "RIGHT", "LEFT", "ROLL")
# What a setting that is a number can have instead of one.
# Translators: "off" is also for the timer, the shake and the sound. The others are for the goal.
_WORDS = {"off": N_("off"), "usual": N_("usual"), "other": N_("other")}


def run(ui: "Ui", settings: "Settings") -> None:
    if not _unlock(ui):
        return
    hidden = "display" if ui.board.display_is_fixed else ""
    in_menu = [setting for setting in SETTINGS if setting.label and setting.name != hidden]
    # A group's row has the name of its first setting.
    firsts = [setting for index, setting in enumerate(in_menu) if setting.group != in_menu[index - 1].group]
    name = None
    while True:
        rows = [(first.name, _(first.group)) for first in firsts]
        name = dialogs.menu(ui, "groups", _("Settings"), rows, name)
        if not name:
            return
        _edit_group(ui, settings, [setting for setting in in_menu if setting.group == BY_NAME[name].group])


def _edit_group(ui: "Ui", settings: "Settings", group: list[Setting]) -> None:
    name = None
    while True:
        rows = [(setting.name, _(setting.label)) for setting in group]
        shown = [_value_text(setting, settings) for setting in group]
        name = dialogs.menu(ui, "settings", _(group[0].group), rows, name, shown)
        if not name:
            return
        if name == "display":
            display_setup.run(ui, settings)
        elif name == "language":
            language.run(ui, settings)
        elif value := _ask(ui, BY_NAME[name], settings.values[name]):
            display_setup.save_or_warn(ui, settings, {name: value})


def _unlock(ui: "Ui") -> bool:
    for done, wanted in enumerate(_UNLOCK):
        lock = maintenance.lock(_UNLOCK, done, ui.board.has_knob)
        if ui.ask(lock, "OK", "BACK", "ROLL", *DIRECTIONS) != wanted:
            return False
    return True


def _number_text(value: str) -> str:
    return _(_WORDS[value]) if value in _WORDS else value


def _value_text(setting: Setting, settings: "Settings") -> str:
    value = settings.values[setting.name]
    if setting.name == "deck":
        count = sum(map(int, value))
        return ngettext("%(count)d card", "%(count)d cards", count) % {"count": count}
    if setting.numbers:
        return _number_text(value)
    if setting.name == "language":
        return dict(settings.languages)[value]
    return _({choice: text for choice, text, _on_page in setting.choices}[value])


def _ask(ui: "Ui", setting: Setting, current: str) -> "str | None":
    """Returns the setting's new value, or None for BACK."""
    if setting.name == "deck":
        return _ask_deck(ui, current)
    if setting.numbers:
        return _ask_number(ui, setting, current, *setting.numbers)
    rows = [(value, _(text)) for value, text, _on_page in setting.choices]
    return dialogs.menu(ui, "setting", _(setting.label), rows, current)


def _ask_number(ui: "Ui", setting: Setting, current: str, low: int, high: int) -> "str | None":
    """Offers the common values. If the teacher picks "other", any number in the range can be entered."""
    values = list(setting.offered) + ["other"] if setting.offered else list(map(str, range(low, high + 1)))
    if setting.default not in values:
        values.insert(0, setting.default)
    label = _(setting.label)
    rows = [(value, _number_text(value)) for value in values]
    first = current if current in values else "other"
    value = dialogs.pick_one(ui, "setting", label, _(setting.hint), rows, first)
    if value != "other":
        return value
    limits = {"low": low, "high": high}
    entry_dialog = NumberEntry("number", _("%(low)d to %(high)d") % limits, [Field("", high)])
    while entered := entry_dialog.ask(ui, label):
        number = int(entered[0])
        if low <= number <= high:
            return str(number)
        if number < low:
            headline, text = _("Too low"), _("The smallest is %(low)d.") % limits
        else:
            headline, text = _("Too high"), _("The largest is %(high)d.") % limits
        ui.show_and_wait(dialogs.message("out-of-range", label, headline, text, dialogs.TRY_AGAIN))
    return None


def _ask_deck(ui: "Ui", deck: str) -> str:
    """`deck` has one digit for each rank: how many such cards there are. Returns it with any changes."""
    title = _("Cards in the deck")
    names = [cards.rank_name(rank) for rank in RANKS]
    rows = [(name, name) for name in names]
    counts = [(count, count) for count in "01234"]
    name = None
    while name := dialogs.menu(ui, "deck", title, rows, name, ["× " + count for count in deck]):
        index = names.index(name)
        question = _("How many of %(rank)s?") % {"rank": name}
        count = dialogs.pick_one(ui, "rank", title, question, counts, deck[index]) or deck[index]
        changed = deck[:index] + count + deck[index + 1 :]
        if is_valid("deck", changed):
            deck = changed
        else:
            text = _("Two players need %(count)d cards or more.") % {"count": SMALLEST_DECK}
            ui.show_and_wait(dialogs.message("too-few", title, _("Too few"), text))
    return deck
