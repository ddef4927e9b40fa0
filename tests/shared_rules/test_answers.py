"""Marking an answer in each form, and naming its mistake."""

from shared_rules import answers, notation, settings
from tests.shared_rules.table import refuses


def test_right_answers_in_each_form():
    for word in ("4R1", "4+1/6", "4+2/12", "25/6", "4.2", "4.17", "4.16", "4.167", "4.166"):
        assert answers.mistake(25, 6, word) is None, word
    for word in ("28", "28R0", "28.0", "28.00", "56/2", "28+0/2"):
        assert answers.mistake(56, 2, word) is None, word


def test_wrong_answers_in_each_form():
    for word in ("4", "3R7", "4+1/5", "4.1", "4.5", "4.20", "4.0", "0/0", "4+0/0"):
        assert answers.mistake(25, 6, word), word


def test_a_half_rounds_up():
    assert [answers.mistake(25, 4, word) for word in ("6.3", "6.25", "6.2")] == [None, None, "other"]


def test_a_right_decimal_is_no_mistake_even_if_it_looks_like_one():
    assert answers.mistake(28, 9, "3.1") is None


def test_each_mistake_gets_the_first_name_that_fits():
    cases = (
        (26, 5, "5.1", "remainder-as-decimal"),
        (26, 5, "5", "remainder-left-out"),
        (26, 5, "4R6", "remainder-too-big"),
        (26, 5, "6R4", "counted-up"),
        (26, 5, "5R4", "counted-up"),
        (26, 5, "1R5", "swapped"),
        (52, 4, "10", "carry-dropped"),
        (52, 4, "10R2", "carry-dropped"),
        (384, 3, "121", "carry-dropped"),
        (135, 4, "31R1", "carry-dropped"),
        (70, 6, "10", "carry-dropped"),
        (52, 4, "10R1", "other"),
        (612, 6, "12", "missing-zero"),
        (612, 6, "120", "missing-zero"),
        (6012, 6, "102", "missing-zero"),
        (6012, 6, "1020", "missing-zero"),
        (6120, 6, "120", "missing-zero"),
        (612, 6, "1020", "other"),
        (720, 6, "102", "other"),
        (60, 6, "0", "other"),
        (26, 5, "4R1", "quotient-off-by-one"),
        (26, 5, "6", "quotient-off-by-one"),
        (26, 5, "5R2", "wrong-remainder"),
        (25, 6, "4.5", "other"),
        (26, 5, "4+1/5", "other"),
        (26, 5, "9", "other"),
        (61, 6, "1R1", "missing-zero"),
        (612, 6, "102R1", "wrong-remainder"),
    )
    assert [answers.mistake(n, d, word) for n, d, word, _ in cases] == [name for _, _, _, name in cases]
    assert {name for _, _, _, name in cases} == set(answers.MISTAKES)


def test_a_word_that_is_no_answer_is_refused():
    for word in ("", "R", "4R", "4R1R1", "-4", "4.", "1_0", "4+1", "1/2/3", "٤"):
        assert refuses(answers.mistake, 25, 6, word), word


def test_notation():
    german = dict(settings.DEFAULTS, sign="colon", remainder="Rest", decimal="comma")
    assert notation.move("17/5", settings.DEFAULTS) == "17÷5"
    assert notation.move("17/5", german) == "17:5"
    assert notation.move("2+5x6", german) == "(2+5)×6"
    assert [notation.answer(word, german) for word in ("3R2", "3.4", "3+2/5")] == ["3 Rest 2", "3,4", "3 2/5"]
