"""The questions that the Quiz asks, and when it ends."""

import random

from shared_rules import class_steps, match
from shared_rules.games import practice, quiz
from tests.shared_rules.table import new_game, refuses


def random_bytes(count):
    return bytes([random.getrandbits(8) for _ in range(count)])


def play(game, results, seat=0):
    """Returns the events. In `results`, r is a right answer, w a wrong one, and p a pass."""
    events = []
    for result in results:
        events.append(game.question_event(seat, random_bytes, class_steps.PupilStep(6, focus="9")))
        game.apply(events[-1])
        given = {"r": game.places[seat].turn.move.solution(), "w": "0", "p": match.NOTHING}[result]
        events.append(game.try_event(seat, given))
        game.apply(events[-1])
    return events


def replay(events):
    game = new_game("quiz", 1)
    return [turn for event in events for turn in game.apply(event)]


def step_of(move):
    lowest = min(step for step in range(9) if practice.fits(step, move.dividend, move.divisor))
    return 7 if lowest == 6 and "0" in str(move.quotient) else lowest


def test_each_step_gets_two_different_divisions_of_its_own():
    random.seed(1)
    for _ in range(30):
        game = new_game("quiz", 1, rounds="3")
        turns = replay(play(game, "r" * 16))
        assert game.is_over() and not game.winners
        assert [turn.step for turn in turns] == sorted(list(range(1, 9)) * 2)
        assert all(step_of(turn.move) == turn.step for turn in turns)
        assert len({turn.move.word for turn in turns}) == 16
        carries = [practice.can_show("carry-dropped", t.move.dividend, t.move.divisor) for t in turns[4:8]]
        assert carries == [False, True] * 2
        assert [practice.is_table_fact(t.move.dividend, t.move.divisor) for t in turns[8:10]] == [True, False]


def test_there_is_one_try_and_a_pass_has_none():
    wrong, passed, right = replay(play(new_game("quiz", 1, divides="coached"), "wpr"))
    assert (len(wrong.tries), wrong.points, wrong.note) == (1, 0, "")
    assert (passed.tries, passed.points, passed.note, passed.step) == ([], 0, quiz.PASSED, 1)
    assert (right.is_right(), right.points, right.step) == (True, 1, 2)


def test_four_misses_in_a_row_end_only_that_pupils_quiz():
    game = new_game("quiz", 2)
    play(game, "wpwrwpw")
    assert not game.places[0].is_finished()
    play(game, "p")
    assert game.places[0].is_finished() and not game.is_over()
    play(game, "pppp", 1)
    assert game.is_over()


def test_practice_begins_near_where_they_did_well():
    cases = {"wwww": 0, "rrwwww": 1, "rrrrrrrwwww": 3, "rwrrrrrrrwwww": 4, "rrwwwrwwww": 1, "r" * 16: 8}
    for results, step in cases.items():
        rights = [result == "r" for result in results]
        assert quiz.is_finished(rights) and not quiz.is_finished(rights[:-1])
        assert quiz.starting_step(rights) == step


def test_a_damaged_record_costs_at_most_its_own_turn():
    random.seed(1)
    events = play(new_game("quiz", 1), "wwrwwprpwww")
    whole = [(turn.move.word, turn.step) for turn in replay(events)]
    for lost in range(len(events)):
        found = [(turn.move.word, turn.step) for turn in replay(events[:lost] + events[lost + 1 :])]
        assert found == [turn for index, turn in enumerate(whole) if lost != 2 * index + 1]


def test_second_tries_repeats_and_more_are_refused():
    for words in ("m 0 24/6 3", "g 0", "n 0 24/6 1 again", "n", "a 0 24/6 x 0"):
        assert refuses(new_game("quiz", 1).apply, words.split())
