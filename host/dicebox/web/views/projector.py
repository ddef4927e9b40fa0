"""The Projector pages: big dice for the whole class to solve, All-Play in teams, and the odds.

A page's address holds all that it shows, even the teacher's settings, as reloading dicebox.html closes her
folder. projector.js keeps the address up to date.
"""

import os
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from flask import Blueprint, render_template, request, url_for

from dicebox.classroom import class_total, classes, team_game
from dicebox.classroom.team_game import FEWEST_TEAMS, MOST_TEAMS, TeamGame
from dicebox.common import languages
from dicebox.reports import progress
from dicebox.reports.odds import best_scores, bonus_rolls
from dicebox.store import preferences
from dicebox.web.views import print_language
from dicebox.web.views.common import choice, hub, store, with_house_rules
from shared_rules import games, match, settings
from shared_rules.dice import to_word
from shared_rules.games.card_dice import ways

pages = Blueprint("projector", __name__, url_prefix="/projector")

_OFFERED = [game.name for game in games.GAMES if game.best == "sought"]
_ROLL_SETTINGS = ("dice", "ones", "form", "sign", "remainder", "decimal")
_GAME_SETTINGS = (*_ROLL_SETTINGS, "rounds", "target", "ending", "timer")
_USUAL_TEAMS = 4
_MOST_BARS = 40


def _asked() -> tuple[str, dict[str, str], dict[str, Any]]:
    """The game that the address asks for, its settings, and the template values for choosing them."""
    game = choice("game", _OFFERED)
    options = with_house_rules(*_ROLL_SETTINGS)
    fixed = games.rules_of(game).DICE
    options["dice"] = fixed or options["dice"]
    shown = {"game": game, "offered": _OFFERED, "has_own_dice": bool(fixed), "notation": options}
    return game, options, shown | _language() | {name: options[name] for name in ("dice", "ones")}


def _language() -> dict[str, Any]:
    """`language` in the address is her choice, and is remembered. "" follows Settings.

    `spoken` is the language that the page had before a reload.
    """
    asked_or_hers = print_language.chosen().code
    with store() as db:
        remembered = preferences.get(db, "projector_language") or ""
        if (picked := request.args.get("language", remembered)) != remembered:
            preferences.put(db, "projector_language", picked)
    if picked != remembered:
        hub().try_to_persist()
    spoken = None if "language" in request.args else request.args.get("spoken")
    offered = {"": "As in Settings"} | languages.available()
    return {"language": picked or spoken or asked_or_hers, "picked_language": picked, "languages": offered}


def _address(options: dict[str, str], names: Sequence[str], **state: Any) -> str:
    """The address that shows this page again, just as it is."""
    values: dict[str, Any] = {name: options[name] for name in names}
    return url_for(str(request.endpoint), **values, **state)


def _current_roll(rules: match.Game, bonus: list[tuple[int, ...]]) -> tuple[int, ...]:
    """The roll in the address, if it has a move; or else a new one."""
    asked = request.args.get("roll", "")
    if bonus and "bonus" in request.args:
        faces = random.choice([roll for roll in bonus if list(map(str, roll)) != sorted(asked)] or bonus)
        return tuple(random.sample(faces, len(faces)))
    faces = rules.dice_set.roll(os.urandom)
    with suppress(ValueError):
        faces = rules.dice_set.read(asked)
    while not rules.legal_moves(faces):
        faces = rules.dice_set.roll(os.urandom)
    return faces


def _class_total() -> dict[str, Any]:
    """Of the class that the address names, if it is there, or else of the one that played last."""
    with store() as db:
        active = {school_class.number: school_class for school_class in classes.current(db)}
        if not active:
            return {"classes": [], "school_class": None}
        school_class = active.get(request.args.get("class", 0, int)) or progress.played_last(db)
        assert school_class
        total = class_total.of_class(db, school_class)
    return {"classes": list(active.values()), "school_class": school_class, "total": total}


@pages.get("")
def dice() -> str:
    game, options, asked = _asked()
    rules = games.referee(game, options)
    bonus = bonus_rolls(game, options)
    faces = _current_roll(rules, bonus)
    moves = rules.legal_moves(faces)
    is_same_roll = to_word(faces) == request.args.get("roll")
    step = choice("step", ("dice", "moves", "answers")) if is_same_roll else "dice"
    state = {"game": game, "roll": to_word(faces), "step": step, "class": request.args.get("class")}
    return render_template(
        "projector.html",
        skill=games.listing(game).skill,
        faces=faces,
        step=step,
        address=_address(options, _ROLL_SETTINGS, spoken=asked["language"], **state),
        has_bonus_rolls=bool(bonus),
        moves=sorted(moves, key=lambda move: move.word),  # the rules' own order would give the best away
        best=moves[0].points,
        **asked,
        **_class_total(),
    )


def _teams() -> int:
    counts = [_USUAL_TEAMS, *range(FEWEST_TEAMS, MOST_TEAMS + 1)]
    return int(choice("teams", [str(count) for count in counts]))


@pages.get("/teams")
def teams() -> str:
    """Sets up a game of All-Play."""
    count = _teams()
    options = with_house_rules()
    fewest, most = settings.RANGES["rounds"]
    lengths = {
        team_game.length(count, options | {"rounds": str(rounds)}): rounds
        for rounds in range(fewest, most + 1)
    }
    return render_template(
        "projector_teams.html",
        teams=count,
        team_counts=range(FEWEST_TEAMS, MOST_TEAMS + 1),
        is_crowd=count >= team_game.CROWD,
        dice=team_game.suggested_dice(count, options["dice"]),
        options=options,
        lengths=lengths,
        usual_length=team_game.length(count, options),
        unfinished=hub().team_game,
        **_language(),
    )


@pages.get("/all-play")
def all_play() -> str:
    """`taps` is the game so far, and `tap` is the teacher's latest: a tap of `TeamGame`, roll or undo."""
    count = _teams()
    options = with_house_rules(*_GAME_SETTINGS)
    language = _language()
    taps = request.args.get("taps", "").split()
    tap = request.args.get("tap", "")
    if tap == "undo" and len(taps) > 1:
        taps.pop()
    game = TeamGame(count, options, [*taps, tap])
    if tap == "roll" or not game.rolls:
        game.roll()
    state = {"spoken": language["language"], "teams": count, "taps": " ".join(game.taps)}
    address = _address(options, _GAME_SETTINGS, **state)
    hub().team_game = "" if game.rules.is_over() else address
    return render_template(
        "projector_all_play.html", game=game, step=game.step, address=address, notation=options, **language
    )


@pages.get("/odds")
def odds() -> str:
    game, options, asked = _asked()
    odds = best_scores(game, options["dice"], {"ones": options["ones"]})
    step = next(step for step in (1, 2, 5, 10, 25, 50) if max(odds.spread) // step < _MOST_BARS)
    bars = odds.bars(step)
    sums = {total: ways(total) for total in range(2, 13)}
    return render_template("odds.html", odds=odds, bars=bars, step=step, sums=sums, **asked)
