"""The rules of Card Dice."""

from shared_rules.games import card_dice
from shared_rules.games.card_deal import most_players
from tests.shared_rules.table import every_roll, new_game, refuses, turn


def dealt(hand, pile="K9", discards="", **options):
    game = new_game("card-deal", **options)
    game.dealt, game.hands, game.pile, game.discards = True, [hand, "8888"], pile, discards
    return game


def rolled(game, word):
    turn(game, word, "-")
    return game.choices


def choose(game, choice):
    return game.apply(game.choice_event(choice))


def test_what_cards_are_worth():
    assert [card_dice.worth(rank, "777") for rank in "A29TJQK"] == [11, 2, 9, 10, 7, 7, 7]
    assert [card_dice.worth(rank, "678") for rank in "JQK"] == [6, 7, 8]
    assert new_game("card-dice").ranks_worth(7) == list("7JQK")
    assert new_game("card-dice", faces="678").ranks_worth(8) == list("8K")


def test_the_table_of_36_rolls():
    sums = [sum(faces) for faces in every_roll("2d6")]
    assert [card_dice.ways(total) for total in range(2, 13)] == [sums.count(total) for total in range(2, 13)]


def test_with_real_cards_the_box_keeps_the_turn_and_is_told_who_won():
    game = new_game("card-dice")
    turn(game, "3+3", "6")
    assert (game.seat, game.again) == (0, True)
    turn(game, "3+4", "6", "8")
    assert (game.seat, game.totals, game.sums_rolled[6:8]) == (1, [1, 0], [1, 1])
    game.apply(game.win_event(0))
    assert game.winners == [0]


def test_seven_cards_each_and_the_rest_to_draw():
    game = new_game("card-deal", 3)
    game.apply(game.shuffle_event(lambda _: b"\x00"))
    assert [len(hand) for hand in game.hands] + [len(game.pile)] == [7, 7, 7, 31]


def test_the_deck_must_hold_seven_a_player_and_one_more():
    assert [most_players(deck) for deck in ("4443000000000", "4444410000000", "4444420000000", "4" * 13)] == [
        2,
        2,
        3,
        6,
    ]
    assert refuses(lambda: new_game("card-deal", 3, deck="4444410000000"))


def test_twelve_draws_a_card_and_rolls_again():
    game = dealt("66")
    assert rolled(game, "6+6") == ["draw"]
    choose(game, "draw")
    assert (game.hands[0], game.seat) == ("66K", 0)


def test_a_match_must_be_played_and_takes_one_whole_rank():
    game = dealt("7JJQ34")
    assert rolled(game, "3+4") == ["shed-7", "shed-J", "shed-Q"]
    assert refuses(choose, game, "keep")
    choose(game, "shed-J")
    assert (game.hands[0], game.discards, game.seat) == ("7Q34", "JJ", 1)


def test_one_card_for_each_die_is_no_move_and_a_swap_gives_up_one_card():
    game = dealt("334", pile="9K")
    assert rolled(game, "3+4") == ["swap-3", "swap-4", "keep"]
    choose(game, "swap-3")
    assert (game.hands[0], game.discards, game.seat) == ("349", "3", 1)


def test_swapping_the_last_card_wins_only_if_the_new_one_is_played():
    for last_choice, winners in (("shed-K", [0]), ("keep", [])):
        game = dealt("2")
        rolled(game, "3+4")
        choose(game, "swap-2")
        assert (game.choices, game.winners) == (["shed-K", "keep"], [])
        (done,) = choose(game, last_choice)
        assert (game.winners, done.note) == (winners, "swap-2 " + last_choice)


def test_a_win_ends_the_game_even_on_doubles():
    game = dealt("44")
    rolled(game, "2+2")
    choose(game, "shed-4")
    assert game.winners == [0]


def test_the_discards_are_shuffled_before_the_swapped_card_joins_them():
    game = dealt("23", pile="", discards="9")
    rolled(game, "3+4")
    assert refuses(choose, game, "swap-2")
    assert refuses(game.apply, ["s", "92"])
    game.apply(game.shuffle_event(lambda _: b"\x00"))
    choose(game, "swap-2")
    assert (game.hands[0], game.pile, game.discards) == ("39", "", "2")


def test_with_both_piles_empty_there_is_no_draw_and_no_swap():
    assert rolled(dealt("23", pile=""), "6+6") == ["keep"]
    assert rolled(dealt("23", pile=""), "3+4") == ["keep"]


def test_the_hard_box_sheds_the_most_and_swaps_the_least_likely():
    for hand, expected in (("7JJQ", "shed-J"), ("5A28", "swap-2"), ("22A8", "swap-A")):
        game = dealt(hand, level="hard")
        rolled(game, "3+4")
        assert game.box_choice(None) == expected
