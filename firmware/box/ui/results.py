"""What a turn earned, and why."""

from box.ui import dialogs, wording
from box.ui.fonts import HUGE, LARGE
from box.ui.screen import LEFT, MIDDLE, RIGHT, TOP, WIDTH, Screen
from shared_rules import notation
from shared_rules.games import division

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.match import Game, Turn


def hint(game: "Game", turn: "Turn", action: str) -> Screen:
    answer, mistake = turn.tries[-1]
    assert turn.move and mistake
    screen = Screen("hint", game.label(turn.seat), "not right", (("OK", action),))
    screen.text(notation.equation(turn.move.word, answer, game.options) + " ?", MIDDLE, TOP)
    screen.paragraph(
        wording.HINTS[mistake] if isinstance(turn.move, division.Division) else turn.move.hint, 24
    )
    return screen


def result(game: "Game", turn: "Turn", note: str, aside: tuple[str, str]) -> Screen:
    """The right answer and its working, then the points beside two short lines."""
    screen = Screen("result", game.label(turn.seat), note, dialogs.NEXT)
    if turn.move:
        was_right = turn.tries and not turn.tries[-1][1]
        answer = turn.tries[-1][0] if was_right else turn.move.solutions(game.options["form"])[0]
        screen.text(notation.equation(turn.move.word, answer, game.options), MIDDLE, TOP)
        exact = turn.points and isinstance(turn.move, division.Division) and not turn.move.remainder
        screen.text(turn.move.working() + (f"   Bonus {division.BONUS}!" if exact else ""), MIDDLE, TOP + 9)
    font = HUGE if turn.points < 1000 else LARGE
    screen.text(f"+{turn.points}", 0, 52 - 7 * font.scale, font, LEFT)
    screen.text(aside[0], WIDTH, 33, align=RIGHT)
    screen.text(aside[1], WIDTH, 43, align=RIGHT)
    return screen


def beside_best(game: "Game", turn: "Turn") -> tuple[str, str]:
    assert turn.move and turn.best
    if turn.move.points == turn.best_points:
        return "★ The best", "move!"
    return "Best move:", f"{notation.move(turn.best.word, game.options)} +{turn.best_points}"


def point_out_bonus(ui: "Ui", game: "Game") -> None:
    """When the bonus beats the largest number over the smallest die."""
    if not isinstance(game, division.Rules):
        return
    best, habit = game.moves[0], division.habit(game.moves)
    if habit.points < best.points:
        screen = Screen("bonus", "Biggest is not always best!", "", dialogs.NEXT)
        screen.paragraph(
            f"{notation.move(habit.word, game.options)} scores {habit.points}, but\n"
            f"{notation.move(best.word, game.options)} has none left over.\n"
            "It gets the bonus:\n"
            f"{best.quotient} + {division.BONUS} = {best.points}",
            TOP + 1,
        )
        ui.tell(screen)
