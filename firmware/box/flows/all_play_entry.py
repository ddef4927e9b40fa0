"""The first half of an All-Play round: everyone writes an equation, and then enters it in secret."""

import time

from box.ui import all_play as all_play_ui
from box.ui import answer_entry, dialogs, dice, move_picker
from shared_rules import answers, match, notation
from shared_rules.games import all_play
from shared_rules.games.division import Division
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import OpenSession
    from box.ui.ui import Ui
    from shared_rules.dice import Dice
    from shared_rules.match import Move


def run(ui: "Ui", session: "OpenSession", faces: "Dice") -> bool:
    """Records each player's equation and then the points. Returns False for BACK at the dice."""
    game = session.game
    assert isinstance(game, all_play.Rules)
    while game.entries or game.chosen or _wait_while_they_write(ui, game, faces):
        for seat in game.waiting():
            if not (equation := _ask_equation(ui, session, game, seat, faces)):
                break  # the first player went BACK to the dice
            session.record(game.entry_event(seat, *equation))
        else:
            session.record(game.points_event())
            return True
    return False


def _wait_while_they_write(ui: "Ui", game: all_play.Rules, faces: "Dice") -> bool:
    """Shows the dice, with a countdown if the timer is on. Returns True for OK, and False for BACK."""
    seconds = 0 if game.options["timer"] == "off" else int(game.options["timer"])
    note, began = "", time.ticks_ms()
    while True:
        wait_ms = None
        if seconds:
            left_ms = seconds * 1000 - time.ticks_diff(time.ticks_ms(), began)
            if left_ms > 0:
                note = _("%(seconds)d s") % {"seconds": (left_ms + 999) // 1000}
                wait_ms = left_ms % 1000 or 1000
            else:
                note, seconds = _("Time is up!"), 0
                ui.board.beep("wrong")
        footer = (("OK", N_("we are all ready")),)
        ui.show(dice.roll_screen("write", _("Everyone write"), note, footer, game, faces))
        if press := ui.wait(("OK", "BACK"), wait_ms):
            return press == "OK"


def _ask_equation(
    ui: "Ui", session: "OpenSession", game: all_play.Rules, seat: int, faces: "Dice"
) -> "tuple[Move | None, str] | None":
    """Returns the move (None for a pass) and the answer. Returns None for BACK, if nobody has entered yet."""
    name = ui.set_player(game, seat)
    # Translators: side by side, with room for 14 and 9 letters.
    rows = (("move", _("I have a move")), ("pass", _("I pass")))
    while True:
        # A player who has chosen already is here again because the box was switched off.
        choice = all_play_ui.hand_over(ui, name, rows[:1] if seat in game.chosen else rows)
        if choice == "pass":
            return None, match.NOTHING
        if choice == "move":
            move = None
            while seat not in game.chosen and (move := move_picker.ask(ui, name, game, faces, move)):
                if game.options.get("entry") == "compared":
                    session.record(game.chosen_event(seat, move))
                elif answer := answer_entry.ask(ui, name, move, game.options):
                    return move, answer
            if move := game.chosen.get(seat):
                return move, _ask_if_right(ui, name, move, game.options)
        elif game.entries or game.chosen:
            dialogs.offer_to_leave(ui)
        else:
            return None


def _ask_if_right(ui: "Ui", title: str, move: "Move", options: dict[str, str]) -> str:
    """Shows the answer for the player to compare with their paper.

    Neither BACK nor switching off returns to the moves, or a child could read every answer before choosing.
    """
    assert isinstance(move, Division)
    ways = [
        [notation.answer(word, options) for word in _ways_to_write(move, solution)]
        for solution in move.solutions(options["form"])
    ]
    problem = notation.move(move.word, options) + " ="
    rows = ((all_play.DIFFERS, _("No")), (all_play.MATCHES, _("Yes")))
    while not (reply := all_play_ui.compare(ui, title, move.word, problem, ways, rows)):
        dialogs.offer_to_leave(ui)
    return reply


def _ways_to_write(move: Division, solution: str) -> list[str]:
    """The solution and its equivalents: a fraction in lowest terms, or a decimal rounded to fewer places."""
    ways, top, bottom = [solution], move.remainder, move.divisor
    if answers.form_of(solution) == "fraction":
        factor = max(number for number in range(1, top + 1) if not (top % number or bottom % number))
        if factor > 1:
            ways.append(f"{move.quotient}+{top // factor}/{bottom // factor}")
    if answers.form_of(solution) == "decimal":
        for places in (2, 1):
            scale = 10**places
            if top * scale % bottom:
                rounded = str((2 * move.dividend * scale + bottom) // (2 * bottom))
                ways.append(rounded[:-places] + "." + rounded[-places:])
    return ways
