"""The moves that a roll allows, and their points."""

from shared_rules.games import damult, division
from tests.shared_rules.table import every_roll


def listed(*faces):
    return [(move.word, move.points) for move in division.legal_moves(faces)]


def test_the_moves_of_2_5_6():
    assert listed(2, 5, 6) == [
        ("56/2", 38),
        ("65/2", 32),
        ("62/5", 12),
        ("52/6", 8),
        ("26/5", 5),
        ("25/6", 4),
    ]


def test_a_move_prints_its_kind_its_word_and_its_points():
    assert repr(division.Division(56, 2)) == "<Division 56/2, points=38>"
    assert repr(damult.legal_moves((2, 5, 6))[:1]) == "[<Product 2+5x6, points=42>]"


def test_a_decimal_keeps_a_zero_after_the_point():
    assert division.Division(13, 12).solutions("decimal") == ["1.083…"]


def test_equal_moves_count_once():
    assert listed(4, 4, 4) == [("44/4", 21)]
    assert len(listed(3, 3, 5)) == 3


def test_zero_neither_divides_nor_leads_and_ties_go_by_dividend():
    assert listed(0, 3, 5) == [("50/3", 16), ("30/5", 16)]
    assert listed(0, 0, 5) == []
    assert division.why_illegal((0, 3, 5), "35", "0") == "zero-divisor"
    assert division.why_illegal((0, 3, 5), "05", "3") == "leading-zero"
    assert division.why_illegal((0, 3, 5), "55", "3") == "wrong-dice"
    assert division.why_illegal((0, 3, 5), "5", "30") == "wrong-dice"
    assert division.why_illegal((0, 3, 5), "50", "3") is None


def brute_force(count):
    """Works the other way round: from every division sum to the dice that it needs, by subtraction."""
    by_dice = {}
    for dividend in range(10 ** (count - 2), 10 ** (count - 1)):
        for divisor in range(1, 10):
            times, left = 0, dividend
            while left >= divisor:
                times, left = times + 1, left - divisor
            needs = tuple(sorted(int(digit) for digit in f"{dividend}{divisor}"))
            by_dice.setdefault(needs, []).append(
                (times + (0 if left else 10), dividend, divisor, times, left)
            )
    return by_dice


def test_every_possible_roll_against_a_brute_force():
    for count in (3, 4):
        expected = brute_force(count)
        for faces in every_roll(f"{count}d10"):
            found = [
                (m.points, m.dividend, m.divisor, m.quotient, m.remainder)
                for m in division.legal_moves(faces)
            ]
            assert found == sorted(expected.get(tuple(sorted(faces)), []), reverse=True), faces


def test_the_exact_means():
    for name, rolls, stuck, top, bottom in (
        ("3d6", 216, 0, 2905, 72),
        ("4d6", 1296, 0, 265207, 648),
        ("3d10", 1000, 28, 3394, 81),
        ("4d10", 10000, 37, 4544491, 9963),
    ):
        bests = [moves[0].points for moves in map(division.legal_moves, every_roll(name)) if moves]
        assert len(bests) == rolls - stuck
        assert sum(bests) * bottom == top * len(bests)


def test_the_habit_misses_on_21_rolls_and_dividing_by_1_is_best_on_91():
    rolls = [division.legal_moves(faces) for faces in every_roll("3d6")]
    assert sum(division.habit(moves).points < moves[0].points for moves in rolls) == 21
    assert sum(moves[0].divisor == 1 for moves in rolls) == 91
    assert division.habit(division.legal_moves((0, 3, 5))).word == "50/3"


def test_stopping_at_once_lets_the_first_of_two_perfect_players_win_62_6_percent():
    bests = [division.legal_moves(faces)[0].points for faces in every_roll("3d6")]
    short_of_target, first_wins = {0: 1.0}, 0
    while short_of_target:
        second_is_short, after = sum(short_of_target.values()), {}
        for total, chance in short_of_target.items():
            for points in bests:
                if total + points >= 200:
                    first_wins += chance / 216 * second_is_short
                else:
                    after[total + points] = after.get(total + points, 0) + chance / 216
        short_of_target = after
    assert round(1000 * first_wins) == 626


def test_every_solution_that_the_box_shows_is_marked_right():
    for dividend in range(10, 200):
        for divisor in range(1, 10):
            move = division.Division(dividend, divisor)
            assert [word for word in move.solutions("choose") if move.mistake(word.replace("…", ""))] == []
    assert division.Division(26, 5).working() == "26 = 5 × 5 + 1"


def test_damult_dice():
    assert [(m.word, m.points) for m in damult.legal_moves((2, 5, 6))] == [
        ("2+5x6", 42),
        ("2+6x5", 40),
        ("5+6x2", 22),
    ]
    assert len(damult.legal_moves((4, 4, 4))) == 1
    assert sum(damult.legal_moves(faces)[0].points for faces in every_roll("3d6")) == 6209
    move = damult.legal_moves((2, 5, 6))[0]
    assert (move.mistake("42"), move.mistake("41")) == (None, "other")
