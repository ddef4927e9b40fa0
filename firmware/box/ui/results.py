"""The screens that follow an answer: the hint after a wrong one, the points, and the right answer."""

from box.ui import dialogs
from box.ui.fonts import HUGE, LARGE
from box.ui.screen import BODY_TOP, LEFT, MIDDLE_X, RIGHT, WIDTH, Screen
from shared_rules import answers, notation
from shared_rules.games import division
from shared_rules.i18n import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.screen import Footer
    from shared_rules.match import Game, Move, Turn

# A hint for each mistake in shared_rules.answers.MISTAKES. No hint may give the answer away.
HINTS = {
    # Translators: a hint has up to three lines of 27 letters, and must not give the answer away.
    "remainder-as-decimal": N_("What is left over does not just go after the point.\nShare it out too!"),
    "remainder-left-out": N_("Good start! Multiply back.\nIs anything left over?"),
    "remainder-too-big": N_("You have enough left over to make another group."),
    "counted-up": N_("Find a multiple that fits inside the big number.\nWhat is left after it?"),
    "swapped": N_("First say how many times it goes in. Then say what is left over."),
    "carry-dropped": N_("Did a digit leave some over? Carry it on to the next digit."),
    "missing-zero": N_("Divide one place at a time.\nIf it does not go in, what do you write there?"),
    "quotient-off-by-one": N_("Very close! Multiply back to see how many times it really goes in."),
    "wrong-remainder": N_("The first part is right.\nMultiply back, then take away to see what is left."),
    "other": N_("Multiply your answer back.\nDoes it make the big number?"),
}

_SHORTEST_STREAK = 3
_FANFARE_EVERY = 5


def streak(turn: "Turn") -> str:
    """A heading's note that celebrates a run of right answers, or "" if there is none yet."""
    if turn.streak < _SHORTEST_STREAK:
        return ""
    # Translators: right answers, one after another. About 13 letters fit after the player's name.
    return ngettext("★ %(count)d in a row!", "★ %(count)d in a row!", turn.streak) % {"count": turn.streak}


def tune(turn: "Turn") -> str:
    """What the buzzer plays for the turn's latest try."""
    if turn.streak and turn.streak % _FANFARE_EVERY == 0:
        return "win"
    return "wrong" if turn.tries and not turn.is_right() else "right"


def hint(game: "Game", turn: "Turn", action: str) -> Screen:
    """Shows the player's latest wrong answer, with a hint for that mistake. `action` is what OK does."""
    answer, mistake = turn.tries[-1]
    assert turn.move and mistake
    screen = Screen("hint", game.label(turn.seat), _("not right"), (("OK", action),))
    screen.text(notation.equation(turn.move.word, answer, game.options) + " ?", MIDDLE_X, BODY_TOP)
    screen.paragraph(_(HINTS[mistake] if isinstance(turn.move, division.Division) else turn.move.hint), 24)
    return screen


def answer_form(game: "Game", turn: "Turn") -> str:
    """The form of answer to show: the one in the settings or, if pupils choose, the one they last used."""
    if game.options["form"] != "choose":
        return game.options["form"]
    chosen = [answers.form_of(answer) for answer, _ in turn.tries if not answer.isdigit()]
    return chosen[-1] if chosen else "remainder"


def _right_answer(game: "Game", turn: "Turn") -> str:
    """The player's own answer if it was right, and otherwise the box's."""
    assert turn.move
    return (
        turn.tries[-1][0]
        if turn.tries and turn.is_right()
        else turn.move.solutions(answer_form(game, turn))[0]
    )


def points(game: "Game", turn: "Turn", note: str, aside: str, why_not_best: str = "") -> Screen:
    """Shows the equation, how to check it, and the points. `aside` is two short lines beside the points.

    With `why_not_best`, they name the best move instead, and that reason goes under them.
    """
    assert turn.move and turn.best
    screen, move = Screen("result", game.label(turn.seat), note, dialogs.NEXT), turn.move
    screen.subject, answer = move.word, _right_answer(game, turn)
    y = BODY_TOP - 1 if why_not_best else BODY_TOP
    screen.text(notation.equation(move.word, answer, game.options), MIDDLE_X, y)
    if isinstance(move, division.Division) and not move.remainder:
        screen.text(_("None left over: bonus %(points)d!") % {"points": division.BONUS}, MIDDLE_X, y + 9)
    elif answers.form_of(answer) == "remainder":
        screen.text(move.working(), MIDDLE_X, y + 9)
    if why_not_best:
        screen.text(f"+{turn.points}", 0, 30, LARGE, LEFT)
        screen.lines_at_right(name_best(game, turn.best), 29, 8)
        screen.text(why_not_best, WIDTH, 46, align=RIGHT)
    else:
        font = HUGE if turn.points < 100 else LARGE
        screen.text(f"+{turn.points}", 0, 52 - 7 * font.scale, font, LEFT)
        screen.lines_at_right(aside, 33, 10)
    return screen


def name_best(game: "Game", best: "Move") -> str:
    """Two short lines."""
    text = ngettext(
        "Best: %(move)s\nfor %(count)d point", "Best: %(move)s\nfor %(count)d points", best.points
    )
    return text % {"move": notation.move(best.word, game.options), "count": best.points}


def solution(game: "Game", turn: "Turn", note: str, line: str, footer: "Footer" = dialogs.NEXT) -> Screen:
    """Shows the right answer in large text, with `line` under it. For a turn with no points to show."""
    assert turn.move
    screen = Screen("solution", game.label(turn.seat), note, footer)
    screen.text(notation.move(turn.move.word, game.options) + " =", MIDDLE_X, BODY_TOP + 1)
    screen.text(notation.answer(_right_answer(game, turn), game.options), MIDDLE_X, 24, LARGE)
    screen.text(line, MIDDLE_X, 44)
    return screen
