"""The package's public names, used as a stranger would use them."""

from shared_rules import MISTAKES, best_move, games, legal_moves, mistake, notation, settings
from tests.shared_rules.table import every_roll

ROLL = (2, 5, 6)
HUGE = 10**5000


def refusal(action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except ValueError as error:
        assert len(str(error)) < 300
        return str(error)
    raise AssertionError("it was accepted")


def test_the_moves_come_best_first():
    assert [(str(move), move.points) for move in legal_moves([6, 2, 5])] == [
        ("56÷2", 38),
        ("65÷2", 32),
        ("62÷5", 12),
        ("52÷6", 8),
        ("26÷5", 5),
        ("25÷6", 4),
    ]
    move = best_move((9, 0, 8, 8))
    assert (move.dividend, move.divisor, move.quotient, move.remainder, move.points) == (980, 8, 122, 4, 122)
    assert repr(move) == "<Division 980/8, points=122>"


def test_a_roll_may_have_no_move():
    assert legal_moves((0, 0, 5)) == []
    assert best_move((0, 0, 5)) is None
    assert best_move((1, 1, 1), allow_ones=False) is None


def test_the_game_and_the_house_rule_can_be_chosen():
    assert str(best_move(ROLL, game="damult")) == "(2+5)×6"
    assert legal_moves(ROLL, game="all-play") == legal_moves(ROLL)
    assert str(best_move((1, 3, 6))) == "63÷1"
    assert str(best_move((1, 3, 6), allow_ones=False)) == "61÷3"


def test_equal_moves_are_equal_and_hash_alike():
    for game in ("division", "damult"):
        first, second = legal_moves(ROLL, game=game), legal_moves((6, 5, 2), game=game)
        assert first == second
        assert len(set(first + second)) == len(first)
        assert first[0] != first[1]
        assert first[0] != first[0].word
    assert legal_moves((0, 3, 5))[0] != legal_moves((0, 3, 5))[1]  # 16 points each


def test_bad_dice_are_named():
    for dice, named in (
        ((2, 5, 12), "cannot show 12"),
        ((2, 5, -1), "cannot show -1"),
        ((2, 5, True), "cannot show True"),
        ((2, 5, 2.0), "cannot show 2.0"),
        ((2, 5, "6"), "cannot show '6'"),
        ((2, 5, None), "cannot show None"),
        ((2, 5, HUGE), "more than 40 digits"),
        ("256", "a list or a tuple"),
        (b"\2\5\6", "a list or a tuple"),
        ({2, 5, 6}, "a list or a tuple"),
        (256, "a list or a tuple"),
        (None, "a list or a tuple"),
        ((), "3 or 4 dice, not 0"),
        ((2, 5), "3 or 4 dice, not 2"),
        ([1] * 1000, "3 or 4 dice, not 1000"),
    ):
        for action in (legal_moves, best_move, games.referee("division").legal_moves):
            assert named in refusal(action, dice), named
    assert "from 1 to 6" in refusal(legal_moves, (2, 5, 7), game="damult")
    assert "3 dice, not 4" in refusal(legal_moves, (2, 5, 6, 1), game="damult")


def test_a_bad_game_or_house_rule_is_named():
    for game in ("divison", "Division", "", None, ["division"]):
        assert "there is no game " + repr(game) in refusal(legal_moves, ROLL, game=game)
        assert "there is no game " + repr(game) in refusal(games.referee, game)
    for game in ("practice", "card-dice", "card-deal"):
        assert game + " has no moves" in refusal(best_move, ROLL, game=game)
    for value in ("no", 0, None):
        assert "True or False" in refusal(legal_moves, ROLL, allow_ones=value)


def test_a_bad_setting_is_named():
    for options, named in (
        ({"one": "no"}, "no setting 'one'"),
        ({1: "no"}, "no setting 1"),
        ({"ones": "No"}, "ones cannot be 'No': use one of yes, no"),
        ({"ones": False}, "ones cannot be False"),
        ({"dice": "5d6"}, "dice cannot be '5d6'"),
        ({"dice": "2d6"}, "dice cannot be '2d6'"),
        ({"dice": ""}, "dice cannot be ''"),
        ({"target": 5}, "from 50 to 9999"),
        ({"target": HUGE}, "from 50 to 9999"),
        ({"deck": "52"}, "4444444444444"),
        ("ones=no", "must be a dict"),
    ):
        assert named in refusal(games.referee, "division", options), named


def test_good_settings_are_used():
    assert games.referee("division", {"target": 150, "level": "hard"}).target == 150
    assert games.referee("card-dice", {"dice": "2d6"}).legal_moves((2, 5))[0].total == 7


def test_answers_are_read_as_people_type_them():
    for answer in ("4 R 1", "4r1", " 4, remainder 1. ", "4 (resto 1)", "4…1", "4 1/6", "4 and 1/6", "25/6"):
        assert mistake(25, 6, answer) is None, answer
    for answer in ("4.17", "4,17", "4.166...", "4.1(6)"):
        assert mistake(25, 6, answer) is None, answer
    for answer in ("4.5", "4.20", "4.11...", "4 1/5", "4 1/0"):
        assert mistake(25, 6, answer) == "other", answer
    assert mistake(20, 3, "6.6...") is None
    assert mistake(56, 2, 28) is None
    assert mistake(0, 2, 0) is None
    assert mistake(26, 5, 5) == "remainder-left-out"
    assert mistake(56, 2, "27 R 2") == "remainder-too-big"
    assert "remainder-too-big" in MISTAKES


def test_a_move_reads_answers_in_the_same_way():
    for move in (best_move(ROLL), games.referee("division").legal_moves(ROLL)[0]):
        assert [move.mistake(answer) for answer in (28, "27 R 2")] == [None, "remainder-too-big"]
        assert "None" in refusal(move.mistake, None)
    assert [best_move(ROLL, game="damult").mistake(answer) for answer in (42, "40")] == [None, "other"]


def test_every_answer_that_the_box_shows_is_read_as_right():
    moves = {move for roll in every_roll("3d6") for move in legal_moves(roll)}
    for move in moves:
        for word in move.solutions("choose"):
            assert move.mistake(notation.answer(word, settings.DEFAULTS)) is None, word
    for mark in settings.CHOICES["remainder"]:
        for word in ("4R1", "4.166…"):
            assert mistake(25, 6, notation.answer(word, {"remainder": mark, "decimal": "comma"})) is None


def test_a_bad_division_is_named():
    for number in (-1, 2.0, True, "6", None, HUGE, -HUGE):
        assert "the dividend must" in refusal(mistake, number, 6, 4)
        assert "the divisor must" in refusal(mistake, 25, number, 4)
    assert "1 or more, not 0" in refusal(mistake, 25, 0, 4)


def test_a_bad_answer_is_named():
    for answer in ("", " ", "four", "-4", "4 1", "4 R", "R 1", "4 R -1", "4R1R1", "4.1.1", "4_0", "4 r 1/6"):
        assert "cannot read the answer " + repr(answer) in refusal(mistake, 25, 6, answer)
    for answer in (4.17, 4.0, True, None, b"4", (4, 1)):
        assert "a string like '4.17', not " + repr(answer) in refusal(mistake, 25, 6, answer)
    assert "0 or more, not -4" in refusal(mistake, 25, 6, -4)
    for answer in (HUGE, "4" * 41, "4." + "1" * 30 + "(" + "6" * 30 + ")"):
        assert "at most 40 digits" in refusal(mistake, 25, 6, answer)
    assert "at most 200 characters" in refusal(mistake, 25, 6, "4" * 100_000)
