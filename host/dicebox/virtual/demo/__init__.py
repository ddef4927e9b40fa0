"""`dicebox demo`: a simulated class plays on a virtual box, which is then synced like a real one."""

from itertools import cycle, islice
from random import Random

from dicebox.classroom.roster import make_class
from dicebox.common.files import scratch
from dicebox.store import boxes
from dicebox.store.connection import Store, transaction
from dicebox.sync.ports import Ports
from dicebox.sync.sync import sync_box
from dicebox.virtual.box import VirtualBox
from dicebox.virtual.demo.habits import Habits
from dicebox.virtual.demo.hands import Hands
from dicebox.virtual.demo.players import Group

# Trees, so that nobody takes them for real children.
_CLASS = {
    "Alder": Habits(0.05, "wrong-remainder", 0.9),
    "Birch": Habits(0.85, "remainder-left-out", 0.1),
    "Cedar": Habits(0.15, "quotient-off-by-one", 0.6),
    "Elm": Habits(0.8, "remainder-too-big", 0.2),
    "Hazel": Habits(0.5, "remainder-as-decimal", 0.3),
    "Larch": Habits(0.3, "counted-up", 0.4),
}
_GAMES = (
    "division division all-play division damult practice card-deal division card-dice division quick division"
)


def fill(db: Store, ports: Ports, sessions: int, seed: int) -> str:
    """Fills an empty store, and returns the screen at the end of the first game."""
    random = Random(seed)
    screens = []
    with scratch(db.home) as state, VirtualBox(db.home, state, seed=seed) as box:
        port = box.plug()
        group = Group(Hands(box), dict(enumerate(_CLASS.values(), 1)), random)
        group.hands.set("form", "choose")
        for game in islice(cycle(_GAMES.split()), sessions):
            screens.append(_play(group, game, random))
        sync_box(db, ports, port, persist=lambda: None)  # the demo's games are thrown away
        with transaction(db):
            boxes.mark_simulated(db)
            make_class(db, "Simulated class", list(_CLASS))
    return screens[0]


def _play(group: Group, game: str, random: Random) -> str:
    hands = group.hands
    if game == "quick":
        hands.press(*["ROLL"] * 5)
    else:
        players = 3 if game in ("division", "all-play") else 2
        hands.start(game, list(random.sample(range(1, len(_CLASS) + 1), players)))
        group.play_to_the_end()
    screen = hands.screen
    hands.press("BACK")
    return screen
