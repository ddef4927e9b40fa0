"""The list of games, GAMES, through which the box and the laptop find each game and its rules.

A game's rules are the class `Rules` in the module of the same name: `all-play` is in `all_play.py`.
"""

from shared_rules.i18n import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.match import Game

DIVISION = "division"  # the only skill that the report breaks down by divisor and by mistake


class Listing:
    """The description of one game. Its texts are in English, and are translated where they are shown.

    name       its name in the log and in the exports
    title      its name on the laptop
    skill      what its answers are evidence of. Games with the same skill are reported together
    flow       the module in box/flows that plays it. If this is empty, the box's menu leaves it out
    players    the fewest and the most
    menu       its text in the box's menu, if that is not the title
    heading    the heading of its screens, if that is not the title
    box_plays  whether one child can play it against the box
    scores     whether players earn points and the game has an end
    best       "sought" if a pupil should look for the best move, "shown" if another move may be wiser, or ""
    box_rolls  whether the box rolls dice for it, which can then be used to check that the box is fair
    graded     whether its answers count towards accuracy. They do not if the game adapts to each pupil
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
    Listing("division", N_("Division"), DIVISION, "race", (1, 6), box_plays=True, best="sought"),
    Listing("all-play", N_("All-Play"), DIVISION, "all_play", (2, 8), best="shown"),
    Listing("practice", N_("Practice"), DIVISION, "practice", (1, 4), box_rolls=False, graded=False),
    Listing("quiz", N_("Quiz"), DIVISION, "quiz", (1, 4), box_rolls=False, graded=False),
    Listing("damult", N_("Damult Dice"), "damult", "race", (1, 6), box_plays=True, best="sought"),
    Listing("card-dice", N_("Card Dice"), "card-dice", "card_dice", (1, 6), menu=N_("Card Dice: real cards")),
    Listing(
        "card-deal",
        N_("Card Dice on the box"),
        "card-dice",
        "card_deal",
        (2, 6),
        menu=N_("Card Dice: box deals"),
        heading=N_("Card Dice"),
        box_plays=True,
    ),
    Listing("quick", N_("Quick rolls"), "", "", (1, 1), scores=False, best="shown"),
)


def listing(name: str) -> Listing:
    """Raises ValueError for an unknown game."""
    for game in GAMES:
        if game.name == name:
            return game
    raise ValueError(f"'{name}' is not a game that this version knows")


def rules_of(name: str) -> "type[Game]":
    """The game's `Rules` class. Its module is imported only now, to save the box's heap."""
    module = __import__("shared_rules.games." + listing(name).name.replace("-", "_"), None, None, ["Rules"])
    rules: type[Game] = module.Rules
    return rules


def referee(name: str, options: "dict[str, str] | None" = None) -> "Game":
    """A game with no players, for asking about legal moves. A setting that is left out gets its default.

    This is public, so it raises ValueError for a bad name or setting, and its `legal_moves` for bad dice.
    """
    from shared_rules import library  # only now, because the box has no use for it

    return library.referee(name, options)
