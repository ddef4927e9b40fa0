"""Division All-Play: everyone writes at once, the box goes round, and then all is revealed."""

import time

from box.flows import misses, turns
from box.ui import dialogs, dice, entry, moves, passing, results, scores
from box.ui.ui import READING_MS, STEPS
from shared_rules import answers, match, notation
from shared_rules.games import all_play
from shared_rules.games.division import Division

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import Session
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.dice import Dice
    from shared_rules.match import Move, Turn

_REASONS = {"roller": ("The roller", "scores!"), "alone": ("Only you", "had it!")}


def set_up(ui: "Ui") -> "dict[str, str] | None":
    rows = (("keyed", "The box: we key them in"), ("compared", "We do: it is quicker"))
    how = dialogs.menu(ui, "who-marks", "Who marks the answers?", rows)
    return {"entry": how} if how else None


def play(ui: "Ui", session: "Session") -> "Screen":
    game = session.game
    assert isinstance(game, all_play.Rules)
    while True:
        if game.scored:
            _reveal(ui, game, game.scored)
        if game.winners:
            return turns.final_scores(game)
        faces = turns.begin(ui, session).dice
        if not game.entries and not _everyone_writes(ui, game, faces):
            turns.step_back(ui, session)
            continue
        for seat in game.waiting():
            if not (equation := _equation_of(ui, game, seat, faces)):
                break
            session.record(game.entry_event(seat, *equation))
        else:
            session.record(game.points_event())


def _everyone_writes(ui: "Ui", game: all_play.Rules, faces: "Dice") -> bool:
    """False for BACK."""
    seconds = 0 if game.options["timer"] == "off" else int(game.options["timer"])
    note, began = "", time.ticks_ms()
    while True:
        wait_ms = None
        if seconds:
            left_ms = seconds * 1000 - time.ticks_diff(time.ticks_ms(), began)
            if left_ms > 0:
                note, wait_ms = f"{(left_ms + 999) // 1000} s", left_ms % 1000 or 1000
            else:
                note, seconds = "Time is up!", 0
                ui.board.beep("wrong")
        ui.show(dice.landed("write", "Everyone write", note, (("OK", "we are all ready"),), game, faces))
        press = ui.next_press(wait_ms)
        if press in ("OK", "BACK"):
            return press == "OK"


def _equation_of(
    ui: "Ui", game: all_play.Rules, seat: int, faces: "Dice"
) -> "tuple[Move | None, str] | None":
    """None to go back to the dice, which is possible until somebody has entered."""
    name = turns.hand_to(ui, game, seat)
    while True:
        choice, move = passing.hand_over(ui, name, (("move", "I have a move"), ("pass", "I pass"))), None
        if not choice and not game.entries:
            return None
        if not choice:
            dialogs.offer_to_leave(ui)
        elif choice == "pass":
            return None, match.NOTHING
        while choice and (move := moves.pick(ui, name, game, faces, move)):
            ask = _compare if game.options.get("entry") == "compared" else entry.answer
            if answer := ask(ui, name, move, game.options):
                return move, answer


def _compare(ui: "Ui", title: str, move: "Move", options: dict[str, str]) -> "str | None":
    """There is no way back, or a child could read every move's answer before choosing."""
    assert isinstance(move, Division)
    ways = [
        [notation.answer(word, options) for word in _ways_to_write(move, solution)]
        for solution in move.solutions(options["form"])
    ]
    rows = ((all_play.DIFFERS, "No"), (all_play.MATCHES, "Yes"))
    while not (said := passing.compare(ui, title, notation.move(move.word, options) + " =", ways, rows)):
        dialogs.offer_to_leave(ui)
    return said


def _ways_to_write(move: Division, solution: str) -> list[str]:
    """In the same form: a fraction in its lowest terms too, and a decimal rounded."""
    ways, top, bottom = [solution], move.remainder, move.divisor
    if answers.form_of(solution) == "fraction":
        factor = max(each for each in range(1, top + 1) if not (top % each or bottom % each))
        ways += [f"{move.quotient}+{top // factor}/{bottom // factor}"] * (factor > 1)
    if answers.form_of(solution) == "decimal":
        for places in (2, 1):
            scale = 10**places
            if top * scale % bottom:
                rounded = str((2 * move.dividend * scale + bottom) // (2 * bottom))
                ways.append(rounded[:-places] + "." + rounded[-places:])
    return ways


def _reveal(ui: "Ui", game: all_play.Rules, scored: "list[Turn]") -> None:
    screen = dialogs.message("results", "All-Play", "Results!", "Put the box where everyone can see it.")
    ui.ask(screen, "OK", "ROLL", "BACK", deaf_ms=READING_MS)
    for turn in scored:
        name = turns.hand_to(ui, game, turn.seat)
        ui.board.beep("right" if turn.points else "wrong")
        if turn.points:
            ui.tell(results.points(game, turn, "", _REASONS[turn.note]))
        elif turn.note == "wrong":
            _show_miss(ui, game, turn)
        elif turn.move:
            ui.tell(
                results.solution(
                    game, turn, "Right!", f"But {game.label(_twin(turn, scored).seat)} had it too."
                )
            )
        else:
            ui.tell(dialogs.message("passed", name, "You passed", "No points this time."))
    page, pages = 0, scores.move_pages(game)
    keys = (dialogs.NEXT[0], ("<>", "more")) if pages > 1 else dialogs.NEXT
    while (press := ui.ask(scores.moves(game, page, keys), "OK", "ROLL", "BACK", *STEPS)) in STEPS:
        page = (page + STEPS[press]) % pages
    results.point_out_bonus(ui, game)


def _show_miss(ui: "Ui", game: all_play.Rules, turn: "Turn") -> None:
    """The working is only offered, as the others would wait."""
    if turn.tries:
        ui.ask(results.hint(game, turn, "the answer"), "OK", "BACK", deaf_ms=READING_MS)
    note, keys = "the answer", (dialogs.NEXT[0], (">", "show me how"))
    while (
        ui.ask(results.solution(game, turn, note, "No points this time.", keys), "OK", "BACK", "RIGHT")
        == "RIGHT"
    ):
        note = misses.work_through(ui, game, turn)


def _twin(turn: "Turn", scored: "list[Turn]") -> "Turn":
    return next(
        other for other in scored if other is not turn and other.move is turn.move and other.note != "wrong"
    )
