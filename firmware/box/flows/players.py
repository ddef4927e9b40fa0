"""Asks who is playing: which class, how many players, their numbers, and how well the box should play."""

from box import class_files
from box.ui import dialogs, seating
from box.ui.ui import BLANK
from shared_rules import match
from shared_rules.class_lists import UNLISTED, ClassList, class_of
from shared_rules.i18n import _, ngettext
from shared_rules.settings import ASKED, LIST, MAX_PUPIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.settings import Settings
    from box.ui.ui import Ui
    from shared_rules.games import Listing
    from shared_rules.records import Start

    # The players as the log names them, and options for the start record, such as their class.
    Seating = tuple[list[str], dict[str, str]]


def run(
    ui: "Ui", settings: "Settings", game: "Listing", most_players: int, last: "Start | None", alone: bool
) -> "tuple[list[str], dict[str, str], bool] | None":
    """Returns the players, their options, and whether this is a rematch. Returns None for BACK.

    `last` is the game that has just ended, if any. Its players go again without being asked, if they can.
    With `alone`, one pupil of the class that is next plays, so the only question is their number.
    """
    if last and (same := _for_rematch(settings, last, most_players)):
        return same[0], same[1], True
    if alone:
        return _ask_alone(ui, settings)
    last_token, last_players = class_files.last_players()
    choices = _class_choices(settings.values["class"], last_token)
    must_ask = len(choices) > 1 or choices[0].token == UNLISTED
    while chosen := _ask_class(ui, choices) if must_ask else choices[0]:
        is_listed = chosen.token not in ("", UNLISTED)
        played_last = is_listed and class_of(chosen.token) == class_of(last_token)
        questions = _PlayerQuestions(ui, game, most_players, chosen)
        if players := questions.ask(last_players if played_last else []):
            if chosen.token:
                class_files.save_last_players(chosen.token, players)
                _offer_first_next_time(settings, chosen)
            return players, dict(questions.options, **_class_options(chosen)), False
        if not must_ask:
            break
    return None


def _ask_alone(ui: "Ui", settings: "Settings") -> "tuple[list[str], dict[str, str], bool] | None":
    chosen = _class_choices(settings.values["class"], class_files.last_players()[0])[0]
    player = seating.ask_pupil(ui, (chosen.label, ""), chosen.pupils, [], BLANK, _("Your number?"))
    if not player:
        return None
    class_files.save_last_players(chosen.token, [player])
    return [player], _class_options(chosen), False


def _for_rematch(settings: "Settings", last: "Start", most_players: int) -> "Seating | None":
    """The last game's players, or None if a sync during that game has taken their class or numbers away."""
    token = last.options.get(LIST, "")
    current = class_files.find(_class_choices(settings.values["class"], token), token)
    if not current or len(last.players) > most_players or not _all_listed(last.players, current):
        return None
    answers = {name: last.options[name] for name in ASKED if name in last.options}
    return last.players, dict(answers, **_class_options(current))


def _class_choices(number: str, last_token: str) -> list[ClassList]:
    """What the players can play as, likeliest first. `number` is the `class` setting."""
    held, is_damaged = class_files.load()
    if len(held) == 1 and not is_damaged:
        return held
    any_pupil = bytes(range(1, MAX_PUPIL + 1))
    if not held and not is_damaged:
        return [ClassList("", number, "", any_pupil)]
    another = ClassList(UNLISTED, number, _("Another class"), any_pupil)
    numbered = [class_list for class_list in held if class_list.number == number]
    first = class_files.find(numbered, last_token)
    if is_damaged and not first:
        return [another] + held  # the class that played last may be the one that is lost
    first = first or (numbered or held)[0]
    return [first] + [class_list for class_list in held if class_list is not first] + [another]


def _ask_class(ui: "Ui", choices: list[ClassList]) -> "ClassList | None":
    token = dialogs.menu(ui, "class", _("Which class?"), [(choice.token, choice.label) for choice in choices])
    return class_files.find(choices, token) if token else None


def _class_options(chosen: ClassList) -> dict[str, str]:
    return {"class": chosen.number, LIST: chosen.token} if chosen.token else {}


def _all_listed(players: list[str], class_list: ClassList) -> bool:
    numbers = list(class_list.pupils)
    return all(int(player) in numbers for player in players if player.isdigit())


def _offer_first_next_time(settings: "Settings", chosen: ClassList) -> None:
    if chosen.number != settings.values["class"]:
        try:
            settings.change({"class": chosen.number})
        except (OSError, ValueError):
            pass  # the game's start record names the class anyway


class _PlayerQuestions:
    """The questions that come after the class. Each method returns the players, or [] for BACK.

    BACK from any question returns to the one before it.
    """

    def __init__(self, ui: "Ui", game: "Listing", most_players: int, class_list: ClassList) -> None:
        self._ui = ui
        self._game = game
        self._most_players = most_players
        self._class = class_list
        # On a box that has never met a class, OK alone means Guest.
        self._first_choice = BLANK if class_list.token else match.GUEST
        self.options: dict[str, str] = {}

    def ask(self, last_players: list[str]) -> list[str]:
        if not self._can_play(last_players):
            return self._ask_how_many()
        while answer := seating.ask_same_players(self._ui, self._class.label, last_players):
            if players := self._ask_level(last_players) if answer == "yes" else self._ask_how_many():
                return players
        return []

    def _can_play(self, players: list[str]) -> bool:
        return (
            self._game.players[0] <= len(players) <= self._most_players
            and _all_listed(players, self._class)
            and (self._game.box_plays or match.BOX not in players)
        )

    def _ask_how_many(self) -> list[str]:
        rows = [(match.BOX, _("Me v Box"))] if self._game.box_plays else []
        for number in range(self._game.players[0], self._most_players + 1):
            text = ngettext("%(count)d player", "%(count)d players", number)
            rows.append((str(number), text % {"count": number}))
        if len(rows) == 1:
            return self._ask_numbers(self._most_players)
        count: str | None = str(min(2, self._most_players))
        while count := dialogs.menu(self._ui, "how-many", _("How many players?"), rows, count):
            if players := self._ask_against_box() if count == match.BOX else self._ask_numbers(int(count)):
                return players
        return []

    def _ask_against_box(self) -> list[str]:
        while pupils := self._ask_numbers(1):
            if players := self._ask_level(pupils + [match.BOX]):
                return players
        return []

    def _ask_level(self, players: list[str]) -> list[str]:
        if match.BOX in players:
            title = _(self._game.heading)
            rows = (("easy", _("Easy")), ("hard", _("Hard")))
            level = dialogs.pick_one(self._ui, "level", title, _("How does the box play?"), rows)
            if not level:
                return []
            self.options["level"] = level
        return players

    def _ask_numbers(self, count: int) -> list[str]:
        # The heading names the class, so that children notice if the box is still set to another one.
        chosen = self._class
        if chosen.token:
            heading = chosen.label, ""
        else:
            heading = _(self._game.heading), _("class %(number)s") % {"number": chosen.number}
        players: list[str] = []
        while len(players) < count:
            if player := seating.ask_pupil(self._ui, heading, chosen.pupils, players, self._first_choice):
                players.append(player)
            elif players:
                players.pop()
            else:
                break
        return players
