"""Plays Card Dice with the box as dealer: it shows each hand, and offers only the legal choices."""

from box.flows import card_dice, turns
from box.flows.game_flow import GameFlow
from box.ui import cards, dialogs, scores
from box.ui.ui import ROLL_INPUTS
from shared_rules import match
from shared_rules.games import card_deal
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.session import OpenSession
    from box.ui.screen import Footer, Screen
    from box.ui.ui import Ui
    from shared_rules.match import Game


def _most_players(options: dict[str, str]) -> int:
    return card_deal.most_players(options["deck"])


def play(ui: "Ui", session: "OpenSession") -> None:
    game = session.game
    assert isinstance(game, card_deal.Rules)
    if not game.dealt:
        session.record(game.shuffle_event(ui.board.random_bytes))
    while not game.winners:
        if game.choices:
            _play_cards(ui, session, game)
        elif game.turn:
            card_dice.ask_sum(ui, session, game.turn)
        else:
            _between_turns(ui, session, game)


def _end_screen(game: "Game") -> "Screen":
    assert isinstance(game, card_deal.Rules)
    return _cards_left("end", game, _("The end"), dialogs.PLAY_AGAIN)


def _between_turns(ui: "Ui", session: "OpenSession", game: card_deal.Rules) -> None:
    """Shows the player's hand and waits for the roll. RIGHT shows everyone's card count, and the charts."""
    name = game.label(game.seat)
    footer = (turns.roll_prompt(game), (">", N_("more")))
    if game.players[game.seat] == match.BOX:
        screen = _cards_left("turn", game, name, footer)
    else:
        card_values = "J=%s  Q=%s  K=%s  A=11" % tuple(game.options["faces"])
        note = _("↻ again") if game.again else _("your cards")
        screen = cards.hand(name, note, game.hands[game.seat], "", card_values, footer)
        screen.id = "turn"
    if dialogs.ask_in_game(ui, screen, "RIGHT", *ROLL_INPUTS) == "RIGHT":
        ui.show_and_wait(_cards_left("cards-left", game, _("Hands"), dialogs.NEXT))
        card_dice.show_charts(ui, session)
    else:
        turns.roll(ui, session, name)


def _cards_left(id: str, game: card_deal.Rules, headline: str, footer: "Footer") -> "Screen":
    counts = [len(hand) for hand in game.hands]
    # Translators: two lines of 8 letters, above how many cards each player holds.
    return scores.standings(id, game, headline, _("cards\nleft"), footer, counts, 0)


def _play_cards(ui: "Ui", session: "OpenSession", game: card_deal.Rules) -> None:
    """Asks for one choice (play, swap, draw or keep), records it, and shows any card that was drawn."""
    seat, choices = game.seat, game.choices
    name, hand = game.label(seat), game.hands[seat]
    note = _("rolled %(total)d") % {"total": game.moves[0].total}

    def draw(index: int, footer: "Footer | None" = None) -> "Screen":
        choice = choices[index]
        rank = "" if choice in (card_deal.DRAW, card_deal.KEEP) else choice[-1]
        if choice.startswith(card_deal.SHED):
            action = _("↓ Play %(cards)s") % {"cards": " ".join([cards.rank_name(rank)] * hand.count(rank))}
        elif rank:
            action = _("↓↑ Swap one %(rank)s") % {"rank": cards.rank_name(rank)}
        else:
            action = _("↑ Draw a card") if choice == card_deal.DRAW else _("Keep all the cards")
        if not footer:
            footer = dialogs.PICK if len(choices) > 1 else (("OK", N_("do it")),)
        return cards.hand(name, note, hand, rank, action, footer)

    is_box = game.players[seat] == match.BOX
    index = choices.index(game.box_choice(ui.board.random_bytes)) if is_box else ui.choose(choices, draw)
    if index is None:
        dialogs.offer_to_leave(ui)
        return
    if game.needs_shuffle(choices[index]):
        session.record(game.shuffle_event(ui.board.random_bytes))
    session.record(game.choice_event(choices[index]))
    if is_box:
        ui.show_and_wait(draw(index, dialogs.NEXT))
    if game.drawn:
        action = _("↑ New card: %(rank)s") % {"rank": cards.rank_name(game.drawn)}
        ui.show_and_wait(cards.hand(name, note, game.hands[seat], game.drawn, action, dialogs.NEXT))


FLOW = GameFlow(play, _end_screen, most_players=_most_players, after_winner=card_dice.show_charts)
