"""Card Dice with real cards: the box rolls, checks the sum, and calls the cards."""

from box.flows import turns
from box.ui import cards, dialogs
from box.ui.ui import ROLLS
from shared_rules import match
from shared_rules.games import card_dice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import Session
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.match import Turn


def play(ui: "Ui", session: "Session") -> "Screen":
    game = session.game
    assert isinstance(game, card_dice.Rules)
    while not game.winners:
        if turn := game.turn:
            add_up(ui, session, turn)
            _call_cards(ui, game, turn)
        else:
            _between_turns(ui, session, game)
    return turns.final_scores(game, game.totals, 0, "right sums")


def after(ui: "Ui", session: "Session") -> None:
    assert isinstance(session.game, card_dice.Rules)
    cards.lesson(ui, session.game.sums_rolled)


def _between_turns(ui: "Ui", session: "Session", game: card_dice.Rules) -> None:
    name = game.label(game.seat)
    screen = cards.whose_roll(name, "↻ again" if game.again else "")
    press = dialogs.ask_in_game(ui, screen, "OK", "RIGHT", *ROLLS)
    if press == "RIGHT":
        cards.lesson(ui, game.sums_rolled)
    elif press == "OK":
        seats = {f"seat-{seat}": seat for seat in range(len(game.players))}
        rows = [("nobody", "Nobody")] + [(key, game.label(seats[key])) for key in sorted(seats)]
        if (key := dialogs.pick(ui, "who-won", "♛ Winner", "Who has no cards left?", rows)) in seats:
            session.record(game.win_event(seats[key]))
    else:
        turns.roll(ui, session, name)


def add_up(ui: "Ui", session: "Session", turn: "Turn") -> None:
    game = session.game
    name, move = turns.hand_to(ui, game, turn.seat), game.moves[0]
    sums = [str(total) for total in cards.SUMS]

    def draw(at: int) -> "Screen":
        note = "↻ count again" if turn.tries else "how many?"
        return cards.addition("add", name, note, turn.dice, sums[at], "", dialogs.PICK)

    while True:
        answer = match.NOTHING
        if game.players[turn.seat] != match.BOX and game.options["divides"] != "off":
            while (at := ui.choose(sums, draw)) is None:
                dialogs.offer_to_leave(ui)
            answer = sums[at]
        event = game.answer_event(move, answer)
        session.record(event)
        ui.board.beep("right" if turn.points else "wrong")
        if event[0] != match.MISS:
            break
        ui.tell(cards.addition("hint", name, "not yet", turn.dice, answer, "×", (("OK", "↻ try again"),)))
    note, mark = ("Yes!", "✓") if turn.tries and turn.points else ("it makes", "")
    ui.tell(cards.addition("result", name, note, turn.dice, move.solution(), mark, dialogs.NEXT))


def _call_cards(ui: "Ui", game: card_dice.Rules, turn: "Turn") -> None:
    name, total = game.label(turn.seat), sum(turn.dice)
    ranks = "".join(game.ranks_worth(total))
    if total == card_dice.DRAW_SUM:
        ranks, action = "?", "↑ Draw a card"
    else:
        action = "↓ Play 1 kind. None? Swap" if len(ranks) > 1 else "↓ Play all. None? Swap"
    note = f"{total}, then ↻ again" if game.again else f"rolled {total}"
    ui.tell(cards.hand(name, note, ranks, "", action, dialogs.NEXT))
