"""Entering answers with the buttons: a right answer is never marked wrong."""

import sys
from unittest import mock

import pytest

from dicebox.virtual.sim import framebuf
from shared_rules import answers, notation, settings, working
from shared_rules.games.division import Division
from tests.firmware.fitting import misfits_on

with mock.patch.dict(sys.modules, framebuf=framebuf):
    from box.ui import answer_entry, results
    from box.ui.fonts import LARGE
    from box.ui.working import step_screen

EVERY_DIVISION = [Division(dividend, divisor) for dividend in range(10, 1000) for divisor in range(1, 10)]


def at_the_answer(box, move="25/6", **options):
    box.settings(**options)
    box.start("division", [None])
    box.roll(*map(int, move.replace("/", "")))
    box.pick(move)


@pytest.mark.parametrize("keypad", [False, True])
@pytest.mark.parametrize(
    ("form", "answer"),
    [
        ("remainder", "4R1"),
        ("fraction", "4+1/6"),
        ("decimal", "4.2"),
        ("decimal", "4.167"),
        ("choose", "4.17"),
    ],
)
def test_each_form_of_answer(box, form, answer, keypad):
    box.keypad = keypad
    at_the_answer(box, form=form)
    box.enter(answer)
    assert box.events()[-1] == f"a 0 25/6 {answer} 4"


@pytest.mark.parametrize(
    ("move", "presses", "answer"),
    [
        ("25/6", "RIGHT RIGHT RIGHT RIGHT OK RIGHT OK OK", "4R1"),
        ("25/6", "4 OK 1 OK", "4R1"),
        ("11/6", "RIGHT OK RIGHT RIGHT RIGHT RIGHT RIGHT OK", "1R5"),
        ("12/4", "RIGHT RIGHT RIGHT OK OK", "3"),
        ("41/4", "RIGHT OK RIGHT LEFT OK RIGHT OK", "10R1"),
        ("41/4", "1 0 OK 1 OK", "10R1"),
    ],
)
def test_an_answer_is_entered_from_the_left(box, move, presses, answer):
    at_the_answer(box, move)
    box.press(*presses.split())
    assert box.events()[-1].split()[:4] == ["a", "0", move, answer]


def test_every_right_quotient_leaves_no_room_for_another_digit():
    for move in EVERY_DIVISION:
        field, digits = answer_entry.quotient_field(move), str(move.quotient)
        assert [field.can_grow(digits[:count]) for count in range(1, len(digits) + 1)] == [
            *[True] * (len(digits) - 1),
            False,
        ]


@pytest.mark.parametrize(
    ("game", "dice"), [("division", (2, 5, 6)), ("damult", (2, 5, 6)), ("card-dice", (3, 4))]
)
def test_a_blank_is_never_marked(box, game, dice):
    box.start(game, [None])
    box.press(*["OK"] * (box.at == "deal"))
    box.roll(*dice)
    box.press(*["OK"] * 6)
    assert box.events()[-1].startswith("r 0")
    assert box.box.where.picked in ("_", "?")


@pytest.mark.parametrize("presses", ["4 OK 1 OK 0 OK", "4 OK 7 OK 6 OK"])
def test_a_fraction_that_is_none_is_kept_to_be_mended(box, presses):
    at_the_answer(box, form="fraction")
    box.press(*presses.split())
    assert ("bottom cannot be 0" in box.screen) == (" 0 " in presses)
    assert box.events()[-1] == "r 0 256"
    box.press("OK")
    assert box.box.where.picked == "{}+{}/{}".format(*presses.split()[::2])


def comparing(box, move, form):
    box.settings(form=form)
    box.start("all-play", [1, 2], compared=True)
    box.roll(*map(int, move.replace("/", "")))
    box.press("OK", "OK")
    box.pick(move)


@pytest.mark.parametrize(
    ("move", "form", "ways"),
    [("26/4", "fraction", "6 2/4 or 6 1/2"), ("25/6", "decimal", "4.166… or 4.17 or 4.2")],
)
def test_self_marking_shows_every_way_to_write_it(box, move, form, ways):
    comparing(box, move, form)
    assert ways in box.screen


def test_self_marking_has_no_way_back_to_the_moves_and_no_verdict_ready(box):
    comparing(box, "26/4", "remainder")
    box.press("OK", "BACK", "OK")
    assert (box.at, box.events()[-1]) == ("compare", "k 0 26/4")


def test_switching_off_after_seeing_the_answer_allows_no_other_move_and_no_pass(box):
    comparing(box, "26/4", "remainder")
    box.box.reboot()
    box.press("OK")
    assert (box.at, "pass" in box.screen, "÷" in box.screen) == ("hand-over", False, False)
    box.press("BACK")
    assert box.at == "leave"
    box.press("OK", "RIGHT", "OK")
    assert (box.at, box.box.where.subject) == ("compare", "26/4")
    box.press("LEFT", "OK")
    assert box.events()[1:] == ["r 0 264", "k 0 26/4", "e 0 26/4 yes"]


def test_no_run_of_oks_crowns_anybody_at_real_cards(box):
    box.start("card-dice", [1, 2])
    assert "Deal 7" in box.screen
    for extra in range(1, 5):
        box.press(*["OK"] * extra)
        box.roll(3, 4)
        box.choose("7")
        box.press("OK", "OK")
    assert [event[0] for event in box.events()[1:]] == ["r", "a"] * 4


def test_all_plays_results_are_shown_again_after_a_power_cut(box):
    comparing(box, "26/4", "remainder")
    box.press("LEFT", "OK", "RIGHT", "OK")
    assert box.at == "results"
    box.box.reboot()
    box.press("OK", "OK")
    assert "26÷4 = 6 R 2" in box.screen


@pytest.mark.parametrize("form", ["remainder", "fraction", "decimal"])
def test_the_working_fits_the_screen_for_every_division(form, monkeypatch):
    dots = []
    monkeypatch.setattr(framebuf.FrameBuffer, "fill_rect", lambda _, *rect: dots.append(rect))
    for move in EVERY_DIVISION:
        for step in working.steps(move, form, settings.DEFAULTS):
            dots.clear()
            screen = step_screen(move.word, "step 5 of 5", move, step)
            assert misfits_on(screen) == [], move.word
            for x, y, width, height, _ in screen.rects + dots:
                assert 0 <= x <= x + width <= 128 and y + height <= 64
        for answer in move.solutions(form):
            assert LARGE.width(notation.answer(answer, settings.DEFAULTS | {"remainder": "reste"})) <= 128


def test_every_mistake_has_a_hint_with_no_number_in_it():
    assert set(results.HINTS) == set(answers.MISTAKES)
    assert not any(letter.isdigit() for hint in results.HINTS.values() for letter in hint)
