"""Keying in the faces of dice that the players rolled themselves."""

from box.ui import dialogs, dice
from box.ui.fonts import LARGE
from box.ui.screen import Screen
from box.ui.ui import BLANK, NOTHING_YET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.dice import Dice, DiceSet

_SIZE, _Y = 28, 16


def ask(ui: "Ui", title: str, dice_set: "DiceSet", rolled: "Dice") -> "Dice | None":
    """`rolled` is a roll to correct, if any. BACK on the first die gives None."""
    values = [str(face) for face in sorted(dice_set.faces, key=lambda face: face or 10)]
    faces = [values.index(str(face)) for face in rolled] or [NOTHING_YET] * dice_set.count
    at = 0

    def draw(value: int) -> Screen:
        faces[at] = value
        screen = Screen("real-dice", title, "your dice?", dialogs.PICK)
        for die, face in enumerate(faces):
            x = dice.left_of(die, len(faces), _SIZE)
            if face == NOTHING_YET:
                screen.tile(x, _Y, _SIZE, _SIZE, False)
                screen.text(BLANK, x + _SIZE // 2, _Y + 7, LARGE)
            else:
                screen.die(int(values[face]), x, _Y, _SIZE, 0 in dice_set.faces)
        screen.block(dice.left_of(at, len(faces), _SIZE), _Y + _SIZE + 2, _SIZE, 3)
        return screen

    while 0 <= at < len(faces):
        at += -1 if ui.choose(values, draw, faces[at], one_key=True) is None else 1
    return tuple(int(values[face]) for face in faces) if at > 0 else None
