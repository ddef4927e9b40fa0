"""The second half of an All-Play round: each player's result, and then what every move was worth."""

from box.flows import working
from box.ui import best_move, dialogs, results, scores
from box.ui.ui import ARROWS, DIRECTIONS
from shared_rules import notation
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.games.all_play import Rules
    from shared_rules.match import Turn

# By `Turn.note`.
# Translators: two lines of 14 letters, beside the points.
_WHY_SCORED = {"roller": N_("The roller\nscores!"), "alone": N_("Only you\nhad it!")}


def run(ui: "Ui", game: "Rules") -> None:
    """Begins on the screen that announces the results."""
    ui.wait(("OK", "ROLL", "BACK"))
    for turn in game.scored:
        _show_result(ui, game, turn)
        note = _("the answer")
        while turn.note == "wrong" and _asks_for_working(ui, game, turn, note):
            note = working.work_through(ui, game, turn)
        if turn is game.scored[0] and (why := best_move.screen(game, turn)):
            ui.show_and_wait(why)
    _show_moves(ui, game)


def _show_moves(ui: "Ui", game: "Rules") -> None:
    # The star is not for the best move: the roller usually has that, so nobody else scores with it.
    free = game.best_not_taken()
    if free:
        title = _("★ Nobody took %(move)s") % {"move": notation.move(free.word, game.options)}
    else:
        title = _("Every move was taken")
    page = scores.page_of(game, free) if free else 0
    pages = scores.move_pages(game)
    footer = (dialogs.NEXT[0], ("<>", N_("more"))) if pages > 1 else dialogs.NEXT
    wanted = ("OK", "ROLL", "BACK") + (ARROWS if pages > 1 else ())
    while (press := ui.ask(scores.moves(game, page, footer, title, [free]), *wanted)) in DIRECTIONS:
        page = (page + DIRECTIONS[press]) % pages


def _show_result(ui: "Ui", game: "Rules", turn: "Turn") -> None:
    name = ui.set_player(game, turn.seat)
    ui.board.beep(results.tune(turn) if turn.points else "wrong")
    if turn.points:
        why_not_best = best_move.short_reason(turn) if turn.note == "roller" else ""
        ui.show_and_wait(
            results.points(game, turn, results.streak(turn), _(_WHY_SCORED[turn.note]), why_not_best)
        )
    elif turn.note == "wrong":
        if turn.tries:
            ui.ask(results.hint(game, turn, N_("the answer")), "OK", "BACK")
    elif turn.move:
        other = game.label(_turn_with_same_move(turn, game.scored).seat)
        line = _("But %(player)s had it too.") % {"player": other}
        ui.show_and_wait(results.solution(game, turn, results.streak(turn) or _("Right!"), line))
    else:
        ui.show_and_wait(dialogs.message("passed", name, _("You passed"), _("No points this time.")))


def _asks_for_working(ui: "Ui", game: "Rules", turn: "Turn", note: str) -> bool:
    """Shows the right answer. The working comes only on request, because the others have to wait for it."""
    footer = (dialogs.NEXT[0], (">", N_("show me how")))
    screen = results.solution(game, turn, note, _("No points this time."), footer)
    return ui.ask(screen, "OK", "BACK", "RIGHT") == "RIGHT"


def _turn_with_same_move(turn: "Turn", scored: "list[Turn]") -> "Turn":
    return next(
        other for other in scored if other is not turn and other.move is turn.move and other.note != "wrong"
    )
