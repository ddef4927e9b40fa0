"""Who is playing: which class, how many, which pupils, and how hard the box tries."""

from box import classes
from box.ui import dialogs, seating
from box.ui.ui import BLANK
from shared_rules import match, settings
from shared_rules.class_lists import UNLISTED, class_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.app import App
    from box.ui.ui import Ui
    from shared_rules.class_lists import ClassList
    from shared_rules.games import Listing
    from shared_rules.records import Start

    # The players as the records name them, and the options that come with them.
    Seating = tuple[list[str], dict[str, str]]

_LEVELS = (("easy", "Easy"), ("hard", "Hard"))


def choose(app: "App", game: "Listing", most: int) -> "Seating | None":
    held, (token, last_players) = classes.held(), classes.last_seating()
    usual = classes.find(held, app.settings.values["class"], token)
    any_lost = classes.any_lost(held)
    choices = _class_choices(held, usual, token, any_lost)
    must_ask = any_lost or len(held) > 1
    while chosen := _which_class(app.ui, choices) if must_ask else usual:
        is_same_class = chosen.token not in ("", UNLISTED) and class_of(chosen.token) == class_of(token)
        seats = _Seats(app.ui, game, most, chosen, any_lost or bool(held))
        if players := seats.fill(last_players if is_same_class else []):
            if chosen.token:
                _remember(app, chosen, players)
            return players, dict(seats.extras, **_options(chosen))
        if not must_ask:
            break
    return None


def again(app: "App", last: "Start", most: int) -> "Seating | None":
    """The same players under today's settings. None if their numbers may now be other children's."""
    token, number = last.options.get(settings.LIST, ""), app.settings.values["class"]
    held = classes.held()
    if not token and classes.any_lost(held):
        return None
    now = classes.find(held, number, token)
    if token == UNLISTED and number == last.options["class"]:
        now = classes.without_list(number, token)
    if class_of(now.token) != class_of(token) or len(last.players) > most or not _are_on(now, last.players):
        return None
    asked = {name: last.options[name] for name in settings.ASKED if name in last.options}
    return last.players, dict(asked, **_options(now))


def describe(start: "Start") -> str:
    """Its class and its players, in two lines."""
    token, number = start.options.get(settings.LIST, ""), start.options["class"]
    found = classes.find(classes.held(), number, token)
    if class_of(found.token) != class_of(token):
        found = classes.without_list(number, token if token == UNLISTED else "")
    names = [match.label(start.players, seat) for seat in range(len(start.players))]
    return found.label + "\n" + ", ".join(names[:2]) + (f" +{len(names) - 2}" if len(names) > 2 else "")


def plans(start: "Start") -> "list[tuple[int, str] | None]":
    """For each seat: where the laptop has placed that pupil in Practice, if it has."""
    token = start.options.get(settings.LIST, "")
    found = classes.find(classes.held(), start.options["class"], token)
    is_theirs = class_of(found.token) == class_of(token)
    return [found.plan_of(int(each)) if is_theirs and each.isdigit() else None for each in start.players]


def _class_choices(
    held: "list[ClassList]", usual: "ClassList", last_token: str, any_lost: bool
) -> "list[ClassList]":
    """The likeliest comes first. If the class that played last is lost, that is "Another class"."""
    another = classes.without_list(usual.number, UNLISTED)
    if any_lost and not (usual.token and class_of(last_token) in ("", class_of(usual.token))):
        return [another] + held
    return [usual] + [each for each in held if each is not usual] + [another]


def _which_class(ui: "Ui", choices: "list[ClassList]") -> "ClassList | None":
    key = dialogs.menu(ui, "class", "Which class?", [(each.token or "-", each.label) for each in choices])
    return {each.token or "-": each for each in choices}.get(key or "")


def _options(chosen: "ClassList") -> dict[str, str]:
    return {"class": chosen.number, settings.LIST: chosen.token} if chosen.token else {}


def _are_on(listed: "ClassList", players: list[str]) -> bool:
    numbers = list(listed.pupils)
    return all(int(player) in numbers for player in players if player.isdigit())


def _remember(app: "App", chosen: "ClassList", players: list[str]) -> None:
    if chosen.token != UNLISTED:
        classes.remember(chosen.token, players)
    try:
        if chosen.number != app.settings.values["class"]:
            app.settings.change({"class": chosen.number})
    except (OSError, ValueError):
        pass  # the game's own record has the class


class _Seats:
    """The questions that follow the class. BACK from any of them goes to the one before."""

    def __init__(self, ui: "Ui", game: "Listing", most: int, chosen: "ClassList", begin_blank: bool) -> None:
        self._ui, self._game, self._most, self._class = ui, game, most, chosen
        self._first_value = BLANK if begin_blank else match.GUEST
        self.extras: dict[str, str] = {}

    def fill(self, last: list[str]) -> list[str]:
        fits = self._game.players[0] <= len(last) <= self._most
        if not (fits and _are_on(self._class, last)) or (match.BOX in last and not self._game.box_plays):
            return self._new_players()
        while answer := seating.same_players(self._ui, self._class.label, last):
            if players := self._with_level(last) if answer == "yes" else self._new_players():
                return players
        return []

    def _new_players(self) -> list[str]:
        game, count = self._game, None
        counts = [(match.BOX, "Me v Box")] * game.box_plays
        counts += [
            (str(number), f"{number} player" + "s" * (number > 1))
            for number in range(game.players[0], self._most + 1)
        ]
        if len(counts) == 1:
            return self._seat(counts[0][0])
        while count := dialogs.menu(
            self._ui, "how-many", "How many players?", counts, count or str(min(2, self._most))
        ):
            if players := self._seat(count):
                return players
        return []

    def _seat(self, count: str) -> list[str]:
        while pupils := self._pupils(1 if count == match.BOX else int(count)):
            if players := self._with_level(pupils + [match.BOX] * (count == match.BOX)):
                return players
        return []

    def _with_level(self, players: list[str]) -> list[str]:
        if match.BOX in players:
            level = dialogs.pick(self._ui, "level", self._game.heading, "How does the box play?", _LEVELS)
            if not level:
                return []
            self.extras["level"] = level
        return players

    def _pupils(self, count: int) -> list[str]:
        # A box left on the last lesson's class would put these games under other children's names.
        chosen = self._class
        players: list[str] = []
        heading = (chosen.label, "") if chosen.token else (self._game.heading, "class " + chosen.number)
        while len(players) < count:
            if player := seating.pupil(self._ui, heading, chosen.pupils, players, self._first_value):
                players.append(player)
            elif players:
                players.pop()
            else:
                break
        return players
