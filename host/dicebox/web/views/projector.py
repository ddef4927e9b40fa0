"""Big dice for the whole class, and the odds."""

import os

from flask import Blueprint, render_template

from dicebox.odds import best_scores
from dicebox.web.views.common import choice, with_house_rules
from shared_rules import games, settings
from shared_rules.games.card_dice import ways

pages = Blueprint("projector", __name__, url_prefix="/projector")

_OFFERED = [game.name for game in games.GAMES if game.best == "sought"]
_MOST_BARS = 40


def _asked() -> tuple[str, str, dict[str, object]]:
    """The game, its dice, and what both pages show of the choice."""
    game = choice("game", _OFFERED)
    fixed = games.rules_of(game).DICE
    dice = fixed or choice("dice", settings.CHOICES["dice"])
    return (
        game,
        dice,
        {
            "game": game,
            "dice": dice,
            "offered": _OFFERED,
            "has_own_dice": bool(fixed),
            "ones": with_house_rules()["ones"],
        },
    )


@pages.get("")
def dice() -> str:
    game, dice, asked = _asked()
    options = with_house_rules()
    rules = games.referee(game, options | {"dice": dice})
    while not (moves := rules.legal_moves(faces := rules.dice_set.roll(os.urandom))):
        pass
    return render_template(
        "projector.html",
        skill=games.listing(game).skill,
        faces=faces,
        moves=sorted(moves, key=lambda move: move.word),  # the rules' own order would give the best away
        best=moves[0].points,
        notation=options,
        **asked,
    )


@pages.get("/odds")
def odds() -> str:
    game, dice, asked = _asked()
    odds = best_scores(game, dice, {"ones": str(asked["ones"])})
    step = next(step for step in (1, 2, 5, 10, 25, 50) if max(odds.spread) // step < _MOST_BARS)
    bars = odds.bars(step)
    sums = {total: ways(total) for total in range(2, 13)}
    return render_template("odds.html", odds=odds, bars=bars, step=step, sums=sums, **asked)
