"""The questions that Practice asks, and how a pupil moves between its steps."""

import random

from shared_rules import class_steps
from shared_rules.games import practice
from tests.shared_rules.table import new_game, refuses


def random_bytes(count):
    return bytes([random.getrandbits(8) for _ in range(count)])


def ask(game, seat=0, stored=None):
    game.apply(game.question_event(seat, random_bytes, stored))
    return game.places[seat].turn


def answer(game, *rights):
    """A question, and a try at it for each of `rights`."""
    turn = ask(game)
    for is_right in rights:
        game.apply(game.try_event(0, turn.move.solution() if is_right else "0"))
    return turn


def alone(**options):
    random.seed(1)
    return new_game("practice", 1, **options)


def test_each_step_has_its_example():
    for step, (dividend, divisor) in enumerate(((24, 6), (25, 6), (52, 4), (53, 4), (94, 7), (535, 4)), 1):
        assert min(tried for tried in range(1, 7) if practice.fits(tried, dividend, divisor)) == step
    assert practice.fits(0, 10, 2) and practice.fits(7, 612, 6) and practice.fits(8, 4218, 6)


def test_every_table_fact_is_asked_at_step_1_or_5():
    random.seed(1)
    asked = {practice.draw(step, random_bytes).word for step in (1, 5) for _ in range(500)}
    for divisor in range(2, 10):
        for dividend in range(divisor, 11 * divisor, divisor):
            assert f"{dividend}/{divisor}" in asked


def test_half_of_step_5_is_the_table_facts_of_7_to_9():
    random.seed(1)
    moves = [practice.draw(5, random_bytes) for _ in range(400)]
    assert 170 < sum(move.divisor > 6 and move.quotient <= 10 and not move.remainder for move in moves) < 230


def test_the_carry_can_be_dropped_on_42_divisions_of_steps_3_and_4():
    divisions = [
        (n, d) for n in range(100) for d in range(10) for step in (3, 4) if practice.fits(step, n, d)
    ]
    assert sum(practice.can_show("carry-dropped", n, d) for n, d in divisions) == 42


def test_step_0_is_exact_and_small():
    fitting = [(n, d) for n in range(100) for d in range(10) if practice.fits(0, n, d)]
    assert sorted(fitting) == sorted((n, d) for d in range(2, 6) for n in range(d, 21, d))


def test_each_step_draws_its_own_divisions_and_none_by_1():
    random.seed(1)
    for step in range(9):
        moves = [practice.draw(step, random_bytes) for _ in range(150)]
        assert all(practice.fits(step, move.dividend, move.divisor) and move.divisor > 1 for move in moves)
        assert len({move.word for move in moves}) > practice.REMEMBERED
        if step == 7:
            assert 75 < sum("0" in str(move.quotient) for move in moves) < 125


def test_three_right_first_tries_go_up_and_a_wrong_one_goes_down():
    game = alone(rounds="20")
    steps = [answer(game, True).step for _ in range(6)]
    assert steps + [answer(game, False, True).step, answer(game, True).step] == [2, 2, 2, 3, 3, 3, 4, 3]


def test_the_steps_have_a_bottom_and_a_top():
    for is_right, step in ((False, 0), (True, 8)):
        game = alone(rounds="20", divides="strict")
        while not game.is_over():
            answer(game, is_right)
        assert game.places[0].step == step


def test_a_remainder_is_never_a_given_from_step_3():
    game = alone()
    for step in (3, 4):
        game.places[0].step = step
        assert {bool(ask(game).move.remainder) for _ in range(60)} == {True, False}


def test_a_miss_comes_back_and_counts_for_nothing():
    game = alone()
    missed = answer(game, False, True)
    later = [answer(game, True) for _ in range(3)]
    assert [turn.note for turn in later] == ["", "", "again"]
    assert (later[2].move.word, later[2].points) == (missed.move.word, 0)
    assert (game.places[0].done, game.places[0].run, game.totals) == (3, 2, [3])


