"""Plays Card Dice with real cards: the box rolls, checks the sum, and says which cards to play."""

from box.flows import turns
from box.flows.game_flow import GameFlow
from box.ui import cards, dialogs, sum_charts
from box.ui.ui import BLANK, NOTHING_PICKED, ROLL_INPUTS
from shared_rules import match
from shared_rules.games import card_dice
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import OpenSession
    from box.ui.screen import Screen
    from box.ui.ui import Ui
    from shared_rules.match import Game, Turn


def play(ui: "Ui", session: "OpenSession") -> None:
    game = session.game
    assert isinstance(game, card_dice.Rules)
    if not any(game.sums_rolled):
        text = _("Deal 7 to each player.\nThe rest are the pile.")
        deal = dialogs.message("deal", _("Card Dice"), _("7 cards"), text)
        dialogs.ask_in_game(ui, deal, "OK", *ROLL_INPUTS)
    while not game.winners:
        if game.turn:
            ask_sum(ui, session, game.turn)
            continue
        for turn in game.scored:
            _say_what_to_play(ui, game, turn)
        while not (game.turn or game.winners):
            _between_turns(ui, session, game)


def _end_screen(game: "Game") -> "Screen":
    return dialogs.message("end", _("Card Dice"), _("The end"), _("Gather up the cards."), dialogs.PLAY_AGAIN)


def show_charts(ui: "Ui", session: "OpenSession") -> None:
    assert isinstance(session.game, card_dice.Rules)
    sum_charts.show(ui, session.game.sums_rolled)


def _between_turns(ui: "Ui", session: "OpenSession", game: card_dice.Rules) -> None:
    """Waits for the next roll. From here the players can also see the charts, or name a winner."""
    name = game.label(game.seat)
    screen = cards.whose_roll(name, _("↻ again") if game.again else "")
    press = dialogs.ask_in_game(ui, screen, "OK", "RIGHT", *ROLL_INPUTS)
    if press == "OK":
        # Only LEFT goes on, so a child who just presses OK and ROLL cannot end the game by accident.
        footer = (("ROLL", N_("no, roll")), ("<", N_("yes")))
        screen = dialogs.message(
            "any-winner", _("Card Dice"), _("A winner?"), _("Has somebody no cards left?"), footer
        )
        press = ui.ask(screen, "LEFT", "RIGHT", "OK", "BACK", *ROLL_INPUTS)
    if press == "RIGHT":
        show_charts(ui, session)
    elif press == "LEFT":
        _ask_who_won(ui, session, game)
    elif press in ROLL_INPUTS:
        turns.roll(ui, session, name)


def _ask_who_won(ui: "Ui", session: "OpenSession", game: card_dice.Rules) -> None:
    rows = [(f"seat-{seat}", game.label(seat)) for seat in range(len(game.players))]
    if choice := dialogs.pick_one(ui, "who-won", _("♛ Winner"), _("Who has no cards left?"), rows):
        seat = [value for value, _text in rows].index(choice)
        confirm_rows = (("no", _("No, keep playing")), ("yes", _("Yes, end the game")))
        title = _("%(player)s has won?") % {"player": game.label(seat)}
        if dialogs.menu(ui, "sure", title, confirm_rows) == "yes":
            session.record(game.win_event(seat))


def ask_sum(ui: "Ui", session: "OpenSession", turn: "Turn") -> None:
    """Takes one try at the sum of the dice, and shows whether it was right."""
    game = session.game
    name = ui.set_player(game, turn.seat)
    move = game.moves[0]
    sums = [str(total) for total in cards.SUMS]
    answer = match.NOTHING

    def draw(index: int) -> "Screen":
        note = _("↻ count again") if turn.tries else _("how many?")
        total = BLANK if index == NOTHING_PICKED else sums[index]
        return cards.addition("add", name, note, turn.dice, total, "", dialogs.PICK)

    if game.players[turn.seat] != match.BOX and game.options["divides"] != "off":
        if (index := ui.choose(sums, draw, NOTHING_PICKED)) is None:
            return dialogs.offer_to_leave(ui) if turn.tries else turns.step_back(ui, session)
        answer = sums[index]
    event = game.answer_event(move, answer)
    session.record(event)
    ui.board.beep("right" if turn.points else "wrong")
    if event[0] == match.MISS:
        footer = (("OK", N_("↻ try again")),)
        screen = cards.addition("hint", name, _("not yet"), turn.dice, answer, "×", footer)
    else:
        note, mark = (_("Yes!"), "✓") if turn.tries and turn.points else (_("it makes"), "")
        screen = cards.addition("result", name, note, turn.dice, move.solution(), mark, dialogs.NEXT)
    ui.show_and_wait(screen)


def _say_what_to_play(ui: "Ui", game: card_dice.Rules, turn: "Turn") -> None:
    name, total = game.label(turn.seat), sum(turn.dice)
    ranks = "".join(game.ranks_worth(total))
    note = (_("%(total)d, then ↻ again") if game.again else _("rolled %(total)d")) % {"total": total}
    if total == card_dice.DRAW_SUM:
        return ui.show_and_wait(cards.hand(name, note, "?", "", _("↑ Draw a card"), dialogs.NEXT))
    if len(ranks) > 1:
        action = _("↓ Play one kind of these")
    else:
        action = _("↓ Play every %(rank)s you have") % {"rank": cards.rank_name(ranks)}
    footer = (dialogs.NEXT[0], ("<", N_("I have none")))
    if ui.ask(cards.hand(name, note, ranks, "", action, footer), "OK", "ROLL", "BACK", "LEFT") == "LEFT":
        ui.show_and_wait(cards.hand(name, note, "?", "", _("↓↑ You may swap one card"), dialogs.NEXT))


FLOW = GameFlow(play, _end_screen, after_winner=show_charts)
