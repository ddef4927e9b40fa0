"""Simulated pupils play Division, Practice or the Quiz by the rules alone, which is quicker than a box."""

from collections.abc import Sequence
from random import Random

from dicebox.virtual.demo.habits import Habits
from shared_rules import match
from shared_rules.class_steps import PupilStep
from shared_rules.games import practice, quiz


def play(
    game: match.Game, pupils: Sequence[Habits], steps: dict[str, PupilStep], random: Random
) -> list[list[str]]:
    """Returns the game's events. `steps` has each player's place in Practice, and is kept up to date."""
    events = []
    while not game.is_over():
        if isinstance(game, practice.Rules):
            event = _practice_event(game, pupils, steps, random)
        else:
            event = _division_event(game, pupils[game.seat], random)
        game.apply(event)
        events.append(event)
    if isinstance(game, practice.Rules):
        for player, place in zip(game.players, game.places, strict=True):
            if isinstance(place, quiz.Place):
                steps[player] = PupilStep(quiz.starting_step(place.rights))
            else:
                steps[player] = PupilStep(place.step, place.run)
    return events


def _practice_event(
    game: practice.Rules, pupils: Sequence[Habits], steps: dict[str, PupilStep], random: Random
) -> list[str]:
    seat = next(seat for seat, place in enumerate(game.places) if not place.is_finished())
    place = game.places[seat]
    if place.turn and place.turn.move:
        return game.try_event(seat, pupils[seat].answer(place.turn.move, random))
    return game.question_event(seat, random.randbytes, None if place.asked else steps.get(game.players[seat]))


def _division_event(game: match.Game, pupil: Habits, random: Random) -> list[str]:
    if not game.turn:
        return game.roll_event(game.dice_set.roll(random.randbytes))
    move = game.turn.move or pupil.choose(game.moves, random)
    return game.answer_event(move, pupil.answer(move, random))