def test_each_does_ten_and_may_go_again_while_others_work():
    random.seed(1)
    game = new_game("practice", 2)
    for _ in range(10):
        assert not game.places[0].is_finished()
        answer(game, True)
    assert (game.places[0].is_finished(), game.is_over(), game.winners) == (True, False, [])
    game.apply(game.more_event(0))
    assert not game.places[0].is_finished()


def test_what_is_no_question_is_refused():
    for words in (
        "n 0 24/1 2 new",
        "n 0 24/0 2 new",
        "n 0 24/6 9 new",
        "n 0 24/6 2 old",
        "n 1 24/6 2 new",
        "r 0 246",
    ):
        assert refuses(alone().apply, words.split())


def test_every_focus_has_divisions_enough_at_every_step():
    random.seed(1)
    for focus in class_steps.FOCUSES[1:]:
        for step in range(1, 9):
            moves = [practice.draw_for(focus, step, random_bytes) for _ in range(60)]
            assert all(practice.can_show(focus, move.dividend, move.divisor) for move in moves)
            assert len({move.word for move in moves}) > practice.REMEMBERED, (focus, step)


def test_a_focus_at_step_0_stays_small_even_if_questions_must_repeat():
    for focus in class_steps.FOCUSES[1:]:
        game = alone()
        for move in [ask(game, stored=class_steps.PupilStep(0, focus=focus)).move for _ in range(12)]:
            assert practice.can_show(focus, move.dividend, move.divisor)
            assert move.dividend <= 20 or focus in ("missing-zero", "carry-dropped")
            assert not (move.remainder and focus.isdigit())


def test_half_the_questions_are_on_the_focus_beginning_with_the_first():
    game = alone(rounds="6")
    on_nines = []
    for _ in range(6):
        move = ask(game, stored=class_steps.PupilStep(focus="9")).move
        game.apply(game.try_event(0, move.solution()))
        on_nines.append(move.divisor == 9)
    assert on_nines == [True, False] * 3


def test_a_classs_steps_are_read_as_they_were_written():
    sent = class_steps.ClassSteps(1790000000)
    sent.put("7", class_steps.PupilStep(4, 1, "swapped", 1790000000, True))
    found = class_steps.decode(sent.encode())
    assert (found.as_of, found.of("7").word(), found.of("8").word()) == (1790000000, "41s+1790000000", "20-.")
    assert class_steps.decode(sent.encode()[1:]).pupils() == []


def test_a_stored_letter_keeps_its_meaning():
    found = class_steps.ClassSteps(0, {"1": "40w.", "2": "402+", "3": "409.", "4": "40k!9"})
    places = [found.of(pupil) for pupil in "1234"]
    assert [place.focus for place in places] == ["wrong-remainder", "2", "9", "carry-dropped"]
    assert [place.is_chosen for place in places] == [False, False, False, True]
    assert class_steps.PupilStep(4, 0, "carry-dropped", 9, is_chosen=True).word() == "40k!9"


def test_an_answer_whose_question_is_damaged_still_counts():
    game, turns = new_game("practice", 1), []
    for event in ["n 0 612/6 7 new"] + ["a 0 612/6 102 1"] * 4:
        turns += game.apply(event.split())
    assert ([turn.step for turn in turns], game.totals) == ([7, 7, 7, 8], [4])


def test_a_stored_step_shapes_the_question_and_only_the_event_changes_the_game():
    game = new_game("practice", 1)
    event = game.question_event(0, random_bytes, class_steps.PupilStep(6, 2, "9"), 50)
    assert (event[2][-2:], event[3:], game.places[0].step) == ("/9", ["6", "new", "2", "50"], 2)
    game.apply(event)
    game.apply(game.try_event(0, game.places[0].turn.move.solution()))
    assert game.places[0].step == 7
