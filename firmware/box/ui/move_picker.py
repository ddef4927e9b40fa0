"""Lets a player choose a move: by scrolling through the legal moves, or by placing the dice one by one."""

from box.ui import dialogs
from box.ui.dice import die_x
from box.ui.dice import draw as draw_dice
from box.ui.fonts import LARGE
from box.ui.screen import BODY_TOP, MIDDLE_X, Screen
from box.ui.ui import DIRECTIONS
from shared_rules import notation
from shared_rules.dice import below, to_word
from shared_rules.games import division

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.dice import Dice
    from shared_rules.match import Game, Move

_SMALL_DIE = 19
_WHY_ILLEGAL = {
    "zero-divisor": "That leaves 0, and you cannot divide by 0.",
    "one-divisor": "That leaves 1, and we do not divide by 1.",
    "leading-zero": "A number cannot start with 0.",
}


def ask(ui: "Ui", title: str, game: "Game", dice: "Dice", last: "Move | None") -> "Move | None":
    """Returns the move, or None for BACK. It starts on `last`, the move chosen before, if there is one."""
    if len(dice) == 4 and isinstance(game, division.Rules):
        return _place_dice(ui, title, game, dice, "")
    # Sorting by points, or always starting at one end of the list, would give the best move away.
    moves = sorted(game.moves, key=lambda move: move.word)
    index = moves.index(last) if last else below(len(moves), ui.board.random_bytes)
    while True:
        screen = draw_dice(
            Screen("move", title, f"{len(moves)} moves" if len(moves) > 1 else "1 move", dialogs.PICK),
            game,
            dice,
            _SMALL_DIE,
        )
        screen.picked = moves[index].word
        press = ui.ask(dialogs.add_selector(screen, notation.move(moves[index].word, game.options), 36))
        if press in ("OK", "BACK"):
            return moves[index] if press == "OK" else None
        index = (index + DIRECTIONS.get(press, 0)) % len(moves)
        typed_a_die = press.isdigit() and int(press) in dice
        if (
            typed_a_die
            and isinstance(game, division.Rules)
            and (move := _place_dice(ui, title, game, dice, press))
        ):
            return move


def _place_dice(ui: "Ui", title: str, game: division.Rules, dice: "Dice", placed: str) -> "Move | None":
    """The player picks the dividend's digits one at a time, and the last die becomes the divisor.

    `placed` holds the digits that have been picked so far.
    """
    index = 0
    while True:
        unused = list(range(len(dice)))
        for digit in placed:
            unused.remove(next(die for die in unused if str(dice[die]) == digit))
        faces = [str(dice[die]) for die in unused]
        divisor = dice[unused[0]] if len(unused) == 1 else None
        if placed and (rule := game.broken_rule(int(placed[0]), divisor)):
            ui.show_and_wait(
                dialogs.message("illegal", title, "Not allowed", _WHY_ILLEGAL[rule], dialogs.TRY_AGAIN)
            )
            placed = placed[:-1]
            continue
        if divisor is not None:
            return game.find(f"{placed}/{divisor}")
        press = ui.ask(_placing_screen(title, game, dice, placed, unused, unused[index]))
        if press == "BACK" and not placed:
            return None
        index = (index + DIRECTIONS.get(press, 0)) % len(unused)
        if press == "BACK":
            placed, index = placed[:-1], 0
        elif press == "OK" or press in faces:
            placed, index = placed + (faces[index] if press == "OK" else press), 0


def _placing_screen(
    title: str, game: "Game", dice: "Dice", placed: str, unused: list[int], picked: int
) -> Screen:
    screen = Screen("place", title, "place the dice", (("<>", "which die"), ("OK", "place")))
    screen.subject, screen.picked = to_word(dice), str(dice[picked])
    for die, face in enumerate(dice):
        x = die_x(die, len(dice), _SMALL_DIE)
        if die in unused:
            screen.die(face, x, BODY_TOP, _SMALL_DIE, 0 in game.dice_set.faces)
        else:
            screen.rounded_rect(x, BODY_TOP, _SMALL_DIE, _SMALL_DIE, False)
        if die == picked:
            screen.rect(x, BODY_TOP + _SMALL_DIE + 1, _SMALL_DIE, 2)
    x = MIDDLE_X - 9 * len(dice)
    for index, sign in enumerate(notation.move(placed + "_" * (len(unused) - 1) + "/_", game.options)):
        if index == len(placed):
            screen.badge(str(dice[picked]), x, 38, LARGE)
        else:
            screen.text(sign, x, 38, LARGE)
        x += 18
    return screen
