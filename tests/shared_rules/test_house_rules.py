"""The house rules: no dividing by 1, and a fixed number of rounds."""

from shared_rules import games
from tests.shared_rules.table import every_roll, new_game, roll, turn


def without_ones(dice="3d6"):
    return games.referee("division", {"ones": "no", "dice": dice})


def test_a_1_may_be_a_digit_but_not_the_divisor():
    moves = without_ones().legal_moves((1, 3, 6))
    assert [(move.word, move.points) for move in moves] == [
        ("61/3", 20),
        ("31/6", 5),
        ("16/3", 5),
        ("13/6", 2),
    ]
    assert without_ones().why_illegal((1, 3, 6), "63", "1") == "one-divisor"


def test_the_exact_means_with_no_dividing_by_1():
    for name, stuck, top, bottom in (
        ("3d6", 1, 4701, 215),
        ("4d6", 1, 58381, 259),
        ("3d10", 32, 12135, 484),
        ("4d10", 48, 1334995, 4976),
    ):
        rolls = every_roll(name)
        bests = [moves[0].points for moves in map(without_ones(name).legal_moves, rolls) if moves]
        assert len(bests) == len(rolls) - stuck
        assert sum(bests) * bottom == top * len(bests)


def test_more_best_moves_leave_a_remainder():
    for game, count in ((games.referee("division"), 51), (without_ones(), 123)):
        rolls = [game.legal_moves(faces) for faces in every_roll("3d6")]
        assert sum(bool(moves and moves[0].remainder) for moves in rolls) == count


def test_three_1s_are_rolled_again_by_the_same_player():
    for name in ("division", "all-play"):
        game = new_game(name, ones="no")
        roll(game, "111")
        assert (game.turn, game.seat) == (None, 0)


def test_rounds_take_the_place_of_the_target():
    game = new_game("division", rounds="2", target="50", ending="at-once")
    turn(game, "66/1", "66")
    turn(game, "25/6", "4R1")
    assert (game.winners, game.is_last_round()) == ([], True)
    turn(game, "25/6", "4R1")
    assert game.winners == []
    turn(game, "25/6", "1", "2")
    assert (game.winners, game.right) == ([0], [2, 1])


def test_in_all_play_everybody_rolls_equally_often():
    for players, rounds, rolls in ((4, "12", 12), (4, "10", 12), (3, "1", 3), (8, "20", 24)):
        game, rolled = new_game("all-play", players, rounds=rounds), 0
        while not game.winners:
            roll(game, "256")
            game.apply(game.points_event())
            rolled += 1
        assert rolled == rolls
