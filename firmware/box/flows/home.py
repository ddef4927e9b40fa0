"""The home screen and the main menu, from which every other flow is started."""

from box import loader
from box.ui import dialogs
from box.ui.ui import REDRAW, ROLL_INPUTS
from shared_rules.box_names import box_name
from shared_rules.games import GAMES, listing
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import Recorder
    from box.settings import Settings
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.records import Start

_MENU_GAMES = [(game.name, game.menu) for game in GAMES if game.flow]
_MENU_TOOLS = [("language", N_("Language")), ("set_up", N_("Settings")), ("self_test", N_("Self-test"))]
_OPENS_MENU = ("OK", "LEFT", "RIGHT")
_HOME_INPUTS = _OPENS_MENU + ROLL_INPUTS + (REDRAW,)


def run(ui: "Ui", settings: "Settings", recorder: "Recorder", crashed: bool, game_for_one: str) -> None:
    """Never returns. It begins at `game_for_one`, if that is not "". BACK from there leads to the menu."""
    if crashed:
        text = _("I got muddled.\nIt was not your fault.")
        ui.show_and_wait(dialogs.message("oops", _("Dice Box"), _("Oops!"), text, (("OK", N_("carry on")),)))
    elif "BACK" in ui.board.held():
        loader.run("display_setup", ui, settings)
    unfinished = recorder.unfinished()
    if unfinished and unfinished[1].game in dict(_MENU_GAMES):
        _offer_to_resume(ui, settings, recorder, *unfinished)

    game = None
    if game_for_one and not loader.switch_to("games").run(
        ui, settings, recorder, listing(game_for_one), alone=True
    ):
        game = _choose_game(ui, settings, game_for_one)

    while True:
        while game and not loader.switch_to("games").run(ui, settings, recorder, listing(game)):
            game = _choose_game(ui, settings, game)
        game = _roll_until_a_game_is_chosen(ui, settings, recorder)


def _roll_until_a_game_is_chosen(ui: "Ui", settings: "Settings", recorder: "Recorder") -> str:
    # Quick roll loads behind the home screen, so that neither that screen nor the first ROLL waits for it.
    ui.show(_home_screen(ui, recorder))
    quick = loader.switch_to("quick")
    quick_session = None
    while True:
        recorder.retry_saving()
        press = ui.ask(_home_screen(ui, recorder), *_HOME_INPUTS)
        if press in ROLL_INPUTS:
            quick_session = quick.run(ui, settings, recorder, quick_session)
        elif press in _OPENS_MENU and (game := _choose_game(ui, settings, None)):
            return game


def _offer_to_resume(
    ui: "Ui", settings: "Settings", recorder: "Recorder", number: int, start: "Start"
) -> None:
    game = listing(start.game)
    if loader.run("carry_on", ui, start):
        dialogs.show_loading(ui, _(game.menu))
        loader.switch_to("games").run(ui, settings, recorder, game, (number, start))
    else:
        recorder.end_unfinished()


def _home_screen(ui: "Ui", recorder: "Recorder") -> "Screen":
    text = _("or shake me!") if ui.board.detects_shakes() else ""
    if ui.board.knob_button == "ROLL":
        text = _("Push the knob, or shake me!") if text else _("Push the knob.")
    if not recorder.is_saving():
        text = _("Tell your teacher to plug me into the laptop.")
    footer = (("ROLL", N_("roll")), ("OK", N_("games")))
    # Translators: the title shares a line with the box's name, so it has room for 11 letters.
    return dialogs.message("home", _("Dice Box"), _("Press ROLL"), text, footer, box_name(recorder.box_id()))


def _choose_game(ui: "Ui", settings: "Settings", choice: "str | None") -> "str | None":
    """Shows the menu, starting on `choice`, until a game is picked. Returns its name, or None for BACK."""
    while choice := dialogs.menu(ui, "games", _("Games"), _menu_rows(settings), choice):
        dialogs.show_loading(ui, _(dict(_MENU_TOOLS).get(choice) or listing(choice).heading))
        if choice == "language":
            loader.run("language", ui, settings)
        elif choice == "set_up":
            loader.run("settings_menu", ui, settings)
        elif choice == "self_test":
            loader.run("self_test", ui)
        else:
            return choice
    return None


def _menu_rows(settings: "Settings") -> list[tuple[str, str]]:
    """The language's row is the same in every language, so that a child who cannot read this one finds it."""
    names = " / ".join([name for _code, name in settings.languages])
    globe = "🌐 " + (names if len(names) <= 22 else names[:21] + "…")
    return [(value, globe if value == "language" else _(text)) for value, text in _MENU_GAMES + _MENU_TOOLS]
