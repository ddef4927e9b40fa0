"""Plays games straight through the rules. Like every file here, it runs on MicroPython too."""

from shared_rules import dice, records


def new_game(name, players=2, **options):
    return records.Start(name, ["g"] * players, options, 0, None).new_game()


def roll(game, faces):
    return game.apply(game.roll_event(dice.from_word(faces)))


def answer(game, move, word):
    return game.apply(game.answer_event(game.find(move), word))


def turn(game, move, *answers):
    """Rolls the dice that the move needs, and returns the turns that are completed."""
    roll(game, move)
    return [done for word in answers for done in answer(game, move, word)]


def refuses(action, *arguments):
    try:
        action(*arguments)
    except ValueError:
        return True
    return False


def every_roll(name):
    dice_set, rolls = dice.DiceSet(name), [()]
    for _ in range(dice_set.count):
        rolls = [rest + (face,) for rest in rolls for face in dice_set.faces]
    return rolls
