"""`dicebox score`, `check` and `odds`, which need only the rules of the games."""

import json
import sys
from dataclasses import asdict
from itertools import dropwhile
from typing import Annotated

import typer

from dicebox.cli import equations
from dicebox.cli.common import AsJson
from dicebox.common.errors import Problem
from dicebox.reports.odds import Odds, best_scores
from shared_rules import games, legal_moves, notation, settings
from shared_rules.games import division

NoOnes = Annotated[bool, typer.Option("--no-ones", help="The house rule: no dividing by 1.")]
_WITH_MOVES = [game.name for game in games.GAMES if game.best == "sought"]
_WITH_ODDS = [game.name for game in games.GAMES if game.scores and game.box_rolls]
_MOST_BARS = 20
_LONGEST_BAR = 40


def score(
    dice: Annotated[list[str], typer.Argument(help="The faces, such as 2 5 6.")],
    game: Annotated[str, typer.Option(help=f"One of {', '.join(_WITH_MOVES)}.")] = "division",
    no_ones: NoOnes = False,
    as_json: AsJson = False,
) -> None:
    """List every legal move for a roll, with its points."""
    game = _game(game, _WITH_MOVES)
    moves = legal_moves(equations.read_dice(dice, game), game=game, allow_ones=not no_ones)
    if as_json:
        rows = [{**vars(move), "best": move.points == moves[0].points} for move in moves]
        print(json.dumps({"moves": [{name: row[name] for name in row if name != "word"} for row in rows]}))
        return
    for move in moves:
        equation = notation.equation(move.word, move.solution(), settings.DEFAULTS)
        print(f"{equation:<18}{move.points:>5} points{'  best' if move.points == moves[0].points else ''}")
    if not moves:
        print("No legal move: roll again.")


def check(
    roll: Annotated[str, typer.Option(help="The faces, such as 2,5,6.")],
    equation: Annotated[list[str], typer.Argument(help='In quotes, such as "56 / 2 = 28".')],
    no_ones: NoOnes = False,
    as_json: AsJson = False,
) -> None:
    """Mark an equation. Several are one All-Play turn, the roller's first."""
    rules = division.Rules([], settings.DEFAULTS | _house(no_ones))
    marks = equations.mark(rules, equations.read_dice([roll], games.DIVISION), equation)
    if as_json:
        print(json.dumps({"results": [asdict(mark) for mark in marks]}))
        return
    for mark in marks:
        print(f"{' '.join(mark.equation.split()):<22}{mark.points:>4} points  {mark.reason}")


def odds(
    dice: Annotated[str | None, typer.Option(help="3d6, 4d6, 3d10 or 4d10.")] = None,
    game: Annotated[str, typer.Option(help=f"One of {', '.join(_WITH_ODDS)}.")] = "division",
    no_ones: NoOnes = False,
    as_json: AsJson = False,
) -> None:
    """Show the exact odds of a game."""
    game = _game(game, _WITH_ODDS)
    found = best_scores(game, dice and dice.lower(), _house(no_ones))
    if as_json:
        print(json.dumps({"game": game, **asdict(found), "mean_best": str(found.mean_best)}))
        return
    mean = found.mean_best
    what = "best score" if games.listing(game).best else "sum"
    print(f"{found.rolls:,} rolls of {found.dice}. Mean {what}: {mean} = {float(mean):.2f}")
    if found.without_move:
        print(f"{found.without_move} with no legal move: rolled again.")
    if found.habit_misses is not None:
        print(f'"Largest number over smallest die" is not best on {found.habit_misses:,} rolls.')
    print(f"\n{what:>10}  rolls")
    _draw(found)


def _house(no_ones: bool) -> dict[str, str]:
    return {"ones": "no" if no_ones else "yes"}


def _draw(found: Odds) -> None:
    step = next(step for step in (1, 5, 10, 50, 100) if max(found.spread) // step < _MOST_BARS)
    bars = found.bars(step)
    block = "█" if "█".encode(sys.stdout.encoding, "ignore") else "#"
    for low in dropwhile(lambda low: not bars[low], bars):
        label = f"{low}-{low + step - 1}" if step > 1 else low
        print(f"{label:>10} {bars[low]:>6} {block * -(-bars[low] * _LONGEST_BAR // max(bars.values()))}")


def _game(typed: str, known: list[str]) -> str:
    for game in known:
        if "".join(filter(str.isalpha, typed.lower())) == game.replace("-", ""):
            return game
    raise Problem(f"This command has no game {typed[:20]!r}", f"use --game {' or '.join(known)}")
