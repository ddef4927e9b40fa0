"""Who is playing: how many, which pupils, and how hard the box tries."""

from box.ui import dialogs
from shared_rules import match, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.games import Listing

_LEVELS = (("easy", "Easy"), ("hard", "Hard"))
_NUMBERS = [str(number) for number in range(1, settings.MAX_PUPIL + 1)]  # too slow to make at each press


def choose(
    ui: "Ui", game: "Listing", class_number: str, most: int
) -> "tuple[list[str], dict[str, str]] | None":
    """The players as the records name them, and any setting that comes with them."""
    title, count = game.heading, None
    counts = [(match.BOX, "Me v Box")] * game.box_plays
    counts += [(str(number), str(number)) for number in range(game.players[0], most + 1)]
    if len(counts) == 1:
        return _seat(ui, title, class_number, counts[0][0])
    while count := dialogs.pick(
        ui, "how-many", title, "How many players?", counts, count or str(min(2, most))
    ):
        if seating := _seat(ui, title, class_number, count):
            return seating
    return None


def _seat(ui: "Ui", title: str, class_number: str, count: str) -> "tuple[list[str], dict[str, str]] | None":
    while players := _pupils(ui, title, class_number, 1 if count == match.BOX else int(count)):
        if count != match.BOX:
            return players, {}
        if level := dialogs.pick(ui, "level", title, "How does the box play?", _LEVELS):
            return players + [match.BOX], {"level": level}
    return None


def _pupils(ui: "Ui", title: str, class_number: str, count: int) -> list[str]:
    players: list[str] = []
    while len(players) < count:
        if player := _pupil(ui, title, class_number, players):
            players.append(player)
        elif players:
            players.pop()
        else:
            break
    return players


def _pupil(ui: "Ui", title: str, class_number: str, taken: list[str]) -> "str | None":
    values = [match.GUEST] + [number for number in _NUMBERS if number not in taken]

    def draw(at: int) -> "Screen":
        # A box left on the last lesson's class would put these games under other children's names.
        note, text = "class " + class_number, f"Player {len(taken) + 1}: your number?"
        return dialogs.question("pupil", title, note, text, "Pupil " + values[at] if at else "Guest")

    at = ui.choose(values, draw)
    return None if at is None else values[at]
