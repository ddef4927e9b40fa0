"""Turns, tries, targets and winners, and the fairness of dice and shuffles."""

from shared_rules import dice
from tests.shared_rules.table import answer, new_game, refuses, roll, turn


def test_targets():
    assert new_game("division").target == 200
    assert new_game("division", dice="4d6").target == 2000
    assert new_game("all-play", dice="4d10").target == 2000
    assert new_game("division", dice="4d6", target="150").target == 150
    assert new_game("damult", dice="4d10").target == 200


def test_the_round_is_played_out_and_the_highest_total_wins():
    game = new_game("division", 3, target="50")
    turn(game, "41/1", "41")
    turn(game, "65/1", "65")
    assert game.winners == []
    turn(game, "25/6", "4R1")
    assert (game.totals, game.winners) == ([51, 75, 4], [1])
    assert refuses(roll, game, "123")


def test_equal_totals_share_the_win():
    game = new_game("division", target="50")
    turn(game, "41/1", "41")
    turn(game, "41/1", "41")
    assert game.winners == [0, 1]


def test_stopping_at_once():
    game = new_game("division", target="51", ending="at-once")
    turn(game, "41/1", "41")
    assert game.winners == [0]


def test_coached_gives_a_second_try_for_full_points():
    game = new_game("division")
    assert turn(game, "56/2", "27") == []
    (done,) = answer(game, "56/2", "28")
    assert (done.points, done.tries) == (38, [("27", "quotient-off-by-one"), ("28", None)])
    (done,) = turn(game, "56/2", "27", "26")
    assert (done.seat, done.points, game.totals) == (1, 0, [38, 0])


def test_strict_gives_one_try_and_off_needs_none():
    assert turn(new_game("division", divides="strict"), "56/2", "27")[0].points == 0
    (done,) = turn(new_game("division", divides="off"), "56/2", "-")
    assert (done.points, done.tries) == (38, [])


def test_a_roll_with_no_move_costs_no_turn():
    game = new_game("division", dice="3d10")
    roll(game, "005")
    assert (game.turn, game.seat) == (None, 0)
    quick = new_game("quick", 1, dice="3d10")
    assert roll(quick, "005") == []
    (done,) = roll(quick, "256")
    assert (done.best_points, done.move, done.points) == (38, None, 0)


def test_illegal_events_are_refused():
    game = new_game("division")
    roll(game, "256")
    for event in (
        "a 0 66/2 33 43",
        "a 2 56/2 28 38",
        "a 0 56/2 x 38",
        "a 0 56/2 28",
        "r 0 257",
        "r 0 25",
        "z",
    ):
        assert refuses(game.apply, event.split()), event
    assert (game.totals, game.turn.tries, game.turn.dice) == ([0, 0], [], (2, 5, 6))


def test_the_points_shown_count_and_a_difference_is_flagged():
    game = new_game("division")
    roll(game, "256")
    (done,) = game.apply(["a", "0", "56/2", "28", "28"])
    assert (done.differs, game.totals) == (True, [28, 0])


def test_a_lost_record_moves_no_turn_to_another_pupil():
    game = new_game("division", 3)
    roll(game, "256")
    (done,) = game.apply(["a", "1", "41/1", "41", "51"])
    assert (done.seat, done.dice, game.totals, game.seat) == (1, (4, 1, 1), [0, 51, 0], 2)


def test_the_box_plays_any_move_when_easy_and_the_best_when_hard():
    for level, expected in (("easy", 6), ("hard", 1)):
        game = new_game("division", level=level)
        roll(game, "256")
        played = {game.box_move(lambda _, byte=byte: bytes([byte])).word for byte in range(12)}
        assert len(played) == expected
        assert "56/2" in played


def all_play_roll(game, *equations):
    roll(game, "256")
    for seat, equation in zip(game.order(), equations):
        move, word = equation.split("=") if equation else ("", "-")
        game.apply(game.entry_event(seat, game.find(move) if move else None, word))
    return [(done.points, done.note) for done in game.apply(game.points_event())]


def test_the_six_player_turn_of_all_play():
    found = all_play_roll(
        new_game("all-play", 6), "56/2=28", "65/2=32.5", "65/2=32.5", "56/2=28", "26/5=5.2", "25/6=4.5"
    )
    assert found == [(38, "roller"), (0, "same"), (0, "same"), (0, "same"), (5, "alone"), (0, "wrong")]


def test_all_play_rulings():
    game = new_game("all-play", 3, target="50")
    assert all_play_roll(game, "56/2=27", "56/2=28", "") == [(0, "wrong"), (38, "alone"), (0, "passed")]
    assert all_play_roll(game, "62/5=yes", "65/2=32R1", "65/2=32+1/2") == [
        (12, "roller"),
        (0, "same"),
        (0, "same"),
    ]
    assert (game.totals, game.winners) == ([0, 50, 0], [])
    assert all_play_roll(game, "25/6=4R1", "65/2=yes", "65/2=no") == [
        (4, "roller"),
        (32, "alone"),
        (0, "wrong"),
    ]
    assert (game.totals, game.winners) == ([32, 50, 4], [1])


def test_all_play_scores_the_roll_for_everyone_even_when_stopping_at_once():
    game = new_game("all-play", 3, target="50", ending="at-once")
    all_play_roll(game, "56/2=28", "65/2=32R1", "")
    all_play_roll(game, "56/2=28", "", "65/2=32R1")
    assert (game.totals, game.winners) == ([70, 70, 0], [0, 1])


def source(*values):
    left = list(values)
    return lambda count: bytes([left.pop(0)])


def test_over_all_bytes_every_value_comes_up_equally_often():
    """Covers each die, the box's easy moves, and each step of a shuffle."""
    for limit in range(1, 53):
        counts = [0] * limit
        for byte in range(256):
            try:
                counts[dice.below(limit, source(byte))] += 1
            except IndexError:
                pass  # it asked for another byte
        assert counts == [256 // limit] * limit


def test_each_die_takes_a_byte_of_its_own():
    assert dice.DiceSet("3d6").roll(source(0, 252, 255, 5, 7)) == (1, 6, 2)
    assert dice.DiceSet("4d10").roll(source(0, 250, 9, 249, 13)) == (0, 9, 9, 3)


def test_each_run_of_fair_choices_gives_another_shuffle():
    choices = [()]
    for left in (6, 5, 4, 3, 2, 1):
        choices = [before + (choice,) for before in choices for choice in range(left)]
    orders = {dice.shuffled("ABCDEF", source(*run)) for run in choices}
    assert len(orders) == 720
    assert {"".join(sorted(order)) for order in orders} == {"ABCDEF"}
