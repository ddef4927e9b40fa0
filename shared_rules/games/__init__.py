"""The table of games. Box and laptop know a game only by its row here, and by its rules.

The rules of the game that the records call `all-play` are the class `Rules` in `all_play.py`.
"""

from shared_rules import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.match import Game

DIVISION = "division"  # the one skill that the report takes apart, by divisor and by mistake


class Listing:
    """A game's description of itself.

    name       in the records and the exports
    title      on the laptop
    skill      what its marked answers are evidence of. Games that share a skill are reported together
    flow       the module in box/flows that plays it. With none, the box's menu leaves it out
    players    the fewest and the most
    menu       its line in the box's menu, if that is not the title
    heading    above its screens, if that is not the title
    box_plays  one child can play it against the box
    scores     players earn points, and it has an end
    best       "sought" if a pupil should look for the best move, "shown" if another may be wiser, or ""
    box_rolls  its dice are the box's own, so they are evidence of the box's fairness
    graded     its answers count towards accuracy. Not so if it fits its questions to each pupil
    """

    def __init__(
        self,
        name: str,
        title: str,
        skill: str,
        flow: str,
        players: tuple[int, int],
        *,
        menu: str = "",
        heading: str = "",
        box_plays: bool = False,
        scores: bool = True,
        best: str = "",
        box_rolls: bool = True,
        graded: bool = True,
    ) -> None:
        self.name = name
        self.title = title
        self.skill = skill
        self.flow = flow
        self.players = players
        self.menu = menu or title
        self.heading = heading or title
        self.box_plays = box_plays
        self.scores = scores
        self.best = best
        self.box_rolls = box_rolls
        self.graded = graded


GAMES = (
    Listing("division", "Division", DIVISION, "race", (1, 6), box_plays=True, best="sought"),
    Listing("all-play", "All-Play", DIVISION, "all_play", (2, 8), best="shown"),
    Listing("practice", "Practice", DIVISION, "practice", (1, 4), box_rolls=False, graded=False),
    Listing("damult", "Damult Dice", "damult", "race", (1, 6), box_plays=True, best="sought"),
    Listing("card-dice", "Card Dice", "card-dice", "card_dice", (1, 6), menu="Card Dice: real cards"),
    Listing(
        "card-deal",
        "Card Dice on the box",
        "card-dice",
        "card_deal",
        (2, 6),
        menu="Card Dice: box deals",
        heading="Card Dice",
        box_plays=True,
    ),
    Listing("quick", "Quick rolls", "", "", (1, 1), scores=False, best="shown"),
)


def listing(name: str) -> Listing:
    for game in GAMES:
        if game.name == name:
            return game
    raise ValueError(f"'{name}' is not a game that this version knows")


def rules_of(name: str) -> "type[Game]":
    module = __import__("shared_rules.games." + listing(name).name.replace("-", "_"), None, None, ["Rules"])
    rules: type[Game] = module.Rules
    return rules


def referee(name: str, options: "dict[str, str] | None" = None) -> "Game":
    """The game with nobody seated, to ask about moves. A setting that is left out has its default."""
    return rules_of(name)([], dict(settings.DEFAULTS, **(options or {})))
