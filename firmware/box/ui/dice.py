"""Dice on the screen: tumbling, and landed."""

from box.ui.screen import TOP, WIDTH, Screen
from shared_rules.dice import to_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.screen import Keys
    from box.ui.ui import Ui
    from shared_rules.dice import Dice
    from shared_rules.match import Game

_TUMBLE_MS = (40, 45, 50, 60, 75)


def landed(id: str, title: str, note: str, keys: "Keys", game: "Game", dice: "Dice") -> Screen:
    return draw(Screen(id, title, note, keys), game, dice)


def draw(screen: Screen, game: "Game", dice: "Dice", size: int = 0, bounce: int = 0) -> Screen:
    """As large as they fit, or of the given size at the top of the body."""
    y = TOP
    if not size:
        size = 28 if len(dice) == 4 else 35
        y = 32 - size // 2
    for at, face in enumerate(dice):
        hop = bounce if at % 2 else -bounce
        screen.die(face, left_of(at, len(dice), size), y + hop, size, 0 in game.dice_set.faces)
    if not bounce:
        screen.subject = to_word(dice)
    return screen


def left_of(at: int, count: int, size: int) -> int:
    return (WIDTH - count * (size + 4) + 4) // 2 + at * (size + 4)


def tumble(ui: "Ui", title: str, game: "Game", dice: "Dice") -> None:
    """Only a show, as the roll is saved already. Presses made before the dice land count for nothing."""
    faces = game.dice_set.faces
    for step, pause in enumerate(_TUMBLE_MS):
        passing = tuple(faces[(face + step * (2 * at + 1) + at) % len(faces)] for at, face in enumerate(dice))
        ui.show(draw(Screen("rolling", title, "rolling"), game, passing, bounce=3 if step % 2 else -3))
        if not step:
            ui.board.beep("roll")
        while ui.next_press(pause) and pause:
            pause //= 2
