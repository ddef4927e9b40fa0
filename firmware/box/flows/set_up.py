"""The teacher's settings, behind a sequence of presses that a child will not make by accident."""

from box.ui import cards, dialogs, entry, workshop
from box.ui.ui import STEPS
from shared_rules import settings
from shared_rules.games.card_dice import RANKS
from shared_rules.setting_table import BY_NAME, SETTINGS, Setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.app import App
    from box.ui.screen import Screen
    from box.ui.ui import Ui

_UNLOCK = ("LEFT", "LEFT", "RIGHT", "LEFT", "ROLL")
_DECK = "Cards in the deck"


def run(app: "App") -> None:
    if not _unlock(app.ui):
        return
    listed = [setting for setting in SETTINGS if setting.label]
    groups = [setting for at, setting in enumerate(listed) if not at or setting.group != listed[at - 1].group]
    rows, key = [(setting.name, setting.group) for setting in groups], None
    while key := dialogs.menu(app.ui, "groups", "Settings", rows, key):
        group = BY_NAME[key].group
        _group(app, group, [setting for setting in listed if setting.group == group])


def _group(app: "App", title: str, listed: list[Setting]) -> None:
    rows, name = [(setting.name, setting.label) for setting in listed], None
    while True:
        shown = [_in_words(setting, app.settings.values[setting.name]) for setting in listed]
        name = dialogs.menu(app.ui, "settings", title, rows, name, shown)
        if not name:
            return
        if name == "display":
            screen_set_up(app)
        elif value := _ask(app.ui, BY_NAME[name], app.settings.values[name]):
            _save(app, {name: value})


def screen_set_up(app: "App") -> None:
    """Each choice takes effect as it is shown, so the picture can be mended while it is wrong."""
    trials, rows = [], []
    for way, way_words, _ in BY_NAME["picture"].choices:
        for chip, chip_words, _ in BY_NAME["display"].choices:
            trials.append({"display": chip, "picture": way})
            rows.append((chip + "," + way, chip_words + ", " + way_words))

    def draw(at: int) -> "Screen":
        app.board.configure(dict(app.settings.values, **trials[at]))
        return workshop.test_picture(rows[at][1])

    now = {name: app.settings.values[name] for name in trials[0]}
    at = app.ui.choose([key for key, _ in rows], draw, trials.index(now))
    if at is not None:
        _save(app, trials[at])
    app.board.configure(app.settings.values)


def _unlock(ui: "Ui") -> bool:
    for done, wanted in enumerate(_UNLOCK):
        if ui.ask(workshop.lock(_UNLOCK, done), "OK", "BACK", "ROLL", *STEPS) != wanted:
            return False
    return True


def _choices(setting: Setting) -> list[tuple[str, str]]:
    return [(value, words) for value, words, _ in setting.choices]


def _in_words(setting: Setting, value: str) -> str:
    if setting.name == "deck":
        return f"{sum(map(int, value))} cards"
    return dict(_choices(setting)).get(value, value)


def _ask(ui: "Ui", setting: Setting, now: str) -> "str | None":
    if setting.name == "deck":
        return _ask_deck(ui, now)
    if setting.numbers:
        return _ask_number(ui, setting, now, *setting.numbers)
    return dialogs.menu(ui, "setting", setting.label, _choices(setting), now)


def _ask_number(ui: "Ui", setting: Setting, now: str, low: int, high: int) -> "str | None":
    values = list(setting.offered) + ["other"] if setting.offered else list(map(str, range(low, high + 1)))
    if setting.default not in values:
        values.insert(0, setting.default)
    label, rows = setting.label, [(value, value) for value in values]
    value = dialogs.pick(ui, "setting", label, setting.hint, rows, now if now in values else "other")
    if value != "other":
        return value
    typing = entry.Entry("number", f"{low} to {high}", [entry.Field("", high)])
    while entered := typing.ask(ui, label):
        number = int(entered[0])
        if low <= number <= high:
            return str(number)
        headline, most, limit = (
            ("Too low", "smallest", low) if number < low else ("Too high", "largest", high)
        )
        text = f"The {most} {label.lower()} is {limit}."
        ui.tell(dialogs.message("out-of-range", label, headline, text, dialogs.TRY_AGAIN))
    return None


def _ask_deck(ui: "Ui", deck: str) -> str:
    names, name = [cards.name(rank) for rank in RANKS], None
    rows, counts = [(name, name) for name in names], [(count, count) for count in "01234"]
    while name := dialogs.menu(ui, "deck", _DECK, rows, name, ["× " + count for count in deck]):
        at = names.index(name)
        count = dialogs.pick(ui, "rank", _DECK, f"How many of {name}?", counts, deck[at]) or deck[at]
        changed = deck[:at] + count + deck[at + 1 :]
        if settings.is_valid("deck", changed):
            deck = changed
        else:
            text = f"Two players need {settings.SMALLEST_DECK} cards or more."
            ui.tell(dialogs.message("too-few", _DECK, "Too few", text))
    return deck


def _save(app: "App", changes: dict[str, str]) -> None:
    try:
        app.settings.change(changes)
    except (OSError, ValueError):
        text = "Plug me into the laptop and check this box."
        app.ui.tell(dialogs.message("not-saved", "Settings", "Not saved", text))
